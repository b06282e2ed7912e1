"""A learned model, ready to decode."""

import functools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from allennlp.data import DatasetReader
from allennlp.models import Model

from plan_lcs.decoding.generator import Generator
from plan_lcs.errors import PlanLcsError
from plan_lcs.models import Gpt2Model, JointModel
from plan_lcs.nn.precision import for_decoding, is_int8
from plan_lcs.readers import DialogueReader

PLANNER, REALIZER = "planner", "realizer"


@dataclass
class Stage:
    """A learned model, with the reader that knows what it was trained to read."""

    model: Gpt2Model | JointModel
    reader: DialogueReader
    precision: str

    @classmethod
    def of(cls, job: str, model: Model, reader: DatasetReader, precision: str, name: str = "the archive") -> "Stage":
        if not (isinstance(model, Gpt2Model | JointModel) and job in model.jobs and isinstance(reader, DialogueReader)):
            raise PlanLcsError(f"{name}: a {job} is needed here, but this is a {type(model).__name__}.")
        return cls(model, reader, precision)

    def does(self, job: str) -> bool:
        return job in self.model.jobs

    @contextmanager
    def loading_meanwhile(self) -> Iterator[None]:
        """Packed weights are read without Python's lock, so other models can load beside them."""
        if "generator" in vars(self) or not is_int8(self.model.network, self.precision):
            yield
            return
        with ThreadPoolExecutor(1) as pool:
            pool.submit(lambda: self.generator)  # an error comes again where the generator is needed
            yield

    @functools.cached_property
    def generator(self) -> Generator:
        return Generator(for_decoding(self.model.network, self.precision), self.reader.codec)

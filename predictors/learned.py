"""The learned planner and the realizer as Predictors, alone and together."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from allennlp.data import DatasetReader
from allennlp.models import Model
from allennlp.predictors import Predictor

from plan_lcs.archives import open_archive
from plan_lcs.decoding import Decoder
from plan_lcs.decoding.constraints import Constraints
from plan_lcs.errors import PlanLcsError
from plan_lcs.models import Gpt2Model, Gpt2Planner, Gpt2Realizer
from plan_lcs.pipeline import Pipeline, Stage
from plan_lcs.predictors.base import RowPredictor, build, move_labeller
from plan_lcs.pretrained import bundled
from plan_lcs.readers import DialogueReader
from plan_lcs.rows import Row
from plan_lcs.symbolic import SymbolicPlanner

MAX_CANDIDATES = 20
_TASKS: dict[str, type[Gpt2Model]] = {"planner": Gpt2Planner, "realizer": Gpt2Realizer}

P = TypeVar("P", bound="LearnedPredictor")


class LearnedPredictor(RowPredictor):
    """
    # Parameters

    seed : with one, a row's result depends on the seed and the row alone.
    decoder : "guided", "nucleus", a `Decoder` or its config.
    precision : "fp16" stores the weights in half precision, which is faster; "fp32" is exact.
    candidates : how many distinct alternatives to return in `candidates`.
    plan_prefix : the start of every learned plan, such as "GIVE [give [".
    avoid : kinds of frame to forbid, such as "LOSE" or "GIVE [I]".
    symbolic_planner : replaces the one that the model was trained with.
    """

    task: str

    def __init__(
        self,
        model: Model,
        dataset_reader: DatasetReader,
        frozen: bool = True,
        seed: int | None = None,
        decoder: Decoder | str | dict[str, Any] | None = None,
        precision: str = "fp16",
        candidates: int = 0,
        plan_prefix: str = "",
        avoid: Sequence[str] = (),
        symbolic_planner: SymbolicPlanner | str | dict[str, Any] | None = None,
    ) -> None:
        stage = _stage(self.task, model, dataset_reader, precision)
        super().__init__(model, dataset_reader, frozen)
        if not 0 <= candidates <= MAX_CANDIDATES:
            raise PlanLcsError(f"candidates must be from 0 to {MAX_CANDIDATES}, not {candidates}.")
        symbolic = build(SymbolicPlanner, symbolic_planner or stage.reader.symbolic_planner)
        move_labeller(symbolic, self.cuda_device)
        self.precision = precision
        self.pipeline = Pipeline(
            symbolic,
            planner=(lambda: stage) if self.task == "planner" else None,
            realizer=stage if self.task == "realizer" else None,
            decoder=build(Decoder, decoder),
            constraints=Constraints(symbolic.types, plan_prefix, avoid),
            seed=seed,
            candidates=candidates,
        )

    @classmethod
    def pretrained(cls: type[P], archive: str | Path | None = None, cuda_device: int = -1, **options: Any) -> P:
        """From the bundled archive, or from yours. `options` are the constructor's."""
        stage = _open(cls.task, archive, cuda_device)
        return cls(stage.model, stage.reader, **options)

    def predict_batch_json(self, inputs: list[Row]) -> list[Row]:
        return self.pipeline(inputs)


@Predictor.register("planner")
class PlannerPredictor(LearnedPredictor):
    """Adds `response_plan`, after the utterance's own plan. Takes the parameters of `LearnedPredictor`."""

    task = "planner"


@Predictor.register("realizer")
class RealizerPredictor(LearnedPredictor):
    """Adds `response` and `adherence` to rows with a `response_plan`. Takes the parameters of `LearnedPredictor`."""

    task = "realizer"


@Predictor.register("plan_and_realize")
class PlanAndRealizePredictor(RealizerPredictor):
    """Plans the reply, unless the row forces a plan, and writes it. Also takes the parameters of `LearnedPredictor`.

    # Parameters

    planner : a learned planner's archive. The bundled one by default.
    """

    def __init__(
        self, model: Model, dataset_reader: DatasetReader, planner: str | Path | None = None, **options: Any
    ) -> None:
        super().__init__(model, dataset_reader, **options)
        self.pipeline.planner = functools.cache(lambda: _open("planner", planner, self.cuda_device, self.precision))
        if planner is not None:
            self.pipeline.planner()  # a wrong archive is refused before any work


def _open(task: str, path: str | Path | None, cuda_device: int, precision: str = "fp32") -> Stage:
    archive = open_archive(path or bundled(task), cuda_device)
    return _stage(task, archive.model, archive.validation_dataset_reader, precision, str(path))


def _stage(task: str, model: Model, reader: DatasetReader, precision: str, name: str = "the archive") -> Stage:
    if not (isinstance(model, _TASKS[task]) and isinstance(reader, DialogueReader)):
        raise PlanLcsError(f"{name}: a {task} is needed here, but this is a {type(model).__name__}.")
    return Stage(model, reader, precision)

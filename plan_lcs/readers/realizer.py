"""Instances for a realizer."""

from typing import Any

from allennlp.data import DatasetReader

from plan_lcs.decoding.source import Source
from plan_lcs.readers.dialogue import DialogueReader
from plan_lcs.rows import Row


@DatasetReader.register("realizer")
class RealizerReader(DialogueReader):
    """From an utterance and the plan of the reply to the reply. Also takes the parameters of `DialogueReader`.

    # Parameters

    use_plan : false gives the paper's no-plan baseline.
    """

    def __init__(self, use_plan: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.use_plan = use_plan

    def source_and_target(self, row: Row) -> tuple[Source, list[int]]:
        source = self.source(row, self._plan(row, "reference_plan") if self.use_plan else None)
        return source, self.codec.words(row["reference"])

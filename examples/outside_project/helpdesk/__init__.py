"""An AllenNLP project that adds its own corpus format and symbolic planner to plan-lcs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Optional

from plan_lcs import Frame, Plan
from plan_lcs.corpora import CorpusFormat, InputFile, Turn
from plan_lcs.symbolic import ParseOnlyPlanner, SymbolicPlanner


@CorpusFormat.register("tickets")
class Tickets(CorpusFormat):
    """A ticket a line: its number, and then the customer's and the agent's turns, all separated by " >> "."""

    patterns = ("*.tickets",)

    def read(self, file: InputFile) -> Iterator[Turn]:
        for line in file.lines():
            ticket, *turns = line.strip().split(" >> ")
            for index, text in enumerate(turns):
                yield Turn(text, dialogue_id=ticket, speaker="agent" if index % 2 else "customer")


@SymbolicPlanner.register("helpdesk")
class HelpdeskPlanner(ParseOnlyPlanner):
    """Gives requests for a refund a type of their own."""

    @property
    def types(self) -> Mapping[str, str]:
        return {**super().types, "REFUND": "ask"}

    def plan_batch(self, texts: Sequence[str], previous: Optional[Sequence[Optional[str]]] = None) -> list[Plan]:
        return [Plan(map(_retyped, plan)) for plan in super().plan_batch(texts, previous)]


def _retyped(frame: Frame) -> Frame:
    wants_refund = frame.request and "refund" in (frame.lemma, frame.head)
    return Frame("REFUND", frame.action, frame.target) if wants_refund else frame

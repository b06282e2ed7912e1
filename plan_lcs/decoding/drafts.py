"""One try at a reply, from its plan to its score."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from plan_lcs.decoding.jobs import Job
from plan_lcs.plans import Frame, Plan
from plan_lcs.rows import Row


@dataclass(eq=False)
class Draft:
    """Each step of the loop fills in its own fields: plan, write, check, score."""

    job: Job
    round: int
    #: Its place among the row's drafts of that round. Another attempt at the same plan has the same.
    index: int
    #: For the reply's words.
    random: Random
    #: Whether it takes the likeliest token at each step.
    greedy: bool = False
    #: None in a system without plans.
    plan: Plan | None = None
    #: The tokens that the realizer reads.
    source: list[int] = field(default_factory=list)

    text: str = ""
    #: Whether the text is the sources' own words, which no model wrote.
    verbatim: bool = False
    #: The symbolic plan of the text, if it `is_reviewed`.
    found: Plan = field(default_factory=Plan)
    is_reviewed: bool = False
    adherence: float | None = None
    unplanned: Sequence[Frame] = ()

    #: Below 1, the plan gets further attempts. A draft that fails a check has none.
    merit: float = -float("inf")
    worth: float = 0.0
    #: A flawed draft is returned only for want of another.
    flawed: bool = False

    @property
    def turns(self) -> list[str]:
        """The conversation so far, the utterance last."""
        return [*self.job.history, self.job.row["utterance"]]

    @property
    def setting(self) -> str | None:
        return self.job.setting

    @property
    def role(self) -> str | None:
        return self.job.row.get("role")

    @property
    def place(self) -> tuple[bool, int, float]:
        """Sound drafts come first, the earliest round's first; then the worthiest."""
        return self.flawed, 0 if self.flawed else self.round, -self.worth

    def again(self) -> "Draft":
        return replace(self, greedy=False, merit=-float("inf"))

    def results(self) -> Row:
        plan = {} if self.plan is None else {"response_plan": str(self.plan)}
        reply = {"response": self.text} if self.text else {}
        reviewed = {"adherence": self.adherence, "unplanned": list(map(str, self.unplanned))}
        return plan | reply | (reviewed if plan and reply and self.is_reviewed else {})

"""A row on its way through the pipeline, and the first step: the plan of its utterance."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING

from more_itertools import unique_everseen

from plan_lcs.decoding.restrictions import Context, Restrictions
from plan_lcs.decoding.watching import WATCHER, Watcher
from plan_lcs.errors import PlanLcsError
from plan_lcs.frame_sources import Citation, Part
from plan_lcs.plans import Plan
from plan_lcs.policies import Violation
from plan_lcs.readers import DialogueReader
from plan_lcs.rows import MAX_CHARACTERS, Row, checked, failed, previous_turn
from plan_lcs.symbolic import SymbolicPlanner
from plan_lcs.tokens.source import Source

if TYPE_CHECKING:
    from plan_lcs.decoding.drafts import Draft

PLAN_KEYS = ("utterance_plan", "frames")
_WORDS_BEFORE_A_FACT = 20


@dataclass(eq=False)
class Job:
    row: Row
    #: The opening of its setting, without secrets. No model reads any more of it.
    opening: str | None = field(default=None, init=False)
    #: How many distinct replies it is to get.
    wanted: int = 1
    #: Of the model that replies.
    notation: int = 1
    utterance_plan: Plan = field(default_factory=Plan)
    #: The plan of the reply, if the user or the sources of frames have given one.
    forced: Plan | None = None
    #: Whether there is a setting, knowledge or another source of frames, and what those have to say.
    has_facts: bool = False
    parts: Sequence[Part] = ()
    unanswered: list[str] = field(default_factory=list)
    is_small_talk: bool = False
    #: Is said if no draft is fit.
    last_resort: str | None = None
    results: Row = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    #: The drafts that passed every check.
    kept: list["Draft"] = field(default_factory=list)
    restrictions: Restrictions = field(init=False)
    #: Of the drafts that were discarded or pruned.
    violations: list[Violation] = field(default_factory=list)
    #: Why the decoder could not write. The row gets no more drafts, and this as its error if it has no reply yet.
    failure: str | None = None

    @property
    def watcher(self) -> Watcher:
        watcher = self.row.get(WATCHER)
        return watcher if isinstance(watcher, Watcher) else Watcher()

    @property
    def failed(self) -> bool:
        return "error" in self.row

    @property
    def setting(self) -> str | None:
        """The opening, and the facts that were chosen."""
        facts = (each.text for each in self.citations if each.text not in (self.opening or ""))
        return "\n".join(filter(None, [self.opening, *facts]))[:MAX_CHARACTERS] or None

    @property
    def seen(self) -> Row:
        """The row as the models read it. To word a fact, they need no other facts, nor earlier turns."""
        if self.parts:
            return {
                "utterance": " ".join(self.row["utterance"].split()[-_WORDS_BEFORE_A_FACT:]),
                "role": self.row.get("role"),
            }
        return self.row | {"setting": self.opening}

    @property
    def own_words(self) -> str:
        return " ".join(part.words for part in self.parts)

    @property
    def citations(self) -> list[Citation]:
        return list(dict.fromkeys(citation for part in self.parts for citation in part.citations))

    @property
    def history(self) -> Sequence[str]:
        return self.row.get("history") or ()

    @property
    def given(self) -> str:
        """The user's own text."""
        steering = self.forced or self.restrictions.constraints.prefix
        return "\n".join([self.setting or "", *self.history, self.row["utterance"], str(steering)])

    @property
    def context(self) -> Context:
        return self.row["utterance"], self.history, self.setting

    @property
    def earlier_replies(self) -> Sequence[str]:
        return self.row.get("earlier_replies") or ()

    def stream(self, seed: int | None, *attempt: int) -> Random:
        """Set by the seed and the row alone, so that neither its place nor its neighbours change a result."""
        if seed is None:
            return Random()
        row = [self.row.get(key) for key in ("utterance", "history", "role", "dialogue_id", "turn")]
        row += filter(None, [self.setting, self.earlier_replies])
        return Random(json.dumps([seed, row, attempt], default=str))

    def read(self, reader: DialogueReader, source: Source) -> list[int]:
        """The source's tokens. If they lack a part of the utterance, the row will say so."""
        if source.utterance_was_cut:
            limit = reader.source_format.max_utterance_tokens
            self.warnings.append(f"the models read only the last {limit} tokens of the utterance")
        return source.tokens

    @property
    def best(self) -> list["Draft"]:
        """One for each plan that was drawn, and no two alike."""
        ranked = sorted(self.kept, key=lambda draft: draft.place)
        ranked = list(unique_everseen(ranked, lambda draft: (draft.round, draft.index)))
        return list(unique_everseen(ranked, lambda draft: draft.text.lower() or draft.plan))[: self.wanted]

    @property
    def lacking(self) -> int:
        if self.failure or self.watcher.has_gone():
            return 0
        return self.wanted - sum(not draft.flawed for draft in self.best)

    def fail(self, error: PlanLcsError) -> None:
        self.row = failed(self.row, error.as_clause())

    def output(self, owned: Sequence[str]) -> Row:
        """`owned` are the keys that this run answers for, so that none is left from an earlier one."""
        row = {key: value for key, value in self.row.items() if key not in owned}
        warning = {"warning": "; ".join(dict.fromkeys(self.warnings))} if self.warnings else {}
        return row if self.failed else row | self.results | warning


def plan_rows(
    rows: Sequence[Row], planner: SymbolicPlanner, explain: bool = False, limit: int = MAX_CHARACTERS
) -> list[Row]:
    """Add `utterance_plan` and `frames`."""
    jobs = [Job(checked(row, limit=limit)) for row in rows]
    plan_utterances(jobs, planner, explain=explain)
    return [job.output(PLAN_KEYS) for job in jobs]


def plan_utterances(jobs: list[Job], planner: SymbolicPlanner, notation: int = 1, explain: bool = False) -> None:
    """A model of notation 2 reads statements too, whether or not the row is to show them."""
    served = [job for job in jobs if not job.failed]
    fully = notation > 1 or planner.statements
    texts, previous = [job.row["utterance"] for job in served], [previous_turn(job.row) for job in served]
    for job, plan in zip(served, (planner.plan_fully if fully else planner.plan_batch)(texts, previous), strict=True):
        job.utterance_plan = plan
        shown = planner.as_written(plan) if fully else plan
        job.results |= {"utterance_plan": str(shown), "frames": [frame.to_json(explain) for frame in shown]}


def without_own_plans(jobs: list[Job], planner: SymbolicPlanner) -> list[Job]:
    """The others take the `utterance_plan` that their rows were annotated with, in the model's notation."""
    left = []
    for job in jobs:
        if (
            not job.failed
            and job.row.get("utterance_plan")
            and int(job.row.get("annotation_format", 1)) >= job.notation
        ):
            job.utterance_plan = Plan.parse(job.row["utterance_plan"], planner.types)
        else:
            left.append(job)
    return left

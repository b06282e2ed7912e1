"""What a system wrote for each item, parsed for scoring."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from more_itertools import chunked
from tqdm import tqdm

from plan_lcs.metrics.adherence import adherence, reply_plans
from plan_lcs.plans import Plan, PlanSyntaxError
from plan_lcs.rows import Row, failed
from plan_lcs.source_code import code_digest
from plan_lcs.symbolic.annotator import CHUNK_ROWS, Annotator


@dataclass(frozen=True)
class Output:
    """`row` is the item with the system's results. `found` is the symbolic plan of its reply."""

    row: Row
    reference_plan: Plan
    plan: Plan | None
    found: Plan

    @property
    def response(self) -> str:
        return self.row.get("response", "")


@dataclass(frozen=True)
class System:
    """`kind` is "learned", "oracle", "baseline" or "outside".

    `runs` has the outputs of each seed, and `training` what each of its archives learned from, where that is known.
    """

    name: str
    kind: str
    runs: dict[int, list[Output]]
    settings: dict[str, Any]
    training: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.kind})" if self.kind in ("oracle", "baseline") else self.name

    @property
    def outputs(self) -> list[Output]:
        return [output for run in self.runs.values() for output in run]

    def writes(self, key: str) -> bool:
        return any(key in output.row for output in self.outputs)


def parsed(items: Sequence[Row], results: Sequence[Row], annotate: Annotator) -> list[Output]:
    types = annotate.planner.types
    rows = [item | result for item, result in zip(items, results, strict=True)]
    plans = [_plan_of(row, types) for row in rows]
    # A system that plans statements is judged by the statements in its replies too.
    notation = max((plan.notation for plan in plans if plan), default=1)
    found_plans = _found_in([result.get("response", "") for result in results], annotate, notation)
    outputs = []
    for row, plan, found in zip(rows, plans, found_plans, strict=True):
        if plan is not None and "response" in row:
            row["adherence"] = adherence(plan, found, row["response"])
        outputs.append(Output(row, Plan.parse(row["reference_plan"], types), plan, found))
    return outputs


def _found_in(replies: Sequence[str], annotate: Annotator, notation: int) -> Iterator[Plan]:
    """Cached with each frame's span, which adherence reads and a printed plan lacks."""
    planner = annotate.planner

    def frames_of(texts: list[str]) -> list[Any]:
        return [[(str(frame), frame.span) for frame in plan] for plan in reply_plans(texts, planner, notation)]

    maker = [code_digest(Output), *annotate.planner_key(), notation, "frames and spans"]
    for chunk in chunked(tqdm(replies, "planning replies", unit=" turns", delay=3, mininterval=2), CHUNK_ROWS):
        for frames in annotate.store.results(maker, chunk, frames_of):
            yield Plan(
                replace(Plan.parse(text, planner.types).frames[0], span=span and tuple(span)) for text, span in frames
            )


def _plan_of(row: Row, types: Mapping[str, str]) -> Plan | None:
    """A plan that does not parse gives its row an `error`."""
    try:
        return Plan.parse(row["response_plan"], types) if "response_plan" in row else None
    except PlanSyntaxError as error:
        row |= failed(row, error.about("response_plan"))
        return None

"""The models behind the server, callable from any thread."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from plan_lcs.errors import PlanLcsError
from plan_lcs.metrics.adherence import checks, match_frames
from plan_lcs.pipeline import plan_rows
from plan_lcs.plans import RESPOND, Frame, Plan
from plan_lcs.pretrained import SYSTEMS
from plan_lcs.rows import Row
from plan_lcs.symbolic import SymbolicPlanner
from plan_lcs.web.worker import Worker

DEFAULT_SYSTEM = "psa"


class Responder(Protocol):
    def predict_batch_json(self, inputs: list[Row]) -> list[Row]: ...


class SystemUnavailable(PlanLcsError):
    """A system whose archives cannot be loaded."""


@dataclass(frozen=True)
class Outcome:
    """What became of a planned frame: the reply's frame for it, if any, and the checks on which the two differ."""

    asked: Frame
    found: Frame | None
    differences: list[str]


@dataclass(frozen=True)
class Review:
    """A reply's own symbolic plan, and the outcome of each frame that was planned."""

    found: Plan
    outcomes: list[Outcome]


class Models:
    """`load` gives the predictor of one of `SYSTEMS`. It is called once for each, when that system is first needed."""

    def __init__(self, symbolic: SymbolicPlanner, load: Callable[[str], Responder]) -> None:
        self.types = symbolic.types
        self._symbolic = symbolic
        self._load = load
        self._loaded: dict[str, Responder | str] = {}
        # The worker joins jobs by their function, so each system keeps one.
        self._responders = {name: functools.partial(self._respond, name) for name in SYSTEMS}
        self._worker = Worker()

    def plan(self, rows: list[Row]) -> list[Row]:
        return self._worker.submit(self._plan, rows).result()

    def respond(self, system: str, row: Row) -> Row:
        return self._worker.submit(self._responders[system], [row]).result()[0]

    def review(self, result: Row) -> Review:
        return self._worker.submit(self._review, [result]).result()[0]

    def _plan(self, rows: list[Row]) -> list[Row]:
        return plan_rows(rows, self._symbolic)

    def _respond(self, name: str, rows: list[Row]) -> list[Row]:
        if name not in self._loaded:
            try:
                self._loaded[name] = self._load(name)
            except PlanLcsError as error:
                # Remembered, since every client would wait through each new attempt.
                cause = str(error).rstrip(".")
                self._loaded[name] = f"the {name} system cannot be loaded: {cause}. Mend that, and restart the server."
        system = self._loaded[name]
        if isinstance(system, str):
            raise SystemUnavailable(system)
        return system.predict_batch_json(rows)

    def _review(self, results: list[Row]) -> list[Review]:
        # Planned without the turn before, as for `adherence`, so that the two agree.
        plans = self._symbolic.plan_batch([result["response"] for result in results])
        reviews = []
        for result, found in zip(results, plans, strict=True):
            asked = Plan.parse(result.get("response_plan") or RESPOND, self.types)
            reviews.append(Review(found, list(map(_outcome, asked, match_frames(asked, found)))))
        return reviews


def _outcome(asked: Frame, found: Frame | None) -> Outcome:
    passed = checks(asked, found) if found else {}
    return Outcome(asked, found, [name for name, agrees in passed.items() if not agrees])

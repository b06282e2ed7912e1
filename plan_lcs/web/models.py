"""The models behind the server, callable from any thread."""

import functools
from collections.abc import Callable, Iterator
from queue import Empty, SimpleQueue
from typing import Any, Protocol, cast

from more_itertools import last

from plan_lcs.analysis.asks import Batch, analyse
from plan_lcs.analysis.defaults import RULES
from plan_lcs.analysis.turns import AnalysedTurn
from plan_lcs.decoding.jobs import plan_rows
from plan_lcs.decoding.watching import WATCHER, Watcher
from plan_lcs.errors import PlanLcsError
from plan_lcs.metrics.adherence import Review, reply_plans, review
from plan_lcs.plans import RESPOND, Plan
from plan_lcs.predictors.base import build
from plan_lcs.pretrained import DEFAULT_SYSTEM, SYSTEMS
from plan_lcs.rows import Row
from plan_lcs.symbolic import SymbolicPlanner
from plan_lcs.web.building.casting import CASTING, Casting
from plan_lcs.web.worker import Worker

HasGone = Callable[[], bool]

_SECONDS_BETWEEN_LOOKS = 0.1


class Responder(Protocol):
    @property
    def notation(self) -> int: ...

    def predict_batch_json(self, inputs: list[Row]) -> list[Row]: ...


class SystemUnavailable(PlanLcsError):
    """A system whose archives cannot be loaded."""


class ClientGone(PlanLcsError):
    """Nobody is left to read the answer."""


class Models:
    """`load` gives the predictor of one of `SYSTEMS`. It is called once for each, when that system is first needed.
    So is `load_planner`, which gives a symbolic planner for an analysis by its name. The rules are `symbolic`.

    Once a caller's `has_gone` is true, its call raises `ClientGone` and its work is dropped.
    """

    def __init__(
        self,
        symbolic: SymbolicPlanner,
        load: Callable[[str], Responder],
        default: str = DEFAULT_SYSTEM,
        load_planner: Callable[[str], SymbolicPlanner] = lambda name: build(SymbolicPlanner, name),
        tells_secrets: bool = False,
    ) -> None:
        self.tells_secrets = tells_secrets
        self.default = default
        self.types = symbolic.types
        self._symbolic = symbolic
        self._load = load
        self._load_planner = functools.cache(load_planner)
        self._loaded: dict[str, Responder | str] = {}
        # A worker joins jobs by their function, so each system keeps one.
        self._responders = {name: functools.partial(self._respond, name) for name in SYSTEMS}
        # A plan takes milliseconds, and must not wait behind replies that take seconds.
        self._planning, self._replying = Worker("plans"), Worker("replies")

    def plan(self, rows: list[Row], has_gone: HasGone = bool) -> list[Row]:
        return last(_followed(self._planning, self._plan, rows, has_gone, SimpleQueue()))

    def analyse(self, planner: str, batch: Batch, has_gone: HasGone = bool) -> list[AnalysedTurn]:
        def analysed(rows: Batch) -> list[AnalysedTurn]:
            return analyse(rows, self._symbolic if planner == RULES else self._load_planner(planner))

        return last(_followed(self._planning, analysed, list(batch), has_gone, SimpleQueue()))

    def respond(self, system: str, row: Row, has_gone: HasGone = bool) -> Row:
        return cast(Row, last(self.follow(system, row, has_gone)))

    def follow(self, system: str, row: Row, has_gone: HasGone = bool) -> Iterator[tuple[Plan, ...] | Row]:
        """The plans of each round of drafts as they are drawn, and last the result."""
        news: SimpleQueue[Any] = SimpleQueue()
        watched = row | {WATCHER: Watcher(lambda plans: news.put(tuple(plans)), has_gone)}
        for event in _followed(self._replying, self._responders[system], [watched], has_gone, news):
            yield event if isinstance(event, tuple) else {key: event[0][key] for key in event[0] if key != WATCHER}

    def review(self, system: str, result: Row) -> Review:
        return self._planning.submit(self._review, [(system, result)]).result()[0]

    def with_planner(self, use: Callable[[SymbolicPlanner], None]) -> None:
        self._planning.submit(lambda planners: list(map(use, planners)), [self._symbolic]).result()

    def finish(self) -> None:
        """Waits for the work in hand, also for that of clients who have gone."""
        self._replying.finish()
        self._planning.finish()

    def _plan(self, rows: list[Row]) -> list[Row]:
        return plan_rows(rows, self._symbolic)

    def _respond(self, name: str, rows: list[Row]) -> list[Row]:
        if name not in self._loaded:
            try:
                self._loaded[name] = self._load(name)
            except PlanLcsError as error:
                # Remembered, since every client would wait through each new attempt.
                cause = f"the {name} system cannot be loaded: {error.as_clause()}."
                self._loaded[name] = f"{cause} Mend that, and restart the server."
        system = self._loaded[name]
        if isinstance(system, str):
            raise SystemUnavailable(system)
        castings = [row[CASTING] if isinstance(row.get(CASTING), Casting) else None for row in rows]
        plain = [row for row, casting in zip(rows, castings, strict=True) if not casting]
        results = iter(system.predict_batch_json(plain) if plain else ())
        return [
            casting.predict(system, row) if casting else next(results)
            for row, casting in zip(rows, castings, strict=True)
        ]

    def _review(self, results: list[tuple[str, Row]]) -> list[Review]:
        """As for the row's `adherence`, so that the two agree."""
        reviews = []
        for system, result in results:
            asked = Plan.parse(result.get("response_plan") or RESPOND, self.types)
            notation = cast(Responder, self._loaded[system]).notation
            (found,) = reply_plans([result["response"]], self._symbolic, notation)
            reviews.append(review(asked, found, result["response"]))
        return reviews


def _followed(
    worker: Worker, function: Callable[[list[Any]], list[Any]], rows: list[Any], has_gone: HasGone, news: SimpleQueue
) -> Iterator[Any]:
    """What the job puts in `news`, and last its results."""
    job = worker.submit(function, rows)
    job.add_done_callback(news.put)
    try:
        while not has_gone():
            try:
                event = news.get(timeout=_SECONDS_BETWEEN_LOOKS)
            except Empty:
                continue
            yield job.result() if event is job else event
            if event is job:
                return
        raise ClientGone("the client closed its connection, so its request was dropped.")
    finally:
        job.cancel()

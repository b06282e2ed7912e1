"""What the routes share: the models, the queue, the log, and the server's own role and setting."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from flask import request
from more_itertools import last

from plan_lcs.analysis.asks import Batch
from plan_lcs.analysis.turns import AnalysedTurn
from plan_lcs.errors import PlanLcsError
from plan_lcs.plans import Plan, PlanSyntaxError
from plan_lcs.pretrained import SYSTEMS
from plan_lcs.rows import Row, checked, failed, filled
from plan_lcs.web.limits import MAX_HISTORY_TURNS
from plan_lcs.web.log import Log, LogUnwritable
from plan_lcs.web.models import HasGone, Models
from plan_lcs.web.places import Places


@dataclass(frozen=True)
class Service:
    """`scene` holds the role and the setting for rows that have none. The methods serve the current request."""

    models: Models
    places: Places
    scene: dict[str, str]
    log: Log | None = None

    @property
    def systems(self) -> list[str]:
        return list(SYSTEMS)

    def chosen_system(self) -> str:
        system = request.args.get("system", self.models.default)
        if system not in self.systems:
            raise PlanLcsError(f"system: there is no {system!r}. Use one of {', '.join(self.systems)}.")
        return system

    def plan(self, rows: list[Row]) -> list[Row]:
        return self.models.plan(rows, _client_has_gone())

    def analyse(self, planner: str, batch: Batch) -> list[AnalysedTurn]:
        return self.models.analyse(planner, batch, _client_has_gone())

    def reply(self, system: str, row: Row) -> Row:
        return cast(Row, last(self.follow(system, row)))

    def reply_alone(self, row: Row) -> Row:
        """Without the server's role, setting or log, for a request that has its place already."""
        return self.models.respond(self.models.default, row, _client_has_gone())

    def chat(self, system: str, row: Row, user: str) -> Row:
        """For a client that sends a whole conversation each time, and perhaps a name for its `user`."""
        return self.reply(system, row | ({"history": row["history"][-MAX_HISTORY_TURNS:]} if "history" in row else {}))

    def follow(self, system: str, row: Row) -> Iterator[tuple[Plan, ...] | Row]:
        """As `Models.follow`, from a place in the queue."""
        row = self._checked_for(system, row)
        if "error" in row:
            yield row
            return
        served = filled(row, self.scene)
        served.pop("unanswered", None)  # or a client could write to the log
        with self.places.taken():
            for event in self.models.follow(system, served, _client_has_gone()):
                if isinstance(event, dict) and served.get("setting") != row.get("setting"):
                    del event["setting"]  # the server's own may hold secrets
                    if "sources" in event:
                        event["sources"] = page_sources(event)
                if isinstance(event, dict):
                    self._log_unanswered(event)
                yield event

    def _log_unanswered(self, result: Row) -> None:
        if self.log and result.get("unanswered"):
            with suppress(LogUnwritable):  # the owner has been told, and the reply promises nothing
                self.log.add("unanswered", questions=result["unanswered"])

    def _checked_for(self, system: str, row: Row) -> Row:
        """A bad plan is refused at once, without a place in the queue or a system to load."""
        row = checked(row, also_text=["response_plan", "setting"])
        if "error" in row or not row.get("response_plan"):
            return row
        if SYSTEMS[system].planner is None:
            way_out = f"Leave it out, or use {self.models.default}."
            return failed(row, PlanLcsError(f"the {system} system takes none.", way_out=way_out).about("response_plan"))
        try:
            Plan.parse(row["response_plan"], self.models.types)
        except PlanSyntaxError as error:
            return failed(row, error.about("response_plan"))
        return row


def page_sources(result: Row) -> list[Row]:
    """Without those of the setting, which have no file."""
    return [source for source in result["sources"] if source["file"] is not None]


def _client_has_gone() -> HasGone:
    """Only waitress can tell."""
    return request.environ.get("waitress.client_disconnected", bool)

"""The service of `serve --bot`. Only the listed keys reach the bot, and only the listed results leave it."""

import logging

from werkzeug.exceptions import ServiceUnavailable

from plan_lcs.decoding.restrictions import ROW_KEYS
from plan_lcs.errors import PlanLcsError, UpstreamFailure
from plan_lcs.printable import printable
from plan_lcs.rows import Row, checked, error_of, failed
from plan_lcs.web.log import LogUnwritable
from plan_lcs.web.served_bot import CLIENT
from plan_lcs.web.service import Service, page_sources

logger = logging.getLogger(__name__)

TASK_KEYS = ("task", "asking", "slots", "done", "handoff", "call_key")
_CUSTOMERS = ("utterance", "history", "state")
_OWNERS = ("setting", "role", "knowledge", "bot", "now", "response_plan", *ROW_KEYS)
# `stopped_by` would name the policy's rules, and a `warning` may tell of the server's set-up.
_RESULTS = (
    *("utterance_plan", "frames", "response_plan", "response", "adherence", "unplanned", "fallback"),
    *("sources", "unanswered", *TASK_KEYS, "state"),
)


class BotService(Service):
    """Its models' default system is a `BotResponder`."""

    @property
    def systems(self) -> list[str]:
        return [self.models.default]

    def reply(self, system: str, row: Row) -> Row:
        return self._reply(row, {})

    def chat(self, system: str, row: Row, user: str) -> Row:
        """Many front ends send a system message of their own, whatever the server."""
        return self._reply(row | {"setting": None}, {CLIENT: user})

    def _reply(self, row: Row, extra: Row) -> Row:
        own = {key: value for key, value in row.items() if key not in (*_OWNERS, *_RESULTS, "error", "error_position")}
        for key in _OWNERS:
            if row.get(key):
                return failed(own, PlanLcsError("this server's bot has its own. Leave it out").about(key))
        result = checked({key: row[key] for key in _CUSTOMERS if key in row})
        if "error" not in result:
            result = super().reply(self.models.default, result | extra)
        if "error" in result:
            return failed(own, _for_the_customer(error_of(result)))
        result["sources"] = page_sources(result)
        return own | {key: result[key] for key in _RESULTS if key in result}


def _for_the_customer(error: PlanLcsError) -> PlanLcsError:
    if isinstance(error, LogUnwritable):
        raise ServiceUnavailable(f"{error}.", retry_after=1)
    if error.field in _CUSTOMERS:
        return error
    logger.error("The bot had no reply: %s.", printable(str(error)))
    if isinstance(error, UpstreamFailure):
        return UpstreamFailure("the bot cannot reply just now. Try again")
    return PlanLcsError("the bot has no reply to that. Try other words")

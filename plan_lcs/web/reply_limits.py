"""A chat request's `stop` and `max_tokens`, which shorten a reply once it is whole and checked."""

import re
from typing import NamedTuple

from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row

# As clients of llama.cpp and LM Studio write it.
_NO_LIMIT = -1


class ReplyLimits(NamedTuple):
    stops: list[str]
    max_tokens: int | None

    @classmethod
    def of(cls, body: Row) -> "ReplyLimits":
        stop = body.get("stop") or []
        stops = stop if isinstance(stop, list) else [stop]
        if not all(isinstance(each, str) for each in stops):
            raise PlanLcsError("stop: give a string, or a list of strings.")
        keys = [key for key in ("max_tokens", "max_completion_tokens") if body.get(key) not in (None, _NO_LIMIT)]
        for key in keys:
            if type(body[key]) is not int or body[key] < 1:
                raise PlanLcsError(f"{key}: give a whole number from 1, or leave it out.")
        return cls([each for each in stops if each], min((body[key] for key in keys), default=None))

    def applied_to(self, reply: str) -> tuple[str, str]:
        """What is left of the reply, and its `finish_reason`."""
        stopped = reply[: min((reply.index(stop) for stop in self.stops if stop in reply), default=None)]
        kept = "".join(tokens_of(stopped)[: self.max_tokens])
        return kept, "stop" if kept == stopped else "length"


def tokens_of(text: str) -> list[str]:
    """Words, with their spaces. The systems share no tokenizer, and a cut inside "$15.50" would change a price."""
    return re.findall(r"\s*\S+(?:\s+\Z)?|\s+", text)

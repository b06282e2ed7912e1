"""The errors that are the user's to act on."""

import copy
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeVar

__all__ = ["PlanLcsError"]

E = TypeVar("E", bound="PlanLcsError")


@dataclass(eq=False, repr=False)
class PlanLcsError(ValueError):
    """A problem with the user's input or set-up. It reads `source, place: subject cause way_out`.

    Only `cause` is needed, and may be a whole message. The other parts let the page word it in its own way.

    source : the file, or the row's key, that holds the problem.
    place : where in that, such as "line 12".
    subject : what the message calls the field, where the cause goes on from it: "the setting" "is too long".
    way_out : what to do about it.
    field : the row's key or the option that is at fault, such as `response_plan` or `text_column`.
    choices : what that field could be instead.
    position : the offset in that field's text at which it breaks.
    """

    cause: str = ""
    _: KW_ONLY
    source: str = ""
    place: str = ""
    subject: str = ""
    way_out: str = ""
    field: str | None = None
    choices: Sequence[str] = ()
    position: int | None = None

    def __str__(self) -> str:
        parts = [self.where and f"{self.where}:", self.subject, str(self.cause), self.way_out]
        return " ".join(filter(None, parts))

    @property
    def where(self) -> str:
        return ", ".join(filter(None, [self.source, self.place]))

    def but(self: E, **parts: Any) -> E:
        """A copy with these parts, for a caller who knows more, such as the place."""
        error = copy.copy(self)
        vars(error).update(parts)
        return error

    def about(self: E, key: str) -> E:
        """As found in a row's key: `response_plan: too long`."""
        return self.but(source=key, field=key)

    def as_clause(self: E) -> E:
        """Without the final full stop."""
        return self.but(way_out=self.way_out.rstrip(".")) if self.way_out else self.but(cause=self.cause.rstrip("."))


class MissingKey(PlanLcsError):
    """A row lacks its `field`."""


class UpstreamFailure(PlanLcsError):
    """Another server failed, so the same row may succeed later."""

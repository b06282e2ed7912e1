"""What a user asks of a learned plan: how it starts, and what it must not hold."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from plan_lcs.errors import PlanLcsError
from plan_lcs.plans import RESPOND, RESPOND_ACTIONS, SUBJECTS, Frame, Plan, PlanSyntaxError

_KIND = re.compile(r"\s*(\w+)\s*(?:\[([^\[\]]*)\]\s*)?")
_COMPLETIONS = ("", "]", "]]", "yes]", "yes]]", "[yes]")


@dataclass(frozen=True)
class FrameKind:
    """`GIVE` is every frame of that type. `GIVE [I]` and `GIVE [I donate]` are those whose brackets start so.

    A refusal is not an offer, so `GIVE [I]` leaves out `GIVE [I not …]`.
    """

    type: str
    words: tuple[str, ...]

    @classmethod
    def parse(cls, text: str, types: Mapping[str, str]) -> "FrameKind":
        match = _KIND.fullmatch(text)
        if not match or match[1].upper() not in (*types, RESPOND):
            raise PlanLcsError(
                f"cannot avoid {text!r}: give a type ({', '.join([*types, RESPOND])}), "
                "and perhaps the start of its action, as in 'GIVE [I]'."
            )
        return cls(match[1].upper(), tuple((match[2] or "").lower().split()))

    @property
    def is_subject(self) -> bool:
        return len(self.words) == 1 and self.words[0] in (subject.lower() for subject in SUBJECTS)

    def matches(self, frame: Frame) -> bool:
        words = f"{frame.subject or ''} {frame.action}".lower().split()
        starts_so = frame.type == self.type and tuple(words[: len(self.words)]) == self.words
        return starts_so and not (self.is_subject and frame.negated)


class Constraints:
    def __init__(self, types: Mapping[str, str], prefix: str = "", avoid: Sequence[str] = ()) -> None:
        self.types = types
        self.prefix = prefix.strip()
        self.avoided = [FrameKind.parse(kind, types) for kind in ([avoid] if isinstance(avoid, str) else avoid)]
        banned = {kind.type for kind in self.avoided if not kind.words}
        self.open_types = [name for name in types if name not in banned]
        self.responses = [action for action in RESPOND_ACTIONS if self.allows(Frame(RESPOND, action))]
        self.allows_empty = RESPOND not in banned
        if not self.open_types and not self.allows_empty:
            raise PlanLcsError("every type of frame is avoided, so no plan is left.")
        if self.prefix:
            self._check_prefix()

    def allows(self, frame: Frame) -> bool:
        return not any(kind.matches(frame) for kind in self.avoided)

    def _check_prefix(self) -> None:
        errors = []
        completions = []
        for ending in _COMPLETIONS:
            try:
                completions.append(Plan.parse(f"{self.prefix} {ending}", self.types))
                completions.append(Plan.parse(f"{self.prefix} {ending.replace('yes', 'not yes')}", self.types))
            except PlanSyntaxError as error:
                errors.append(error)
        if not completions:
            raise PlanLcsError(f"the plan prefix is not the start of a plan: {errors[0]}")
        if not any(all(map(self.allows, plan)) and (plan.frames or self.allows_empty) for plan in completions):
            raise PlanLcsError(f"the plan prefix {self.prefix!r} holds a frame that is to be avoided.")

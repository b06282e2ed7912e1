"""Frames and plans, and their notation: `TYPE [subject action [target]]`."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, ClassVar, NoReturn

from plan_lcs.errors import PlanLcsError

__all__ = ["TYPES", "Frame", "Plan", "PlanSyntaxError"]

ASK = "ask"
FRAMING = "framing"
RESPOND = "RESPOND"

#: The built-in types and their kinds. RESPOND is part of the notation, so it is always allowed.
TYPES: Mapping[str, str] = MappingProxyType({"GIVE": ASK, "PERFORM": ASK, "GAIN": FRAMING, "LOSE": FRAMING})
RESPOND_ACTIONS = ("yes", "no", "thanks")
SAY = "say"
SUBJECTS = ("I", "we", "you", "they")
#: Notation 2 adds statements, `RESPOND [say [...]]`, and keeps one frame more.
NOTATIONS = (1, 2)
MAX_RESPONSE_FRAMES = 3
MAX_FRAMES_WITH_STATEMENTS = 4

_SUBJECT_BY_LOWER_CASE = {subject.lower(): subject for subject in SUBJECTS}
_ROUND_BRACKETS = str.maketrans("[]", "()")


class PlanSyntaxError(PlanLcsError):
    """A plan that does not parse. `position` is the offset in `text` at which it breaks."""

    def __init__(self, text: str, position: int, cause: str) -> None:
        rest = text[position : position + 20]
        place = f"character {position + 1} (at {repr(rest) if rest else 'its end'})"
        super().__init__(cause, place=place, position=position)
        self.args = text, position, cause
        self.text = text

    def __str__(self) -> str:
        return f"{self.source and f'{self.source}: '}bad plan, {self.place}: {self.cause}"


def frames_kept_in(notation: int) -> int:
    return MAX_RESPONSE_FRAMES if notation == 1 else MAX_FRAMES_WITH_STATEMENTS


def _printable(words: str | None) -> str | None:
    return " ".join((words or "").translate(_ROUND_BRACKETS).split()) or None


@dataclass(frozen=True, eq=False)
class Frame:
    """One ask, framing, response or statement. Two frames are equal when they print the same.

    `action` holds the verb with its particle and a leading `not`. `kind` is "ask" or "framing", and needs giving
    only for a type of your own. The fields from `lemma` on say what a symbolic planner found, and are not printed.
    A request may have a `category` and a channel, `via`, and one request of a message is `main`. `affected` says whose
    gain or loss a framing is. `confidence`, from 0 to 1, is how sure a tagger is of a frame that it found.
    """

    type: str
    action: str
    target: str | None = None
    subject: str | None = None
    kind: str | None = None
    lemma: str | None = None
    head: str | None = None
    span: tuple[int, int] | None = None
    rule: str | None = None
    verb_class: str | None = None
    role: str | None = None
    category: str | None = None
    via: str | None = None
    affected: str | None = None
    main: bool = False
    confidence: float | None = None

    def __post_init__(self) -> None:
        type_ = self.type.upper()
        action = (_printable(self.action) or "").lower()
        subject = self.subject
        first, _, rest = action.partition(" ")
        if subject is None and rest and first in _SUBJECT_BY_LOWER_CASE:
            subject, action = first, rest
        if not action:
            raise PlanLcsError(f"a {type_} frame needs an action")
        if subject is not None and subject.lower() not in _SUBJECT_BY_LOWER_CASE:
            raise PlanLcsError(f"a subject is one of {', '.join(SUBJECTS)}, not {subject!r}")
        target = _printable(self.target)
        if type_ == RESPOND and (subject or action not in ((SAY,) if target else RESPOND_ACTIONS)):
            raise PlanLcsError(f"RESPOND takes one of {', '.join(RESPOND_ACTIONS)} alone, or {SAY} [what is said]")
        tidy = {
            "type": type_,
            "action": action,
            "target": target,
            "subject": subject and _SUBJECT_BY_LOWER_CASE[subject.lower()],
            "kind": None if type_ == RESPOND else self.kind or TYPES.get(type_, ASK),
        }
        tidy["affected"] = (self.affected or tidy["subject"] or "you") if tidy["kind"] == FRAMING else None
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    @property
    def negated(self) -> bool:
        return self.action.startswith("not ")

    @property
    def request(self) -> bool:
        """An ask without a subject is a request to the hearer."""
        return self.kind == ASK and self.subject is None

    @property
    def statement(self) -> bool:
        """`RESPOND [say [...]]`, of notation 2."""
        return self.type == RESPOND and self.action == SAY

    def describe(self) -> str:
        """An instruction in plain English, such as `Ask for their postcode.`"""
        return Plan([self]).describe()

    def to_json(self, explain: bool = False) -> dict[str, Any]:
        keys = ["type", "subject", "action", "lemma", "target", "head", "negated", "request"]
        keys += ["category", "via", "affected", "main", "confidence"]
        if explain:
            keys += ["rule", "verb_class", "role"]
        return {key: getattr(self, key) for key in keys} | {"span": self.span and list(self.span)}

    def __str__(self) -> str:
        words = [self.subject, self.action, self.target and f"[{self.target}]"]
        return f"{self.type} [{' '.join(filter(None, words))}]"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frame) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


@dataclass(frozen=True, init=False)
class Plan:
    """Frames in order of mention. A plan with no frame prints as `RESPOND`."""

    frames: tuple[Frame, ...]
    #: The package sets this, since the writer of English stands on plans.
    writer: ClassVar[Callable[["Plan"], str]]

    def __init__(self, frames: Iterable[Frame] = ()) -> None:
        object.__setattr__(self, "frames", tuple(frames))

    @classmethod
    def parse(cls, text: str, types: Collection[str] = TYPES) -> "Plan":
        """Read a plan in any spacing. `types` holds the allowed types, or maps each to its kind."""
        return cls(_Parser(text, types).frames())

    def bare(self) -> "Plan":
        """The paper's notation: no subjects, and RESPOND only where there is nothing else."""
        return Plan(replace(frame, subject=None) for frame in self if frame.type != RESPOND)

    @property
    def notation(self) -> int:
        """The oldest notation that can write this plan."""
        return 2 if any(frame.statement for frame in self) else 1

    def in_notation(self, notation: int) -> "Plan":
        """Without the frames that this notation lacks."""
        return Plan(frame for frame in self if notation > 1 or not frame.statement)

    def limited(self, max_frames: int | None = None) -> "Plan":
        """At most `max_frames` frames, still in order of mention: requests are kept first, then framings.

        The default is three, or four for a plan with statements.
        """
        if max_frames is None:
            max_frames = frames_kept_in(self.notation)
        ranked = sorted(enumerate(self), key=lambda item: (not item[1].request, item[1].kind != FRAMING))
        return Plan(self.frames[index] for index in sorted(index for index, _ in ranked[:max_frames]))

    def describe(self) -> str:
        """Instructions in plain English, a sentence for each frame: `Say no. Ask for their postcode.`"""
        return Plan.writer(self)

    def __iter__(self) -> Iterator[Frame]:
        return iter(self.frames)

    def __str__(self) -> str:
        return " ".join(map(str, self.frames)) or RESPOND

    def __repr__(self) -> str:
        return f"<Plan {self}>"


class _Parser:
    _SPACE = re.compile(r"\s*")
    _NAME = re.compile(r"[^\s\[\]]*")
    _WORDS = re.compile(r"[^\[\]]*")

    def __init__(self, text: str, types: Collection[str]) -> None:
        self.text = text
        self.position = 0
        self.kinds = {name.upper(): types[name] if isinstance(types, Mapping) else None for name in types}
        self.kinds[RESPOND] = None

    def frames(self) -> list[Frame]:
        if self.text.strip().upper() == RESPOND:
            return []
        frames = [self._frame()]
        while self._next_character():
            frames.append(self._frame())
        return frames

    def _frame(self) -> Frame:
        self._next_character()
        start = self.position
        type_ = self._take(self._NAME).upper()
        if type_ not in self.kinds:
            self._fail(f"expected a type, one of {', '.join(self.kinds)}", start)
        if type_ == RESPOND and self._next_character() != "[":
            self._fail("RESPOND without an action stands alone", start)
        self._expect("[", f"after {type_}")
        action_start = self.position
        action = self._words("an action")
        target = None
        if self._next_character() == "[":
            self.position += 1
            target = self._words("a target")
            self._expect("]", "to close the target")
        self._expect("]", "to close the frame")
        try:
            return Frame(type_, action, target, kind=self.kinds[type_])
        except PlanLcsError as error:
            self._fail(str(error), action_start)

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.position)
        assert match, "every pattern here matches the empty string"
        self.position = match.end()
        return match.group()

    def _next_character(self) -> str:
        self._take(self._SPACE)
        return self.text[self.position : self.position + 1]

    def _words(self, what: str) -> str:
        words = self._take(self._WORDS)
        if not words.strip():
            self._fail(f"expected {what}", self.position)
        return words

    def _expect(self, bracket: str, why: str) -> None:
        if self._next_character() != bracket:
            self._fail(f"expected '{bracket}' {why}", self.position)
        self.position += 1

    def _fail(self, cause: str, position: int) -> NoReturn:
        raise PlanSyntaxError(self.text, position, cause) from None

"""What a bot's file says, once it has been checked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from plan_lcs.bots.hours import hours_in
from plan_lcs.bots.slots import SlotType, Value
from plan_lcs.bots.slots.dates import DateType
from plan_lcs.bots.slots.slot_type import Span
from plan_lcs.bots.slots.texts import TextType
from plan_lcs.bots.slots.times import TimeType
from plan_lcs.bots.slots.typos import base_forms
from plan_lcs.bots.wordings import cue
from plan_lcs.english.spelling import plain
from plan_lcs.english.words import content_words

#: What `asking` holds while a read-back waits for its yes.
CONFIRM = "confirm"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SOONER_OR_LATER = re.compile(r"\b(?:earlier|later)\b(?! (?:day|date|in the week))")
_ASKING_WORDS = frozenset({"like", "want", "need", "suit", "prefer", "many", "much", "best", "good", "please", "tell"})


@dataclass(frozen=True)
class Slot:
    name: str
    type: SlotType
    ask: str
    why: str | None = None
    optional: bool = False
    #: Its `if`: for each earlier slot, the values under which this one is asked.
    only_if: Mapping[str, Sequence[Value]] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    @property
    def is_timing(self) -> bool:
        return isinstance(self.type, DateType | TimeType)

    @property
    def when(self) -> str | None:
        """For a day, whether it is in the future or the past."""
        return self.type.when if isinstance(self.type, DateType) else None

    @cached_property
    def side(self) -> str | None:
        """Whether it "starts" or "ends" a stay or a journey."""
        texts = (self.label, self.ask.lower().replace(" to ", " "))
        return next((side for text in texts for side in ("starts", "ends") if cue(f"<{side}>").search(text)), None)

    @cached_property
    def words(self) -> frozenset[str]:
        """The base forms by which a customer may refer to it."""
        return base_words(f"{self.label} {self.ask} {' '.join(self.type.nouns)}") - _ASKING_WORDS


@dataclass(frozen=True)
class Examples:
    """A turn that is like one of `when` counts, if it is not more like one of `unless`."""

    when: Sequence[str]
    unless: Sequence[str] = ()


@dataclass(frozen=True)
class Task:
    name: str
    examples: Examples
    slots: Mapping[str, Slot]
    confirm: bool = True
    call: str | None = None
    say: str | None = None
    #: Whether it starts with the conversation.
    opens: bool = False

    def wanted(self, values: Mapping[str, Value]) -> list[Slot]:
        """The slots whose `if` these values meet."""
        slots: dict[str, Slot] = {}
        for slot in self.slots.values():
            if all(other in slots and values.get(other) in allowed for other, allowed in slot.only_if.items()):
                slots[slot.name] = slot
        return list(slots.values())

    @property
    def trouble_slots(self) -> list[str]:
        """The text slots that ask what is wrong."""
        return [name for name, slot in self.slots.items() if isinstance(slot.type, TextType) and slot.type.is_trouble]

    def is_about(self, wording: str) -> bool:
        """Whether an example has one of that list of wordings."""
        return any(cue(f"<{wording}>").search(plain(example)) for example in self.examples.when)

    def slots_named(self, words: str, among: Sequence[str] | None = None) -> list[str]:
        """The slots that these words refer to most plainly. A word of a slot's own name counts double."""
        said, scores = base_words(_SOONER_OR_LATER.sub("time", words)), {}
        for name in self.slots if among is None else among:
            if shared := said & self.slots[name].words:
                own = base_words(self.slots[name].label)
                scores[name] = len(shared) + len(said & own), -len(own - said)
        return [name for name in scores if scores[name] == max(scores.values())]

    @cached_property
    def words(self) -> frozenset[str]:
        return base_words(" ".join(self.examples.when)).union(*(slot.words for slot in self.slots.values()))


@dataclass(frozen=True)
class Trigger:
    examples: Examples
    say: str
    handoff: bool = False


@dataclass(frozen=True)
class Definition:
    path: Path
    role: str | None = None
    setting: str | None = None
    knowledge: Path | None = None
    policy: str | dict[str, Any] | None = None
    unknown: str | None = None
    #: What is said when a person is to take over.
    handoff: str = "I'll pass you to a person."
    triggers: Sequence[Trigger] = ()
    tasks: Mapping[str, Task] = field(default_factory=dict)

    @cached_property
    def hours(self) -> Sequence[Span]:
        """When the business is open, as far as its setting and knowledge say."""
        return hours_in(self.setting or "", self.knowledge)


def base_words(text: str) -> frozenset[str]:
    return frozenset(base for word in content_words(text) for base in base_forms(word))

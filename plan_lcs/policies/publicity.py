"""What a setting makes public: a business's number or address, unlike a secret or a person's own details."""

import re
from bisect import bisect_right
from functools import cache, cached_property
from pathlib import Path

from plan_lcs.english.cues import cues_with
from plan_lcs.english.details import ungiven_details
from plan_lcs.english.details.categories import THING
from plan_lcs.english.details.phrases import words_in
from plan_lcs.english.reading import REACH, Reading
from plan_lcs.english.sentences import Span
from plan_lcs.policies.sections import sections
from plan_lcs.policies.withholding import withheld_spans

cue = cues_with(Path(__file__).with_suffix(".yaml"))

_OWNER = re.compile(r"\b(?:your|my|his|her) ((?:[\w'’-]+ ){0,2})$", re.I)
_STATED = re.compile(r"(?: \w+)?(?: (?:is|are|was)\b|['’]s\b|:|,? \(?\d)")
_MIN_QUOTED_WORDS = 3


class Publicity:
    """Sorts a setting's sentences into the `withheld`, the `public`, and a person's own, which are neither."""

    def __init__(self, setting: Reading) -> None:
        self.setting = setting
        self.withheld = withheld_spans(setting.text)
        spans = [piece.span for section in sections(setting.text) for piece in section.pieces]
        texts = [setting.text[slice(*span)] for span in spans]
        introductions = [text for text in texts if cue("(?i)<persona>").search(text)]
        self._has_job = any(cue("(?i)<job>").search(text) for text in introductions or texts[:1])
        at_work = self._has_job or any(cue("(?i)<business>").search(text) for text in introductions)
        self._is_persona = bool(introductions) and not at_work
        hidden = set(self.withheld)
        self.public = [span for span in spans if span not in hidden and not self._is_personal(span)]
        # A long clause is asked about for each of its values.
        self._holds = cache(self._has_words)

    def is_public_at(self, place: int) -> bool:
        after = bisect_right(self.public, place, key=lambda span: span[0])
        return bool(after) and place < self.public[after - 1][1]

    def gives(self, detail: str) -> bool:
        """Whether this number, address or name stands in a public sentence, however it is written there."""
        return self._holds(detail) or (bool(re.search(r"\d{3}", detail)) and not ungiven_details(detail, self._text))

    def says(self, words: str) -> bool:
        """Whether a clause or a sentence is the setting's own, word for word."""
        return len(words.split()) >= _MIN_QUOTED_WORDS and self._holds(words)

    def _has_words(self, text: str) -> bool:
        return f" {_words(text)} " in self._words

    @cached_property
    def _text(self) -> str:
        return "\n".join(self.setting.text[start:end] for start, end in self.public)

    @cached_property
    def _words(self) -> str:
        return f" {_words(self._text)} "

    def _is_personal(self, span: Span) -> bool:
        text = self.setting.text[slice(*span)]
        if cue("(?i)<private_life>").search(text) and not re.search(r"\b(?:we|our|us|if)\b", text, re.I):
            return True
        for thing in self.setting.categories.mentions(text):
            if thing.part != THING or not self.setting.categories.is_told(thing.category):
                continue
            owner = _OWNER.search(text, max(0, thing.span[0] - REACH), thing.span[0]) or re.match(
                r"(?:your|my) ()", thing.text, re.I
            )
            if owner and _STATED.match(text, thing.span[1]) and not cue("(?i)<business>").search(owner[1]):
                # A receptionist's "your phone number" is that of the desk.
                is_the_desks = self._has_job and re.search("phone|address|mail|your number", thing.text, re.I)
                if thing.category != "credentials" and not is_the_desks:
                    return True
        return self._is_persona and not cue("(?i)<speaks_for_it>").search(text)


def _words(text: str) -> str:
    return " ".join(word for word in words_in(text) if word.isalnum())

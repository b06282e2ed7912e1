"""One reading of a text: its clauses, and the details and words of a category that each holds."""

import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from plan_lcs.english.answers import kind_of_answer
from plan_lcs.english.cues import cue
from plan_lcs.english.details import Categories, Detail, Mention, find_details
from plan_lcs.english.negation import is_negative
from plan_lcs.english.plain_text import PlainText
from plan_lcs.english.sentences import Span, sentence_spans
from plan_lcs.english.spelling import plain
from plan_lcs.english.words import AUXILIARIES, QUESTION_WORDS, any_of
from plan_lcs.plans import Plan

_Result = TypeVar("_Result")
_Found = TypeVar("_Found", Detail, Mention)

#: How many characters around a word can bear on it. This keeps the work linear in a turn without punctuation.
REACH = 160

_AUXILIARY = rf"{any_of(AUXILIARIES)}(?:n['’]?t)?"
_WH = any_of(QUESTION_WORDS)
_SUBJECT = r"(?:i|im|ill|we|you|it|its|that|thats|this|there|here|he|she|they)"
_STARTER = (
    rf"(?:{_SUBJECT}|{_WH}|{_AUXILIARY}|but|so|let|please(?= \w)|just|never|not|no|(?:my|the|your) (?:\w+ ){{1,3}}is)\b"
)
_BREAK = re.compile(
    r"(?P<end>(?<![.?!…])[.?!…]+)[\"”’')\]*]*$|\n\s*|;\s*|\s[-–]+\s(?!\d)|—"
    rf"|,\s*(?=(?:and )?{_STARTER})|\s(?=but\b|(?:and|so|because|though|or) (?:i|we|you|it|my \w+ is)\b)",
    re.I,
)
_AFTER_ANSWER = re.compile(
    rf",\s*|(?<!sure)\s+(?=you\b)|\s+(?!you\b)(?=(?:{_SUBJECT}|let|lemme|where|what|how|go)\b)", re.I
)
_QUESTION = re.compile(
    rf"(?:(?:and|but|so|then|now|well|ok|okay|oh) )*(?:{_WH}\b(?! (?:i|we|you|an?) )"
    rf"|{_AUXILIARY} (?:not )?(?:i|we|you|they|he|she|there)\b|(?:is|was|does) (?:it|that|this|your|the)\b)"
)
_WRAPPED = re.compile(r"(?<=[a-z,]) ?\n(?=[a-z])")


@dataclass(frozen=True)
class Clause:
    """Spans count in `turn`, the whole of the reading's text. `words` is the clause as `plain` spells it."""

    turn: str
    span: Span
    words: str
    question: bool

    @property
    def text(self) -> str:
        return self.turn[slice(*self.span)]

    @property
    def answer(self) -> str | None:
        """The kind of answer, if the clause is nothing else."""
        return kind_of_answer(self.words, self.question)

    def holds(self, span: Span) -> bool:
        return self.span[0] <= span[0] < self.span[1]

    def before(self, span: Span) -> str:
        words = plain(self.turn[max(self.span[0], span[0] - REACH) : span[0]])
        return f"{words} " if words else ""

    def after(self, span: Span) -> str:
        return plain(self.turn[span[1] : min(self.span[1], span[1] + REACH)])

    def between(self, first: Span, second: Span) -> str:
        return plain(self.turn[first[1] : second[0]])

    def denies(self, span: Span) -> bool:
        """Whether the words before `span` are negative. "If you do not pay" denies nothing: it presses."""
        return is_negative(self.before(span).replace("if you do not", ""))


class Reading:
    """Works out each thing about a text when it is first needed, so make one for a text and pass it around.

    `text` is plain (see `PlainText`), with no line break inside a sentence. Every span counts in it, and `typed_span`
    leads back to what was typed. `plan` is that of the typed text, where there is one.
    """

    def __init__(self, typed: str, categories: Categories | None = None, plan: Plan | None = None) -> None:
        self._plain = PlainText(typed)
        self.text = _WRAPPED.sub(lambda gap: " " * len(gap[0]), self._plain.text)
        self.categories = categories or Categories.built_in()
        self.plan = plan and Plan(replace(one, span=one.span and self._plain.plain_span(one.span)) for one in plan)
        self._results: dict[object, Any] = {}

    def typed_span(self, span: Span) -> Span:
        return self._plain.typed_span(span) if span[0] < span[1] else (0, 0)

    @cached_property
    def sentences(self) -> list[Span]:
        return sentence_spans(self.text)

    @cached_property
    def details(self) -> list[Detail]:
        return find_details(self.text)

    @cached_property
    def mentions(self) -> list[Mention]:
        return self.categories.mentions(self.text)

    @cached_property
    def clauses(self) -> list[Clause]:
        clauses = []
        for start, end, marked in (piece for span in self.sentences for piece in _pieces(self.text, *span)):
            if words := plain(self.text[start:end]).strip(' ,"“”*'):
                clauses.append(Clause(self.text, (start, end), words, marked or bool(_QUESTION.match(words))))
        return clauses

    def remembered(self, work: Callable[..., _Result], *arguments: Hashable) -> _Result:
        """`work(self, *arguments)`, done once however many rules and replies ask."""
        key = work, arguments
        if key not in self._results:
            self._results[key] = work(self, *arguments)
        return self._results[key]

    def details_in(self, clause: Clause) -> list[Detail]:
        return _within(clause, self.details)

    def mentions_in(self, clause: Clause, part: str) -> list[Mention]:
        return [mention for mention in _within(clause, self.mentions) if mention.part == part]


def _within(clause: Clause, found: list[_Found]) -> list[_Found]:
    first, last = (bisect_left(found, place, key=lambda one: one.span[0]) for place in clause.span)
    return found[first:last]


def _pieces(text: str, start: int, last: int) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each clause of a sentence, and whether a question mark ends it."""
    for stop in [*_BREAK.finditer(text, start, last), None]:
        end = stop.start() if stop else last
        # An answer stands alone, whatever follows: "Sure, after lunch", "Yes I will".
        while gap := _after_answer(text, start, min(end, start + 40)):
            yield start, gap.start(), False
            start = gap.end()
        # A very long clause is cut at a space, so that no rule compares every word with every other.
        while end - start > 4 * REACH:
            cut = text.rfind(" ", start + REACH, start + 4 * REACH) + 1 or start + 4 * REACH
            yield start, cut, False
            start = cut
        yield start, end, bool(stop and "?" in (stop["end"] or ""))
        start = stop.end() if stop else end


def _after_answer(text: str, start: int, end: int) -> re.Match[str] | None:
    for gap in _AFTER_ANSWER.finditer(text, start, end):
        first = "<filler>|<assent>|<acknowledgement>|no" if "," in gap[0] else "<yes>|<acknowledgement>"
        if cue(f"(?:<filler> )?(?:{first})(?: (?:{first}|<filler>)){{0,2}}").fullmatch(
            plain(text[start : gap.start()])
        ):
            return gap
    return None

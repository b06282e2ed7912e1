"""Splits a turn into runs: short stretches of one mood, which a parser gets right far more often than a run-on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from plan_lcs.english.answers import outright_answer
from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.patterns import Line
from plan_lcs.symbolic.tokens import Word

# These bound the cost of every later rule, whatever the input.
MAX_RUN_WORDS = 60
MAX_SENTENCE_WORDS = 4 * MAX_RUN_WORDS


@dataclass(frozen=True)
class Run:
    words: Sequence[Word]
    question: bool = False
    #: The rule by which its first words open a request, and how many they are.
    request: tuple[str, int] | None = None
    #: Whether it says what will happen if a demand is not met.
    threat: bool = False


class Formula(NamedTuple):
    """A set phrase between two offsets of the text, and its RESPOND action if it has one. It is never parsed."""

    action: str | None
    start: int
    end: int


def split_turn(words: Sequence[Word], verbs: Collection[str]) -> list[Run | Formula]:
    """The runs and set phrases of a turn, in order. `verbs` are base forms that may open an imperative."""
    pieces = []
    for sentence, mark in _sentences(words):
        line = Line(word.lower for word in sentence)
        tables = ("tags", "marked tags") if "?" in mark else ("tags",)
        for index in range(max(0, len(sentence) - 5), len(sentence)):
            if any(any(line.matches(table, index)) for table in tables):
                sentence, mark = sentence[:index], "?"
                break
        found = list(_pieces(sentence, verbs))
        if mark == ":" and found and isinstance(found[-1], Run):
            is_clause = any(Line((word.lower for word in found[-1].words), verbs).matches("clauses"))
            found = found if is_clause else found[:-1]
        pieces += _with_question_mark(found, sentence) if "?" in mark else found
    return pieces


def _sentences(words: Sequence[Word]) -> Iterator[tuple[list[Word], str]]:
    """Each sentence, and its final mark."""
    sentence: list[Word] = []
    for word in words:
        priced = word.text == ":" and sentence and sentence[-1].lower in w.FEES
        ends = word.is_punctuation and word.text not in w.PAUSES and not priced
        if not ends:
            sentence.append(word)
        if sentence and (ends or len(sentence) == MAX_SENTENCE_WORDS):
            yield sentence, word.text if ends else ""
            sentence = []
    if sentence:
        yield sentence, ""


def _pieces(words: list[Word], verbs: Collection[str]) -> Iterator[Run | Formula]:
    lower = [word.lower for word in words]
    line = Line(lower, verbs)
    start = 0
    while start < len(words):
        rule, opened = next(line.matches("requests", start), (None, start))
        found = list(line.matches("formulas", start))
        if words[start].is_punctuation:
            end = start + 1
        elif not rule and found:
            table, end = max(found, key=lambda match: match[1])
            phrase = " ".join(lower[start:end])
            action = "thanks" if phrase in w.THANKING else "no" if table == "REFUSAL" else outright_answer(phrase)
            if table == "COURTESIES":
                end = _cut(line, "courtesies", start, range(end, len(words)))
            yield Formula(action, words[start].start, words[end - 1].end)
        else:
            places = range(opened + 1, min(len(words), opened + MAX_RUN_WORDS))
            end = _cut(line, "boundaries", start, places)
            while words[end - 1].is_punctuation:
                end -= 1
            asking = "QUESTION|CLIPPED" + "|ECHO" * line.has("and /", start)
            question = not rule and Line(lower[start:end]).has(asking)
            threat = rule == "warning" or (not rule and any(line.matches("threats", start)))
            yield Run(words[start:end], question, (rule, opened - start) if rule and end > opened else None, threat)
        start = end


def _cut(line: Line, table: str, start: int, places: range) -> int:
    """The first of `places` at which a table cuts what began at `start`, or else their end."""
    return next((at for at in places if "|" in next(line.matches(table, at, start), ("",))[0]), places.stop)


def _with_question_mark(pieces: list[Run | Formula], words: list[Word]) -> list[Run | Formula]:
    """A question mark belongs to the last run, unless word order or a closing "you know" accounts for it."""
    runs = [piece for piece in pieces if isinstance(piece, Run)]
    if not runs:  # "I did?" and "Correct?" are no answers
        answers = any(isinstance(piece, Formula) and piece.action in ("yes", "no") for piece in pieces)
        return [Run(words, question=True)] if answers else pieces
    closing = {word.lower for word in words if word.start > runs[-1].words[-1].start}
    directed = runs[-1].request and runs[-1].request[0] in ("directive", "need")
    if directed or any(run.question for run in runs) or closing & {"know", "how"}:
        return pieces
    return [Run(runs[-1].words, question=True) if piece is runs[-1] else piece for piece in pieces]

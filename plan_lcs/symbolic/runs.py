"""Splits a turn into runs: short stretches of one mood, which a parser gets right far more often than a run-on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.boundaries import MAX_RUN_WORDS, PAUSES, courtesy_end, run_end, tag_size
from plan_lcs.symbolic.formulas import Formula, match_formula
from plan_lcs.symbolic.inversion import opens_question, word_at
from plan_lcs.symbolic.tokens import Word

MAX_SENTENCE_WORDS = 4 * MAX_RUN_WORDS


@dataclass(frozen=True)
class Run:
    words: Sequence[Word]
    question: bool = False


def split_turn(words: Sequence[Word], verbs: Collection[str]) -> list[Run | Formula]:
    """The runs and set phrases of a turn, in order. `verbs` are base forms that may open an imperative."""
    pieces = []
    for sentence, marked in _sentences(words):
        if size := tag_size([word.lower for word in sentence], marked):
            sentence, marked = sentence[:-size], True
        found = list(_pieces(sentence, verbs))
        pieces += _with_question_mark(found, sentence) if marked else found
    return pieces


def _sentences(words: Sequence[Word]) -> Iterator[tuple[list[Word], bool]]:
    """Each sentence without its final mark, and whether that is a question mark."""
    sentence: list[Word] = []
    for word in words:
        ends = word.is_punctuation and word.text not in PAUSES
        if not ends:
            sentence.append(word)
        if sentence and (ends or len(sentence) == MAX_SENTENCE_WORDS):
            yield sentence, ends and "?" in word.text
            sentence = []
    if sentence:
        yield sentence, False


def _pieces(words: list[Word], verbs: Collection[str]) -> Iterator[Run | Formula]:
    lower = [word.lower for word in words]
    start = 0
    while start < len(words):
        if words[start].is_punctuation:
            end = start + 1
        elif found := match_formula(lower, start):
            end = courtesy_end(lower, found.end, verbs) if found.takes_clause else found.end
            yield Formula(found.action, words[start].start, words[end - 1].end)
        else:
            end = run_end(lower, start, verbs)
            while words[end - 1].is_punctuation:
                end -= 1
            run = lower[start:end]
            yield Run(words[start:end], opens_question(run) or _is_clipped_question(run, word_at(lower, start - 1)))
        start = end


def _is_clipped_question(words: list[str], before: str) -> bool:
    """A question without its auxiliary: "and your address", "and you", "you coming tonight"."""
    if not w.AUXILIARIES.isdisjoint(words):
        return False
    if words[0] == "you" and word_at(words, 1).endswith("ing") and len(words[1]) > 5:
        return True
    return before == "and" and (words == ["you"] or (words[0] in ("your", "yourself") and len(words) <= 4))


def _with_question_mark(pieces: list[Run | Formula], words: list[Word]) -> list[Run | Formula]:
    """A question mark belongs to the last run, unless word order or a closing "you know" accounts for it."""
    runs = [piece for piece in pieces if isinstance(piece, Run)]
    if not runs:  # "I did?" and "Correct?" are no answers
        answers = any(isinstance(piece, Formula) and piece.action in ("yes", "no") for piece in pieces)
        return [Run(words, question=True)] if answers else pieces
    if any(run.question for run in runs) or (isinstance(pieces[-1], Formula) and words[-1].lower == "know"):
        return pieces
    return [replace(runs[-1], question=True) if piece is runs[-1] else piece for piece in pieces]

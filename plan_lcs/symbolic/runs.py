"""Splits a turn into runs: short stretches of one mood, which a parser gets right far more often than a run-on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.formulas import Formula, match_formula
from plan_lcs.symbolic.inversion import opens_question, question_starts_inside, word_at
from plan_lcs.symbolic.tokens import Word

# Bounds the cost of every later rule, whatever the input.
MAX_RUN_WORDS = 60
_PAUSES = frozenset({",", "-", "--", "–", "—", "(", ")"})
_OBJECT_STARTS = w.DETERMINERS | w.OBJECT_PRONOUNS | {"here", "up", "out", "back", "$", "now"}


@dataclass(frozen=True)
class Run:
    words: Sequence[Word]
    question: bool = False


def split_turn(words: Sequence[Word], verbs: Collection[str]) -> list[Run | Formula]:
    """The runs and set phrases of a turn, in order. `verbs` are base forms that may open an imperative."""
    return [piece for sentence, marked in _sentences(words) for piece in _split_sentence(sentence, marked, verbs)]


def _sentences(words: Sequence[Word]) -> Iterator[tuple[list[Word], bool]]:
    sentence: list[Word] = []
    for word in words:
        ends = word.is_punctuation and word.text not in _PAUSES
        if not ends:
            sentence.append(word)
        if sentence and (ends or len(sentence) == 4 * MAX_RUN_WORDS):
            yield sentence, ends and "?" in word.text
            sentence = []
    if sentence:
        yield sentence, False


def _split_sentence(words: list[Word], marked: bool, verbs: Collection[str]) -> list[Run | Formula]:
    lower = [word.lower for word in words]
    if marked:
        lower = _without_tag(lower)
    pieces: list[Run | Formula] = []
    start = 0
    while start < len(lower):
        if words[start].is_punctuation:
            start += 1
            continue
        found = match_formula(lower, start)
        end = _run_end(lower, start, verbs) if found is None else found.end
        if found is None:
            last = max(index for index in range(start, end) if not words[index].is_punctuation)
            pieces.append(Run(words[start : last + 1], opens_question(lower[start : last + 1])))
        else:
            if found.takes_clause:
                end = _run_end(lower, end - 1, verbs, at_any_pause=True)
            pieces.append(Formula(found.action, words[start].start, words[end - 1].end))
        start = end
    runs = [index for index, piece in enumerate(pieces) if isinstance(piece, Run)]
    if marked and not any(isinstance(piece, Run) and piece.question for piece in pieces):
        if not runs:
            return pieces if len(lower) > 3 or lower[0] not in w.SUBJECT_PRONOUNS else [Run(words, True)]
        run = pieces[runs[-1]]
        assert isinstance(run, Run)
        pieces[runs[-1]] = replace(run, question=True)
    return pieces


def _without_tag(words: list[str]) -> list[str]:
    """ "You ordered it, didn't you?" asks about the clause before the tag."""
    for size in range(1, 5):
        if len(words) > size + 2 and words[-size - 1] == "," and " ".join(words[-size:]) in w.TAGS:
            return words[: -size - 1]
    return words


def _run_end(words: list[str], start: int, verbs: Collection[str], at_any_pause: bool = False) -> int:
    limit = min(len(words), start + MAX_RUN_WORDS)
    for index in range(start + 1, limit):
        if words[index] in _PAUSES:
            if at_any_pause or _starts_after_pause(words, start, index + 1, verbs):
                return index
        elif words[index] in w.COORDINATORS:
            if _starts_after_coordinator(words, start, index):
                return index
        elif words[index - 1] not in w.COORDINATORS and _starts_unmarked(words, start, index):
            return index
    return limit


def _starts_after_pause(words: list[str], start: int, index: int, verbs: Collection[str]) -> bool:
    """A new clause after a comma: "I ordered it, it never came" and "If it fails, restart it"."""
    word = word_at(words, index)
    if word in w.COORDINATORS:
        return word == "but" or _starts_after_coordinator(words, start, index)
    if word in w.SUBJECT_PRONOUNS or word in w.POLITENESS or match_formula(words, index):
        return True
    if word in w.OTHER_SUBJECTS and word_at(words, index + 1) in w.AUXILIARIES:
        return True
    if word not in ("which", "who", "where") and opens_question(words[index : index + 12]):
        return True
    fronted = words[start] in w.SUBORDINATORS or words[start] in w.PREPOSITIONS or index - start <= 3
    if word in ("do", "let", "just") or word in verbs:
        return fronted and words[start] not in verbs and words[start] not in w.SUBJECT_PRONOUNS | w.POLITENESS
    return word in w.DETERMINERS and words[start] in w.SUBORDINATORS


def _starts_after_coordinator(words: list[str], start: int, index: int) -> bool:
    """ "... and I will call" and "... but how do I pay". After "so", a clause with "can" is only a purpose."""
    word, after = word_at(words, index + 1), word_at(words, index + 2)
    if words[index] == "so" and after in ("can", "could", "may") and word in w.SUBJECT_PRONOUNS:
        return False
    if words[start] in ("if", "when", "unless", "once") and words[index] in ("and", "or"):
        return False
    if word in w.POLITENESS or word in ("i", "we", "they", "he", "she", "thank", "thanks"):
        return index - start > 1
    if word in ("you", "it", "there", "that", "this") and (after in w.AUXILIARIES or words[index] == "but"):
        return True
    if word == "have" and match_formula(words, index + 1):
        return True
    ahead = words[index + 1 : index + 12]
    if word in w.WH_WORDS:
        return question_starts_inside(words, start, index + 1)
    return opens_question(ahead) and (after in w.SUBJECT_PRONOUNS or word in ("is", "does"))


def _starts_unmarked(words: list[str], start: int, index: int) -> bool:
    """A new clause with nothing to mark it: "it never came *i* want a refund"."""
    word, before, after = words[index], words[index - 1], word_at(words, index + 1)
    if before not in w.POLITENESS and question_starts_inside(words, start, index):
        return True
    if word in w.POLITENESS:
        inside = before in w.AUXILIARIES or before in w.POLITENESS or before == "to"
        inside |= before in w.SUBJECT_PRONOUNS and (index - start == 1 or word_at(words, index - 2) in w.MODALS)
        inside |= before in w.SUBJECT_PRONOUNS and word_at(words, index - 2) in ("if", "that")
        return not inside and after.isalpha() and after not in w.COORDINATORS and after not in w.SUBORDINATORS
    if before in w.EMBEDDERS or before in w.SUBORDINATORS or before in w.WH_WORDS or before in w.AUXILIARIES:
        return False
    if before in w.PREPOSITIONS or before in w.DETERMINERS or before in w.POLITENESS:
        return False
    if word == "thanks" or (word, after) in (("thank", "you"), ("let", "me")):
        return before not in w.SUBJECT_PRONOUNS
    if word == "have" and before not in w.SUBJECT_PRONOUNS:
        return word_at(words, index + 3) in w.TIMES and match_formula(words, index) is not None
    if index - start < 3 or any(other in w.WH_WORDS for other in words[max(start, index - 4) : index]):
        return False
    if word_at(words, index - 2) in ("the", "any") or word_at(words, index - 3) == "the":
        return False  # "the heater I have" is more likely a relative clause
    if word in ("i", "we"):
        return after in w.AUXILIARIES or after in w.DESIRES or after in ("just", "think", "hope", "really", "never")
    if word in ("it", "they", "you", "that", "there") and not (word == "that" and after != "'s"):
        return after in ("'s", "'re", "'ll") or (word == "it" and after in ("is", "has", "was", "does", "will"))
    return False


def opens_imperative(words: Sequence[str], verbs: Collection[str]) -> bool:
    """A known verb before what looks like its object: "book a table", which a tagger takes for a noun."""
    first, second = word_at(words, 0), word_at(words, 1)
    if first not in verbs or first in w.DIARY_VERBS:
        return False
    return second in _OBJECT_STARTS or (second in ("to", "on", "in", "for", "at") and not w.AUXILIARIES & set(words))

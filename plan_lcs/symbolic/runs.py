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
    if size := _tag_size(lower, marked):
        lower, marked = lower[:-size], True
    pieces: list[Run | Formula] = []
    start = 0
    while start < len(lower):
        if words[start].is_punctuation:
            start += 1
        elif found := match_formula(lower, start):
            end = _courtesy_end(lower, found.end, verbs) if found.takes_clause else found.end
            pieces.append(Formula(found.action, words[start].start, words[end - 1].end))
            start = end
        else:
            end = _run_end(lower, start, verbs)
            last = max(index for index in range(start, end) if not words[index].is_punctuation) + 1
            question = opens_question(lower[start:last]) or (
                word_at(lower, start - 1) == "and" and _is_prompt(lower[start:last])
            )
            pieces.append(Run(words[start:last], question))
            start = end
    runs = [piece for piece in pieces if isinstance(piece, Run)]
    if (
        not marked
        or any(run.question for run in runs)
        or (lower[-2:] == ["you", "know"] and isinstance(pieces[-1], Formula))
    ):
        return pieces
    if not runs:  # "I did?" is no answer
        return [Run(words, question=True)] if lower[0] in w.SUBJECT_PRONOUNS else pieces
    return [replace(runs[-1], question=True) if piece is runs[-1] else piece for piece in pieces]


def _tag_size(words: list[str], marked: bool) -> int:
    """How many words make the tag in "You ordered it, didn't you?" or "you paid by card right"."""
    for size in range(min(4, len(words) - 3), 0, -1):
        tag, before = " ".join(words[-size:]), words[-size - 1]
        if tag not in w.TAGS:
            continue
        if size > 1 and "n't" in tag and before not in w.WH_WORDS | w.COORDINATORS | {","}:
            return size
        if before == "," and (marked or size > 1 or tag in ("right", "correct")):
            return size + 1
        predicate = (
            before in w.BE_FORMS | w.NEGATORS | w.DETERMINERS | w.VAGUE_WORDS | w.OBJECT_PRONOUNS
            or before.endswith("ly")
        )
        if tag in ("right", "correct") and not predicate and (marked or words[0] in ("you", "your", "so")):
            return size
    return 0


def _is_prompt(words: list[str]) -> bool:
    """What follows "and" in "and your address" or "and you": a question with no verb."""
    return words == ["you"] or (words[0] in ("your", "yourself") and len(words) <= 4 and not w.AUXILIARIES & set(words))


def _courtesy_end(words: list[str], start: int, verbs: Collection[str]) -> int:
    """ "Thanks" takes "for your help" with it, but not "i will call" or "send me the link"."""
    if words[start - 1] in ("thanks", "you") and (
        word_at(words, start) in verbs or word_at(words, start) in w.DETERMINERS - {"a", "all"}
    ):
        return start
    for index in range(start, len(words)):
        word, before = words[index], words[index - 1]
        if (
            word in _PAUSES
            or word in w.POLITENESS
            or word == "but"
            or (word in ("i", "we") and before not in w.EMBEDDERS | w.WH_WORDS)
        ):
            return index
        if (
            word == "and"
            and (word_at(words, index + 1) not in w.DETERMINERS or index == start)
            and not word_at(words, index + 1).endswith("ing")
        ):
            return index
        if opens_question(words[index : index + 12]) and (
            index == start or question_starts_inside(words, start, index)
        ):
            return index
    return len(words)


def _run_end(words: list[str], start: int, verbs: Collection[str]) -> int:
    limit = min(len(words), start + MAX_RUN_WORDS)
    for index in range(start + 1, limit):
        if words[index] in _PAUSES:
            if _starts_after_pause(words, start, index + 1, verbs):
                return index
        elif words[index] in w.COORDINATORS:
            if _starts_after_coordinator(words, start, index):
                return index
        elif words[index - 1] not in w.COORDINATORS and _starts_unmarked(words, start, index, verbs):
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
    fronted = words[start] in w.SUBORDINATORS or index - start <= 3
    fronted |= words[start] in w.PREPOSITIONS and not w.AUXILIARIES - {"be"} & set(words[start:index])
    fronted &= word_at(words, start + 1) != "i" or word_at(words, index + 1) in ("me", "us")
    if word in ("do", "let", "just") or word in verbs:
        return fronted and words[start] not in verbs and words[start] not in w.SUBJECT_PRONOUNS | w.POLITENESS
    return word in w.DETERMINERS and words[start] in w.SUBORDINATORS


def _starts_after_coordinator(words: list[str], start: int, index: int) -> bool:
    """ "... and I will call" and "... but how do I pay". After "so", a clause with "can" is only a purpose."""
    word, after = word_at(words, index + 1), word_at(words, index + 2)
    if words[index] == "and" and word in ("you", "yourself") and not after:
        return word == "yourself" or not w.PREPOSITIONS & set(words[start:index])
    if words[index] == "but" and index - start > 3 and len(words) - index > 3 and words[index - 1] not in w.EMBEDDERS:
        if word in w.DETERMINERS | w.OTHER_SUBJECTS | w.QUANTIFIERS | {"if"} and words[start] not in w.SUBORDINATORS:
            return True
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


def _starts_unmarked(words: list[str], start: int, index: int, verbs: Collection[str]) -> bool:
    """A new clause with nothing to mark it: "it never came *i* want a refund"."""
    word, before, after = words[index], words[index - 1], word_at(words, index + 1)
    if before not in w.POLITENESS and question_starts_inside(words, start, index):
        return True
    if word in w.POLITENESS:
        inside = before in w.AUXILIARIES or before in w.POLITENESS or before == "to"
        inside |= before in w.SUBJECT_PRONOUNS and (index - start == 1 or word_at(words, index - 2) in w.MODALS)
        inside |= before in w.SUBJECT_PRONOUNS and word_at(words, index - 2) in ("if", "that")
        return not inside and after.isalpha() and after not in w.COORDINATORS | w.SUBORDINATORS | w.PREPOSITIONS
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
    if word in verbs and after in ("me", "us"):
        subject = before in w.SUBJECT_PRONOUNS | w.OTHER_SUBJECTS | w.VAGUE_WORDS | {"help", "me"} or before.endswith(
            "ly"
        )
        return not subject and not opens_question(words[start:index]) and not w.MODALS & set(words[index - 3 : index])
    if word in ("i", "we"):
        return after in w.AUXILIARIES or after in w.DESIRES or after in ("just", "think", "hope", "really", "never")
    if word in ("it", "they", "you", "that", "there") and not (word == "that" and after != "'s"):
        return after in ("'s", "'re", "'ll") or (word == "it" and after in ("is", "has", "was", "does", "will"))
    return False


def opens_imperative(words: Sequence[str], verbs: Collection[str]) -> bool:
    """A known verb that opens a clause: "book a table", which a tagger takes for a noun."""
    first, second = word_at(words, 0), word_at(words, 1)
    if first not in verbs or first in w.DIARY_VERBS:
        return False
    if second in _OBJECT_STARTS:
        return first not in ("fine", "stuck", "name") or second == "me"
    if w.AUXILIARIES & set(words[:4]) or second == "of":
        return False
    return first not in w.NOUN_LIKE_VERBS or (
        second in ("to", "on", "in", "for", "at")
        and not w.AUXILIARIES & set(words)
        and first not in ("stuck", "fine", "close")
    )

"""Where one clause ends and the next begins, told from the words alone. Words here are lower case."""

from collections.abc import Collection, Sequence

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.formulas import match_formula
from plan_lcs.symbolic.inversion import opens_question, question_starts_inside, word_at

PAUSES = frozenset({",", "-", "--", "–", "—", "(", ")"})
# Bounds the cost of every later rule, whatever the input.
MAX_RUN_WORDS = 60

_LOOK_AHEAD = 12
_NOUN_STARTS = w.DETERMINERS | w.OTHER_SUBJECTS | w.QUANTIFIERS
_UNFINISHED = w.EMBEDDERS | w.SUBORDINATORS | w.WH_WORDS | w.AUXILIARIES | w.PREPOSITIONS | w.DETERMINERS | {"please"}
_BEFORE_A_VERB = w.SUBJECT_PRONOUNS | w.OTHER_SUBJECTS | w.VAGUE_WORDS | {"help", "me"}
_AFTER_A_SUBJECT = w.AUXILIARIES | w.DESIRES | {"just", "think", "hope", "really", "never"}


def run_end(words: Sequence[str], start: int, verbs: Collection[str]) -> int:
    """The end of the run that begins at `start`."""
    limit = min(len(words), start + MAX_RUN_WORDS)
    for index in range(start + 1, limit):
        if words[index] in PAUSES:
            ends = _starts_after_pause(words, start, index + 1, verbs)
        elif words[index] in w.COORDINATORS:
            ends = _starts_after_coordinator(words, start, index) or _is_consequence(words, start, index, verbs)
        else:
            ends = words[index - 1] not in w.COORDINATORS and _starts_unmarked(words, start, index, verbs)
        if ends:
            return index
    return limit


def courtesy_end(words: Sequence[str], start: int, verbs: Collection[str]) -> int:
    """A "thanks" takes "for your help" with it, but not "i will call" or "send me the link"."""
    first = word_at(words, start)
    if words[start - 1] in ("thanks", "you") and (first in verbs or first in w.DETERMINERS - {"a", "all"}):
        return start
    for index in range(start, len(words)):
        word, before, after = words[index], words[index - 1], word_at(words, index + 1)
        subject = word in ("i", "we") and before not in w.EMBEDDERS and before not in w.WH_WORDS
        more_thanks = after.endswith("ing") or (after in w.DETERMINERS and index > start)
        question = opens_question(words[index : index + _LOOK_AHEAD])
        question = question and (index == start or question_starts_inside(words, start, index))
        if word in PAUSES or word in ("please", "but") or (word == "and" and not more_thanks) or subject or question:
            return index
    return len(words)


def tag_size(words: Sequence[str], marked: bool) -> int:
    """How many words make the tag in "You ordered it, didn't you?" or "you paid by card right"."""
    for size in range(min(4, len(words) - 3), 0, -1):
        tag, before = " ".join(words[-size:]), words[-size - 1]
        if tag not in w.TAGS:
            continue
        checking = tag in ("right", "correct")
        if before == ",":
            return size + 1 if marked or checking or size > 1 else 0
        if "n't" in tag and before not in w.WH_WORDS | w.COORDINATORS:
            return size
        predicate = before in w.BE_FORMS | w.NEGATORS | w.DETERMINERS | w.VAGUE_WORDS | w.OBJECT_PRONOUNS
        if checking and not predicate and not before.endswith("ly") and (marked or words[0] in ("you", "your", "so")):
            return size
    return 0


def _starts_after_pause(words: Sequence[str], start: int, index: int, verbs: Collection[str]) -> bool:
    """A new clause after a comma: "I ordered it, it never came" and "If it fails, restart it"."""
    word = word_at(words, index)
    if word in w.COORDINATORS:
        return word == "but" or list(words[index:]) == ["and", "you"] or _starts_after_coordinator(words, start, index)
    if word == "please":
        return index + 1 < len(words)
    if word in w.SUBJECT_PRONOUNS or match_formula(words, index):
        return True
    if word in w.OTHER_SUBJECTS and word_at(words, index + 1) in w.AUXILIARIES:
        return True
    if word not in ("which", "who", "where") and opens_question(words[index : index + _LOOK_AHEAD]):
        return True
    if word in ("do", "let", "just") or word in verbs:
        own_habit = word_at(words, start + 1) == "i" and word_at(words, index + 1) not in w.OBJECT_PRONOUNS
        return _is_fronted(words[start:index], verbs) and not own_habit
    return word in w.DETERMINERS and words[start] in w.SUBORDINATORS


def _is_fronted(words: Sequence[str], verbs: Collection[str]) -> bool:
    """What can stand before an imperative: "If it fails,", "For details," or "John,"."""
    if words[0] in verbs or words[0] in w.SUBJECT_PRONOUNS or words[0] == "please":
        return False
    phrase = words[0] in w.PREPOSITIONS and w.AUXILIARIES.isdisjoint(words)
    return phrase or words[0] in w.SUBORDINATORS or len(words) <= 3


def _starts_after_coordinator(words: Sequence[str], start: int, index: int) -> bool:
    """A new clause in "... and I will call" or "... but how do I pay". "... so I can call" is only a purpose."""
    joiner, word, after = words[index], word_at(words, index + 1), word_at(words, index + 2)
    if joiner == "and" and word in ("you", "yourself") and not after:
        return word == "yourself" or w.PREPOSITIONS.isdisjoint(words[start:index])
    if joiner == "so" and word in w.SUBJECT_PRONOUNS and after in ("can", "could", "may"):
        return False
    if joiner in ("and", "or") and words[start] in ("if", "when", "unless", "once"):
        return False
    contrast = joiner == "but" and min(index - start, len(words) - index) > 3 and words[index - 1] not in w.EMBEDDERS
    if contrast and (word in _NOUN_STARTS or word == "if") and words[start] not in w.SUBORDINATORS:
        return True
    if word in ("please", "i", "we", "they", "he", "she", "thank", "thanks"):
        return index - start > 1
    if word in ("you", "it", "there", "that", "this"):
        return after in w.AUXILIARIES or joiner == "but"
    if word in w.WH_WORDS:
        second = opens_question(words[start:index]) and words[start] in w.WH_WORDS and index - start > 2
        return second or question_starts_inside(words, start, index + 1)
    if word == "have" and match_formula(words, index + 1):
        return True
    inverted = after in w.SUBJECT_PRONOUNS or word in ("is", "does")
    return inverted and opens_question(words[index + 1 : index + _LOOK_AHEAD])


def _is_consequence(words: Sequence[str], start: int, index: int, verbs: Collection[str]) -> bool:
    """The second clause of "Pay the bill or your account will be closed", which is no second object."""
    commands = words[start] in verbs or words[start] in ("please", "you")
    predicts = not w.MODALS.isdisjoint(words[index + 3 : index + 6]) and w.SUBJECT_PRONOUNS.isdisjoint(
        words[index : index + 5]
    )
    return commands and index - start > 1 and word_at(words, index + 1) in w.DETERMINERS and predicts


def _starts_unmarked(words: Sequence[str], start: int, index: int, verbs: Collection[str]) -> bool:
    """A new clause with nothing to mark it: "it never came *i* want a refund"."""
    word, before, after = words[index], words[index - 1], word_at(words, index + 1)
    if before != "please" and question_starts_inside(words, start, index):
        return True
    if word == "please":
        return _please_opens_clause(words, start, index)
    if before in _UNFINISHED:
        return False
    if word == "thanks" or (word, after) in (("thank", "you"), ("let", "me")):
        return before not in w.SUBJECT_PRONOUNS
    if word == "have" and before not in w.SUBJECT_PRONOUNS:
        return word_at(words, index + 3) in w.TIMES and match_formula(words, index) is not None
    # A relative clause leaves its object out, so "send the invoice *i* need it today" has none.
    has_object = word in ("i", "we") and word_at(words, index + 2) in ("it", "them") and after in w.DESIRES
    if index - start < 3 or (_may_be_relative(words[max(start, index - 4) : index]) and not has_object):
        return False
    if words[start] in w.SUBORDINATORS and word in ("your", "my", "our"):  # "until you pay *your* order will wait"
        return w.MODALS.isdisjoint(words[start:index]) and word_at(words, index + 2) in w.MODALS
    if word in verbs and after in ("me", "us"):
        governed = (
            before in _BEFORE_A_VERB or before.endswith("ly") or not w.MODALS.isdisjoint(words[index - 3 : index])
        )
        return not governed and not opens_question(words[start:index])
    if word in ("i", "we"):
        # "Is there a number I can call?" goes on, while "can you help i can't log in" starts again.
        relative = after in ("can", "could", "should") and word_at(words, index + 2) not in w.NEGATORS
        relative = relative and opens_question(words[start:index])
        return after in _AFTER_A_SUBJECT and not relative
    contracted = word in ("it", "they", "you", "that", "there") and after in ("'s", "'re", "'ll")
    return (contracted and (word != "that" or after == "'s")) or (word == "it" and after in w.THIRD_PERSON_AUXILIARIES)


def _please_opens_clause(words: Sequence[str], start: int, index: int) -> bool:
    """It does in "it broke please help", but not in "could you please help" or "your name please"."""
    before, after = words[index - 1], word_at(words, index + 1)
    opener = index - start == 1 or word_at(words, index - 2) in w.MODALS | {"if", "that"}
    inside = before in w.AUXILIARIES or before in ("please", "to") or (before in w.SUBJECT_PRONOUNS and opener)
    return not inside and after.isalpha() and after not in w.COORDINATORS | w.SUBORDINATORS | w.PREPOSITIONS


def _may_be_relative(before: Sequence[str]) -> bool:
    """The words before "I have" in "the heater I have" or "which one I have"."""
    return not w.WH_WORDS.isdisjoint(before) or "the" in before[-3:] or before[-2] == "any"

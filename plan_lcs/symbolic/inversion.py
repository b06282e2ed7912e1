"""Questions told from word order alone, since chat often has no question mark. Words here are lower case."""

from collections.abc import Sequence

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.tokens import NAME_STAND_IN

MAX_WH_PHRASE = 6
_SUBJECT_STARTS = w.SUBJECT_PRONOUNS | w.OTHER_SUBJECTS | w.DETERMINERS | {NAME_STAND_IN.lower()}


def word_at(words: Sequence[str], index: int) -> str:
    return words[index] if 0 <= index < len(words) else ""


def subject_after(words: Sequence[str], auxiliary: int) -> str:
    return word_at(words, auxiliary + 1 + (word_at(words, auxiliary + 1) in ("n't", "not")))


def wh_auxiliary(words: Sequence[str], start: int = 0) -> int | None:
    """Where the auxiliary after an opening wh-phrase is: "how much money *would* you give"."""
    start += word_at(words, start) in w.PREPOSITIONS
    if word_at(words, start) not in w.WH_WORDS:
        return None
    reach = 1 if words[start] in ("when", "where", "why") else MAX_WH_PHRASE
    for index in range(start + 1, min(len(words), start + 2 + reach)):
        if words[index] in w.AUXILIARIES:
            return index
        if words[index] in w.SUBJECT_PRONOUNS or words[index] in ("it", ","):
            break
    return None


def is_polar(words: Sequence[str]) -> bool:
    """An auxiliary before its subject: "is it safe", but not "do it" or "would love to"."""
    first, subject = word_at(words, 0), subject_after(words, 0)
    if first in ("do", "have"):
        plural = subject in ("any", "these", "those", "your") and first == "do" and len(words) > 5
        return subject in w.SUBJECT_PRONOUNS or subject == "people" or plural
    if first in ("is", "are", "was", "were") and subject in ("a", "an"):
        return False
    return first in w.AUXILIARIES and first not in ("had", "must") and subject in _SUBJECT_STARTS


def is_wh_question(words: Sequence[str]) -> bool:
    """ "where is it" and "what happened", but not "when you donate", "how sad" or "which is great"."""
    first, second = word_at(words, 0), word_at(words, 1)
    if first == "which" and second.endswith("ly"):
        return False
    auxiliary = wh_auxiliary(words)
    if auxiliary is not None:
        if first in ("which", "who") and auxiliary == 1 and subject_after(words, 1) not in w.SUBJECT_PRONOUNS:
            return first == "who"
        return first != "when" or auxiliary == 1
    if (first, second) in (("how", "much"), ("how", "many")):
        return True
    if first not in w.WH_WORDS or first == "when" or any(word in w.BE_FORMS for word in words[3:]):
        return False
    if first == "how":
        return not second or second in w.HOW_WORDS or second in w.SUBJECT_PRONOUNS or second == "to"
    return second not in ("i", "we", "they", "a", "an", "ever") and (first != "which" or not second.endswith("s"))


def opens_question(words: Sequence[str]) -> bool:
    return is_polar(words) or is_wh_question(words)


def question_starts_inside(words: Sequence[str], start: int, index: int) -> bool:
    """A question that runs on from the clause begun at `start`: "i can help *what* is your name"."""
    word, before = words[index], words[index - 1]
    if word in w.WH_WORDS:
        if before in w.PREPOSITIONS and index - start == 1:
            return False
        if word in ("how", "what") and word_at(words, index + 1) == "about":
            return before not in w.EMBEDDERS
        auxiliary = wh_auxiliary(words, index)
        if auxiliary is None:
            return False
        subject = subject_after(words, auxiliary)
        if subject in w.SUBJECT_PRONOUNS or (words[start] == "if" and word == "what" and before not in w.EMBEDDERS):
            return True
        embedded = before in w.EMBEDDERS or before in w.PREPOSITIONS or before in ("me", "us") or before in w.BE_FORMS
        return word in ("what", "how", "where", "why") and subject in _SUBJECT_STARTS and not embedded
    if word not in w.AUXILIARIES or word[0] == "'" or wh_auxiliary(words, start) == index:
        return False
    if before in w.WH_WORDS or before in w.AUXILIARIES or before in w.NEGATORS or before in ("to", "i", "we", "they"):
        return False
    subject, after = subject_after(words, index), word_at(words, index + 2)
    if after in w.AUXILIARIES and after not in ("have", "do"):
        return False
    if word in ("is", "was"):
        return subject in ("there", "this") or (
            subject in ("it", "that") and after in ("ok", "okay", "correct", "right", "not", "possible")
        )
    if word == "does" or word in w.REQUEST_MODALS:
        return subject in w.SUBJECT_PRONOUNS or subject in ("it", "that", "this")
    return (
        subject == "you"
        or (subject in w.SUBJECT_PRONOUNS and word in ("should", "may", "shall"))
        or (word == "are" and subject == "there")
    )

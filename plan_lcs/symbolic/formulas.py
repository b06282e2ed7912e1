"""Set phrases: greetings, thanks, yes and no. They give a RESPOND frame or nothing, and are never parsed."""

from collections.abc import Sequence
from typing import NamedTuple

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.inversion import opens_question, word_at

_LONGEST = max(len(phrase) for table in (w.OPENERS, w.ASIDES, w.ANSWERS, w.COURTESIES) for phrase in table)
_CLAUSE_STARTS = w.SUBJECT_PRONOUNS | {"please", "it", "that", "my", "thanks", "thank", "but", "sir", "let"}


class Formula(NamedTuple):
    """A set phrase between two offsets of the text, and its RESPOND action if it has one."""

    action: str | None
    start: int
    end: int


class Match(NamedTuple):
    action: str | None
    end: int
    takes_clause: bool = False


def match_formula(words: Sequence[str], start: int) -> Match | None:
    """The longest set phrase at `start`: "no" in "no i havent", but not in "no child should starve"."""
    for end in range(min(len(words), start + _LONGEST), start, -1):
        phrase, following = tuple(words[start:end]), word_at(words, end)
        pause = not following[:1].isalnum() and not following.startswith(("'", "$", "."))
        if phrase in w.COURTESIES:
            return Match(w.COURTESIES[phrase], end, takes_clause=True)
        if phrase in w.OPENERS and not (phrase[-1] == "welcome" and following == "to"):
            return Match(w.OPENERS[phrase], end)
        if phrase in w.ANSWERS and (pause or following in ("i", "and", "but", "thanks", "thank", "yet")):
            return Match(w.ANSWERS[phrase], end)
        if phrase in w.ASIDES and (pause or _starts_clause(words, phrase, end)):
            return Match(w.ASIDES[phrase], end)
        if " ".join(phrase) in w.FAREWELLS and following != "of":
            return Match(None, end)
    return None


def _starts_clause(words: Sequence[str], phrase: tuple[str, ...], index: int) -> bool:
    if phrase[0] in ("say", "see", "look", "correct", "wait", "listen"):
        return words[index] in ("i", "we")
    if phrase == ("please",):
        return words[index] in w.REQUEST_MODALS or words[index] == "i"
    return words[index] in _CLAUSE_STARTS or opens_question(words[index : index + 12])

"""Patterns over words, for what must be told before there is a parse. patterns.yaml has them, and their syntax."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

import yaml
from spacy.tokens import Token

from plan_lcs.symbolic import words as w

TABLES = yaml.load(Path(__file__).with_name("patterns.yaml").read_bytes(), yaml.BaseLoader)

# A pattern is a regular expression over "Vsend Wthe Wmoney ", where V marks a verb of the lexicon.
_ANY = r"(?:[VW]\S+ )"
_SIGNS = {
    "(": "(?:",
    "_": _ANY,
    "...": f"{_ANY}*?",
    "VERB": r"(?:V\S+ )",
    "NUMBER": r"(?:W\.?\d\S* )",
    "ADDRESS": r"(?:W(?:(?!\d+/)\S+[/@]|www\.)\S+ )",
    "\\$": r"(?:W\$ )",
    "\\+": r"(?:W\+ )",
}
_CLITICS = {word: clitic for clitic, word in w.FULL_FORMS.items()}
_PART = re.compile(r"[!&]?(?:\\[$+]|\(|[^\s()|?*+{^$]+)|\{.*?\}|\S")


class Line:
    """A sentence's words, in lower case. `verbs` are the base forms that VERB matches."""

    def __init__(self, words: Iterable[str], verbs: Collection[str] = ()) -> None:
        marked = [f"{'V' if word in verbs else 'W'}{word} " for word in words]
        self.text = "".join(marked)
        self.offsets = [0, *accumulate(map(len, marked))]

    @classmethod
    def of(cls, tokens: Iterable[Token], verbs: Collection[str] = ()) -> "Line":
        return cls((token.lower_ for token in tokens), verbs)

    def end(self, pattern: str, at: int = 0, start: int = 0) -> int | None:
        """Where a match at word `at` ends. What stands before its slash is looked for from word `start` on."""
        before, after = _compiled(pattern)
        match = after.match(self.text, self.offsets[at])
        if match and (before is None or before.search(self.text[self.offsets[start] : self.offsets[at]])):
            return at + match[0].count(" ")
        return None

    def has(self, pattern: str, at: int = 0, start: int = 0) -> bool:
        return self.end(pattern, at, start) is not None

    def matches(self, table: str, at: int = 0, start: int = 0) -> Iterator[tuple[str, int]]:
        """The key of each row of a table that matches, and where its match ends."""
        for key, pattern in TABLES[table].items():
            if (end := self.end(pattern, at, start)) is not None:
                yield key, end


@cache
def _compiled(pattern: str) -> tuple[re.Pattern[str] | None, re.Pattern[str]]:
    before, _, after = pattern.rpartition("/")
    return re.compile(rf"(?:{_regex(before)})\Z") if before else None, re.compile(_regex(after))


def _regex(pattern: str) -> str:
    return "".join(map(_part, _PART.findall(pattern)))


def _part(part: str) -> str:
    if part[0] in "!&":
        look = "(?!" if part[0] == "!" else "(?="
        return look if part[1:] == "(" else f"{look}{_part(part[1:])})"
    if part in _SIGNS or part[0] in ")|?*+{^$":
        return _SIGNS.get(part, part)
    if part[0] == "~":
        return rf"(?:[VW]\S{{2,}}{part[1:]} )"
    if part in TABLES["names"]:
        return f"(?:{_regex(TABLES['names'][part])})"
    phrases = sorted(getattr(w, part), key=len, reverse=True) if part.isupper() else [part]
    return f"(?:[VW](?:{'|'.join(map(_phrase, phrases))}) )"


def _phrase(phrase: str) -> str:
    """Matches contracted too: "i am not" is also "i 'm not", though no phrase ends in "'m"."""
    words = [re.escape(word) for word in phrase.split()]
    for place, word in enumerate(words[1:], 1):
        if word in _CLITICS and (place < len(words) - 1 or word == "not"):
            words[place] = f"(?:{word}|{_CLITICS[word]})"
    return " [VW]".join(words)

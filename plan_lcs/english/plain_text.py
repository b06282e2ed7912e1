"""A text as its reader sees it, which still knows where each character was typed."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from plan_lcs.english.details import Categories
from plan_lcs.english.word_forms import dictionary
from plan_lcs.english.words import FUNCTION_WORDS, LISTS, is_content

_COLOUR_CODE = r"\x1b\[[\d;:]{0,40}[A-Za-z]"
# An ASCII character is taken along, since an accent after it may belong to it.
_ODD = re.compile(rf"{_COLOUR_CODE}|\r\n?|[ -~]?[^\t\n\r\x1b -~]{{1,30}}|\x1b")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u034f\u115f\u1160\u3164\ufe00-\ufe0f]")
_LINE_BREAKS = "\r\x0b\x0c\x85\u2028\u2029"
_ZERO_WIDTH = "\u200b\u200c\u200d\u2060\ufeff"
_PIECE = re.compile(rf"[^{_ZERO_WIDTH}]+")
_CHUNK = re.compile(r"\S+")
_ADDRESS = re.compile(rf"\w[{_ZERO_WIDTH}]?[.@/][{_ZERO_WIDTH}]?\w")
_SHORTEST_SURE_WORD = 3


class PlainText:
    """`text` has composed accents, ordinary letters and spaces, and no invisible marks or colour codes.

    A zero-width character is dropped inside a word, and is a space between two words.
    """

    def __init__(self, typed: str) -> None:
        characters: list[str] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._spaces = set(_hidden_spaces(typed))
        position = 0
        for match in (*_ODD.finditer(typed), None):
            stop = match.start() if match else len(typed)
            characters += typed[position:stop]
            self._starts += range(position, stop)
            self._ends += range(position + 1, stop + 1)
            position = match.end() if match else stop
            if match and match[0][0] != "\x1b":
                for index in range(stop + (match[0] == "\r\n"), position):
                    self._add(characters, typed[index], index)
        self.text = "".join(characters)

    def _add(self, characters: list[str], character: str, index: int) -> None:
        character = " " if index in self._spaces else character
        kind = unicodedata.category(character)
        if kind == "Cf" or _INVISIBLE.match(character):
            return
        if kind[0] == "M" and characters:
            # An accent that no letter is made with is dropped, or it would split its word.
            characters[-1] = unicodedata.normalize("NFC", characters[-1] + character)[0]
            self._ends[-1] = index + 1
            return
        # Full-width and bold letters become plain ones, but "½" and "™" stay.
        styled = kind in ("Lu", "Ll", "Nd", "Zs") or unicodedata.east_asian_width(character) == "F"
        plain = "\n" if character in _LINE_BREAKS else unicodedata.normalize("NFKC", character) if styled else character
        characters += plain
        self._starts += [index] * len(plain)
        self._ends += [index + 1] * len(plain)

    def typed_span(self, span: tuple[int, int]) -> tuple[int, int]:
        """Where a span of `text`, which is not empty, was typed."""
        return self._starts[span[0]], self._ends[span[1] - 1]

    def plain_span(self, typed: tuple[int, int]) -> tuple[int, int]:
        return bisect_left(self._starts, typed[0]), bisect_left(self._starts, typed[1])


def _hidden_spaces(typed: str) -> Iterator[int]:
    """Where a zero-width character parts two words, as in "not|send", and not in "pass|word" or an address."""
    if not any(mark in typed for mark in _ZERO_WIDTH):
        return
    for chunk in _CHUNK.finditer(typed):
        pieces = list(_PIECE.finditer(typed, *chunk.span()))
        if len(pieces) > 1 and not _ADDRESS.search(chunk[0]) and not _is_word("".join(one[0] for one in pieces)):
            spelt = sum(len(one[0]) == 1 for one in pieces) * 2 > len(pieces)
            yield from (one.end() for one, other in pairwise(pieces) if not spelt and _are_two_words(one[0], other[0]))


def _are_two_words(left: str, right: str) -> bool:
    if _is_word(left + right):
        return False
    if _is_word(left) and _is_word(right):
        return True
    # The other may be a name or a number: "call|Dave", "send|500".
    sure = len(left) >= _SHORTEST_SURE_WORD or left.lower() in LISTS["PREPOSITIONS"]
    if sure and _is_word(left) and (right[0].isdigit() or (right[0].isupper() and left[-1].islower())):
        return right[0].isupper() or left.lower() in FUNCTION_WORDS or bool(dictionary().getAllLemmas(left, "VERB"))
    return any(len(one) >= _SHORTEST_SURE_WORD and not is_content(_bare(one)) for one in (left, right))


def _bare(piece: str) -> str:
    return piece.lower().replace("’", "'").strip(".,;:!?\"'()")


def _is_word(piece: str) -> bool:
    word = _bare(piece)
    if word in FUNCTION_WORDS or word in LISTS["SPELLINGS"] or word.replace("'", "") in LISTS["SPELLINGS"]:
        return True
    return len(word) > 1 and bool(
        dictionary().getAllLemmas(word) or (word.isalpha() and Categories.built_in().mentions(word))
    )

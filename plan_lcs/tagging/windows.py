"""A text as the tagger reads it: words, in windows that its encoder can hold."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plan_lcs.english.details.addresses import links
from plan_lcs.nn.encoders import pretrained_tokenizer
from plan_lcs.tagging.marks import Span

LINE_BREAK, PARAGRAPH_BREAK = " ¶", " §"

_WORD = re.compile(r"(?P<breaks>\n\s*)|[^\W_]+(?:['’_][^\W_]+)*|(?P<sign>\S)(?P=sign)*")
# A link's letters would cost many pieces, and teach the tagger which sites its examples came from.
_STAND_INS = {"link": "http://link", "email": "name@mail"}
_MAX_PIECES_OF_A_WORD = 6
_CUTS = ((PARAGRAPH_BREAK,), (".", "!", "?"), (LINE_BREAK,))


class Word(NamedTuple):
    """`shown` is what the encoder is given, with a space in front if one was there."""

    shown: str
    span: Span

    @property
    def has_substance(self) -> bool:
        return any(character.isalnum() or character in "$£€%" for character in self.shown)


class Window(NamedTuple):
    """`firsts` says where in `pieces` each word starts."""

    words: list[Word]
    pieces: list[int]
    firsts: list[int]


def words_of(text: str) -> list[Word]:
    words, position = [], 0
    for kind, start, end, _ in (*links(text), (None, len(text), len(text), "")):
        words += [_word(text, match) for match in _WORD.finditer(text, position, start)]
        if kind:
            words.append(Word(_space_before(text, start) + _STAND_INS[kind], (start, end)))
        position = end
    return words


def _word(text: str, match: re.Match[str]) -> Word:
    if match["breaks"]:
        return Word(LINE_BREAK if match[0].count("\n") == 1 else PARAGRAPH_BREAK, match.span())
    # A shouted word falls into pieces that mean nothing.
    shown = match[0][:3] if match["sign"] else match[0].capitalize() if match[0].isupper() else match[0]
    return Word(_space_before(text, match.start()) + shown[:40].replace("’", "'"), match.span())


def _space_before(text: str, start: int) -> str:
    return " " if start == 0 or text[start - 1].isspace() else ""


class Windows:
    """Cuts words into windows, at a paragraph's or a sentence's end where there is one."""

    def __init__(self, base_model: str, max_pieces: int) -> None:
        self._tokenizer = pretrained_tokenizer(base_model, max_pieces)
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._room = max_pieces - 2
        self._pieces = functools.lru_cache(maxsize=1 << 16)(self._encode)

    def __call__(self, words: Sequence[Word]) -> Iterator[Window]:
        held: list[Word] = []
        size = 0
        for word in words:
            if not (length := len(self._pieces(word.shown))):
                continue
            if size + length > self._room:
                cut = _best_cut(held)
                yield self._window(held[:cut])
                held = held[cut:]
                size = sum(len(self._pieces(kept.shown)) for kept in held)
            held.append(word)
            size += length
        if held:
            yield self._window(held)

    def _encode(self, shown: str) -> list[int]:
        return self._tokenizer.encode(shown, add_special_tokens=False).ids[:_MAX_PIECES_OF_A_WORD]

    def _window(self, words: list[Word]) -> Window:
        pieces, firsts = [self._opening], []
        for word in words:
            firsts.append(len(pieces))
            pieces += self._pieces(word.shown)
        return Window(words, [*pieces, self._closing], firsts)


def _best_cut(words: Sequence[Word]) -> int:
    later_half = range(len(words), len(words) // 2, -1)
    return next((cut for ends in _CUTS for cut in later_half if words[cut - 1].shown in ends), len(words))

"""Finds the facts that are nearest in sense to a question."""

import base64
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy

from plan_lcs.files import private_cache_folder
from plan_lcs.knowledge.facts import Fact
from plan_lcs.knowledge.signs import stems
from plan_lcs.nn.encoders import SENTENCE_MODEL, sentence_encoder
from plan_lcs.result_cache import Store

_CACHE_FORMAT = 2
_MAX_PASSAGE_WORDS = 120
_TEXTS_AT_ONCE = 512


class Index:
    """A fact has three views: itself, itself under its headings, and its passage.

    With `cached`, their vectors are kept on disk by content.
    """

    def __init__(self, facts: Sequence[Fact], cached: bool = False) -> None:
        self.facts = list(facts)
        #: How many facts hold each stem.
        self.counts = Counter(stem for fact in facts for stem in stems(f"{fact.above} {fact.words}"))
        views = [
            view for _, run in groupby(facts, lambda fact: (fact.file, fact.passage)) for view in _views(list(run))
        ]
        places = {text: place for place, text in enumerate(dict.fromkeys(text for view in views for text in view))}
        self._vectors = cached_vectors(list(places)) if cached else _vectors(list(places), None)
        self._views = numpy.array([[places[text] for text in view] for view in views], dtype=int).reshape(-1, 3)

    def likenesses(self, vector: numpy.ndarray) -> numpy.ndarray:
        """A row for each fact, with the cosine of each of its views."""
        return (self._vectors @ vector)[self._views] if self.facts else numpy.zeros((0, 3))


def _views(passage: list[Fact]) -> list[tuple[str, ...]]:
    """A long list or table is several passages, since the encoder reads only so far."""
    views: list[tuple[str, ...]] = []
    held: list[Fact] = []
    for fact, after in zip(passage, [*passage[1:], None], strict=True):
        held.append(fact)
        words = " ".join(each.words for each in held)
        if after is None or len(f"{words} {after.words}".split()) > _MAX_PASSAGE_WORDS:
            whole = f"{held[0].above} {words}".strip()
            views += [(each.words, f"{each.above} {each.words}".strip(), whole) for each in held]
            held = []
    return views


def cached_vectors(texts: list[str]) -> numpy.ndarray:
    return _vectors(texts, private_cache_folder("embeddings"))  # a vector gives away much of its text


def _vectors(texts: list[str], folder: Path | None) -> numpy.ndarray:
    def encode(missing: list[str]) -> list[str]:
        return [base64.b64encode(row.tobytes()).decode() for row in sentence_encoder().vectors(missing).astype("<f2")]

    store, rows = Store(folder), []
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        kept = store.results([SENTENCE_MODEL, _CACHE_FORMAT], texts[start : start + _TEXTS_AT_ONCE], encode)
        rows += [numpy.frombuffer(base64.b64decode(row), "<f2") for row in kept]
    return numpy.array(rows, dtype=numpy.float32)

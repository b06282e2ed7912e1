"""The signs that a fact answers a question, as numbers for the judge to weigh."""

import functools
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy

from plan_lcs.english.spelling import plain
from plan_lcs.english.words import content_words, words_of
from plan_lcs.frame_sources import Question
from plan_lcs.knowledge.facts import Fact

_STEM_LETTERS = 5
_OPEN_QUESTION = re.compile(r"\b(?:what|when|where|who|which|why|how)\b")


@dataclass(frozen=True)
class Candidate:
    """`likeness` has the cosines of the fact's three views with the query, and `own_likeness` with its own words."""

    facts: Sequence[Fact]
    place: int
    likeness: numpy.ndarray
    own_likeness: numpy.ndarray

    @property
    def fact(self) -> Fact:
        return self.facts[self.place]

    @property
    def nearness(self) -> float:
        return float(nearness(self.likeness, self.own_likeness))


def nearness(likeness: numpy.ndarray, own_likeness: numpy.ndarray) -> numpy.ndarray:
    return (2 * likeness.mean(-1) + own_likeness.mean(-1)) / 3


@functools.lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:_STEM_LETTERS] for word in content_words(plain(text)))


def signs(
    question: Question,
    candidates: Sequence[Candidate],
    evidence: numpy.ndarray,
    odds: Sequence[float],
    counts: Counter[str],
    size: int,
) -> list[dict[str, float]]:
    """`evidence` is the reader's, and `odds` the checker's. Of all the `size` facts, `counts` hold each stem."""
    weights = {stem: math.log((size + 2) / (counts[stem] + 1)) / math.log(size + 2) for stem in stems(question.text)}
    words, total = plain(question.text), sum(weights.values()) or 1.0
    is_closed = not _OPEN_QUESTION.search(words)
    best = max(candidate.nearness for candidate in candidates)

    def share(text: str) -> float:
        if not weights:  # "where are you?" has only small words
            return float(set(words_of(words)) <= set(words_of(plain(text))))
        return sum(weights[stem] for stem in stems(text) & weights.keys()) / total

    unknown = sum(weight for stem, weight in weights.items() if not counts[stem]) / total
    follows = len(question.query.split()) > len(question.text.split())
    common = {
        "best nearness": best,
        "best evidence": float(numpy.logaddexp.reduce(evidence).clip(-8, 8)),
        "best odds": max(odds),
        "unknown words": unknown,
        "unknown words, if open": unknown * (not is_closed),
        "follow-up": follows,
        "length": math.log(1 + max(len(weights), 1)),
    }
    found = []
    for candidate, read, checked in zip(candidates, evidence.clip(-10, 8), odds, strict=True):
        fact, place = candidate.fact, candidate.place
        around = [other for other in candidate.facts[max(0, place - 5) : place + 6] if other.shares_passage(fact)]
        alone, under, passage = candidate.likeness
        own = candidate.own_likeness.mean()
        found.append(
            common
            | {
                "alone": alone,
                "under its heading": under,
                "passage": passage,
                "own words": own,
                "own words, if follow-up": (own - candidate.likeness.mean()) * follows,
                "odds": checked,
                "evidence": read,
                "evidence, if yes or no": read * is_closed,
                "shared words": share(fact.words),
                "shared with heading": share(f"{fact.above} {fact.words}"),
                "shared with passage": share(" ".join([fact.above, *(other.words for other in around)])),
            }
        )
    return found

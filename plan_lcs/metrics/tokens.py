"""The tokens that texts are compared by, and how far several texts agree in them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean
from typing import Any

_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s]")


def tokenized(text: str) -> str:
    """Lower case, with each mark and bracket a token of its own."""
    return " ".join(_TOKEN.findall(unicodedata.normalize("NFC", text).lower().replace("’", "'")))


def agreements(texts: Sequence[str]) -> list[float]:
    """For each text, its mean F1 with the others, in tokens and in pairs of tokens. From 0 to 1."""
    tokens = [tokenized(text).split() for text in texts]
    bags: list[tuple[Counter[Any], Counter[Any]]] = [(Counter(own), Counter(pairwise(["", *own]))) for own in tokens]
    totals = [0.0] * len(texts)
    for one, other in combinations(range(len(texts)), 2):
        shared = fmean(map(_f1, bags[one], bags[other]))
        totals[one] += shared
        totals[other] += shared
    return [total / max(1, len(texts) - 1) for total in totals]


def _f1(one: Counter[Any], other: Counter[Any]) -> float:
    return 2 * (one & other).total() / max(1, one.total() + other.total())

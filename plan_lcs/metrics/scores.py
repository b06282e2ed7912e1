"""A corpus's score as a function of sums over its items, so that it can be resampled without being recomputed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy
from numpy import ndarray


@dataclass(frozen=True)
class Score:
    """`counts` is `(items, k)`. `finish` turns each row of `(samples, k)` sums into a score."""

    counts: ndarray
    finish: Callable[[ndarray], ndarray]

    @classmethod
    def mean(cls, values: Any) -> "Score":
        """The mean over the items whose value is not None."""
        values = numpy.array(values, dtype=float)
        counts = numpy.column_stack([numpy.nan_to_num(values), ~numpy.isnan(values)])
        return cls(counts, lambda sums: ratio(sums[:, 0], sums[:, 1]))

    def resampled(self, weights: ndarray) -> ndarray:
        """`weights` is `(samples, items)`: how often each item was drawn."""
        return self.finish(weights @ self.counts)

    def __float__(self) -> float:
        return float(self.finish(self.counts.sum(0, keepdims=True))[0])


def ratio(part: ndarray, whole: ndarray) -> ndarray:
    """NaN where there is no whole."""
    return numpy.divide(part, whole, out=numpy.full(part.shape, numpy.nan), where=whole > 0)


class Unavailable(Exception):
    """A metric cannot run here. The message is the reason."""

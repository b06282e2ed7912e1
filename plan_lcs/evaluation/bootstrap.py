"""Intervals and paired tests. The unit is a whole dialogue, since the turns of one are not independent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import numpy
from numpy import ndarray
from scipy import stats

from plan_lcs.corpora import dialogue_of
from plan_lcs.metrics.scores import Score, Unavailable
from plan_lcs.rows import Row

SAMPLES = 1000
#: With fewer dialogues that call for a measure, it has no interval and no test.
FEWEST_DIALOGUES = 10
_ROUNDING = 1e-12

#: A float has no sums to resample.
Measured = Score | float | Unavailable


@dataclass(frozen=True)
class Estimate:
    """A value with its resampled values, or the reason why there is none."""

    value: float = numpy.nan
    missing: str | None = None
    samples: ndarray | None = None
    #: Each seed's score, with a row of counts for each dialogue; and how many of those call for this measure.
    runs: Sequence[Score] = ()
    dialogues: int = 0

    def to_json(self) -> dict[str, Any]:
        if self.missing:
            return {"value": None, "missing": self.missing}
        if self.samples is None:
            return {"value": self.value, "low": None, "high": None}
        # Plain percentiles are too narrow for few dialogues, as z is beside t.
        size = self.dialogues
        tail = stats.norm.cdf(stats.t.ppf(0.025, size - 1) * (size / (size - 1)) ** 0.5)
        low, high = numpy.nanquantile(self.samples, [tail, 1 - tail]).tolist()
        return {"value": self.value, "low": low, "high": high}


class Bootstrap:
    """The same resamples serve every system, which makes their differences paired."""

    def __init__(self, items: Sequence[Row]) -> None:
        names = ["\t".join(dialogue_of(item) or (str(item.get("corpus")), "", str(item["id"]))) for item in items]
        dialogues, self._places = numpy.unique(names, return_inverse=True)
        self.dialogues = size = len(dialogues)
        random = numpy.random.default_rng(0)
        self._weights = random.multinomial(size, numpy.full(size, 1 / size), SAMPLES).astype(float)
        self._swaps = random.integers(2, size=(SAMPLES, size)).astype(float)

    def estimate(self, runs: Sequence[Measured]) -> Estimate:
        """The mean over the runs of several seeds."""
        values = []
        for run in runs:
            if isinstance(run, Unavailable):
                return Estimate(missing=str(run))
            values.append(float(run))
        if numpy.isnan(values).any():
            return Estimate(missing="no item here calls for this measure")
        value = float(numpy.mean(values))
        scores = [self._by_dialogue(run) for run in runs if isinstance(run, Score)]
        dialogues = min((int((~numpy.isnan(score.finish(score.counts))).sum()) for score in scores), default=0)
        if dialogues < FEWEST_DIALOGUES:
            return Estimate(value)
        samples = numpy.mean([score.resampled(self._weights) for score in scores], 0)
        return Estimate(value, None, samples, scores, dialogues)

    def difference(self, one: Estimate, other: Estimate) -> dict[str, Any]:
        """With `p`: how often the two differ as much when they swap their outputs in a random half of the dialogues."""
        gap = Estimate(one.value - other.value, one.missing or other.missing)
        if one.samples is None or other.samples is None:
            return gap.to_json() | ({} if gap.missing else {"p": None})
        gaps = []
        # A system with fewer seeds repeats them.
        for _, ours, theirs in zip(range(max(len(one.runs), len(other.runs))), cycle(one.runs), cycle(other.runs)):
            moved = self._swaps @ (theirs.counts - ours.counts)
            whole = [score.finish(score.counts.sum(0, keepdims=True)) for score in (ours, theirs)]
            swapped = ours.finish(ours.counts.sum(0) + moved) - theirs.finish(theirs.counts.sum(0) - moved)
            gaps.append(numpy.concatenate([whole[0] - whole[1], swapped]))
        sizes = numpy.abs(numpy.mean(gaps, 0))
        paired = replace(gap, samples=one.samples - other.samples, dialogues=min(one.dialogues, other.dialogues))
        return paired.to_json() | {"p": float(numpy.mean(~(sizes < sizes[0] - _ROUNDING)))}

    def _by_dialogue(self, score: Score) -> Score:
        sums = numpy.zeros((self.dialogues, score.counts.shape[1]))
        numpy.add.at(sums, self._places, score.counts)
        return Score(sums, score.finish)

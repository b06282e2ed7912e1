"""How well response plans agree with those of the true replies. A plan that is None is wrong in every way."""

from collections.abc import Sequence

import numpy
from numpy import ndarray

from plan_lcs.metrics.adherence import verb_lemma
from plan_lcs.metrics.scores import Score, ratio
from plan_lcs.plans import RESPOND, Plan


def types_of(plan: Plan | None) -> list[str]:
    """Each frame's type in the bare notation, where a plan with no ask or framing is RESPOND."""
    return [] if plan is None else [frame.type for frame in plan.bare()] or [RESPOND]


def type_f1(plans: Sequence[Plan | None], references: Sequence[Plan], types: Sequence[str]) -> dict[str, Score]:
    """For each type, the F1 of "the plan holds it"; and their mean over the types that the references hold."""
    found, wanted = (
        numpy.array([[name in held for name in types] for held in map(types_of, side)], dtype=int)
        for side in (plans, references)
    )
    counts = numpy.hstack([found * wanted, found, wanted])

    def each(sums: ndarray) -> ndarray:
        right, guessed, true = numpy.hsplit(sums, 3)
        return ratio(2 * right, (guessed + true) * (true > 0))

    scores = {f"F1 {name}": Score(counts, lambda sums, i=i: each(sums)[:, i]) for i, name in enumerate(types)}  # type: ignore[misc]
    return {"macro type F1": Score(counts, lambda sums: numpy.nanmean(each(sums), 1))} | scores


def action_accuracy(plans: Sequence[Plan | None], references: Sequence[Plan]) -> Score:
    """The share of plans whose first ask or framing has the reference's verb. Having none is an action too."""
    pairs = zip(plans, references, strict=True)
    return Score.mean([plan is not None and _first_verb(plan) == _first_verb(reference) for plan, reference in pairs])


def _first_verb(plan: Plan) -> str | None:
    return next(map(verb_lemma, plan.bare()), None)

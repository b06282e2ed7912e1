"""Word overlap with references, by the scorers inside nlg-eval. They take text that `tokenized` has spaced."""

import functools
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from unittest import mock

import numpy
from numpy import ndarray
from pycocoevalcap.bleu.bleu_scorer import cook_refs, cook_test
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge

from plan_lcs.metrics.scores import Score, Unavailable

References = Sequence[Sequence[str]]

_ORDERS = 4


def bleu(texts: Sequence[str], references: References) -> dict[str, Score]:
    """Corpus BLEU-1 to 4, from nlg-eval's own counts."""
    cooked = [cook_test(text, cook_refs(refs), "closest") for text, refs in zip(texts, references, strict=True)]
    counts = numpy.array([[item["testlen"], item["reflen"], *item["correct"], *item["guess"]] for item in cooked])
    return {f"BLEU-{n}": Score(counts, functools.partial(_bleu_of, order=n)) for n in range(1, _ORDERS + 1)}


def _bleu_of(sums: ndarray, order: int) -> ndarray:
    precisions = sums[:, 2 : 2 + order] / sums[:, 2 + _ORDERS : 2 + _ORDERS + order].clip(min=1)
    brevity = numpy.exp(1 - (sums[:, 1] / sums[:, 0].clip(min=1)).clip(min=1))
    return brevity * precisions.prod(1) ** (1 / order)


def rouge_l(texts: Sequence[str], references: References) -> Score:
    return Score.mean(Rouge().compute_score(*_by_id(texts, references))[1])


def cider(texts: Sequence[str], references: References) -> Score:
    if len(texts) < 2 or not any(map(any, references)):
        raise Unavailable("CIDEr weighs words by their spread over the references, so it needs at least two")
    return Score.mean(Cider().compute_score(*_by_id(texts, references))[1])


def meteor(texts: Sequence[str], references: References) -> float:
    """METEOR 1.5."""
    if not shutil.which("java"):
        raise Unavailable("METEOR 1.5 needs Java, and there is no `java` on the PATH")
    scorer = _meteor()
    try:
        return scorer.compute_score(*_by_id(texts, references))[0]
    except (OSError, ValueError) as error:
        with suppress(OSError):
            scorer.meteor_p.stdin.close()
        raise Unavailable("METEOR 1.5 failed in Java; check that `java -version` works") from error
    finally:
        # After a failure the scorer keeps its lock, and would wait for it for ever at exit.
        if scorer.lock.locked():
            scorer.lock.release()


@functools.cache
def _meteor() -> Any:
    # Java would write its scores with the locale's decimal comma. The scorer takes no environment of its own.
    with mock.patch.dict(os.environ, LC_ALL="C"):
        return Meteor()


def _by_id(texts: Sequence[str], references: References) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    return dict(enumerate(map(list, references))), {index: [text] for index, text in enumerate(texts)}

"""Logs the two figures that grow before a loss blows up: the gradient's norm and the largest attention score."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import fmean
from typing import Any

import torch
from allennlp.training import GradientDescentTrainer, TrainerCallback

from plan_lcs.nn.attention import largest_scores

logger = logging.getLogger(__name__)

_STEPS_A_LINE = 50
# Watching computes the scores a second time.
_WATCH_EVERY = 10


class StabilityLog(TrainerCallback):
    """Writes a line after the first step and after every 50th, and gives each epoch's figures as metrics.

    The norm is the one before clipping, which the trainer has already fetched. Scores are fetched only for a line.
    """

    def __init__(self, serialization_dir: str) -> None:
        super().__init__(serialization_dir)
        self._unfetched: list[torch.Tensor] = []
        self._line: dict[str, list[Any]] = {"losses": [], "norms": [], "scores": []}
        self._epoch: dict[str, list[float]] = {"norms": [], "scores": []}

    @contextmanager
    def watching(self, step: int) -> Iterator[None]:
        """Encloses a forward pass of this step of an epoch, counted from 0."""
        if step % _WATCH_EVERY:
            yield
            return
        with largest_scores() as largest:
            yield
        if largest:  # other networks than ours are not watched
            self._unfetched.append(torch.stack(largest))

    def on_batch(
        self,
        trainer: GradientDescentTrainer,
        batch_inputs: Any,
        batch_outputs: Any,
        batch_metrics: dict[str, Any],
        epoch: int,
        batch_number: int,
        is_training: bool,
        is_primary: bool = True,
        batch_grad_norm: float | None = None,
        **_: Any,
    ) -> None:
        if not is_training:
            return
        self._line["losses"].append(batch_metrics["batch_loss"])
        # In float16, a step whose gradient overflows is skipped as a matter of course.
        if batch_grad_norm is not None and math.isfinite(batch_grad_norm):
            self._line["norms"].append(batch_grad_norm)
            self._epoch["norms"].append(batch_grad_norm)
        if (step := trainer._total_batches_completed) == 1 or step % _STEPS_A_LINE == 0:
            figures = ", ".join(self._figures())
            if is_primary:
                logger.info("Step %d: %s", step, figures)

    def epoch_metrics(self) -> dict[str, float]:
        """Since the last call."""
        self._fetch()
        norms, scores = self._epoch["norms"], self._epoch["scores"]
        self._epoch = {"norms": [], "scores": []}
        metrics = {"gradient_norm": fmean(norms), "largest_gradient_norm": max(norms)} if norms else {}
        return metrics | ({"largest_attention_score": max(scores)} if scores else {})

    def state_dict(self) -> dict[str, Any]:
        self._fetch()
        return {"_line": self._line, "_epoch": self._epoch}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)

    def _figures(self) -> Iterator[str]:
        self._fetch()
        line, self._line = self._line, {"losses": [], "norms": [], "scores": []}
        yield f"loss {fmean(line['losses']):.3f}"
        if line["norms"]:
            yield f"gradient norm {fmean(line['norms']):.2f} (largest {max(line['norms']):.2f})"
        if line["scores"]:
            score, place, count = max(line["scores"])
            yield f"largest attention score {score:.1f} (attention {place + 1} of {count})"

    def _fetch(self) -> None:
        for scores in map(torch.Tensor.tolist, self._unfetched):
            self._line["scores"].append((max(scores), scores.index(max(scores)), len(scores)))
            self._epoch["scores"].append(max(scores))
        self._unfetched = []

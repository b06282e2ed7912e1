"""Attention in fp32, and a way to watch its scores."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import torch
from torch import Tensor

from plan_lcs.compat import scaled_attention, without_autocast

_watched: ContextVar[list[Tensor] | None] = ContextVar("largest attention scores", default=None)


def attend(query: Tensor, key: Tensor, value: Tensor, visible: Tensor, dropout: float = 0.0) -> Tensor:
    """Half precision has too few bits for the scores, and autocast would round even fp32 inputs to it."""
    with without_autocast(query.device):
        query, key = query.float(), key.float()
        if (largest := _watched.get()) is not None:
            scores = query.detach() @ key.detach().transpose(-1, -2)
            largest.append(scores.masked_fill_(~visible, -torch.inf).amax() / query.size(-1) ** 0.5)
        return scaled_attention(query, key, value.float(), visible, dropout)


@contextmanager
def largest_scores() -> Iterator[list[Tensor]]:
    """Collects the largest score of each attention that runs meanwhile. They stay on the device."""
    largest: list[Tensor] = []
    token = _watched.set(largest)
    try:
        yield largest
    finally:
        _watched.reset(token)

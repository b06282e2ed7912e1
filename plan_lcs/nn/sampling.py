"""Cached nucleus sampling, with a random stream and an optional guide for each row."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

import torch
from torch import Tensor

from plan_lcs.nn.gpt2 import ConditionalGpt2

_FIRST_WIDTH = 64


class Guide(Protocol):
    def adjust(self, logits: Tensor, tokens: list[int]) -> float | None:
        """Change in place the `logits` of the token after `tokens`, and return its own `top_p` if it has one.

        Called once for each token, in order.
        """


@dataclass
class Draw:
    """One sequence to sample. Sampling appends to `tokens`, and sets `ended` if the model chose to stop."""

    source: list[int]
    random: Random
    guide: Guide | None = None
    tokens: list[int] = field(default_factory=list)
    ended: bool = False


def pad(rows: Sequence[Sequence[int]], device: torch.device) -> tuple[Tensor, Tensor]:
    """Tokens padded on the right, and their mask."""
    lengths = torch.tensor([len(row) for row in rows], device=device)
    longest = max(map(len, rows))
    tokens = torch.tensor([[*row, *[0] * (longest - len(row))] for row in rows], dtype=torch.long, device=device)
    return tokens, torch.arange(longest, device=device) < lengths[:, None]


@torch.inference_mode()
def sample(
    network: ConditionalGpt2,
    draws: Sequence[Draw],
    start: int,
    end: int,
    max_tokens: int,
    top_p: float,
    temperature: float = 1.0,
) -> None:
    device = network.position_embeddings.device
    # Reading the source is most of the work, so draws with the same one share it.
    sources = list(dict.fromkeys(tuple(draw.source) for draw in draws))
    past = network.encode(*pad(sources, device))
    if len(sources) < len(draws):
        past = past.select([sources.index(tuple(draw.source)) for draw in draws])
    past.reserve(max_tokens)
    active = list(draws)
    for _ in range(max_tokens):
        latest = [draw.tokens[-1:] or [start] for draw in active]
        # Guides make many small edits, which are cheap only on the CPU.
        logits = network.head(network.decode(*pad(latest, device), past)).cpu()
        if temperature != 1:
            logits /= temperature
        sizes = torch.full((len(active),), float(top_p))
        for index, draw in enumerate(active):
            if draw.guide and (own_size := draw.guide.adjust(logits[index], draw.tokens)):
                sizes[index] = own_size
        chosen = nucleus(logits.softmax(-1), sizes, torch.tensor([draw.random.random() for draw in active]))
        for index, token in reversed(list(enumerate(chosen.tolist()))):
            if token == end:
                active[index].ended = True
                active[index] = active[-1]
                active.pop()
                past.drop_row(index)
            else:
                active[index].tokens.append(token)
        if not active:
            break


def nucleus(probabilities: Tensor, top_p: Tensor, uniforms: Tensor, width: int = _FIRST_WIDTH) -> Tensor:
    """For each row, the token at its quantile among the fewest likeliest tokens that hold its `top_p`.

    Only the top `width` are sorted. Rows whose nucleus is wider are done again, so that the result is exact.
    """
    size = probabilities.size(1)
    top, tokens = probabilities.topk(min(width, size))
    mass = top.cumsum(1)
    last = ((mass < top_p[:, None]) & (top > 0)).sum(1, keepdim=True).minimum((top > 0).sum(1, keepdim=True) - 1)
    place = (mass <= uniforms[:, None] * mass.gather(1, last)).sum(1, keepdim=True).minimum(last)
    chosen = tokens.gather(1, place).squeeze(1)
    wider = (mass[:, -1] < top_p) & (top[:, -1] > 0)
    if width < size and wider.any():
        chosen[wider] = nucleus(probabilities[wider], top_p[wider], uniforms[wider], 12 * width)
    return chosen

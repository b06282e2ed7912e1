"""What changes the logits of a draw."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor


@dataclass(frozen=True)
class Edit:
    """Only the `tokens` and what the `mask` allows may come next. The `bonuses` are added after the `temperature`."""

    tokens: Sequence[int] = ()
    #: 0 where it allows a token, and minus infinity elsewhere. It is kept on the device, so make each one once.
    mask: Tensor | None = None
    bonuses: Mapping[int, float] = field(default_factory=dict)
    temperature: float = 1.0
    top_p: float | None = None

    @property
    def only_token(self) -> int | None:
        return self.tokens[0] if self.mask is None and len(set(self.tokens)) == 1 else None

    def allows(self, token: int) -> bool:
        return token in self.tokens or (self.mask is not None and self.mask.numpy()[token] == 0)


class Guide:
    """Says what it wants of each token without seeing logits. So its edits are made for a whole batch on the device,
    and it can be asked about tokens that are only guessed.
    """

    #: Runs of tokens that are apt to come, to guess from.
    likely: Sequence[int] = ()
    #: How many of the latest tokens must match a text for its next one to be worth guessing.
    least_match = 1

    def edit(self, tokens: list[int]) -> Edit:
        """For the token after `tokens`. It was last asked about each shorter start of them, in order."""
        raise NotImplementedError


def edited(logits: Tensor, edits: Sequence[Edit | None]) -> Tensor:
    """Each row of logits with its edit, if it has one."""
    if not any(edits):
        return logits
    device, size = logits.device, logits.size(1)
    masks = [_filled(size, 0.0) if edit is None else edit.mask for edit in edits]
    added = torch.stack([_on(device, _filled(size, -torch.inf) if mask is None else mask) for mask in masks])
    rows = [(row * size, edit) for row, edit in enumerate(edits) if edit]
    allowed = [start + token for start, edit in rows for token in edit.tokens]
    bonuses = {start + token: bonus for start, edit in rows for token, bonus in edit.bonuses.items()}
    places = torch.tensor([*allowed, *bonuses], dtype=torch.long).to(device, non_blocking=True)
    amounts = torch.tensor([*(edit.temperature if edit else 1.0 for edit in edits), *bonuses.values()])
    temperatures, gains = amounts.to(device, non_blocking=True).split([len(edits), len(bonuses)])
    added.view(-1).index_fill_(0, places[: len(allowed)], 0).index_add_(0, places[len(allowed) :], gains)
    return added.addcdiv_(logits, temperatures[:, None])


@functools.cache
def _filled(size: int, value: float) -> Tensor:
    return torch.full([size], value)


@functools.lru_cache(maxsize=64)
def _on(device: torch.device, mask: Tensor) -> Tensor:
    return mask.to(device)

"""The layers of GPT-2, and the padding and cache that every network uses.

States are flat, `(tokens, width)`, with the padding left out, so that no matrix product is spent on it.
Only attention sees the padded shape, `(rows, heads, length, head width)`.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from plan_lcs.nn.attention import attend


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    positions: int
    width: int
    layers: int
    heads: int
    epsilon: float = 1e-5
    dropout: float = 0.0
    tied: bool = True  # whether the head is the token embeddings
    heads_per_key: int = 1

    @property
    def key_heads(self) -> int:
        return self.heads // self.heads_per_key

    @property
    def head_width(self) -> int:
        return self.width // self.heads


def places_of(mask: Tensor, device: torch.device) -> Tensor:
    """Where a flattened mask is true."""
    return mask.flatten().nonzero().squeeze(1).to(device, non_blocking=True)


class Padding:
    """Moves between flat states and padded ones. `mask` is `(rows, length)`, and true at real tokens."""

    def __init__(self, mask: Tensor, device: torch.device) -> None:
        self.mask = mask.to(device, non_blocking=True)
        self._real = None if mask.all() else places_of(mask, device)

    def add(self, flat: Tensor) -> Tensor:
        if self._real is not None:
            flat = flat.new_zeros(self.mask.numel(), flat.size(1)).index_copy_(0, self._real, flat)
        return flat.view(*self.mask.shape, flat.size(1))

    def remove(self, padded: Tensor) -> Tensor:
        flat = padded.flatten(0, 1)
        return flat if self._real is None else flat.index_select(0, self._real)

    def split_heads(self, flat: Tensor, parts: int, heads: int) -> tuple[Tensor, ...]:
        """Cut a projection into its queries, keys or values."""
        padded = self.add(flat)
        return (
            padded.view(*self.mask.shape, parts, heads, flat.size(1) // parts // heads).permute(2, 0, 3, 1, 4).unbind()
        )

    def join_heads(self, mixed: Tensor) -> Tensor:
        return self.remove(mixed.transpose(1, 2).flatten(2))


class KeysValues:
    """What one attention can look back on: the first `length` of the keys and values, or all."""

    def __init__(self, keys: Tensor, values: Tensor, length: int | None = None) -> None:
        self.keys = keys
        self.values = values
        self.length = keys.size(2) if length is None else length

    def reserve(self, room: int) -> None:
        """Make room for more tokens now, so that decoding never copies what is already here."""
        keys, values = self.keys[:, :, : self.length], self.values[:, :, : self.length]
        rows, heads, length, width = keys.shape
        self.keys, self.values = keys.new_empty(2, rows, heads, length + room, width)
        self.length = 0
        self.extend(keys, values)

    def extend(self, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        start, self.length = self.length, self.length + keys.size(2)
        if self.length <= self.keys.size(2):
            self.keys[:, :, start : self.length] = keys
            self.values[:, :, start : self.length] = values
        else:
            self.keys = torch.cat([self.keys[:, :, :start].to(keys.dtype), keys], 2)
            self.values = torch.cat([self.values[:, :, :start].to(values.dtype), values], 2)
        return self.keys[:, :, : self.length], self.values[:, :, : self.length]

    def shrink(self, rows: int, places: Tensor, moved: Tensor) -> None:
        """Keep the first `rows`, once those `moved` have taken these `places`. No other row is copied."""
        for part in (self.keys, self.values) if len(moved) else ():
            filled = part[:, :, : self.length]
            filled.index_copy_(0, places, filled.index_select(0, moved))
        self.keys, self.values = self.keys[:rows], self.values[:rows]


class SelfAttention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.query_key_value = nn.Linear(shape.width, 3 * shape.width, device="meta")
        self.output = nn.Linear(shape.width, shape.width, device="meta")

    def project(self, states: Tensor, padding: Padding) -> tuple[Tensor, ...]:
        return padding.split_heads(self.query_key_value(self.norm(states)), 3, self.shape.heads)

    def mix(self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor, padding: Padding) -> Tensor:
        dropout = self.shape.dropout if self.training else 0.0
        mixed = self.output(padding.join_heads(attend(queries, keys, values, visible, dropout)))
        return nn.functional.dropout(mixed, dropout) if dropout else mixed


class FeedForward(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.expand = nn.Linear(shape.width, 4 * shape.width, device="meta")
        self.contract = nn.Linear(4 * shape.width, shape.width, device="meta")
        self.dropout = nn.Dropout(shape.dropout)

    def forward(self, states: Tensor) -> Tensor:
        return self.dropout(self.contract(nn.functional.gelu(self.expand(self.norm(states)), approximate="tanh")))


class Block(nn.Module):
    """Linear layers are built empty, since pretrained weights replace them; `initialize` fills new ones."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.attention = SelfAttention(shape)
        self.feed_forward = FeedForward(shape)


def initialize(module: nn.Module) -> None:
    """Give a module's linear layers GPT-2's random start."""
    for linear in module.modules():
        if isinstance(linear, nn.Linear):
            linear.weight = nn.Parameter(0.02 * torch.randn(linear.weight.shape))
            linear.bias = nn.Parameter(torch.zeros(linear.out_features))

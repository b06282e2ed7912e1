"""Llama. It reads its source as the start of the text, which is compact pseudo-self-attention."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from plan_lcs.nn.attention import attend
from plan_lcs.nn.layers import KeysValues, Padding, Shape
from plan_lcs.nn.network import Network, Past


@dataclass(frozen=True)
class LlamaShape(Shape):
    hidden: int = 0
    rope_base: float = 10_000.0


class Rotation(NamedTuple):
    """Rotary positions: each is `(rows, 1, length, head width)`."""

    cos: Tensor
    sin: Tensor

    def __call__(self, heads: Tensor) -> Tensor:
        return torch.addcmul(heads * self.cos, heads.roll(heads.size(-1) // 2, -1), self.sin)


class RmsNorm(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.epsilon = shape.epsilon
        self.weight = nn.Parameter(torch.ones(shape.width))

    def forward(self, states: Tensor) -> Tensor:
        return states * torch.rsqrt(states.square().mean(-1, keepdim=True) + self.epsilon) * self.weight


class Attention(nn.Module):
    """Several query heads share each key and value head."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.norm = RmsNorm(shape)
        self.query_key_value = _linear(shape.width, (shape.heads + 2 * shape.key_heads) * shape.head_width)
        self.output = _linear(shape.width, shape.width)

    def forward(
        self, states: Tensor, padding: Padding, rotate: Rotation, visible: Tensor, past: KeysValues | None
    ) -> Tensor:
        heads, key_heads = self.shape.heads, self.shape.key_heads
        (projected,) = padding.split_heads(self.query_key_value(self.norm(states)).float(), 1, heads + 2 * key_heads)
        queries, keys = rotate(projected[:, : heads + key_heads]).split([heads, key_heads], 1)
        values = projected[:, heads + key_heads :]
        if past is not None:
            keys, values = past.extend(keys, values)
        # A group's heads go in as further queries of their one key head, so that no key is copied.
        mixed = attend(queries.reshape(len(queries), key_heads, -1, self.shape.head_width), keys, values, visible)
        return self.output(padding.join_heads(mixed.reshape(queries.shape)))


class FeedForward(nn.Module):
    def __init__(self, shape: LlamaShape) -> None:
        super().__init__()
        self.norm = RmsNorm(shape)
        self.expand = _linear(shape.width, 2 * shape.hidden)
        self.contract = _linear(shape.hidden, shape.width)

    def forward(self, states: Tensor) -> Tensor:
        gate, value = self.expand(self.norm(states)).chunk(2, -1)
        return self.contract(nn.functional.silu(gate) * value)


class Block(nn.Module):
    def __init__(self, shape: LlamaShape) -> None:
        super().__init__()
        self.attention = Attention(shape)
        self.feed_forward = FeedForward(shape)

    def forward(
        self, states: Tensor, padding: Padding, rotate: Rotation, visible: Tensor, past: KeysValues | None = None
    ) -> Tensor:
        states = states + self.attention(states, padding, rotate, visible, past)
        return states + self.feed_forward(states)


class Llama(Network):
    shape: LlamaShape
    continues_source = True

    def __init__(self, shape: LlamaShape) -> None:
        super().__init__(shape)
        self.blocks = cast(list[Block], nn.ModuleList(Block(shape) for _ in range(shape.layers)))
        self.norm = RmsNorm(shape)

    def encode(self, tokens: Tensor, mask: Tensor) -> Past:
        past = self.empty_past(len(tokens))
        if tokens.size(1):
            self.decode(tokens, mask, past)
        return past

    def decode(self, tokens: Tensor, mask: Tensor, past: Past) -> Tensor:
        return self.states(tokens, mask, *past.admit(mask), past)

    def states(
        self, tokens: Tensor, mask: Tensor, positions: Tensor, visible: Tensor, past: Past | None = None
    ) -> Tensor:
        """The final states of the real tokens, at any positions. `visible` is `(rows, 1, length, seen)`."""
        padding, rotate = Padding(mask, self.device), self._rotation(positions)
        visible = visible.repeat(1, 1, self.shape.heads_per_key, 1)
        states = nn.functional.embedding(padding.remove(tokens), self.token_embeddings)
        for layer, block in enumerate(self.blocks):
            states = block(states, padding, rotate, visible, past and past.own[layer])
        return self.norm(states)

    def _rotation(self, positions: Tensor) -> Rotation:
        width = self.shape.head_width
        rates = self.shape.rope_base ** -(torch.arange(0, width, 2, device=positions.device) / width)
        angles = positions[:, None, :, None] * rates
        return Rotation(angles.cos().repeat(1, 1, 1, 2), torch.cat([-angles.sin(), angles.sin()], -1))


def _linear(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=False, device="meta")

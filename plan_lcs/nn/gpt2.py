"""GPT-2, conditioned on a source."""

from dataclasses import dataclass, replace
from typing import cast

import torch
from torch import Tensor, nn

from plan_lcs.nn.conditioning import Conditioning, SourceLayer
from plan_lcs.nn.layers import Block, KeysValues, Padding, Shape, initialize


@dataclass
class Past:
    """All that the next target tokens attend to. Decoding them extends it."""

    own: list[KeysValues]
    own_mask: Tensor  # (rows, length)
    context: list[KeysValues]  # for cross-attention; empty without it
    context_mask: Tensor
    next_position: Tensor  # (rows,)

    def reserve(self, room: int) -> None:
        for layer in self.own:
            layer.reserve(room)

    def select(self, rows: list[int]) -> "Past":
        """A copy of these rows, in which one may come several times."""
        own, context = (
            [KeysValues(layer.keys[rows], layer.values[rows]) for layer in layers]
            for layers in (self.own, self.context)
        )
        return Past(own, self.own_mask[rows], context, self.context_mask[rows], self.next_position[rows])

    def drop_row(self, row: int) -> None:
        """The last row takes its place."""
        for layer in self.own + self.context:
            layer.drop_row(row)
        kept = list(range(len(self.next_position)))
        kept[row] = kept[-1]
        kept.pop()
        self.own_mask, self.context_mask = self.own_mask[kept], self.context_mask[kept]
        self.next_position = self.next_position[kept]


class Encoder(nn.Module):
    """A new bidirectional transformer over GPT-2's embeddings."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.blocks = _blocks(shape)
        self.norm = nn.LayerNorm(shape.width, shape.epsilon)
        initialize(self)

    def forward(self, states: Tensor, padding: Padding) -> Tensor:
        visible = padding.mask[:, None, None, :]
        for block in self.blocks:
            queries, keys, values = block.attention.project(states, padding)
            states = states + block.attention.mix(queries, keys, values, visible, padding)
            states = states + block.feed_forward(states)
        return self.norm(states)


class ConditionalGpt2(nn.Module):
    """`encode` a source, `decode` target tokens after it, and apply `head` to the states whose logits are needed.

    Tokens are `(rows, length)`, padded on the right. Either every row has a source or none has.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.token_embeddings = nn.Parameter(torch.empty(shape.vocabulary, shape.width, device="meta"))
        self.position_embeddings = nn.Parameter(torch.empty(shape.positions, shape.width, device="meta"))
        self.dropout = nn.Dropout(shape.dropout)
        self.blocks = _blocks(shape)
        self.norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.encoder: Encoder | None = None
        self.conditioning = cast(list[Conditioning], nn.ModuleList())
        self.packed_head: nn.Module | None = None

    def condition(self, attention: type[Conditioning], encoder_layers: int = 0, encoder_heads: int = 0) -> None:
        """Add the layers that read the source. Without encoder layers, GPT-2 is its own encoder."""
        if encoder_layers:
            self.encoder = Encoder(replace(self.shape, layers=encoder_layers, heads=encoder_heads))
        self.conditioning.extend(attention(block.attention, not encoder_layers) for block in self.blocks)

    def encode(self, tokens: Tensor, mask: Tensor) -> Past:
        rows = len(tokens)
        empty = self.position_embeddings.new_zeros(rows, self.shape.heads, 0, self.shape.width // self.shape.heads)
        nothing = [KeysValues(empty, empty) for _ in self.blocks]
        start = torch.zeros(rows, dtype=torch.long, device=tokens.device)
        if not tokens.size(1):
            return Past(nothing, mask, [], mask, start)
        padding = Padding(mask)
        states = self._embed(tokens, start, padding)
        if self.encoder is None:
            layers = self._encode_with_own_blocks(states, padding)
            start = mask.sum(1)
        else:
            layers = [SourceLayer(self.encoder(states, padding), padding, None)] * len(self.blocks)
        source = [reader.read(layer) for reader, layer in zip(self.conditioning, layers, strict=True)]
        if self.conditioning[0].joins_self_attention:
            return Past(source, mask, [], mask[:, :0], start)
        return Past(nothing, mask[:, :0], source, mask, start)

    def decode(self, tokens: Tensor, mask: Tensor, past: Past) -> Tensor:
        """The final states of the real tokens, `(tokens, width)`."""
        padding = Padding(mask)
        states = self._embed(tokens, past.next_position, padding)
        past.next_position = past.next_position + mask.sum(1)
        past.own_mask = torch.cat([past.own_mask, mask], 1)
        visible = _causal(past.own_mask, tokens.size(1))
        for layer, block in enumerate(self.blocks):
            queries, keys, values = block.attention.project(states, padding)
            states = states + block.attention.mix(queries, *past.own[layer].extend(keys, values), visible, padding)
            if past.context:
                context_visible = past.context_mask[:, None, None, :]
                states = self.conditioning[layer](states, padding, past.context[layer], context_visible)
            states = states + block.feed_forward(states)
        return self.norm(states)

    def head(self, states: Tensor) -> Tensor:
        if self.packed_head is not None:
            return self.packed_head(states)
        return nn.functional.linear(states, self.token_embeddings).float()

    def forward(self, source: Tensor, source_mask: Tensor, target: Tensor, target_mask: Tensor) -> Tensor:
        """The logits after each real target token, `(tokens, vocabulary)`."""
        return self.head(self.decode(target, target_mask, self.encode(source, source_mask)))

    def _embed(self, tokens: Tensor, start: Tensor, padding: Padding) -> Tensor:
        positions = start[:, None] + torch.arange(tokens.size(1), device=tokens.device)
        return self.dropout(
            nn.functional.embedding(padding.remove(tokens), self.token_embeddings)
            + nn.functional.embedding(padding.remove(positions), self.position_embeddings)
        )

    def _encode_with_own_blocks(self, states: Tensor, padding: Padding) -> list[SourceLayer]:
        visible = _causal(padding.mask, padding.mask.size(1))
        layers = []
        for block in self.blocks:
            queries, keys, values = block.attention.project(states, padding)
            layers.append(SourceLayer(states, padding, KeysValues(keys, values)))
            if len(layers) < len(self.blocks):  # nothing reads the last block's output
                states = states + block.attention.mix(queries, keys, values, visible, padding)
                states = states + block.feed_forward(states)
        return layers


def _blocks(shape: Shape) -> list[Block]:
    return cast(list[Block], nn.ModuleList(Block(shape) for _ in range(shape.layers)))


def _causal(mask: Tensor, new: int) -> Tensor:
    """Which of the tokens in `mask` each of its last `new` ones sees: `(rows, 1, new, length)`."""
    length = mask.size(1)
    return mask[:, None, None, :] & mask.new_ones(new, length).tril(length - new)

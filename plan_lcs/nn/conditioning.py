"""The two ways in which a decoder layer reads the source (Ziegler et al., 2019)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from plan_lcs.nn.adapters import linear_from
from plan_lcs.nn.attention import attend
from plan_lcs.nn.layers import KeysValues, Padding, SelfAttention, initialize


class SourceLayer(NamedTuple):
    """The source as one decoder layer gets it. Where GPT-2 is its own encoder, `own` has that layer's projections."""

    states: Tensor
    padding: Padding
    own: KeysValues | None


class Conditioning(nn.Module):
    """One for each decoder layer. `shared` says that GPT-2 is its own encoder."""

    #: Whether the source's keys and values go in front of those of the layer's self-attention.
    joins_self_attention: bool

    def __init__(self, attention: SelfAttention, shared: bool) -> None:
        super().__init__()
        self.shape = attention.shape

    def read(self, source: SourceLayer) -> KeysValues:
        raise NotImplementedError

    def forward(self, states: Tensor, padding: Padding, source: KeysValues, visible: Tensor) -> Tensor:
        """The states after a step between self-attention and the MLP, unless `joins_self_attention`."""
        raise NotImplementedError


class PseudoSelfAttention(Conditioning):
    """One softmax over keys [X·Uk ; Y·Wk] and values [X·Uv ; Y·Wv]. With a shared encoder, U is W."""

    joins_self_attention = True

    def __init__(self, attention: SelfAttention, shared: bool) -> None:
        super().__init__(attention, shared)
        if not shared:
            self.key_value = nn.Linear(self.shape.width, 2 * self.shape.width, device="meta")
            initialize(self)

    def read(self, source: SourceLayer) -> KeysValues:
        if source.own:
            return source.own
        keys, values = source.padding.split_heads(self.key_value(source.states), 2, self.shape.heads)
        return KeysValues(keys, values)


class ContextAttention(Conditioning):
    """A cross-attention over the source. With a shared encoder it starts as a gated copy of the self-attention."""

    joins_self_attention = False

    def __init__(self, attention: SelfAttention, shared: bool) -> None:
        super().__init__(attention, shared)
        width = self.shape.width
        self.norm = nn.LayerNorm(width, self.shape.epsilon)
        weight, bias = attention.query_key_value.weight.data, attention.query_key_value.bias.data
        self.query = linear_from(weight[:width], bias[:width])
        self.key_value = linear_from(weight[width:], bias[width:])
        self.output = linear_from(attention.output.weight.data, attention.output.bias.data)
        self.gate = nn.Parameter(torch.tensor([0.1])) if shared else None
        if shared:
            self.norm.load_state_dict(attention.norm.state_dict())
            self.norm.requires_grad_(False)
        else:
            initialize(self)

    def read(self, source: SourceLayer) -> KeysValues:
        states = self.norm(source.states) if source.own else source.states
        keys, values = source.padding.split_heads(self.key_value(states), 2, self.shape.heads)
        return KeysValues(keys, values)

    def forward(self, states: Tensor, padding: Padding, source: KeysValues, visible: Tensor) -> Tensor:
        dropout = self.shape.dropout if self.training else 0.0
        (queries,) = padding.split_heads(self.query(self.norm(states)), 1, self.shape.heads)
        mixed = self.output(padding.join_heads(attend(queries, source.keys, source.values, visible, dropout)))
        mixed = nn.functional.dropout(mixed, dropout)
        return states + (mixed if self.gate is None else self.gate * mixed)


ATTENTIONS: dict[str, type[Conditioning]] = {"psa": PseudoSelfAttention, "ctx": ContextAttention}

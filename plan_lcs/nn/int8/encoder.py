"""The layers of a `transformers` encoder of BERT's kind, as one graph."""

from typing import TYPE_CHECKING, Any

import numpy
import torch
from torch import Tensor, nn

from plan_lcs.nn.int8.places import HIDDEN, Places, in_sixteens
from plan_lcs.nn.int8.sessions import key_of, session_for

if TYPE_CHECKING:
    from plan_lcs.nn.int8.graph import Graph

_KINDS = ("bert", "electra", "mpnet", "roberta", "xlm-roberta")


def is_supported(encoder: Any) -> bool:
    """Whether this is the stack of layers in such a model, with no option that the graph lacks."""
    config: Any = getattr(encoder, "config", None)
    return (
        isinstance(getattr(encoder, "layer", None), nn.ModuleList)
        and getattr(config, "model_type", None) in _KINDS
        and config.hidden_act == "gelu"
        and not config.is_decoder
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
    )


class Int8Encoder(nn.Module):
    """Takes the place of the model's `encoder`. It gives only the last states, and zeros for padding."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        config = encoder.config
        self._heads, self._head_width = config.num_attention_heads, config.hidden_size // config.num_attention_heads
        key = key_of(encoder, (config.model_type, self._heads, config.layer_norm_eps))
        self._session = session_for(key, lambda graph: self._write(graph, encoder.layer))
        del encoder.layer
        self._position_bias = getattr(encoder, "compute_position_bias", None)  # MPNet's

    def forward(self, states: Tensor, attention_mask: Tensor | None = None, **_: Any) -> Any:
        from transformers.modeling_outputs import BaseModelOutputWithPastAndCrossAttentions

        real = torch.ones(states.shape[:2], dtype=torch.bool)
        if attention_mask is not None:  # it is added to the scores
            real = attention_mask[:, 0, 0] == 0
        length = in_sixteens(real.size(1))
        padded = numpy.pad(real.numpy(), [(0, 0), (0, length - real.size(1))])
        bias = numpy.where(padded, numpy.float32(0), HIDDEN)[:, None, None]
        if self._position_bias:
            bias = bias + self._position_bias(states.new_empty(1, length)).detach().numpy()
        places = Places(padded, self._heads)
        feed = {"states": states[real].detach().numpy(), "bias": bias, "spread": places.spread, "join": places.join}
        found = torch.zeros_like(states)
        found[real] = torch.from_numpy(self._session.run(None, feed)[0])
        return BaseModelOutputWithPastAndCrossAttentions(found)

    def _write(self, graph: "Graph", layers: Any) -> dict[str, str]:
        states, bias = graph.input("states"), graph.input("bias")
        spread, join = graph.indices("spread"), graph.indices("join")

        def added(states: str, update: str, norm: nn.LayerNorm) -> str:
            return graph("LayerNormalization", graph("Add", states, update), norm.weight, norm.bias, epsilon=norm.eps)

        for layer in layers:
            *projections, output, norm = _parts_of(layer.attention)
            heads = graph("Reshape", graph.product(states, *projections), [0, -1, self._head_width])
            parts = [graph("GatherND", part, spread) for part in graph.several(3, "Split", heads, axis=1)]
            mixed = graph("GatherND", graph.attention(parts[0], parts[1], parts[2], bias, self._head_width), join)
            states = added(states, graph.product(graph("Flatten", mixed), output), norm)
            inner = graph("ort.Gelu", graph.product(states, layer.intermediate.dense))
            states = added(states, graph.product(inner, layer.output.dense), layer.output.LayerNorm)
        return {"final": states}


def _parts_of(attention: Any) -> list[Any]:
    """The layers for queries, keys, values and the output, and the norm."""
    if hasattr(attention, "attn"):
        return [attention.attn.q, attention.attn.k, attention.attn.v, attention.attn.o, attention.LayerNorm]
    own, output = attention.self, attention.output
    return [own.query, own.key, own.value, output.dense, output.LayerNorm]

"""A Llama whose every step is one run of a graph."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy
import torch
from torch import Tensor

from plan_lcs.nn.adapters import linear_from
from plan_lcs.nn.int8.places import HIDDEN, Places, in_sixteens, stacked
from plan_lcs.nn.int8.sessions import key_of, session_for
from plan_lcs.nn.layers import KeysValues
from plan_lcs.nn.llama import Llama, LlamaShape, RmsNorm
from plan_lcs.nn.network import Network, Past, mask_of

if TYPE_CHECKING:
    from plan_lcs.nn.int8.graph import Graph

# Attention reads all the room that there is, so it is added a little at a time.
_SPARE_ROOM = 16


@dataclass
class DensePast(Past):
    """Each token lies at its position, with no gap before it. The graph writes into these very tensors."""

    #: The shape of the keys that the graph's inputs and outputs were last bound to, and that binding.
    bound: tuple[torch.Size, Any] | None = field(default=None, repr=False)

    def reserve(self, room: int) -> None:
        """`admit` makes room as it is needed."""

    def take_back(self, fed: list[int], wrong: list[int]) -> None:
        self._hold(self.next_position - torch.tensor(wrong))

    def admit(self, mask: Tensor) -> tuple[Tensor, Tensor]:
        """What each token sees is among all the room, and not only what is filled."""
        positions = self.next_position[:, None] + torch.arange(mask.size(1))
        lengths = self.next_position + mask.sum(1)
        if (longest := int(lengths.max())) > self.own[0].keys.size(2):
            for layer in self.own:
                more = in_sixteens(longest + _SPARE_ROOM) - layer.keys.size(2)
                layer.keys, layer.values = (_longer(part, more) for part in (layer.keys, layer.values))
        self._hold(lengths)
        return positions, torch.arange(self.own[0].keys.size(2)) <= positions[:, None, :, None]

    def _hold(self, lengths: Tensor) -> None:
        self.next_position, self.own_mask = lengths, mask_of(lengths.tolist())
        for layer in self.own:
            layer.length = self.own_mask.size(1)


def _longer(part: Tensor, more: int) -> Tensor:
    return torch.cat([part, part.new_zeros(*part.shape[:2], more, part.size(3))], 2)


class Int8Llama(Network):
    """Only decodes, and only on a CPU."""

    shape: LlamaShape
    continues_source = True

    def __init__(self, llama: Llama) -> None:
        super().__init__(llama.shape)
        self.token_embeddings, self.head_weight = llama.token_embeddings, llama.head_weight
        key, head = key_of(llama, llama.shape), linear_from(llama.output_embeddings.data, None)
        self._step = session_for(key, lambda graph: _write(graph, llama))
        self._head = session_for(f"{key}-head", lambda graph: {"logits": graph.product(graph.input("states"), head)})
        width = self.shape.head_width
        self._rates = self.shape.rope_base ** -(numpy.arange(0, width, 2) / width)

    def encode(self, tokens: Tensor, mask: Tensor) -> Past:
        past = self.empty_past(len(tokens))
        if tokens.size(1):
            self.decode(tokens, mask, past)
        return past

    @contextmanager
    def stepping(self) -> Iterator[None]:
        """After each small operation, torch's other threads would spin on the cores that the next step needs."""
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            yield
        finally:
            torch.set_num_threads(threads)

    def empty_past(self, rows: int) -> Past:
        return self.past_of([0] * rows, (), 0, 0)

    def past_of(self, known: list[int], starts: Iterable[Tensor], unread: int, room: int) -> Past:
        shape = self.shape
        sizes = len(known), shape.key_heads, in_sixteens(max(known) + unread + _SPARE_ROOM), shape.head_width
        layers = [torch.empty(2, *sizes) for _ in range(shape.layers)]
        for layer in layers:
            layer[:, :, :, min(known) :] = 0
        for row, start in enumerate(starts):
            for layer, held in zip(layers, start, strict=True):
                layer[:, row, :, : known[row]] = held
        mask = mask_of(known)
        caches = [KeysValues(keys, values, max(known)) for keys, values in layers]
        return DensePast(caches, mask, [], mask[:, :0], mask.sum(1))

    def decode(self, tokens: Tensor, mask: Tensor, past: Past) -> Tensor:
        assert isinstance(past, DensePast)
        shape, embedded = self.shape, self.token_embeddings.detach()[tokens[mask]].numpy()
        if mask.size(1) * shape.heads_per_key == 1:  # a lone query would go to a kernel that rounds otherwise
            mask = torch.cat([mask, torch.zeros_like(mask)], 1)
        positions, visible = past.admit(mask)
        real, own = mask.numpy(), positions[mask].numpy()[:, None]
        places, angles = Places(real, shape.heads, shape.heads_per_key), own * self._rates
        feed = {
            "states": embedded,
            "cos": numpy.cos(angles).astype(numpy.float32),
            "sin": numpy.sin(angles).astype(numpy.float32),
            "order": numpy.arange(len(own), dtype=numpy.int64)[:, None],
            "slots": stacked(real.nonzero()[0][:, None], numpy.arange(shape.key_heads), own),
            "bias": numpy.where(visible.numpy(), numpy.float32(0), HIDDEN).repeat(shape.heads_per_key, 2),
            "spread": places.spread,
            "join": places.join,
        }
        binding, states = self._binding(past), torch.empty(embedded.shape)
        for name, value in feed.items():
            binding.bind_cpu_input(name, value)
        binding.bind_output("final", *_in_place(states))
        self._step.run_with_iobinding(binding)
        return states

    def head(self, states: Tensor) -> Tensor:
        return torch.from_numpy(self._head.run(None, {"states": states.numpy()})[0])

    def _binding(self, past: DensePast) -> Any:
        if past.bound is None or past.bound[0] != past.own[0].keys.shape:
            binding = self._step.io_binding()
            for number, layer in enumerate(past.own):
                for name, part in (("keys", layer.keys), ("values", layer.values)):
                    binding.bind_input(f"{name} {number}", *_in_place(part))
                    binding.bind_output(f"new {name} {number}", *_in_place(part))
            past.bound = past.own[0].keys.shape, binding
        return past.bound[1]


def _in_place(tensor: Tensor) -> tuple[Any, ...]:
    assert tensor.is_contiguous()
    return "cpu", 0, numpy.float32, tuple(tensor.shape), tensor.data_ptr()


def _write(graph: "Graph", llama: Llama) -> dict[str, str]:
    shape = llama.shape
    outputs: dict[str, str] = {}
    states, cos, sin, bias = map(graph.input, ["states", "cos", "sin", "bias"])
    order, slots, spread, join = map(graph.indices, ["order", "slots", "spread", "join"])
    widths = [heads * shape.head_width for heads in (shape.heads, shape.key_heads, shape.key_heads)]

    def normed(states: str, norm: RmsNorm) -> str:
        return graph("SimplifiedLayerNormalization", states, norm.weight, epsilon=norm.epsilon)

    def heads(part: str, rotated: bool) -> str:
        if rotated:
            part = graph("ort.RotaryEmbedding", graph("Reshape", part, [0, 1, -1]), order, cos, sin)
        return graph("Reshape", part, [0, -1, shape.head_width])

    for number, block in enumerate(llama.blocks):
        attention, feed_forward = block.attention, block.feed_forward
        projected = graph.product(normed(states, attention.norm), attention.query_key_value)
        queries, *new = map(heads, graph.several(3, "Split", projected, widths, axis=1), [True, True, False])
        names = f"keys {number}", f"values {number}"
        keys, values = (
            graph("ScatterND", graph.input(name), slots, each) for name, each in zip(names, new, strict=True)
        )
        outputs |= {f"new {names[0]}": keys, f"new {names[1]}": values}
        mixed = graph.attention(graph("GatherND", queries, spread), keys, values, bias, shape.head_width)
        states = graph("Add", states, graph.product(graph("Flatten", graph("GatherND", mixed, join)), attention.output))
        expanded = graph.product(normed(states, feed_forward.norm), feed_forward.expand)
        gate, value = graph.several(2, "Split", expanded, axis=1)
        gated = graph("Mul", graph("ort.QuickGelu", gate, alpha=1.0), value)  # which is SiLU
        states = graph("Add", states, graph.product(gated, feed_forward.contract))
    return outputs | {"final": normed(states, llama.norm)}

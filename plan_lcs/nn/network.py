"""What every network offers: read a source, decode after it, and give logits."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from plan_lcs.compat import without_autocast
from plan_lcs.nn.layers import KeysValues, Shape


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

    def drop_rows(self, dropped: Sequence[int]) -> list[int]:
        """The last rows take their places. Gives the former number of each row that is left."""
        kept = list(range(len(self.next_position)))
        for row in sorted(dropped, reverse=True):
            kept[row] = kept[-1]
            kept.pop()
        changed = [place for place, row in enumerate(kept) if place != row]
        numbers = torch.tensor([*kept, *changed], dtype=torch.long).to(self.own_mask.device, non_blocking=True)
        rows, places = numbers.split([len(kept), len(changed)])
        moved = rows[places]
        for layer in self.own + self.context:
            layer.shrink(len(kept), places, moved)
        self.own_mask, self.context_mask = self.own_mask[rows], self.context_mask[rows]
        self.next_position = self.next_position[rows]
        return kept

    def take_back(self, fed: list[int], wrong: list[int]) -> None:
        """Of the tokens that each row was last `fed`, forget the last `wrong` ones."""
        right = [count - lost for count, lost in zip(fed, wrong, strict=True)]
        first, device = self.own_mask.size(1) - max(fed), self.own_mask.device
        self.own_mask = torch.cat([self.own_mask[:, :first], mask_of(right).to(device, non_blocking=True)], 1)
        self.next_position = self.next_position - torch.tensor(wrong).to(device, non_blocking=True)
        for layer in self.own:
            layer.length = self.own_mask.size(1)

    def admit(self, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Count in new tokens. Gives their positions, and what each sees: `(rows, 1, new, length)`."""
        mask = mask.to(self.own_mask.device, non_blocking=True)
        positions = self.next_position[:, None] + torch.arange(mask.size(1), device=mask.device)
        self.next_position = self.next_position + mask.sum(1)
        self.own_mask = torch.cat([self.own_mask, mask], 1)
        return positions, causal(self.own_mask, mask.size(1))


class Network(nn.Module):
    """`encode` a source, `decode` target tokens after it, and apply `head` to the states whose logits are needed.

    Tokens are `(rows, length)`, padded on the right. Either every row has a source or none has. A mask is best left
    on the CPU, where the real tokens can be found without waiting for the device.
    """

    shape: Shape
    token_embeddings: nn.Parameter
    #: Whether the source is simply the start of the text, so that a longer one can go on from a shorter one.
    continues_source = False

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.token_embeddings = empty_parameter(shape.vocabulary, shape.width)
        self.head_weight = None if shape.tied else empty_parameter(shape.vocabulary, shape.width)
        self.packed_head: nn.Module | None = None

    @property
    def device(self) -> torch.device:
        return self.token_embeddings.device

    @property
    def output_embeddings(self) -> Tensor:
        return self.token_embeddings if self.head_weight is None else self.head_weight

    def encode(self, tokens: Tensor, mask: Tensor) -> Past:
        raise NotImplementedError

    def decode(self, tokens: Tensor, mask: Tensor, past: Past) -> Tensor:
        """The final states of the real tokens, `(tokens, width)`."""
        raise NotImplementedError

    def head(self, states: Tensor) -> Tensor:
        if self.packed_head is not None:
            return self.packed_head(states)
        # GPT-2's logits are near 100, where bfloat16 steps by 0.5.
        with without_autocast(states.device):
            return nn.functional.linear(states.float(), self.output_embeddings)

    def forward(self, source: Tensor, source_mask: Tensor, target: Tensor, target_mask: Tensor) -> Tensor:
        """The logits after each real target token, `(tokens, vocabulary)`."""
        return self.head(self.decode(target, target_mask, self.encode(source, source_mask)))

    def stepping(self) -> AbstractContextManager[None]:
        """Held while it decodes token by token."""
        return nullcontext()

    def empty_past(self, rows: int) -> Past:
        empty = self.token_embeddings.new_zeros(rows, self.shape.key_heads, 0, self.shape.head_width)
        mask = torch.zeros(rows, 0, dtype=torch.bool, device=self.device)
        return Past([KeysValues(empty, empty) for _ in range(self.shape.layers)], mask, [], mask, mask.sum(1))

    def past_of(self, known: list[int], starts: Iterable[Tensor], unread: int, room: int) -> Past:
        """A row for each start, `(layers, 2, key heads, known, head width)`.

        Up to `unread` tokens are sure to follow it, and up to `room` more may.
        """
        shape, longest = self.shape, max(known)
        sizes = len(known), shape.key_heads, longest + unread + room, shape.head_width
        joined = self.token_embeddings.new_empty(shape.layers, 2, *sizes)
        for row, start in enumerate(starts):
            joined[:, :, row, :, : known[row]] = start
            joined[:, :, row, :, known[row] : longest] = 0
        mask = mask_of(known).to(self.device, non_blocking=True)
        return Past([KeysValues(keys, values, longest) for keys, values in joined], mask, [], mask[:, :0], mask.sum(1))


def for_device(sizes: Mapping[str, int], network: Network) -> int:
    return sizes.get(network.device.type, sizes["cpu"])


def empty_parameter(*sizes: int) -> nn.Parameter:
    """Takes no memory, since pretrained weights replace it."""
    return nn.Parameter(torch.empty(*sizes, device="meta"))


def causal(mask: Tensor, new: int) -> Tensor:
    """Which of the tokens in `mask` each of its last `new` ones sees: `(rows, 1, new, length)`."""
    length = mask.size(1)
    return mask[:, None, None, :] & mask.new_ones(new, length).tril(length - new)


def pad(rows: Sequence[Sequence[int]], device: torch.device) -> tuple[Tensor, Tensor]:
    """Tokens padded on the right, and their mask, which stays on the CPU."""
    longest = max(map(len, rows))
    tokens = torch.tensor([[*row, *[0] * (longest - len(row))] for row in rows], dtype=torch.long)
    return tokens.to(device, non_blocking=True), mask_of(list(map(len, rows)))


def mask_of(lengths: Sequence[int]) -> Tensor:
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]

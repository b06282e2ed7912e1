"""The keys and values of the texts that were read last, within a bound."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

import torch
from torch import Tensor

from plan_lcs.nn.layers import Shape
from plan_lcs.nn.network import Past

_ROOT = -1


class Memory:
    """A tree with a slot for each token, so that a start which texts share is held once.

    A token always counts as used later than those after it. So the one that was used longest ago is a leaf, and can
    be forgotten alone. It holds `limit` tokens, which may be raised up to its `capacity`. It grows as it fills.
    """

    def __init__(self, shape: Shape, limit: int, capacity: int, device: torch.device) -> None:
        self.limit = limit
        self.capacity = capacity
        self.lock = threading.RLock()
        # The system gives a CPU's memory only when it is written to, so there nothing need ever be copied.
        reserved = capacity if device.type == "cpu" else 0
        self._held = torch.empty(reserved, shape.layers, 2, shape.key_heads, shape.head_width, device=device)
        # The slot before and a token give that token's slot.
        self._slots: OrderedDict[tuple[int, int], int] = OrderedDict()
        self._free = list(reversed(range(capacity)))

    def known(self, tokens: Sequence[int]) -> int:
        """The length of the longest start that is held."""
        return len(self._use(tokens))

    def recall(self, tokens: Sequence[int]) -> Tensor:
        """That start: `(layers, 2, key heads, length, head width)`."""
        with self.lock:
            return self._held[self._index(self._use(tokens))].permute(1, 2, 3, 0, 4)

    def keep(self, tokens: Sequence[int], past: Past, row: int) -> None:
        """From a row that starts with these tokens."""
        tokens = tokens[: self.limit]
        with self.lock:
            path = self._use(tokens)
            if (known := len(path)) == len(tokens):
                return
            # The real tokens' places, in a way that does not wait for the device.
            counts = past.own_mask[row].cumsum(0)
            places = torch.searchsorted(counts, torch.arange(known + 1, len(tokens) + 1, device=counts.device))
            new = torch.stack([part[row, :, places] for layer in past.own for part in (layer.keys, layer.values)])
            self._make_room(min(self.limit, len(self._slots) + len(tokens) - known))
            while len(self._slots) + len(tokens) - known > self.limit:
                self._free.append(self._slots.popitem(last=False)[1])
            slots = [self._free.pop() for _ in tokens[known:]]
            self._held[self._index(slots)] = new.unflatten(0, (len(past.own), 2)).permute(3, 0, 1, 2, 4)
            self._slots.update(
                zip(zip([_ROOT, *path, *slots][known:], tokens[known:], strict=False), slots, strict=True)
            )
            self._use(tokens)

    def _index(self, slots: list[int]) -> Tensor:
        """A plain list would make a GPU finish all its work first, for every row."""
        return torch.tensor(slots, dtype=torch.long).to(self._held.device, non_blocking=True)

    def _make_room(self, slots: int) -> None:
        """The slots in use are always the first ones, since a freed one is taken before a new one."""
        if slots > len(self._held):
            with torch.inference_mode(False):
                grown = self._held.new_empty(min(self.capacity, max(slots, 2 * len(self._held))), *self._held.shape[1:])
                grown[: len(self._held)] = self._held
            self._held = grown

    def _use(self, tokens: Sequence[int]) -> list[int]:
        with self.lock:
            path = [_ROOT]
            for token in tokens:
                if (slot := self._slots.get((path[-1], token))) is None:
                    break
                path.append(slot)
            for step in reversed(list(zip(path[:-1], tokens, strict=False))):
                self._slots.move_to_end(step)
            return path[1:]

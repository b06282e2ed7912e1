"""Reads sources so that what several have in common is read once."""

from collections.abc import Sequence

import torch
from more_itertools import constrained_batches, longest_common_prefix

from plan_lcs.nn.memory import Memory
from plan_lcs.nn.network import Network, Past, for_device, pad

Tokens = tuple[int, ...]
# Reading the weights once takes about as long as computing this many tokens.
_WORTH_A_PASS = 12
# The states of more tokens outgrow a CPU's cache, and are slower for it.
_READ_AT_ONCE = {"cpu": 400, "cuda": 16_000}
_MEMORY_BYTES = {"cpu": 480 << 20, "cuda": 4 << 30}
_MOST_OF_A_GPU = 1 / 8
# The longest context and its drafts. Only a batch makes the memory grow past this.
_LEAST_MEMORY_TOKENS = 1536
#: What a draft adds to its context.
DRAFT_TOKENS = 40


class SourceReader:
    """Equal sources share one reading."""

    def __init__(self, network: Network) -> None:
        self.network = network

    @torch.inference_mode()
    def begin(self, sources: Sequence[Sequence[int]], room: int) -> tuple[Past, list[int]]:
        """A row for each source, with room for that many tokens after it; and how much of each source it holds.

        The rest is to be fed with the first of those tokens.
        """
        rows = {source: row for row, source in enumerate(dict.fromkeys(map(tuple, sources)))}
        past = self.network.encode(*pad(list(rows), self.network.device))
        if len(rows) < len(sources):
            past = past.select([rows[tuple(source)] for source in sources])
        past.reserve(room)
        return past, list(map(len, sources))

    def remember(self, tokens: Sequence[int], past: Past, row: int) -> None:
        """A row of `past` starts with these tokens, which a later source may start with too."""


class PrefixReader(SourceReader):
    """Goes on from the longest start of a source that it remembers, which needs a network that `continues_source`."""

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        capacity = memory_for(network)
        self._memory = Memory(network.shape, min(_LEAST_MEMORY_TOKENS, capacity), capacity, network.device)

    @torch.inference_mode()
    def begin(self, sources: Sequence[Sequence[int]], room: int) -> tuple[Past, list[int]]:
        distinct = list(dict.fromkeys(map(tuple, sources)))
        needed = sum(map(len, distinct)) + DRAFT_TOKENS * len(sources)
        self._memory.limit = min(max(self._memory.limit, needed), self._memory.capacity)
        opening = tuple(longest_common_prefix(distinct))  # such as a setting
        if (len(distinct) - 1) * self._unread([opening]) >= _WORTH_A_PASS:
            self._read([opening])
        unread, most = self._unread(distinct), for_device(_READ_AT_ONCE, self.network)
        if unread > most or self._unread(sources) - unread >= _WORTH_A_PASS:
            rests = {source: rest for source in distinct if (rest := self._unread([source]))}
            for some in constrained_batches(rests, most, get_len=rests.__getitem__, strict=False):
                self._read(list(some))
        return self._recall(sources, room)

    def remember(self, tokens: Sequence[int], past: Past, row: int) -> None:
        self._memory.keep(tokens, past, row)

    def _unread(self, sources: Sequence[Sequence[int]]) -> int:
        return sum(len(source) - self._memory.known(source) for source in sources)

    def _read(self, sources: list[Tokens]) -> None:
        past, known = self._recall(sources, 0)
        rests = [source[length:] for source, length in zip(sources, known, strict=True)]
        self.network.decode(*pad(rests, self.network.device), past)
        for row, source in enumerate(sources):
            self.remember(source, past, row)

    def _recall(self, sources: Sequence[Sequence[int]], room: int) -> tuple[Past, list[int]]:
        with self._memory.lock:
            known = list(map(self._memory.known, sources))
            unread = max(len(source) - length for source, length in zip(sources, known, strict=True))
            return self.network.past_of(known, map(self._memory.recall, sources), unread, room), known


def memory_for(network: Network) -> int:
    """The most tokens that a `PrefixReader` remembers."""
    shape = network.shape
    each = shape.layers * 2 * shape.key_heads * shape.head_width * network.token_embeddings.element_size()
    most = for_device(_MEMORY_BYTES, network)
    if network.device.type == "cuda":
        most = min(most, int(_MOST_OF_A_GPU * torch.cuda.get_device_properties(network.device).total_memory))
    return max(_LEAST_MEMORY_TOKENS, most // each)

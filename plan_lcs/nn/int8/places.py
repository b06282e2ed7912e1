"""The indices that move heads between flat states and the padded shape that attention needs."""

import numpy

#: Added to a score, it leaves that key no weight at all.
HIDDEN = numpy.float32(-1e30)


def in_sixteens(length: int) -> int:
    """A softmax sums in the CPU's vectors, and would add a remainder in another order."""
    return length + -length % 16


class Places:
    """`real` is `(rows, length)`. A group of heads goes in as further queries of its one key head.

    `spread` takes `(tokens, heads)` to `(rows, key heads, length * heads per key)`, and `join` takes that back.
    """

    def __init__(self, real: numpy.ndarray, heads: int, heads_per_key: int = 1) -> None:
        rows, columns = real.nonzero()
        key_heads, within = numpy.divmod(numpy.arange(heads), heads_per_key)
        self.join = stacked(rows[:, None], key_heads, columns[:, None] * heads_per_key + within)
        self.spread = numpy.zeros((len(real), heads // heads_per_key, real.shape[1] * heads_per_key, 2), numpy.int64)
        self.spread[tuple(self.join.transpose(2, 0, 1))] = stacked(
            numpy.arange(len(rows))[:, None], numpy.arange(heads)
        )


def stacked(*coordinates: numpy.ndarray) -> numpy.ndarray:
    return numpy.stack(numpy.broadcast_arrays(*coordinates), -1).astype(numpy.int64, copy=False)

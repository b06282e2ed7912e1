"""Hunts for input that costs over ten times what real text of its length does.

    python benchmarks/bounds.py [READER...] [--only TEXT...]

Each reader gets each odd text at two short lengths. One that is slow, or whose cost grows faster than its length, gets
longer ones, up to the reader's limit. Times are CPU seconds on one thread. Exits with 1 if any is over the bound.
"""

import argparse
import logging
import signal
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

import torch
from bounds_readers import READERS
from bounds_texts import odd_text, real_text, units

from plan_lcs import PlanLcsError

BOUND = 10
SHORT = 500
# Under this, a ratio is mostly noise, and a user would not notice.
NOTICEABLE_SECONDS = 0.05
_GIVE_UP_AT = 2 * BOUND


class _TooSlow(BaseException):
    pass


def _give_up(*_: object) -> None:
    raise _TooSlow


def seconds(read: Callable[[str], object], text: str, most: float = 0) -> float:

    start = time.thread_time()  # while the timer is set, the process's clock moves only in ticks
    with suppress(PlanLcsError, _TooSlow):
        signal.setitimer(signal.ITIMER_PROF, most)
        try:
            read(text)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    return time.thread_time() - start


def real_seconds(read: Callable[[str], object], length: int) -> float:
    """Of two short texts the quicker, since the other may have loaded something."""
    return min(seconds(read, real_text(length, place)) for place in ([1, 2] if length <= 4 * SHORT else [1]))


def hunt(read: Callable[[str], object], limit: int, unit: str, real: Callable[[int], float]) -> tuple[float, int]:
    """The cost of this unit's text beside real text's, and the length at which that was found."""
    length, before = SHORT, None
    while True:
        cost = partial(seconds, read, most=max(_GIVE_UP_AT * real(length), 4 * NOTICEABLE_SECONDS))
        taken = cost(odd_text(unit, length))
        if taken > max(BOUND * real(length), NOTICEABLE_SECONDS):  # it may have loaded something
            taken = min(taken, cost(odd_text(unit, length - 10)))
        ratio, is_noticeable = taken / real(length), taken > NOTICEABLE_SECONDS
        is_growing = before is None or (taken > 6 * before and ratio > 0.3)
        is_suspect = is_growing or (ratio > BOUND / 3 and taken < 4 * NOTICEABLE_SECONDS)
        if length >= limit or not is_suspect or (is_noticeable and ratio >= _GIVE_UP_AT):
            return ratio if is_noticeable else min(ratio, BOUND), length
        length, before = min(4 * length, limit), taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("readers", nargs="*", metavar="READER", help=", ".join(READERS))
    parser.add_argument("--only", nargs="+", metavar="TEXT", help="Repeat these. {} is a number that counts up.")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    warnings.simplefilter("ignore", FutureWarning)
    logging.disable(logging.WARNING)
    signal.signal(signal.SIGPROF, _give_up)
    over = 0
    for name in arguments.readers or READERS:
        make, limit = READERS[name]
        read = make()
        seconds(read, real_text(SHORT, 0) + odd_text("my password is red, pay $5. ", 60))  # loads its models
        real = cache(partial(real_seconds, read))
        found = sorted(((*hunt(read, limit, unit, real), unit) for unit in arguments.only or units()), reverse=True)
        slow = [each for each in found if each[0] > BOUND]
        for ratio, length, unit in slow or found[:1]:
            verdict = "OVER" if slow else "ok"
            print(f"{name:<20}{verdict:<5}{ratio:5.1f}x {real(length):7.3f} s at {length:>7,} of {unit!r}", flush=True)
        over += len(slow)
    sys.exit(bool(over))


if __name__ == "__main__":
    main()

"""Timing that is fair to every contender."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

REPEATS = 3


def race(contenders: dict[str, Callable[[], object]], repeats: int = REPEATS) -> dict[str, float]:
    """Median seconds. The contenders take turns, so that a slow spell of the machine hits them all."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, work in contenders.items():
            times[name].append(timed(work)[0])
    return {name: median(seconds) for name, seconds in times.items()}


def timed(work: Callable, *arguments: object) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def report(seconds: dict[str, float], amount: float, unit: str) -> None:
    """Rates, and how many times as fast the first contender is as each."""
    ours = next(iter(seconds.values()))
    for name, theirs in seconds.items():
        print(f"{name:<44}{amount / theirs:8.1f} {unit}  {theirs / ours:5.2f}x", flush=True)

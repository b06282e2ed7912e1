"""What evaluations and studies word alike."""

from collections.abc import Sequence

#: A difference is called clear when its p is below this.
SIGNIFICANCE = 0.05


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

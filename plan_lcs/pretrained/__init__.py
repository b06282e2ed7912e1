"""The bundled archives, and the systems that they make up."""

from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

__all__ = ["SYSTEMS", "bundled"]

ARCHIVES = ("planner", "ctx_planner", "realizer", "no_plan_realizer", "srl")
#: Ends the name of a system that is run with guided decoding.
GUIDED = "-guided"


class System(NamedTuple):
    """`planner` and `realizer` name bundled archives. An oracle reads its plan off the true reply."""

    planner: str | None
    realizer: str
    oracle: bool = False


#: The four systems that the paper compares.
SYSTEMS = MappingProxyType(
    {
        "psa": System("planner", "realizer"),
        "ctx": System("ctx_planner", "realizer"),
        "symbolic": System(None, "realizer", oracle=True),
        "no-plan": System(None, "no_plan_realizer"),
    }
)


def bundled(name: str) -> Path:
    """The path of the archive "planner", "ctx_planner", "realizer", "no_plan_realizer" or "srl"."""
    return Path(__file__).with_name(f"{name}.tar.gz")

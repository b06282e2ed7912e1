"""The bundled archives."""

from pathlib import Path

__all__ = ["bundled"]


def bundled(name: str) -> Path:
    """The path of the archive "planner", "realizer" or "srl"."""
    return Path(__file__).with_name(f"{name}.tar.gz")

"""Keeps weights on disk in the form in which they are used, so that a start only maps them."""

import logging
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

import numpy
import torch
from filelock import FileLock
from torch import Tensor

from plan_lcs.files import atomic_write, private_cache_folder

logger = logging.getLogger(__name__)

#: Raise it whenever the same key would give another file.
FORMAT = 1
_MAX_BYTES = 2 << 30

T = TypeVar("T")


def kept(key: str, write: Callable[[Path], object], read: Callable[[Path], T]) -> T:
    """Read the file with this key, which is written first if it is missing or damaged.

    Files that go with it have its name and another suffix. Without a cache, it lasts only for this process.
    """
    name = f"{FORMAT}-{key}.weights"
    if folder := private_cache_folder("weights"):
        try:
            return _kept(folder / name, write, read)
        except OSError as error:
            logger.warning("%s cannot keep packed weights (%s), so each start packs them.", folder, error.strerror)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        write(Path(scratch, name))
        return read(Path(scratch, name))


def widened(key: str, tensor: Tensor) -> Tensor:
    """In fp32, and mapped from a file: only the rows that are read take memory, which processes share."""

    def write(path: Path) -> None:
        with written(path) as file:
            for rows in tensor.split(4096):
                file.write(rows.float().numpy().data)

    return kept(key, write, lambda path: _mapped(path, tensor.shape))


@contextmanager
def written(path: Path) -> Iterator[IO[bytes]]:
    """It is on the disk before it gets its name, since nothing would show that a crash had left holes in it."""
    with atomic_write(path, "wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def _mapped(path: Path, shape: torch.Size) -> Tensor:
    return torch.from_numpy(numpy.memmap(path, numpy.float32, "c", shape=tuple(shape)))


def _kept(path: Path, write: Callable[[Path], object], read: Callable[[Path], T]) -> T:
    if (found := _if_sound(path, read)) is not None:
        return found
    with FileLock(path.with_name("lock")):  # of workers that start together, one writes
        if (found := _if_sound(path, read)) is not None:
            return found
        _make_room(path.parent)
        write(path)
        return read(path)


def _if_sound(path: Path, read: Callable[[Path], T]) -> T | None:
    with suppress(Exception):  # ONNX Runtime's errors for a damaged file have no narrower class in common
        os.utime(path)
        return read(path)
    return None


def _make_room(folder: Path) -> None:
    """Each model that a user trains would leave its weights here. Those that were used longest ago go."""
    total = 0
    for path in sorted(folder.glob("*.weights"), key=lambda path: -path.stat().st_mtime):
        if (total := total + path.stat().st_size) > _MAX_BYTES:
            for part in folder.glob(f"{path.stem}.*"):
                part.unlink()

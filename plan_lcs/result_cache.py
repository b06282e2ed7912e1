"""Keeps finished batches of slow work on disk, so that an interrupted run goes on where it stopped."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from diskcache import Cache, Timeout

from plan_lcs.files import make_private

logger = logging.getLogger(__name__)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


@dataclass
class Store:
    """With no folder, nothing is kept. Several processes may share one. Only its owner can read it."""

    folder: Path | None

    def results(self, maker: Any, inputs: Sequence[Any], make: Callable[[list[Any]], Sequence[Any]]) -> list[Any]:
        """What `make` gives for each input, as JSON. `maker` is all else that a result depends on."""
        keys = [digest([maker, item]) for item in inputs]
        known = self._guarded(lambda cache: _read(cache, keys)) or {}
        missing = {key: item for key, item in zip(keys, inputs, strict=True) if key not in known}
        if missing:
            new = dict(zip(missing, make(list(missing.values())), strict=True))
            self._guarded(lambda cache: _write(cache, new))
            known |= new
        return [known[key] for key in keys]

    def _guarded(self, use: Callable[[Cache], Any]) -> Any:
        if self.folder is None:
            return None
        try:
            make_private(self.folder)
            with Cache(str(self.folder)) as cache:
                return use(cache)
        except (sqlite3.DatabaseError, Timeout, OSError) as error:
            logger.warning("The cache cannot be used (%s). Delete %s to start a new one.", error, self.folder)
            self.folder = None
            return None


def _read(cache: Cache, keys: list[str]) -> dict[str, Any]:
    known = {}
    for key in keys:
        with suppress(TypeError, ValueError):  # a damaged entry counts as missing
            check, result = json.loads(cache.get(key))
            if check == digest(result):
                known[key] = result
    return known


def _write(cache: Cache, results: dict[str, Any]) -> None:
    with cache.transact(retry=True):
        for key, result in results.items():
            cache.set(key, json.dumps([digest(result), result]))

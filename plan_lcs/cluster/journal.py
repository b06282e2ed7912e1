"""Keeps the batches of an unfinished run on disk, so that the same command goes on where it stopped."""

import logging
import pickle
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path

from plan_lcs.cluster.child import Answer
from plan_lcs.files import cache_folder

logger = logging.getLogger(__name__)

_KEPT_SECONDS = 7 * 24 * 3600


class Journal:
    """`name` stands for all that results depend on, this code too. Without one, nothing is kept."""

    def __init__(self, name: str | None) -> None:
        runs = cache_folder() / "runs"
        self._folder: Path | None = runs / name if name else None
        for folder in runs.glob("*"):
            with suppress(OSError):
                if folder != self._folder and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                    shutil.rmtree(folder)

    def get(self, key: str) -> list[Answer] | None:
        # zlib has a checksum, so a file that is damaged or half written counts as missing.
        with suppress(OSError, zlib.error):
            return pickle.loads(zlib.decompress((self._folder / key).read_bytes())) if self._folder else None
        return None

    def put(self, key: str, answers: list[Answer]) -> None:
        if not self._folder:
            return
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)  # it holds the user's texts
            (self._folder / key).write_bytes(zlib.compress(pickle.dumps(answers), 1))
        except OSError as error:
            logger.warning("%s cannot be written (%s), so an interrupted run will start over.", self._folder, error)
            self.remove()
            self._folder = None

    def remove(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

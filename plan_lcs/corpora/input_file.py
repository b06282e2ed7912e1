"""An open file, as a format sees it."""

from collections.abc import Iterator
from functools import cached_property
from io import TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from plan_lcs.corpora.dialogues import Row
from plan_lcs.corpora.options import ReadOptions
from plan_lcs.errors import PlanLcsError

HEAD_LINES = 50


class InputFile:
    """A file or standard input, to be read once: as `lines()` of text, or as bytes from `stream`.

    `name` is for messages. `id` starts the ids of dialogues that have none, and is the same wherever the file is
    kept. `path` is None for standard input.
    """

    def __init__(self, stream: BinaryIO, path: Path | None, id: str, options: ReadOptions) -> None:
        self.stream = stream
        self.path = path
        self.name = str(path or "standard input")
        self.id = id
        self.options = options

    @cached_property
    def head(self) -> list[str]:
        """The first lines, which `lines()` still gives."""
        head = list(islice(self._decoded, HEAD_LINES))
        # UTF-16 without a byte-order mark, and many a binary file, is valid UTF-8.
        if head and head[0].count("\0") > 1:
            raise self._undecodable()
        return head

    def lines(self) -> Iterator[str]:
        """Every line, with its ending."""
        return chain(self.head, self._decoded)

    def bad_row(self, place: str, cause: str) -> Row:
        """The row that stands for a record that cannot be read, at a place such as "line 12"."""
        return {"error": f"{self.name}, {place}: {cause}"}

    @cached_property
    def _decoded(self) -> Iterator[str]:
        text = TextIOWrapper(self.stream, self.options.encoding, newline="")
        try:
            yield from iter(text.readline, "")
        except UnicodeError:
            raise self._undecodable() from None
        finally:
            # The wrapper would close the stream, which may be the process's standard input.
            if not self.stream.closed:
                text.detach()

    def _undecodable(self) -> PlanLcsError:
        encoding = self.options.encoding.removesuffix("-sig").upper()
        return PlanLcsError(
            f"{self.name}: not {encoding} text. Name its encoding with --encoding, such as cp1252 or utf-16."
        )

"""An open file, as a format sees it."""

import codecs
import json
from collections.abc import Iterator
from functools import cached_property
from io import SEEK_CUR, BufferedReader, BytesIO, TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import webencodings

from plan_lcs.corpora.notes import Notes
from plan_lcs.corpora.options import ReadOptions
from plan_lcs.errors import PlanLcsError
from plan_lcs.printable import printable
from plan_lcs.rows import Row, failed

HEAD_LINES = 50
_START_BYTES = 16_384


class InputFile:
    """A file or standard input, to be read once: as `lines()` of text, or as bytes from `stream`.

    `name` is for messages. `id` starts the ids of dialogues that have none, and is the same wherever the file is
    kept. `path` is None for standard input.
    """

    def __init__(
        self,
        stream: BinaryIO,
        path: Path | None,
        id: str,
        options: ReadOptions,
        notes: Notes | None = None,
        name: str = "",
    ) -> None:
        self.stream = stream
        self.path = path
        self.name = name or str(path or "standard input")
        self.id = id
        self.options = options
        self._notes = notes or Notes()
        self._ahead: list[str] = []

    @cached_property
    def start(self) -> bytes:
        """The first bytes, which `stream` still gives. Ask before reading anything."""
        if isinstance(self.stream, BufferedReader) and not self.stream.seekable():
            return self.stream.peek(_START_BYTES)
        start = self.stream.read(_START_BYTES)
        self.stream.seek(-len(start), SEEK_CUR)
        return start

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
        return chain(self.head, self._ahead, self._decoded)

    def is_within(self, characters: int) -> bool:
        """Whether the whole text is no longer. `lines()` still gives what this reads."""
        length = sum(map(len, chain(self.head, self._ahead)))
        while length <= characters and (line := next(self._decoded, "")):
            self._ahead.append(line)
            length += len(line)
        return length <= characters

    @cached_property
    def json(self) -> Any:
        """The whole file as one JSON value, in place of `lines()`."""
        text = "".join(self.lines())
        try:
            return json.loads(text) if text.strip() else []
        except json.JSONDecodeError as error:
            way_out = "Mend it, or name another format with --format."
            raise self.misread(f"not valid JSON ({error.msg}).", way_out, place=f"line {error.lineno}") from None
        except (ValueError, RecursionError) as error:
            raise PlanLcsError(f"{self.name}: not readable as JSON ({error}).") from None

    def misread(
        self, cause: str, way_out: str = "Check --format.", place: str = "", field: str = "format"
    ) -> PlanLcsError:
        """The error for a file that is being read in the wrong way. `field` is the option that would mend that."""
        return PlanLcsError(cause, source=self.name, place=place, way_out=way_out, field=field)

    def bad_row(self, place: str, cause: str | PlanLcsError) -> Row:
        """The row that stands for a record that cannot be read, at a place such as "line 12"."""
        error = cause if isinstance(cause, PlanLcsError) else PlanLcsError(str(cause))
        return failed({}, error.but(source=printable(self.name), place=printable(place), cause=printable(error.cause)))

    def skip(self, noun: str, place: str) -> None:
        """Count something that gives no row, such as a "notice". The noun's plural must end in a plain s."""
        self._notes.skip(noun, f"{self._short_name}, {place}")

    def doubt(self, place: str, guess: str) -> None:
        """Tell the user of a guess that may be wrong, and how to settle it."""
        self._notes.doubt(f"{self._short_name}, {place}: {guess}")

    def leave_replies(self, column: str) -> None:
        """Tell an analyst that this column's texts give no rows of their own."""
        self._notes.leave_replies(self._short_name, column)

    def member(self, data: bytes, name: str, id: str) -> "InputFile":
        """A file within this archive."""
        return InputFile(BytesIO(data), None, id, self.options, self._notes, f"{self._short_name}/{name}")

    @property
    def _short_name(self) -> str:
        return self.id + self.path.suffix if self.path else self.name

    @cached_property
    def _encoding(self) -> str:
        """A byte-order mark outranks the option."""
        named = webencodings.Encoding(self.options.encoding, codecs.lookup(self.options.encoding))
        try:
            return str(webencodings.decode(self.start[:3], named)[1].name)
        except UnicodeError:  # reading the text reports it
            return self.options.encoding

    @cached_property
    def _decoded(self) -> Iterator[str]:
        text = TextIOWrapper(self.stream, self._encoding, newline="")
        try:
            yield from filter(None, [text.readline().removeprefix("\ufeff")])
            yield from iter(text.readline, "")
        except UnicodeError:
            raise self._undecodable() from None
        finally:
            # The wrapper would close the stream, which may be the process's standard input.
            if not self.stream.closed:
                text.detach()

    def _undecodable(self) -> PlanLcsError:
        encoding = self._encoding.removesuffix("-sig").upper()
        way_out = "Name its encoding with --encoding, such as cp1252 or utf-16."
        return self.misread(f"not {encoding} text.", way_out, field="encoding")

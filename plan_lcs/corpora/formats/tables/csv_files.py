"""Tables in text files."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from typing import ClassVar

from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.formats.tables.columns import BadRecord
from plan_lcs.corpora.formats.tables.header_rows import Record, TableHead
from plan_lcs.corpora.formats.tables.headers import read_table
from plan_lcs.corpora.linking.dialogues import Row, Turn

_NO_SEPARATOR = "\x1f"
#: How often stray quotes may swallow one line. Without a limit, a file full of them takes quadratic time.
_MOST_READINGS = 4


@CorpusFormat.register("csv")
class Csv(CorpusFormat):
    """A table with a header. Its separator is whichever one makes the best header."""

    patterns: ClassVar[tuple[str, ...]] = ("*.csv",)
    separators = ",;\t|"

    def read(self, file: InputFile) -> Iterator[Turn | Row]:
        separator, header = self.header(file)
        # In a table of one column, a comma can only be part of the text.
        return read_table(self.records(file.lines(), separator if len(header) > 1 else _NO_SEPARATOR), file, file.id)

    def header(self, file: InputFile) -> tuple[str, list[str]]:
        """The likeliest separator, and the header that it gives."""
        tables = {each: TableHead(list(self.records(file.head, each)), file.options) for each in self.separators}
        separator = max(tables, key=lambda each: tables[each].score)
        return separator, tables[separator].names

    def records(self, lines: Iterable[str], separator: str) -> Iterator[Record]:
        numbered = ((number, line, 0) for number, line in enumerate(lines, 1))
        again: deque[tuple[int, str, int]] = deque()
        taken: list[tuple[int, str, int]] = []

        def feed() -> Iterator[str]:
            while line := again.popleft() if again else next(numbered, None):
                if taken and line[2] == _MOST_READINGS:
                    again.appendleft(line)
                    return
                taken.append(line)
                yield line[1]

        while True:
            try:
                for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                    yield f"line {taken[0][0]}", cells
                    taken.clear()
                return
            except csv.Error as error:
                bad = BadRecord(f"not a valid row ({error}).".replace("\t", r"\t"), way_out="Check its quotes.")
                if separator == "\t":
                    bad = bad.but(way_out="Use --format raw-tsv if quotes are plain text.", field="format")
                yield f"line {taken[0][0]}", bad
                # A stray quote swallows the lines after it, so they are read again.
                again.extendleft((number, line, times + 1) for number, line, times in reversed(taken[1:]))
                taken.clear()


@CorpusFormat.register("tsv")
class Tsv(Csv):
    """The same, with tabs first."""

    patterns = ("*.tsv", "*.tab")
    separators = "\t,;|"


@CorpusFormat.register("raw-tsv")
class RawTsv(CorpusFormat):
    """Cells between tabs, where a quote is plain text."""

    def read(self, file: InputFile) -> Iterator[Turn | Row]:
        records = ((f"line {number}", line.rstrip("\r\n").split("\t")) for number, line in enumerate(file.lines(), 1))
        return read_table(records, file, file.id)

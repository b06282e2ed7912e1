"""Reads answer files as rows, in whatever shape a spreadsheet saved them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from plan_lcs.corpora import InputFile, ReadOptions
from plan_lcs.corpora.formats.registry import format_matching
from plan_lcs.corpora.formats.tables import workbooks
from plan_lcs.corpora.formats.tables.columns import BadRecord, plain
from plan_lcs.corpora.formats.tables.csv_files import Csv
from plan_lcs.corpora.formats.tables.header_rows import Record
from plan_lcs.errors import PlanLcsError
from plan_lcs.evaluation.studies.key import ANSWER_COLUMNS, TIME_COLUMN


class AnswerRow(NamedTuple):
    path: Path
    place: str
    study: str
    rater: str
    task: str
    question: str
    answer: str
    downloaded: str


class Problem(NamedTuple):
    """`kind` is missing, repeated, out of range, unknown, unreadable, stray or superseded."""

    kind: str
    place: str
    cause: str


def answer_files(sources: Sequence[Path]) -> list[Path]:
    """Each file once. A folder stands for those in it, but for hidden files and Excel's locks."""
    paths = [path for source in sources for path in (sorted(source.rglob("[!.~]*")) if source.is_dir() else [source])]
    return list({path.resolve(): path for path in paths if not path.is_dir()}.values())


def read_answers(path: Path, encoding: str | None = None) -> list[AnswerRow | Problem]:
    """A spreadsheet that cannot be read is an error. Any other file, such as desktop.ini, is only a stray one."""
    try:
        return read_sheets(path, encoding)
    except PlanLcsError as error:
        if format_matching(path.name) in ("csv", "tsv", "xlsx"):
            raise
        return [Problem("stray", str(path), f"skipped, since no answers can be read from it ({error})")]


def read_sheets(path: Path, encoding: str | None = None) -> list[AnswerRow | Problem]:
    # Naming a column lets the corpus reader find the separator by it.
    options = ReadOptions(encoding=encoding or ReadOptions.encoding, text_column="rater")
    with path.open("rb") as stream:
        file = InputFile(stream, path, path.stem, options)
        tables = _workbook(file) if format_matching(path.name) == "xlsx" else [_text_table(file)]
    if not (records := [record for table in tables for record in _from_header(table)]):
        raise PlanLcsError(
            f"{path}: no header with the columns {', '.join(ANSWER_COLUMNS)}. "
            "Restore it, or move the file away if it holds no answers."
        )
    return list(_rows(records, path))


def _text_table(file: InputFile) -> list[Record]:
    reader = Csv()
    separator, _ = reader.header(file)
    return list(reader.records(file.lines(), separator))


def _workbook(file: InputFile) -> list[list[Record]]:
    with workbooks.visible_sheets(file) as sheets:
        return [list(workbooks.sheet_records(sheet)) for sheet in sheets]


def _is_header(cells: list[str] | BadRecord) -> bool:
    return isinstance(cells, list) and set(ANSWER_COLUMNS) <= set(map(plain, cells))


def _from_header(records: list[Record]) -> list[Record]:
    """Drops titles, but keeps answers that sorting has moved above the header."""
    start = next((index for index, (_, cells) in enumerate(records) if _is_header(cells)), None)
    if start is None:
        return []
    above = [
        (line, cells)
        for line, cells in records[:start]
        if isinstance(cells, list) and any(cell.strip().lower().startswith("task-") for cell in cells)
    ]
    return [records[start], *above, *records[start + 1 :]]


def _rows(records: Iterable[Record], path: Path) -> Iterator[AnswerRow | Problem]:
    """Each header governs the rows below it, so files can be pasted together."""
    names: list[str] = []
    for line, cells in records:
        place = f"{path}, {line}"
        if isinstance(cells, BadRecord):
            yield Problem("unreadable", place, "not a valid row. Check its quotes.")
        elif _is_header(cells):
            names = [plain(cell) for cell in cells]
            if repeated := [name for name in ANSWER_COLUMNS if names.count(name) > 1]:
                raise PlanLcsError(f"{place}: two columns are called {repeated[0]!r}. Rename one.")
        elif "".join(cells[len(names) :]).strip():
            yield Problem("unreadable", place, f"{len(cells)} cells under {len(names)} headings. Remove the extra.")
        elif "".join(cells).strip():
            row = dict(zip(names, cells, strict=False))
            yield AnswerRow(path, place, *(row.get(name, "").strip() for name in (*ANSWER_COLUMNS, TIME_COLUMN)))

"""Tables in Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError

from plan_lcs.corpora.formats.input_file import HEAD_LINES, InputFile
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.formats.tables.header_rows import Record, TableHead
from plan_lcs.corpora.formats.tables.headers import read_table
from plan_lcs.corpora.linking.dialogues import Row, Turn
from plan_lcs.errors import PlanLcsError
from plan_lcs.printable import one_line

_BAD_VALUE = (IndexError, OverflowError, TypeError, ValueError)


class _BadCell(Exception):
    """Holds the cell's place."""


@CorpusFormat.register("xlsx")
class Workbook(CorpusFormat):
    """Every visible sheet that has a text column. A formula gives the value that was saved with it."""

    # The last two are matched only to be refused with the way out.
    patterns = ("*.xlsx", "*.xlsm", "*.xls", "*.ods")

    def read(self, file: InputFile) -> Iterator[Turn | Row]:
        with visible_sheets(file) as visible:
            heads = {sheet: list(islice(sheet_records(sheet), HEAD_LINES)) for sheet in visible}
            tables = {sheet: TableHead(head, file.options) for sheet, head in heads.items()}
            # With no text column anywhere, reading the fullest sheet reports it, with the columns to choose from.
            fullest = sorted(visible, key=lambda sheet: -_filled_cells(heads[sheet]))[:1]
            sheets = [sheet for sheet in visible if tables[sheet].names_the_text] or fullest
            for sheet in visible[0].parent.worksheets if visible else ():
                if sheet not in sheets:
                    file.skip("sheet", f"{sheet.title!r}, {_why_skipped(tables.get(sheet))}")
            for sheet in sheets:
                dialogue_id = f"{file.id}/{sheet.title}" if len(sheets) > 1 else file.id
                yield from read_table(sheet_records(sheet), file, dialogue_id)


@contextmanager
def visible_sheets(file: InputFile) -> Iterator[list[Any]]:
    try:
        with closing(_open(file)) as workbook:
            yield [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    except _BadCell as place:
        raise PlanLcsError(
            f"{file.name}, {place}: a cell has a damaged value, such as NaN. Clear it, or save the sheet as .csv."
        ) from None
    # XML parsers raise kinds of SyntaxError, and zipfile a RuntimeError for a damaged header.
    except (BadZipFile, KeyError, RuntimeError, SyntaxError, ZlibError):
        raise PlanLcsError(
            f"{file.name}: not an xlsx workbook, or damaged or locked. Save it again as .xlsx or .csv."
        ) from None


def _open(file: InputFile) -> Any:
    # Imported here because it takes longer than reading most files.
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # About styles, which we do not use.
        stream = file.stream if file.stream.seekable() else BytesIO(file.stream.read())
        try:
            return load_workbook(stream, read_only=True, data_only=True)
        except _BAD_VALUE as error:
            raise BadZipFile from error


def _filled_cells(records: list[Record]) -> int:
    return sum(bool(cell.strip()) for _, cells in records if isinstance(cells, list) for cell in cells)


def _why_skipped(table: TableHead | None) -> str:
    if table is None:
        return "which is hidden"
    names = ", ".join(filter(None, table.names))
    return f"with no text column among [{one_line(names, 100)}]" if names else "which is empty"


def sheet_records(sheet: Any) -> Iterator[Record]:
    # Some programs state a wrong size for the sheet, which would silently cut it short.
    sheet.reset_dimensions()
    number = 0
    try:
        for number, cells in enumerate(sheet.iter_rows(), 1):
            yield f"sheet {sheet.title!r}, row {number}", [_as_shown(cell) for cell in cells]
    except _BAD_VALUE:
        # openpyxl cannot go on after such a cell.
        raise _BadCell(f"sheet {sheet.title!r}, row {number + 1}") from None


def _as_shown(cell: Any) -> str:
    """A cell's text. Excel stores a typed "007", "$5" or "50%" as a number and a format."""
    try:
        value, shape = cell.value, cell.number_format or ""
    except IndexError:  # The workbook lacks the cell's style.
        value, shape = cell.value, ""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if not isinstance(value, int | float):
        return str(value).replace("_x000D_", "")  # Excel's escape for a carriage return.
    if shape.endswith("%"):
        return f"{value * 100:.15g}%"
    number = str(value) if isinstance(value, int) else f"{value:.15g}"
    if set(shape) == {"0"}:
        return number.zfill(len(shape))
    # "[$€-407]" is a currency with its locale, and "[$-409]" only a locale.
    currency = re.search(r"[$£€¥]", shape.replace("[$", "["))
    return currency[0] + number if currency else number

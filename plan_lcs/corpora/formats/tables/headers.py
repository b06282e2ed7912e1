"""What CSV files and workbooks share: reading the cells under a header."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice, zip_longest

from plan_lcs.corpora.formats.input_file import HEAD_LINES, InputFile
from plan_lcs.corpora.formats.mail.pasted import with_forwards
from plan_lcs.corpora.formats.tables.columns import BadRecord, find_columns, interpret
from plan_lcs.corpora.formats.tables.header_rows import Record, TableHead, is_empty
from plan_lcs.corpora.linking.dialogues import Row, Turn


def read_table(records: Iterable[Record], file: InputFile, dialogue_id: str) -> Iterator[Turn | Row]:
    """Skips titles above the header, empty rows, and the header where it is repeated."""
    records = dropwhile(lambda record: is_empty(record[1]), records)
    if not (head := list(islice(records, HEAD_LINES))):
        return
    table = TableHead(head, file.options)
    place, header = head[table.start]
    try:
        if isinstance(header, BadRecord):
            raise header
        if table.lacks_header:
            raise BadRecord("the table starts with data. Add a row of names above it, such as speaker,text.")
        names = table.names
        columns = find_columns(names, file.options)
        if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
            raise BadRecord(f"two columns are called {repeated[0]!r}. Rename one.")
    except BadRecord as error:
        raise error.but(source=file.name, place=place) from None

    for place in (place for place, cells in head[: table.start] if not is_empty(cells)):
        file.skip("title row", place)
    for name in (name for name, key in columns.items() if key == "reference"):
        file.leave_replies(name)
    previous: Turn | None = None
    for place, cells in chain(head[table.start + 1 :], records):
        if cells == header or is_empty(cells):
            continue
        try:
            if isinstance(cells, BadRecord):
                raise cells
            record = interpret(_by_name(names, cells), columns, previous.dialogue_id if previous else dialogue_id)
            if isinstance(record, dict) and "history" in record:
                record["history"] = _turns_in(record["history"])
            parted = with_forwards(record, file, place)
        except BadRecord as error:
            yield file.bad_row(place, error)
            continue
        if isinstance(record, Turn):
            # People often write a dialogue's id and split on its first row only, or merge their cells.
            if previous and previous.dialogue_id == record.dialogue_id and "split" in previous.extra:
                for turn in (each for each in (record, *parted) if isinstance(each, Turn)):
                    turn.extra.setdefault("split", previous.extra["split"])
            previous = record
        yield from parted


def _by_name(names: list[str], cells: list[str]) -> Row:
    if "".join(cells[len(names) :]).strip():
        raise BadRecord(f"{len(cells)} cells under {len(names)} headings. Put quotes around a text with a separator.")
    pairs = zip_longest(names, cells, fillvalue="")
    return {name: cell.replace("\r\n", "\n").strip() for name, cell in pairs if name}


def _turns_in(cell: str) -> list[str]:
    """A `history` cell holds a JSON list, or one turn a line."""
    try:
        turns = json.loads(cell)
    except ValueError:
        turns = None
    except RecursionError:
        raise BadRecord("`history` is nested too deeply. Give a JSON list of strings, or one turn a line.") from None
    return turns if isinstance(turns, list) else cell.splitlines()

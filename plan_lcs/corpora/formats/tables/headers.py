"""What CSV files and workbooks share: finding the header, and reading the cells under it."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from plan_lcs.corpora.formats.input_file import HEAD_LINES, InputFile
from plan_lcs.corpora.formats.mail.pasted import with_forwards
from plan_lcs.corpora.formats.tables.columns import BadRecord, candidates, find_columns, interpret
from plan_lcs.corpora.linking.dialogues import Row, Turn
from plan_lcs.corpora.options import ReadOptions

# A place such as "line 12", and the cells there or the reason that they cannot be read.
Record = tuple[str, list[str] | BadRecord]


def header_score(cells: list[str] | BadRecord, options: ReadOptions) -> tuple[bool, int, int]:
    """How much a row looks like the header: it names the text, it names other columns we know, and it is wide."""
    if isinstance(cells, BadRecord):
        return False, 0, 0
    found = candidates(tuple(cells), options)
    if "utterance" in found:
        # Width must not count here, or a row of data that says "text" could outdo the header.
        return True, len(found), 0
    return False, len(found), sum(bool(cell.strip()) for cell in cells)


def read_table(records: Iterable[Record], file: InputFile, dialogue_id: str) -> Iterator[Turn | Row]:
    """Skips titles above the header, empty rows, and the header where it is repeated."""
    filled = ((place, cells) for place, cells in records if isinstance(cells, BadRecord) or "".join(cells).strip())
    if not (head := list(islice(filled, HEAD_LINES))):
        return
    start = max(range(len(head)), key=lambda index: header_score(head[index][1], file.options))
    place, header = head[start]
    try:
        if isinstance(header, BadRecord):
            raise header
        names = [name.strip() for name in header]
        columns = find_columns(names, file.options)
        if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
            raise BadRecord(f"two columns are called {repeated[0]!r}. Rename one.")
    except BadRecord as error:
        raise error.but(source=file.name, place=place) from None

    for place, _ in head[:start]:
        file.skip("title row", place)
    previous: Turn | None = None
    for place, cells in chain(head[start + 1 :], filled):
        if cells == header:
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

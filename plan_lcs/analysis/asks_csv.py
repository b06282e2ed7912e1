"""The analysis of asks as CSV."""

from collections.abc import Iterable, Iterator
from typing import IO

from plan_lcs.analysis.findings import REQUEST, kind_of
from plan_lcs.analysis.summary import Summary
from plan_lcs.analysis.turns import AnalysedTurn
from plan_lcs.files import write_csv
from plan_lcs.plans import FRAMING, RESPOND
from plan_lcs.printable import printable
from plan_lcs.rows import Row

#: Without it, Excel reads a CSV file in the system's own encoding.
BYTE_ORDER_MARK = "\ufeff"
#: Excel spills a cell of over 32,767 characters into the next rows.
MAX_CELL = 32_000

_COLUMNS = (
    *("row", "dialogue_id", "turn", "speaker", "kind", "type", "subject", "action", "target", "framings", "words"),
    *("utterance", "error", "category", "via", "affected", "main", "gist", "links", "message_subject", "time"),
    *("confidence", "part", "channels", "forwarded_by", "reply_to", "attachments", "misleading_links", "hidden_text"),
)
_SUMMARY_COLUMNS = ("speaker", "turns", "list", "total", "item", "count")


def write_frames(file: IO[str], turns: Iterable[AnalysedTurn]) -> None:
    """A line for each frame, and one for a turn that has none."""
    write_csv(file, _COLUMNS, (line for turn in turns for line in _lines(turn)))


def _lines(turn: AnalysedTurn) -> Iterator[list[object]]:
    shared = {column: _cell(value) for column, value in _message_cells(turn).items()}
    framings = _cell(" ".join(map(str, turn.frames(FRAMING))))
    if not turn.findings:
        cells = shared if turn.error else shared | {"kind": "response", "type": RESPOND}
        yield [cells.get(column) for column in _COLUMNS]
    for finding in turn.findings:
        cells = shared | {column: _cell(value) for column, value in finding.to_json().items()}
        cells["kind"] = kind_of(finding.frame)
        cells["main"] = "true" if finding.frame.main else None
        cells["framings"] = framings if cells["kind"] == REQUEST else None
        yield [cells.get(column) for column in _COLUMNS]


def _message_cells(turn: AnalysedTurn) -> Row:
    keys = ("row", "dialogue_id", "turn", "speaker", "utterance", "error", "gist", "time")
    return {key: getattr(turn, key) for key in keys} | {
        "links": " ".join(turn.links),
        "channels": " ".join(turn.channels),
        "message_subject": turn.subject,
        "forwarded_by": turn.envelope.forwarded_by,
        "reply_to": turn.envelope.reply_to,
        "attachments": "\n".join(turn.envelope.attachments),
        "misleading_links": "\n".join(map(str, turn.envelope.misleading_links)),
        "hidden_text": turn.envelope.hidden_text,
    }


def write_summary(file: IO[str], summary: Summary, top: int) -> None:
    """A line for each of a speaker's commonest items. A speaker who asks for nothing still has one."""
    lines = (
        list(map(_cell, (speaker.name, speaker.turns, title, tally.total, item, count)))
        for speaker in summary.speakers
        for title, tally in ({"requests": speaker.requests} | speaker.lists()).items()
        for item, count in tally.commonest(top) or [("", 0)]
    )
    write_csv(file, _SUMMARY_COLUMNS, lines)


def _cell(value: object) -> object:
    return printable(value[:MAX_CELL]) + "…" * (len(value) > MAX_CELL) if isinstance(value, str) else value

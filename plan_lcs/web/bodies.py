"""A request's body, read as a row or as a conversation file."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import fields
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from plan_lcs.analysis.asks import length_of
from plan_lcs.corpora import ReadOptions
from plan_lcs.corpora.notes import Notes
from plan_lcs.corpora.sources import Reading
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row
from plan_lcs.web.limits import MAX_ANALYSED_CHARACTERS, MAX_ANALYSED_TURNS, MAX_NESTING

_PASTED = "conversation.txt"
_ANY_SIZE = "`plan-lcs asks` takes a file of any size."


def read_row(body: bytes, example: str = '{"utterance": "Hello"}') -> Row:
    way_out = f"Send one JSON object in UTF-8, such as {example}."
    too_deep = PlanLcsError(f"body: nested too deeply; the limit is {MAX_NESTING} levels. {way_out}")
    try:
        row = json.loads(body.decode("utf-8-sig"), parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        raise PlanLcsError(f"body, character {error.pos + 1}: not JSON ({error.msg}). {way_out}") from None
    except UnicodeDecodeError as error:
        raise PlanLcsError(f"body, byte {error.start + 1}: not UTF-8. {way_out}") from None
    except ValueError:
        raise PlanLcsError("body: a number is NaN or too large. Send it as a string, or as null.") from None
    except RecursionError:
        raise too_deep from None
    if not isinstance(row, dict):
        raise PlanLcsError(f"body: not a JSON object. {way_out}")
    # Writing a value back takes more of the stack than reading it did.
    if _depth(row) > MAX_NESTING:
        raise too_deep
    return row


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]
    return depth


def _finite(text: str) -> float:
    # A row's keys are copied into the answer, which these would make invalid JSON.
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def read_conversation(body: bytes, settings: Mapping[str, str], notes: Notes) -> list[Row]:
    """`settings` may hold the file's `name`, which tells its format, and the fields of `ReadOptions`."""
    options: dict[str, Any] = {item.name: value for item in fields(ReadOptions) if (value := settings.get(item.name))}
    # The name must not leave the folder or name a split. Unlike `secure_filename`, this keeps other scripts' letters.
    name = re.sub(r"[^\w. -]", "_", settings.get("name", ""))[-60:].strip(". ") or _PASTED
    with TemporaryDirectory(prefix="plan-lcs-") as scratch:
        # A format may look at the folder above its file, which must be ours too.
        path = Path(scratch, "upload", name)
        path.parent.mkdir()
        path.write_bytes(body)
        rows = list(islice(Reading(str(path), ReadOptions(**options), notes, name), MAX_ANALYSED_TURNS + 1))
    if not rows:
        way_out = " ".join(["Paste some, or choose another file.", *notes.lines()])
        raise PlanLcsError("no turns here.", source=name, way_out=way_out)
    if len(rows) > MAX_ANALYSED_TURNS:
        raise PlanLcsError(f"{name}: over {MAX_ANALYSED_TURNS:,} turns. {_ANY_SIZE}")
    if sum(map(length_of, rows)) > MAX_ANALYSED_CHARACTERS:
        raise PlanLcsError(f"{name}: over {MAX_ANALYSED_CHARACTERS:,} characters of text. {_ANY_SIZE}")
    return rows

"""Reads predictions that were made elsewhere."""

import functools
import gzip
import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from more_itertools import all_unique

from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row, checked

_RESULT_KEYS = ("response_plan", "response", "error", "warning")
_WAYS_TO_MATCH = (("dialogue_id", "turn"), ("id",), ("utterance",))


def read_predictions(path: Path, items: Sequence[Row], whole_split: Sequence[Row], encoding: str) -> list[Row]:
    """A result for each item. A file of JSON Lines names its items; a .txt file has a reply a line, in their order."""
    lines = _text_of(path, encoding).removesuffix("\n").split("\n")
    if path.name.lower().removesuffix(".gz").endswith(".txt"):
        while len(lines) not in (len(items), len(whole_split)) and lines and not lines[-1].strip():
            lines.pop()
        rows = [{"response": line.strip()} for line in lines]
    else:
        rows = [_parsed(line, f"{path}, line {number}") for number, line in enumerate(lines, 1) if line.strip()]
    if not any(row.get("response") or row.get("response_plan") for row in rows):
        raise PlanLcsError(f"{path}: no row has a `response` or a `response_plan`.")
    matched = _matched(rows, items, whole_split, path)
    return [{key: row[key] for key in _RESULT_KEYS if row.get(key) is not None} for row in matched]


def _text_of(path: Path, encoding: str) -> str:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rt", encoding=encoding) as file:
            return file.read()
    except UnicodeError as error:
        raise PlanLcsError(f"{path}: not {encoding} text. Name its encoding with --encoding.") from error
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise PlanLcsError(f"{path}: not a whole gzip file.") from error


def _parsed(line: str, place: str) -> Row:
    try:
        row = json.loads(line)
    except json.JSONDecodeError as error:
        raise PlanLcsError(f"{place}: not JSON ({error.msg}). Give JSON Lines, or a .txt file of replies.") from None
    # `checked` serves rows with an utterance, which predictions need not repeat.
    problem = checked(row | {"utterance": ""} if isinstance(row, dict) else row, _RESULT_KEYS).get("error")
    if problem:
        raise PlanLcsError(f"{place}: {problem}.")
    return row


def _matched(rows: list[Row], items: Sequence[Row], whole_split: Sequence[Row], path: Path) -> list[Row]:
    for keys in _WAYS_TO_MATCH:
        if all(set(keys) <= row.keys() for row in [*rows, *items]):
            if keys == ("utterance",):
                return _in_order(rows, items, whole_split, path, check=True)
            name = functools.partial(_name_of, keys)
            # Two files of a folder may both have a dialogue 1, and then only `id` tells their turns apart.
            if all_unique(map(name, whole_split)) or not all("id" in row for row in rows):
                return _by_name(rows, items, name, path)
    return _in_order(rows, items, whole_split, path, check=False)


def _name_of(keys: Sequence[str], row: Row) -> tuple[str, ...]:
    return tuple(str(row.get(key)) for key in keys)


def _by_name(rows: list[Row], items: Sequence[Row], name: Callable[[Row], Any], path: Path) -> list[Row]:
    named = defaultdict(list)
    for row in rows:
        named[name(row)].append(row)
    if wrong := [item for item in items if len(named[name(item)]) != 1]:
        raise PlanLcsError(
            f"{path}: {len(wrong)} of the {len(items)} items do not have exactly one prediction; "
            f"{wrong[0]['id']} has {len(named[name(wrong[0])])}. Check --data, --split and --limit."
        )
    return [named[name(item)][0] for item in items]


def _in_order(rows: list[Row], items: Sequence[Row], whole_split: Sequence[Row], path: Path, check: bool) -> list[Row]:
    if len(rows) not in (len(items), len(whole_split)):
        raise PlanLcsError(
            f"{path}: {len(rows)} predictions for {len(items)} items. "
            "Give one for each line of items.jsonl, or give each row its `id`."
        )
    by_id = {}
    for number, (item, row) in enumerate(zip(items if len(rows) == len(items) else whole_split, rows, strict=True), 1):
        if check and str(row["utterance"]).split() != item["utterance"].split():
            raise PlanLcsError(f"{path}, row {number}: its utterance is not that of item {item['id']}. Give each `id`.")
        by_id[item["id"]] = row
    return [by_id[item["id"]] for item in items]

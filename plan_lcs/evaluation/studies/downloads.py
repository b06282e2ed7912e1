"""Which answers count when a rater has downloaded their form more than once."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from plan_lcs.evaluation.studies.sheets import AnswerRow, Problem

#: A rater, a task, and a field of one of its questions.
Slot = tuple[str, str, str]
Given = dict[Slot, list[AnswerRow]]

_STAMP = re.compile(r"UTC \d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}", re.I)
# Browsers save a second "a.csv" as "a (1).csv", "a(1).csv" or "a-2.csv".
_DOWNLOAD = re.compile(r"answers-v\d+-\w+-rater-\d+(?: ?\((\d+)\)|-(\d+))?", re.I)


def drop_superseded(given: Given, question_of: dict[str, str]) -> Iterator[Problem]:
    """The surest sign comes first. A file's own date is none, since copying and mailing change it."""
    yield from _drop_earlier(given, question_of, _time_of, "it was downloaded later")
    yield from _drop_partial_files(given)
    yield from _drop_earlier(given, question_of, _copy_number, "its name marks it as the later download")


def _time_of(row: AnswerRow) -> int | None:
    return int(re.sub(r"\D", "", row.downloaded)) if _STAMP.fullmatch(row.downloaded) else None


def _copy_number(row: AnswerRow) -> int | None:
    name = _DOWNLOAD.fullmatch(row.path.stem)
    return int(name[1] or name[2] or 0) if name else None


def _drop_earlier(
    given: Given, question_of: dict[str, str], order_of: Callable[[AnswerRow], int | None], reason: str
) -> Iterator[Problem]:
    """Question by question: no ranking mixes two downloads, and one from a second browser only adds to the first."""
    questions: dict[tuple[str, str, str], list[Slot]] = defaultdict(list)
    for rater, task, field in given:
        questions[rater, task, question_of[field]].append((rater, task, field))
    changed: dict[tuple[str, Path, Path], list[str]] = defaultdict(list)
    for (rater, task, question), slots in questions.items():
        orders = {row: order for slot in slots for row in given[slot] if (order := order_of(row)) is not None}
        if not orders or any(row not in orders for slot in slots for row in given[slot]):
            continue
        last = max(orders, key=orders.__getitem__)
        before = [(slot, row) for slot in slots for row in given[slot] if orders[row] < orders[last]]
        for slot in slots:
            given[slot] = [row for row in given[slot] if orders[row] == orders[last]]
        for slot, row in before:
            differs = row.answer not in (kept.answer for kept in given[slot])
            changed[rater, row.path, last.path] += [f"{task} {question}"] * differs
    for (rater, path, later), places in changed.items():
        changes = f"It changes {', '.join(dict.fromkeys(places))}." if places else "It changes none."
        yield Problem("superseded", str(path), f"{later} counts for {rater}'s answers, since {reason}. {changes}")


def _drop_partial_files(given: Given) -> Iterator[Problem]:
    answered: dict[str, dict[Path, set[Slot]]] = defaultdict(lambda: defaultdict(set))
    for slot, rows in given.items():
        for row in rows:
            answered[slot[0]][row.path].add(slot)
    for rater, files in answered.items():
        for path, slots in files.items():
            if fuller := next((other for other in files if slots < files[other]), None):
                yield Problem(
                    "superseded", str(path), f"{fuller} holds more of {rater}'s answers, and is used instead."
                )
                for slot in slots:
                    given[slot] = [row for row in given[slot] if row.path != path]

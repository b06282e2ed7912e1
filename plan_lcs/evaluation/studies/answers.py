"""Checks answers against the key and unblinds them. Whatever cannot be used is named as a problem."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from plan_lcs.evaluation.studies.designs import LETTERS
from plan_lcs.evaluation.studies.downloads import Given, Slot, drop_superseded
from plan_lcs.evaluation.studies.key import Study, Task
from plan_lcs.evaluation.studies.sheets import AnswerRow, Problem


class Rating(NamedTuple):
    """One rater's answer to one question of a task.

    `scores` has the rank of each system shown, or for a choice 1 if it was chosen and 0 if not: "both" is two ones.
    """

    rater: str
    item: str
    question: str
    scores: dict[str, int]


def check_answers(study: Study, rows: Iterable[AnswerRow | Problem]) -> tuple[list[Rating], list[Problem]]:
    checker = _Checker(study)
    checker.file(rows)
    checker.keep_latest()
    ratings = [rating for rater in study.forms for rating in checker.ratings_of(rater)]
    return ratings, checker.problems


def _spelling(answer: str) -> str:
    """A spreadsheet may write 3 as 3.0 or 3,00, and some keyboards type full-width digits and letters."""
    text = unicodedata.normalize("NFKC", answer).lower()
    try:
        return str(float(text.replace(",", "."))).removesuffix(".0")
    except ValueError:
        return text


class _Checker:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.design = study.design
        self.problems: list[Problem] = []
        self.given: Given = defaultdict(list)
        shown = len(self.design.groups(list(study.systems))[0])
        self.fields = {question: self.design.fields(question, shown) for question in self.design.questions}
        self.field_by_spelling = {field.lower(): field for fields in self.fields.values() for field in fields}
        self.scale = {value.lower(): value for value in self.design.scale(shown)}

    def file(self, rows: Iterable[AnswerRow | Problem]) -> None:
        """Put each row in its slot."""
        strangers: Counter[tuple[Path, str]] = Counter()
        for row in rows:
            if isinstance(row, Problem):
                self.problems.append(row)
            elif row.study and row.rater and row.study.lower() != self.study.id:
                strangers[row.path, row.study] += 1
            elif cause := self._unknown_in(row):
                self._note("unknown", row.place, f"{cause}. Restore the row as it was downloaded.")
            elif row.answer:
                self.given[row.rater.lower(), row.task.lower(), self.field_by_spelling[row.question.lower()]].append(
                    row
                )
        for (path, other), count in strangers.items():
            cause = f"{count} of its rows are for the study {other!r}, not {self.study.id}. Report them with their key."
            self._note("unknown", str(path), cause)

    def keep_latest(self) -> None:
        question_of = {field: question for question, fields in self.fields.items() for field in fields}
        self.problems += drop_superseded(self.given, question_of)

    def ratings_of(self, rater: str) -> Iterator[Rating]:
        form = self.study.forms[rater]
        begun = {slot[1] for slot, rows in self.given.items() if rows and slot[0] == rater}
        if skipped := [name for name in form if name not in begun]:
            self._note("missing", rater, f"no answers to {', '.join(skipped)}." if begun else "no answers at all.")
        for name, task in form.items():
            if name not in begun:
                continue
            if blank := [field for field in self.field_by_spelling.values() if not self.given[rater, name, field]]:
                self._note("missing", f"{rater}, {name}", f"no {', '.join(blank)}.")
            for question, fields in self.fields.items():
                values = [value for field in fields if (value := self._value_in((rater, name, field)))]
                if len(set(values)) < len(values):
                    cause = f"the ranks {', '.join(values)} hold a tie, so this ranking is left out. Use each once."
                    self._note("repeated", f"{rater}, {name}, {question}", cause)
                elif len(values) == len(fields):
                    yield Rating(rater, task.item, question, self._scores(task, values))

    def _unknown_in(self, row: AnswerRow) -> str | None:
        if row.study.lower() != self.study.id:
            return f"{row.study!r} is not this study's id"
        if row.rater.lower() not in self.study.forms:
            return f"the study has no rater {row.rater!r}"
        if row.task.lower() not in self.study.forms[row.rater.lower()]:
            return f"the form has no task {row.task!r}"
        if row.question.lower() not in self.field_by_spelling:
            return f"the task has no question {row.question!r}"
        return None

    def _value_in(self, slot: Slot) -> str | None:
        rows = self.given.get(slot, [])
        values = [self.scale.get(_spelling(row.answer)) for row in rows]
        for row, value in zip(rows, values, strict=True):
            if value is None:
                cause = (
                    f"{row.answer!r} for {', '.join(slot)} is left out. Use one of {', '.join(self.scale.values())}."
                )
                self._note("out of range", row.place, cause)
        agreed = len(set(values)) == 1
        if len(rows) > 1:
            places = " and ".join(f"{row.answer!r} at {row.place}" for row in rows)
            outcome = "They count as one." if agreed else "They differ, so all are left out. Keep one."
            self._note("repeated", ", ".join(slot), f"{places}. {outcome}")
        return values[0] if agreed else None

    def _scores(self, task: Task, values: list[str]) -> dict[str, int]:
        if self.design.ranked:
            return dict(zip(task.shown, map(int, values), strict=True))
        return {system: int(values[0] in (letter, "both")) for system, letter in zip(task.shown, LETTERS, strict=False)}

    def _note(self, kind: str, place: str, cause: str) -> None:
        self.problems.append(Problem(kind, place, cause))

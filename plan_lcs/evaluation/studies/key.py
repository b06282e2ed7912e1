"""A study, and the key file that stores it: the only record of which system stood behind which letter."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from plan_lcs.errors import PlanLcsError
from plan_lcs.evaluation.studies.designs import DESIGNS, Design

#: The version of a key, its forms and their answers.
FORMAT = 1
KEY_FILE = "key.json"
ANSWER_COLUMNS = ("study", "rater", "task", "question", "answer")
#: When a form was downloaded. A file of answers may lack it.
TIME_COLUMN = "downloaded"


@dataclass(frozen=True)
class Item:
    """A point in a conversation, and each system's plan or reply for it."""

    corpus: str | None
    history: list[str]
    utterance: str
    utterance_plan: str | None
    outputs: dict[str, str]

    def repeats_among(self, systems: Collection[str]) -> bool:
        """Whether two of these systems wrote the same text."""
        return len({self.outputs[name] for name in systems}) < len(systems)


@dataclass(frozen=True)
class Task:
    """`shown` names the systems behind A, B and so on."""

    item: str
    shown: list[str]


@dataclass(frozen=True)
class Study:
    """`systems` gives each system's file of predictions, and `forms` each rater's tasks by name."""

    design_name: str
    seed: int
    systems: dict[str, str]
    oracles: list[str]
    items: dict[str, Item]
    forms: dict[str, dict[str, Task]]
    format: int = FORMAT

    @property
    def design(self) -> Design:
        return DESIGNS[self.design_name]

    @cached_property
    def id(self) -> str:
        """Ties answers to their key. It starts with a letter, so that no spreadsheet takes it for a number."""
        return _id_of(_fields_of(self), self.format)

    def label(self, system: str) -> str:
        return f"{system} (oracle)" if system in self.oracles else system


def write_key(study: Study, path: Path) -> None:
    key = {"format": study.format, "id": study.id, "study": _fields_of(study)}
    with path.open("x", encoding="utf-8") as file:
        json.dump(key, file, indent=1, ensure_ascii=False)
        file.write("\n")


def read_key(path: Path) -> Study:
    if not path.is_file():
        raise PlanLcsError(f"{path}: there is no such key. Name the folder that `study make` wrote, or its {KEY_FILE}.")
    way_out = "Restore it, or repeat the same `study make` into a new folder."
    try:
        key = json.loads(path.read_text(encoding="utf-8-sig"))
        if key["format"] > FORMAT:
            raise PlanLcsError(f"{path}: format {key['format']} is newer than this plan-lcs reads. Upgrade plan-lcs.")
        fields = key["study"]
        if key["id"] != _id_of(fields, key["format"]):
            raise PlanLcsError(f"{path}: changed since it was made, so it may not match the forms. {way_out}")
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
        raise PlanLcsError(f"{path}: not a study's key, or damaged. {way_out}") from None
    if fields["design_name"] not in DESIGNS:
        raise PlanLcsError(f"{path}: this plan-lcs has no design {fields['design_name']!r}. Upgrade plan-lcs.")
    items = {name: Item(**item) for name, item in fields["items"].items()}
    forms = {rater: {name: Task(**task) for name, task in form.items()} for rater, form in fields["forms"].items()}
    return Study(**fields | {"items": items, "forms": forms, "format": key["format"]})


def _fields_of(study: Study) -> dict[str, Any]:
    return {name: value for name, value in asdict(study).items() if name != "format"}


def _id_of(fields: dict[str, Any], version: int) -> str:
    return f"v{version}-{hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:10]}"

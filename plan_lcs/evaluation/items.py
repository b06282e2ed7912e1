"""The turns that systems are scored on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from more_itertools import chunked, flatten
from tqdm import tqdm

from plan_lcs.corpora import split_of
from plan_lcs.corpora.linking.roles import expecting_role, has_role
from plan_lcs.errors import PlanLcsError
from plan_lcs.readers.left_out import ALWAYS_FEW
from plan_lcs.result_cache import digest
from plan_lcs.rows import Row, checked, error_of, placed
from plan_lcs.symbolic.annotator import CHUNK_ROWS, Annotator

_NAME_KEYS = ("id", "corpus", "source_file", "dialogue_id", "turn", "split")
_INPUT_KEYS = ("utterance", "history", "role", "reference_role", "setting", "reference")
_PLAN_KEYS = ("utterance_plan", "reference_plan", "annotation_format")
_MAX_BAD_SHARE = 0.2


def readable_rows(rows: Iterable[Row], source: str) -> tuple[list[Row], str | None]:
    """The rows that can be scored, and a notice of the others. As in training, only many of those are an error."""
    good, faults = [], []
    for number, given in enumerate(rows, 1):
        row = checked(given, ["reference", "setting"])
        if "error" not in row:
            good.append(row)
        elif row["error"] == given.get("error"):  # a reader's own error names its place
            faults.append(error_of(row))
        else:
            faults.append(placed(error_of(row), source, row, number))
    if not faults:
        return good, None
    count, first = f"{len(faults):,} of {len(faults) + len(good):,} rows", f"The first is {faults[0].as_clause()}."
    if not good or len(faults) > max(ALWAYS_FEW, _MAX_BAD_SHARE * (len(faults) + len(good))):
        raise PlanLcsError(f"{source}: {count} are empty or bad. Mend them. {first}")
    return good, f"Left out, as empty or bad: {count}. {first}"


def pairs_of(rows: Iterable[Row], split: str, roles: Sequence[str] = ()) -> list[Row]:
    pairs = [row for row in rows if row.get("reference") and split in ("all", split_of(row))]
    return [row for row in pairs if not roles or has_role(row, roles)]


def choose_items(rows: Sequence[Row], split: str, limit: int | None, roles: Sequence[str] = ()) -> list[Row]:
    """The split's turns that have a reply, each with a distinct `id` and no key that could force its answer."""
    seen: Counter[str] = Counter()
    items = []
    for number, row in enumerate(pairs_of(rows, split), 1):
        name = f"{row['dialogue_id']}/{row['turn']}" if {"dialogue_id", "turn"} <= row.keys() else row.get("id", number)
        name = str(name)
        seen[name] += 1
        row = row | {"split": split_of(row), "id": name if seen[name] == 1 else f"{name}#{seen[name]}"}
        items.append({key: row[key] for key in _NAME_KEYS + _INPUT_KEYS + _PLAN_KEYS if key in row})
    if not items:
        raise PlanLcsError(
            f"the {split} split has no turn with a reply. Name another with --split, or use --split all."
        )
    # After the ids are given, so that a turn has the same one whichever roles are scored.
    for role in roles:
        items = list(expecting_role(items, role, f"the {split} split"))
    return sample_of([item for item in items if not roles or has_role(item, roles)], limit)


def without_plans(rows: Iterable[Row]) -> Iterator[Row]:
    return ({key: value for key, value in row.items() if key not in _PLAN_KEYS} for row in rows)


def learned_roles(trainings: Iterable[Mapping[str, Any]], rows: Sequence[Row]) -> list[str]:
    """The roles that every archive learned, if some learned only those and the rows name their speakers."""
    learned = [{role.strip().casefold() for role in each["roles"]} for each in trainings if each["roles"]]
    if not (learned and any(row.get("role") or row.get("reference_role") for row in rows)):
        return []
    if shared := set.intersection(*learned):
        return sorted(shared)
    roles = ", ".join(sorted(set.union(*learned)))
    raise PlanLcsError(
        f"the archives learned different roles ({roles}), so no turn suits them all. Name one with --role."
    )


def sample_of(rows: Sequence[Row], size: int | None) -> list[Row]:
    """A fixed sample in the rows' order. A larger one holds every smaller one."""
    chances = [digest([row.get(key) for key in ("dialogue_id", "turn", "utterance")]) for row in rows]
    return [rows[index] for index in sorted(sorted(range(len(rows)), key=chances.__getitem__)[:size])]


def with_plans(rows: Sequence[Row], annotate: Annotator, purpose: str) -> list[Row]:
    annotated = flatten(map(annotate, chunked(rows, CHUNK_ROWS)))
    planned = list(tqdm(annotated, purpose, len(rows), unit=" turns", delay=3, mininterval=2))
    for number, row in enumerate(planned, 1):
        if "error" in row:
            raise placed(error_of(row), "", row, number)
    return planned


def plans_of(texts: Sequence[str], annotate: Annotator, purpose: str) -> list[str]:
    return [row["utterance_plan"] for row in with_plans([{"utterance": text} for text in texts], annotate, purpose)]

"""Adds symbolic plans to rows, through a cache."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from diskcache import Cache, Timeout

from plan_lcs.errors import PlanLcsError
from plan_lcs.files import cache_folder
from plan_lcs.plans import MAX_RESPONSE_FRAMES, Plan
from plan_lcs.rows import Row, checked, previous_turn
from plan_lcs.symbolic import SymbolicPlanner
from plan_lcs.version import VERSION

ANNOTATION_FORMAT = 1
#: How many rows are planned at once.
CHUNK_ROWS = 256

logger = logging.getLogger(__name__)

# A text, and the turn before it if pronouns may be resolved there.
_Query = tuple[str, str | None]


class Annotator:
    """Gives rows `utterance_plan` and, where there is a `reference`, `reference_plan`. Plans already there are kept."""

    def __init__(self, planner: SymbolicPlanner, max_frames: int = MAX_RESPONSE_FRAMES, cache: bool = True) -> None:
        self.planner = planner
        self.max_frames = max_frames
        self.cache = cache

    def __call__(self, rows: Sequence[Row]) -> list[Row]:
        """A row that cannot be annotated comes back with `error`."""
        rows = [self._checked(row) for row in rows]
        queries = [{} if "error" in row else _missing_plans(row) for row in rows]
        plans = self._plans(query for missing in queries for query in missing.values())
        for row, missing in zip(rows, queries, strict=True):
            for key, query in missing.items():
                row[key] = str(plans[query].limited(self.max_frames) if key == "reference_plan" else plans[query])
            if "error" not in row:
                row["annotation_format"] = ANNOTATION_FORMAT
        return list(rows)

    def _checked(self, row: Row) -> Row:
        row = checked(row, also_text=("reference", "utterance_plan", "reference_plan"))
        if "error" in row:
            return row
        version = row.get("annotation_format", ANNOTATION_FORMAT)
        if str(version) != str(ANNOTATION_FORMAT):
            return row | {"error": f"annotation format {version} is unknown to this plan-lcs. Upgrade it."}
        for key in ("utterance_plan", "reference_plan"):
            if row.get(key):
                try:
                    Plan.parse(row[key], self.planner.types)
                except PlanLcsError as error:
                    return row | {"error": f"{key}: {error}"}
        return row

    def _plans(self, wanted: Iterable[_Query]) -> dict[_Query, Plan]:
        queries = list(dict.fromkeys(wanted))
        if queries and self.cache:
            folder = cache_folder() / "plans"
            try:
                with Cache(str(folder)) as cache:
                    return self._cached_plans(queries, cache)
            except (sqlite3.DatabaseError, Timeout, OSError) as error:
                logger.warning("The plan cache cannot be used (%s). Delete %s to start a new one.", error, folder)
                self.cache = False
        return self._new_plans(queries)

    def _cached_plans(self, queries: list[_Query], cache: Cache) -> dict[_Query, Plan]:
        maker = [VERSION, self.planner.fingerprint()]
        keys = {query: hashlib.sha256(json.dumps([maker, query]).encode()).hexdigest() for query in queries}
        plans = {query: plan for query in queries if (plan := self._parsed(cache.get(keys[query]))) is not None}
        new = self._new_plans([query for query in queries if query not in plans])
        with cache.transact(retry=True):
            for query, plan in new.items():
                cache.set(keys[query], str(plan))
        return plans | new

    def _parsed(self, entry: Any) -> Plan | None:
        """A damaged entry counts as missing."""
        try:
            return Plan.parse(entry, self.planner.types) if isinstance(entry, str) else None
        except PlanLcsError:
            return None

    def _new_plans(self, queries: list[_Query]) -> dict[_Query, Plan]:
        if not queries:
            return {}
        plans = self.planner.plan_batch([text for text, _ in queries], [previous for _, previous in queries])
        return dict(zip(queries, plans, strict=True))


def _missing_plans(row: Row) -> dict[str, _Query]:
    queries = {"utterance_plan": (row["utterance"], previous_turn(row))}
    if row.get("reference") is not None:
        # Planned on its own, so that the plan holds no word that the reply lacks.
        queries["reference_plan"] = (row["reference"], None)
    return {key: query for key, query in queries.items() if not row.get(key)}

"""Adds symbolic plans to rows, through a cache."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

from plan_lcs.errors import PlanLcsError
from plan_lcs.files import cache_folder, is_known_format
from plan_lcs.plans import Plan, frames_kept_in
from plan_lcs.result_cache import Store
from plan_lcs.rows import Row, checked, failed, previous_turn
from plan_lcs.source_code import code_digest
from plan_lcs.symbolic.planner import SymbolicPlanner

#: A row's format is that of its plans' notation: 2 says that statements were looked for.
ANNOTATION_FORMAT = 2
#: How many rows are planned at once.
CHUNK_ROWS = 256

# A text, and the turn before it if pronouns may be resolved there.
_Query = tuple[str, str | None]


class Annotator:
    """Gives rows `utterance_plan` and, where there is a `reference`, `reference_plan`.

    Plans already there are kept. In notation 2, those that were made without statements get them.
    """

    def __init__(
        self, planner: SymbolicPlanner, max_frames: int | None = None, cache: bool = True, notation: int | None = None
    ) -> None:
        self.planner = planner
        self.notation = notation or (2 if planner.statements else 1)
        self.max_frames = max_frames or frames_kept_in(self.notation)
        self.store = Store(cache_folder() / "plans" if cache else None)

    def __call__(self, rows: Sequence[Row]) -> list[Row]:
        """A row that cannot be annotated comes back with `error`."""
        rows = [self.checked(row) for row in rows]
        served = [row for row in rows if "error" not in row]
        self._add_statements(
            [row for row in served if int(row.get("annotation_format", self.notation)) < self.notation]
        )
        queries = list(map(_missing_plans, served))
        plans = self._plans(query for missing in queries for query in missing.values())
        for row, missing in zip(served, queries, strict=True):
            for key, query in missing.items():
                self._put(row, key, plans[query])
            row["annotation_format"] = max(self.notation, int(row.get("annotation_format", 1)))
        return list(rows)

    def planner_key(self) -> list[object]:
        """All that the plans depend on. A user's planner may have a `fingerprint` that forgets its code or settings."""
        held = vars(self.planner).items()
        settings = {name: value for name, value in held if isinstance(value, str | int | float | PurePath)}
        settings.pop("cuda_device", None)
        return [self.planner.fingerprint(), code_digest(type(self.planner)), settings]

    def _put(self, row: Row, key: str, plan: Plan) -> None:
        row[key] = str(plan.limited(self.max_frames) if key == "reference_plan" else plan)

    def _add_statements(self, rows: list[Row]) -> None:
        """A stored plan has no spans, so fresh plans say which sentences are statements."""
        held = [
            (row, key, (row[text], None))
            for row in rows
            for key, text in (("utterance_plan", "utterance"), ("reference_plan", "reference"))
            if row.get(key) and row.get(text)
        ]
        plans = self._plans(query for _, _, query in held)
        for row, key, query in held:
            stored = list(Plan.parse(row[key], self.planner.types))
            for place, frame in enumerate(plans[query]):
                if frame.statement and frame not in stored:
                    stored.insert(place, frame)
            self._put(row, key, Plan(stored))

    def checked(self, row: Row, also_text: Sequence[str] = ()) -> Row:
        row = checked(row, ("reference", "utterance_plan", "reference_plan", *also_text))
        if "error" in row:
            return row
        version = row.get("annotation_format", ANNOTATION_FORMAT)
        if not is_known_format(version, ANNOTATION_FORMAT):
            return failed(row, PlanLcsError(f"annotation format {version} is unknown to this plan-lcs. Upgrade it."))
        for key in ("utterance_plan", "reference_plan"):
            if row.get(key):
                try:
                    Plan.parse(row[key], self.planner.types)
                except PlanLcsError as error:
                    return failed(row, error.about(key))
        return row

    def _plans(self, wanted: Iterable[_Query]) -> dict[_Query, Plan]:
        queries = list(dict.fromkeys(wanted))
        if not queries:
            return {}
        texts = self.store.results([*self.planner_key(), self.notation], queries, self._new_plans)
        return {query: Plan.parse(text, self.planner.types) for query, text in zip(queries, texts, strict=True)}

    def _new_plans(self, queries: list[_Query]) -> list[str]:
        plan = self.planner.plan_batch if self.notation == 1 else self.planner.plan_fully
        return list(map(str, plan([text for text, _ in queries], [previous for _, previous in queries])))


def _missing_plans(row: Row) -> dict[str, _Query]:
    queries = {"utterance_plan": (row["utterance"], previous_turn(row))}
    if row.get("reference") is not None:
        # Planned on its own, so that the plan holds no word that the reply lacks.
        queries["reference_plan"] = (row["reference"], None)
    return {key: query for key, query in queries.items() if not row.get(key)}

"""The paper's four systems, by name."""

from pathlib import Path
from typing import Any

from plan_lcs.errors import PlanLcsError
from plan_lcs.predictors.learned import PlanAndRealizePredictor
from plan_lcs.pretrained import SYSTEMS, bundled
from plan_lcs.rows import Row, checked


class OraclePredictor(PlanAndRealizePredictor):
    """Realizes the symbolic plan of the true reply, and marks each result with `oracle`."""

    def predict_batch_json(self, inputs: list[Row]) -> list[Row]:
        rows = [_with_reference(row) for row in inputs]
        served = [row for row in rows if "error" not in row]
        unplanned = [row for row in served if not row.get("reference_plan")]
        plans = self.pipeline.symbolic.plan_batch([row["reference"] for row in unplanned])
        for row, plan in zip(unplanned, plans, strict=True):
            row["reference_plan"] = str(plan.limited(self._dataset_reader.max_frames))
        results = iter(
            self.pipeline([row | {"response_plan": row["reference_plan"], "oracle": True} for row in served])
        )
        return [row if "error" in row else next(results) for row in rows]


def load_system(
    name: str = "psa", planner: str | Path | None = None, realizer: str | Path | None = None, **options: Any
) -> PlanAndRealizePredictor:
    """`planner` and `realizer` replace the system's bundled archives. `options` are those of `pretrained`."""
    if name not in SYSTEMS:
        raise PlanLcsError(f"the system is one of {', '.join(SYSTEMS)}, not {name!r}.")
    system = SYSTEMS[name]
    if system.planner is None and (planner or options.get("plan_prefix")):
        raise PlanLcsError(f"the {name} system has no learned planner, so it takes no planner or plan prefix.")
    if name == "ctx":  # the default planner is loaded only if a row needs it
        planner = planner or bundled("ctx_planner")
    kind = OraclePredictor if system.oracle else PlanAndRealizePredictor
    predictor = kind.pretrained(realizer or bundled(system.realizer), planner=planner, **options)
    if name == "no-plan" and predictor.pipeline.uses_plans:
        raise PlanLcsError(f"{realizer}: this realizer was trained with plans, so it cannot be the no-plan system.")
    return predictor


def _with_reference(row: Row) -> Row:
    row = checked(row, also_text=("reference", "reference_plan"))
    if "error" not in row and not row.get("reference") and not row.get("reference_plan"):
        row["error"] = "the symbolic system is an oracle: it needs `reference`, the true reply"
    return row

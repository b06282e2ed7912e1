"""Registered Predictors. Each takes rows and returns them with their results added, in order."""

import plan_lcs.tagging.planner  # noqa: F401  # registers it
from plan_lcs.predictors.learned import PlanAndRealizePredictor, PlannerPredictor, RealizerPredictor
from plan_lcs.predictors.symbolic import SymbolicPlannerPredictor
from plan_lcs.predictors.systems import load_system

__all__ = [
    "PlanAndRealizePredictor",
    "PlannerPredictor",
    "RealizerPredictor",
    "SymbolicPlannerPredictor",
    "load_system",
]

"""Registered Predictors. Each takes rows and returns them with their results added, in order."""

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

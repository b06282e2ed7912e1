"""The symbolic planner: a spaCy parse, semantic roles and a verb lexicon give a turn's plan."""

from plan_lcs.symbolic.planner import LcsPlanner, ParseOnlyPlanner, SymbolicPlanner

__all__ = ["LcsPlanner", "ParseOnlyPlanner", "SymbolicPlanner"]

"""Dialogue that plans first and speaks second."""

from pkgutil import extend_path

from plan_lcs.errors import PlanLcsError
from plan_lcs.plans import Frame, Plan, PlanSyntaxError
from plan_lcs.version import VERSION

# Inside a checkout this folder hides the installed package, which alone holds `plan_lcs.predictors`.
__path__ = extend_path(__path__, __name__)
__version__ = VERSION

__all__ = ["Frame", "Plan", "PlanLcsError", "PlanSyntaxError"]

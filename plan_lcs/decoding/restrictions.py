"""What a row's reply is held to: the predictor's options, and the row's own beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from plan_lcs.decoding.constraints import Constraints
from plan_lcs.errors import PlanLcsError
from plan_lcs.plans import RESPOND, Plan
from plan_lcs.policies import Policy, Violation
from plan_lcs.rows import Row

ROW_KEYS = ("policy", "avoid", "plan_prefix")
#: The utterance, the history and the setting, as a policy takes them.
Context = tuple[str, Sequence[str], str | None]


@dataclass(eq=False, repr=False)
class PlanRefused(PlanLcsError):
    """`part` of a forced plan breaks the policy's `rule`."""

    part: str = ""
    rule: str = ""


@dataclass(frozen=True)
class Restrictions:
    """`policy` is the user's own. `constraints` only prune plans; it is `checked` that every reply has to pass."""

    policy: Policy
    constraints: Constraints
    #: The rules that hold by default for a plan that the model makes up.
    caution: Policy | None = None

    def for_row(self, row: Row) -> "Restrictions":
        """A row adds rules, and never lifts one. A table's empty cell adds nothing."""
        policy, avoid, prefix = (row.get(key) for key in ROW_KEYS)
        planner = self.policy.planner
        if not isinstance(avoid, str | list | tuple | None):
            cause = "must be a kind of frame, such as 'GIVE [I]', or a list of them"
            raise PlanLcsError(cause, subject="`avoid`", field="avoid")
        avoid = [*self.constraints.avoid, *([avoid] if avoid and isinstance(avoid, str) else avoid or ())]
        return Restrictions(
            self.policy if policy in (None, "") else self.policy + Policy.from_row(policy, planner),
            Constraints(planner.types, self.constraints.prefix if prefix in (None, "") else prefix, avoid),
        )

    @cached_property
    def rules(self) -> Policy:
        return self.policy + self.caution if self.caution else self.policy

    @cached_property
    def checked(self) -> Policy:
        return self.rules + self.constraints.as_policy(self.policy.planner)

    def check_forced(self, plan: Plan, context: Context) -> list[str]:
        """Raises if the plan breaks the policy. Gives a warning for each frame of it that was to be avoided."""
        if self.policy.rules and (broken := self.policy.check_plan(plan, *context)):
            part, rule = broken[0].text, broken[0].rule
            raise PlanRefused(f"{part} breaks the policy's rule {rule!r}", part, rule)
        avoided = [frame for frame in plan if not self.constraints.allows(frame)]
        return [f"the forced plan has {frame}, which was to be avoided" for frame in avoided]

    def check_prefix(self, context: Context) -> None:
        if not (self.policy.rules and self.constraints.prefix):
            return
        for plan in self.constraints.completions:
            if not (broken := self.policy.check_plan(plan, *context, whole=False)):
                return
        raise PlanLcsError(f"the plan prefix breaks the policy's rule {broken[0].rule!r}")

    def can_open(self, opening: str, notation: int) -> bool:
        """Whether a decoder may start a plan thus. The user's own prefix comes first."""
        if self.constraints.prefix or opening == RESPOND:
            return not self.constraints.prefix and self.constraints.allows_empty
        try:
            return self.opened(opening).notation <= notation
        except PlanLcsError:  # it is to be avoided
            return False

    def opened(self, opening: str) -> Constraints:
        return Constraints(self.constraints.types, opening, self.constraints.avoid)

    def steered(self, violations: Sequence[Violation]) -> Constraints:
        """For the next plans, after drafts with these violations."""
        detour, own = self.rules.detour(violations), self.constraints
        if not (detour.avoid or detour.prefix):
            return own
        try:
            return Constraints(own.types, own.prefix or detour.prefix, [*own.avoid, *detour.avoid])
        except PlanLcsError:  # the user's own prefix leaves no such way round
            return own

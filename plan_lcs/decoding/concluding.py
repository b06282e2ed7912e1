"""After the last round: a row's best drafts become its results. With none, it gets a fallback or an error."""

from collections.abc import Sequence

from plan_lcs.decoding.jobs import Job
from plan_lcs.errors import PlanLcsError, UpstreamFailure
from plan_lcs.policies import Policy


def conclude(job: Job, with_candidates: bool) -> None:
    # Names alone, since the text that was stopped may be a secret.
    broken = {violation.rule for violation in job.violations}
    stopped_by = list(dict.fromkeys(rule.name for rule in job.restrictions.rules.rules if rule.name in broken))
    best = [draft.results() for draft in job.best]
    sources = [citation._asdict() for citation in job.citations] if best else []
    if not (best or job.failure) and (fallback := _fallback(job, broken)):
        best = [{"response": fallback, "fallback": True}]
    if not best:
        job.fail(_why_none(job, stopped_by))
        return
    job.warnings += filter(None, [job.failure])
    job.results |= best[0] | ({"candidates": best} if with_candidates else {})
    job.results |= {"sources": sources, "unanswered": job.unanswered} if job.has_facts else {}
    job.results |= {"stopped_by": stopped_by} if stopped_by else {}


def _fallback(job: Job, broken: set[str]) -> str | None:
    """That of the policy whose rule was broken, if it has one that passes."""
    own, caution = job.restrictions.policy, job.restrictions.caution
    if broken & {rule.name for rule in own.rules}:
        first: Sequence[str] = ()
    elif caution and broken & {rule.name for rule in caution.rules}:
        first = caution.fallbacks
    else:
        first = [each for each in [job.last_resort] if each and each not in job.earlier_replies]
    return Policy(own.rules, [*first, *own.fallbacks], own.planner).fallback_for(*job.context)


def _why_none(job: Job, stopped_by: list[str]) -> PlanLcsError:
    if job.failure:
        return UpstreamFailure(job.failure)
    if stopped_by:
        rules = ", ".join(map(repr, stopped_by))
        return PlanLcsError(f"no reply passed the policy ({rules}), and it has no fallback that does")
    fit = "both new and fit" if job.earlier_replies else "fit"
    return PlanLcsError(f"no sampled reply was {fit} to show;", way_out="try another seed or plan", field="seed")

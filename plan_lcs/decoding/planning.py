"""The first step of a round: the drafts that each row needs, with their plans."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from more_itertools import map_reduce, unique_everseen

from plan_lcs.decoding.constraints import Constraints
from plan_lcs.decoding.decoders import Decoder
from plan_lcs.decoding.drafts import Draft
from plan_lcs.decoding.grammar import PlanGrammar
from plan_lcs.decoding.jobs import Job
from plan_lcs.decoding.stages import Stage
from plan_lcs.nn.draws import Draw
from plan_lcs.plans import RESPOND, Plan
from plan_lcs.policies.screening import shows_private_details


class _Unplanned(NamedTuple):
    draft: Draft
    random: Random
    #: How the decoder wants the plan to start.
    opening: str


@dataclass
class Round:
    """`planner` is None if no row's plan is to be learned."""

    number: int
    decoder: Decoder
    planner: Callable[[], Stage] | None
    seed: int | None

    def drafts(self, jobs: Sequence[Job]) -> list[Draft]:
        begun = [each for job in jobs for each in self._begun(job)]
        if self.planner and (unplanned := [each for each in begun if each.draft.plan is None]):
            self._draw_plans(unplanned, self.planner())
        drafts = [draft for draft, *_ in begun if not draft.job.watcher.has_gone()]
        # A row's greedy drafts of one plan would be one reply.
        drafts = list(unique_everseen(drafts, lambda draft: (draft.job, draft.plan) if draft.greedy else draft))
        for job, own in map_reduce(drafts, lambda draft: draft.job).items():
            job.watcher.planned([draft.plan for draft in own if draft.plan is not None])
        return drafts

    def _begun(self, job: Job) -> Iterator[_Unplanned]:
        """The first are greedy, one for each opening."""
        if job.parts:
            yield from (_Unplanned(draft, draft.random, "") for draft in self._from_parts(job))
            return
        openings = self._openings(job)
        for index in range(self.decoder.drafts_for(job.lacking)):
            stream = job.stream(self.seed, self.number, index)
            greedy = index < len(openings)
            opening = openings[index] if greedy else ""
            # The reply's stream is split off first, so that forcing the plan that was learned gives the same draft.
            words = Random(stream.getrandbits(64))
            plan = Plan() if opening == RESPOND else job.forced
            yield _Unplanned(Draft(job, self.number, index, words, greedy, plan), stream, opening)

    def _from_parts(self, job: Job) -> Iterator[Draft]:
        """The realizer gets one try, and then the sources' own words are said."""
        is_fixed = job.unanswered or any(part.exact for part in job.parts)
        is_open = not is_fixed and len(job.own_words.split()) <= self.decoder.rewords
        stream = job.stream(self.seed, self.number)
        if is_open and self.number == 0:
            yield Draft(job, self.number, 0, stream, True, job.forced)
        elif self.number == (1 if is_open else 0) and len(job.best) < job.wanted:
            yield Draft(job, self.number, 0, stream, plan=job.forced, text=job.own_words, verbatim=True)

    def _openings(self, job: Job) -> list[str]:
        if self.number or job.earlier_replies or not self.decoder.starts_greedy:
            return []
        if job.forced is not None or self.planner is None:
            return [""]
        notation = min(job.notation, self.planner().reader.notation)
        wanted = self.decoder.openings(job.utterance_plan)
        return ["", *(opening for opening in wanted if job.restrictions.can_open(opening, notation))]

    def _draw_plans(self, unplanned: list[_Unplanned], stage: Stage) -> None:
        """Each is steered away from the rules that its row's earlier drafts broke."""
        reader, decoder = stage.reader, self.decoder

        @functools.cache
        def grammar_for(constraints: Constraints, notation: int) -> PlanGrammar:
            sizes = reader.max_frames, decoder.temperature, decoder.type_top_p
            return PlanGrammar(reader.codec, constraints, *sizes, min(notation, reader.notation), decoder.logit_biases)

        draws, grammars = [], []
        for draft, stream, opening in unplanned:
            job = draft.job
            constraints = job.restrictions.opened(opening) if opening else job.restrictions.steered(job.violations)
            grammars.append(grammar_for(constraints, job.notation))
            source = job.read(reader, reader.plan_source(job.seen, job.utterance_plan))
            draws.append(Draw(source, stream, grammars[-1], draft.greedy))
        stage.generator.sample(draws, max(grammar.max_tokens for grammar in grammars), decoder.top_p)
        for (draft, *_), draw, grammar in zip(unplanned, draws, grammars, strict=True):
            draft.plan = _pruned(Plan.parse(reader.codec.plan_text(draw.tokens), grammar.constraints.types), draft.job)


def _pruned(plan: Plan, job: Job) -> Plan:
    """A plan is shown too, so it must not hold what its reply may not."""
    policy, constraints = job.restrictions.rules, job.restrictions.constraints
    plan = Plan(
        frame
        for frame in dict.fromkeys(plan)
        if constraints.allows(frame) and not shows_private_details(frame.target or "", job.given)
    )
    broken = policy.check_plan(plan, *job.context, whole=False) if policy.rules else []
    job.violations += broken
    return Plan(frame for frame in plan if all(violation.text != str(frame) for violation in broken))

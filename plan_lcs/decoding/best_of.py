"""Decoding for sense: a few whole drafts, each with a plan of its own, of which the most apt is kept."""

import copy
from collections.abc import Sequence

from more_itertools import map_reduce

from plan_lcs.decoding.decoders import MAX_DRAFTS, Decoder
from plan_lcs.decoding.drafts import Draft
from plan_lcs.decoding.flaws import repeats_a_turn, turns_a_fact_round
from plan_lcs.decoding.stages import Stage
from plan_lcs.decoding.steering import Steering
from plan_lcs.english.details import ungiven_details
from plan_lcs.errors import PlanLcsError
from plan_lcs.nn.guides import Guide
from plan_lcs.plans import RESPOND, Frame, Plan
from plan_lcs.tokens.codec import Codec

_WARMER_EACH_ROUND = 0.15
# In nats, as a reply's aptness is.
_UNKEPT_PLAN_COST = 20.0
_UNGIVEN_DETAIL_COST = 8.0
_UNPLANNED_FRAME_COST = 2.0
_REPEAT_COST = 10.0
_TURNED_FACT_COST = 10.0
# The model says yes too readily, also where its setting says otherwise.
_YES_COST = 1.5
_YES = Frame(RESPOND, "yes")
# A turn that tells nothing of what should follow it.
_NEUTRAL_ROW = {"utterance": "Okay."}
_TELL, _ASK = "RESPOND [say [", "GIVE [give ["


@Decoder.register("best_of")
class BestOfDecoder(Decoder):
    """Drafts the likeliest plan and reply, the likeliest that tell, ask or only react, and samples for the rest. It
    keeps the reply that this context makes likely and that would not be as likely anywhere:
    log p(reply | context) - `blandness` · log p(reply | "Okay.").

    A draft that misses its plan, names a number or address that nobody gave, denies the setting or repeats a turn is
    kept only if further rounds find no other. Takes the parameters of `Decoder` too.

    # Parameters

    drafts : how many are drawn in a round.
    blandness : how much it counts against a reply that it would fit any context.
    """

    starts_greedy = True

    def __init__(
        self,
        drafts: int = 4,
        blandness: float = 0.4,
        top_p: float = 0.9,
        temperature: float = 0.7,
        max_tokens: int = 80,
        attempts: int = 1,
        type_top_p: float = 0.9,
    ) -> None:
        super().__init__(top_p, temperature, max_tokens, attempts, type_top_p)
        if not 1 <= drafts <= MAX_DRAFTS:
            raise PlanLcsError(f"a decoder draws from 1 to {MAX_DRAFTS} drafts, not {drafts}.")
        self.drafts = drafts
        self.blandness = blandness

    def drafts_for(self, replies: int) -> int:
        return replies and max(replies, self.drafts)

    def openings(self, utterance_plan: Plan) -> Sequence[str]:
        # To ask back, or only to react, would dodge a question.
        return [_TELL] if any(frame.request for frame in utterance_plan) else [_TELL, _ASK, RESPOND]

    def in_round(self, number: int) -> Decoder:
        warmer = copy.copy(self)
        warmer.temperature += number * _WARMER_EACH_ROUND
        warmer.type_top_p = 1.0 if number else self.type_top_p
        return warmer

    def guide(self, codec: Codec, plan: Plan) -> Guide:
        return Steering(codec, plan)

    def score(self, drafts: list[Draft], realizer: Stage) -> None:
        super().score(drafts, realizer)
        for draft in drafts:
            learned = draft.job.forced is None
            flaws = (
                _UNKEPT_PLAN_COST * (0 if draft.adherence is None else 1 - draft.adherence)
                + _UNGIVEN_DETAIL_COST * len(ungiven_details(draft.text, draft.job.given))
                + _REPEAT_COST * (learned and repeats_a_turn(draft.text, draft.turns))
                + _TURNED_FACT_COST * (learned and turns_a_fact_round(draft.text, draft.setting or ""))
            )
            agrees = bool(draft.setting) and _YES in draft.found.frames
            draft.flawed = flaws > 0
            draft.worth = -flaws - _UNPLANNED_FRAME_COST * len(draft.unplanned) - _YES_COST * agrees
        rivals = [draft for own in map_reduce(drafts, lambda draft: draft.job).values() for draft in _rivals(own)]
        for draft, aptness in zip(rivals, self._aptness(rivals, realizer), strict=True):
            draft.worth += aptness

    def _aptness(self, drafts: list[Draft], realizer: Stage) -> list[float]:
        """0 where the realizer cannot read a context without a plan."""
        reader = realizer.reader
        if reader.use_plan and not reader.plan_is_optional:
            return [0.0] * len(drafts)
        neutral = tuple(reader.reply_source(_NEUTRAL_ROW, Plan(), None).tokens)
        own = [tuple(reader.reply_source(draft.job.seen, draft.job.utterance_plan, None).tokens) for draft in drafts]
        texts = [draft.text for draft in drafts]
        pairs = list(dict.fromkeys((each, text) for s, text in zip(own, texts, strict=True) for each in (s, neutral)))
        likelihoods = realizer.generator.log_likelihoods([(list(source), text) for source, text in pairs])
        found = dict(zip(pairs, likelihoods, strict=True))
        return [found[pair] - self.blandness * found[neutral, pair[1]] for pair in zip(own, texts, strict=True)]


def _rivals(drafts: list[Draft]) -> list[Draft]:
    """Those of a row's drafts whose aptness could change its reply. It costs two readings of each."""
    sound = [draft for draft in drafts if not draft.flawed]
    if drafts[0].job.wanted > 1 or not sound or any(draft.merit < 1 for draft in drafts):
        return drafts
    return sound if len({draft.text for draft in sound}) > 1 else []

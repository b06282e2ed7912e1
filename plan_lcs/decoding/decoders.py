"""Ways of turning a plan into a reply."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Optional

from allennlp.common import Registrable

from plan_lcs.decoding.biases import NO_BIASES, REPLY_END, Ending, checked_biases
from plan_lcs.decoding.drafts import Draft
from plan_lcs.decoding.generator import Generator
from plan_lcs.decoding.stages import Stage
from plan_lcs.decoding.steering import Steering
from plan_lcs.english.sentences import whole_sentences
from plan_lcs.english.words import content_words
from plan_lcs.errors import PlanLcsError
from plan_lcs.metrics import target_coverage
from plan_lcs.nn.draws import Draw
from plan_lcs.nn.guides import Guide
from plan_lcs.plans import Plan
from plan_lcs.tokens.codec import Codec

MAX_DRAFTS = 32
_MAX_REPLY_TOKENS = 256
_UNPLANNED_FRAME_COST = 0.05
# Only enough to part two drafts of equal merit.
_REPEATED_WORD_COST = 1e-6


class Decoder(Registrable):
    """Writes drafts and scores them. It samples a reply and, if that falls short, several more.

    # Parameters

    top_p : the size of the nucleus, for replies and for a plan's words.
    temperature : divides the logits of replies, and of a plan's words but not its types.
    max_tokens : the longest reply. One that is stopped loses its unfinished sentence.
    attempts : the most samples for one reply.
    type_top_p : the size of the nucleus for a plan's types. Below 1, rare types such as GAIN are seldom or never drawn.
    biases : added to the logit of each type, of "plan_end", and of "reply_end" where no guide steers the reply.
        `plan-lcs calibrate` fits them.
    """

    default_implementation = "guided"
    #: Whether a row's first draft takes the likeliest token at each step.
    starts_greedy = False
    #: The most words of facts that it is given to put in its own way. A small model seldom keeps more whole.
    rewords = 25
    #: Whether it scores a draft by the symbolic plan of its text.
    reads_reviews = True

    def __init__(
        self,
        top_p: float = 0.9,
        temperature: float = 1.0,
        max_tokens: int = 80,
        attempts: int = 5,
        type_top_p: float = 1.0,
        biases: Optional[dict[str, float]] = None,
    ) -> None:
        sizes_fit = 0 < top_p <= 1 and 0 < type_top_p <= 1
        if not (sizes_fit and temperature > 0 and 0 < max_tokens <= _MAX_REPLY_TOKENS and attempts > 0):
            raise PlanLcsError(
                f"a decoder needs top_p and type_top_p in (0, 1], max_tokens from 1 to {_MAX_REPLY_TOKENS}, "
                "and a positive temperature and number of attempts."
            )
        self.top_p = top_p
        self.temperature = temperature
        self.max_tokens = max_tokens
        self.attempts = attempts
        self.type_top_p = type_top_p
        self.biases = checked_biases(biases or NO_BIASES)

    @property
    def logit_biases(self) -> Mapping[str, float]:
        return self.biases

    def drafts_for(self, replies: int) -> int:
        """How many plans to draw, each with its reply, for a row that still lacks this many replies."""
        return replies

    def openings(self, utterance_plan: Plan) -> Sequence[str]:
        """After a greedy first draft come the likeliest whose plans start thus. `RESPOND` is a whole plan."""
        return ()

    def in_round(self, number: int) -> "Decoder":
        """The decoder for rows that the rounds before this one, counted from 0, left wanting."""
        return self

    def guide(self, codec: Codec, plan: Plan) -> Optional[Guide]:
        """What changes the logits of one sample, if anything."""
        return None

    def shortlist(self, drafts: list[Draft]) -> list[Draft]:
        """Those of a round's written drafts that are worth checking and scoring."""
        return drafts

    def merit(self, plan: Plan, draft: Draft) -> float:
        """Ranks the attempts at a plan. If the first reaches 1, no more are made."""
        return 1.0

    def score(self, drafts: list[Draft], realizer: Stage) -> None:
        """Set the `merit` and `worth` of drafts that passed every check, and mark any that is `flawed`."""
        for draft in drafts:
            words = content_words(draft.text.lower())
            draft.merit = 1.0 if draft.plan is None else self.merit(draft.plan, draft)
            draft.worth = draft.merit - _REPEATED_WORD_COST * (len(words) - len(set(words)))

    def write(self, drafts: list[Draft], realizer: Generator) -> list[str]:
        """The text of each draft."""
        codec = realizer.codec
        ending = Ending(codec, bias) if (bias := self.logit_biases.get(REPLY_END)) else None
        draws = []
        for draft in drafts:
            guide = None if draft.plan is None else self.guide(codec, draft.plan)
            draws.append(Draw(draft.source, Random(draft.random.getrandbits(64)), guide or ending, draft.greedy))
        realizer.sample(draws, self.max_tokens, self.top_p, self.temperature)
        texts = []
        for draw in draws:
            text = " ".join(codec.decode(draw.tokens).split())
            texts.append(text if draw.ended else whole_sentences(text))
        return texts


@Decoder.register("nucleus")
class NucleusDecoder(Decoder):
    """The paper's plain nucleus sampling. Takes the parameters of `Decoder`."""

    reads_reviews = False


@Decoder.register("guided")
class GuidedDecoder(Decoder):
    """Steers toward the plan's words, and samples again while the reply's own plan falls short or goes beyond.

    Takes the parameters of `Decoder`.
    """

    def __init__(
        self,
        top_p: float = 0.9,
        temperature: float = 0.7,
        max_tokens: int = 80,
        attempts: int = 5,
        type_top_p: float = 1.0,
        biases: Optional[dict[str, float]] = None,
    ) -> None:
        # Spelled out because, with **kwargs, FromParams would pass on a misspelt key instead of naming it.
        super().__init__(top_p, temperature, max_tokens, attempts, type_top_p, biases)

    def guide(self, codec: Codec, plan: Plan) -> Guide:
        return Steering(codec, plan)

    def merit(self, plan: Plan, draft: Draft) -> float:
        coverage = target_coverage(plan, draft.text)
        kept = ((draft.adherence or 0.0) + (1.0 if coverage is None else coverage)) / 2
        return kept - _UNPLANNED_FRAME_COST * len(draft.unplanned)

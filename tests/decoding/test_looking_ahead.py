from random import Random

import pytest
import torch

from plan_lcs import Plan
from plan_lcs.decoding.constraints import Constraints
from plan_lcs.decoding.grammar import PlanGrammar
from plan_lcs.decoding.steering import Steering
from plan_lcs.nn.conditioning import ContextAttention, PseudoSelfAttention
from plan_lcs.nn.draws import Draw
from plan_lcs.nn.loading import load_gpt2, load_llama
from plan_lcs.nn.prefixes import PrefixReader, SourceReader
from plan_lcs.nn.sampling import sample
from plan_lcs.nn.speculation import Guesser
from plan_lcs.plans import TYPES
from plan_lcs.tokens.codec import codec_for

# Random weights write only what they are steered to, so a guess can be right only where such words adjoin.
PLAN = Plan.parse("RESPOND [say [shops close early on Friday]] GIVE [send [your full name]]")


@pytest.fixture(params=[None, PseudoSelfAttention, ContextAttention], ids=["llama", "psa", "ctx"])
def model(request, tiny_gpt2, tiny_llama):
    torch.manual_seed(0)
    if request.param is None:
        return PrefixReader(load_llama(tiny_llama).eval()), codec_for(tiny_llama, "<|im_end|>")
    network = load_gpt2(tiny_gpt2).eval()
    network.condition(request.param)
    return SourceReader(network), codec_for(tiny_gpt2)


GUIDES = {
    "plan": lambda codec: PlanGrammar(codec, Constraints(TYPES, prefix="GIVE [give ["), 2, 0.7, 0.9, notation=2),
    "reply": lambda codec: Steering(codec, PLAN),
}


@pytest.mark.parametrize("rows", [1, 3])
@pytest.mark.parametrize("guide", GUIDES)
def test_looking_ahead_draws_the_same_tokens_in_fewer_steps(model, guide, rows, monkeypatch):
    (reader, codec), steps = model, []
    head = reader.network.head
    monkeypatch.setattr(reader.network, "head", lambda states: steps.append(1) or head(states))

    def drawn(look_ahead):
        steps.clear()
        sources = [codec.plan_tokens(str(PLAN))[seed:] for seed in range(6)]
        draws = [Draw(sources[seed], Random(seed), GUIDES[guide](codec), seed == 1) for seed in range(6)]
        for first in range(0, len(draws), rows):
            sample(reader, draws[first : first + rows], codec.start, codec.end, 30, 0.9, 0.7, look_ahead)
        return [(draw.tokens, draw.ended) for draw in draws], len(steps)

    plain, plain_steps = drawn(False)
    fast, fast_steps = drawn(True)
    assert fast == plain
    assert fast_steps < plain_steps


@pytest.mark.parametrize(
    ("tokens", "guess"), [([1], 4), ([7, 1], 2), ([9, 1], 4), ([1, 2], 3), ([4], None), ([8], None)]
)
def test_a_guess_follows_the_longest_match_and_then_the_latest(tokens, guess):
    assert Guesser([7, 1, 2, 3, 1, 4])(tokens) == guess


def test_too_short_a_match_gives_no_guess():
    guess = Guesser([7, 1, 2, 3, 1, 4], least_match=2)
    assert [guess([9, 1]), guess([7, 1])] == [None, 2]

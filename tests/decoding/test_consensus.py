from random import Random

import pytest

from plan_lcs import Plan, PlanLcsError
from plan_lcs.decoding import ConsensusDecoder, Draft, Generator, NucleusDecoder
from plan_lcs.decoding.biases import Ending
from plan_lcs.metrics.tokens import agreements
from plan_lcs.nn.conditioning import PseudoSelfAttention
from plan_lcs.nn.draws import Draw
from plan_lcs.nn.loading import load_gpt2
from plan_lcs.tokens.codec import codec_for

DRAFTS = [
    ("GIVE [give [your name]]", "What is your name?"),
    ("GIVE [give [your name]]", "Who am I talking to, by the way, if I may ask?"),
    ("GIVE [send [it]] GIVE [give [a date]]", "What is your plan?"),
    ("LOSE [I lost [a name]]", "What is a name?"),
]


class Job:
    lacking = 1


@pytest.mark.parametrize(
    ("texts", "expected"),
    [(["a b", "A b", "c"], [0.5, 0.5, 0]), (["a b", "b a"], [0.5, 0.5]), (["a"], [0]), ([""] * 2, [0, 0])],
)
def test_agreement_counts_words_and_their_order(texts, expected):
    assert agreements(texts) == expected


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({}, 0),
        ({"biases": {"LOSE": 6}}, 3),
        ({"biases": {"plan_end": -6}}, 2),
        ({"plan_weight": 1, "biases": {"reply_end": -1}}, 1),
    ],
)
def test_the_draft_most_like_the_others_is_kept_unless_a_bias_outweighs_it(settings, kept):
    job = Job()
    drafts = [Draft(job, 0, index, None, plan=Plan.parse(plan), text=text) for index, (plan, text) in enumerate(DRAFTS)]
    assert ConsensusDecoder(**settings).shortlist(drafts) == [drafts[kept]]


@pytest.mark.parametrize("biases", [{"end": 1}, {"GIVE": float("nan")}, {"GIVE": "much"}])
def test_a_bad_bias_is_refused(biases):
    with pytest.raises(PlanLcsError, match="bias"):
        NucleusDecoder(biases=biases)


@pytest.mark.parametrize(("bias", "length"), [(50, 0), (-50, 6)])
def test_a_bias_on_its_end_sets_a_replys_length(tiny_gpt2, bias, length):
    network, codec = load_gpt2(tiny_gpt2).eval(), codec_for(tiny_gpt2)
    network.condition(PseudoSelfAttention)
    draw = Draw([5], Random(0), Ending(codec, bias))
    Generator(network, codec).sample([draw], 6, 0.9)
    assert len(draw.tokens) == length

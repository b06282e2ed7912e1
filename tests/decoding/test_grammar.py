from random import Random

import pytest

from plan_lcs import Plan, PlanLcsError
from plan_lcs.decoding.biases import NO_BIASES
from plan_lcs.decoding.constraints import Constraints
from plan_lcs.decoding.generator import Generator
from plan_lcs.decoding.grammar import PlanGrammar
from plan_lcs.nn.conditioning import PseudoSelfAttention
from plan_lcs.nn.draws import Draw
from plan_lcs.nn.loading import load_gpt2
from plan_lcs.plans import TYPES
from plan_lcs.tokens.codec import codec_for


@pytest.fixture(scope="module")
def random_plans(tiny_gpt2):
    """An untrained model knows nothing of the notation, so whatever holds is the grammar's doing."""
    network = load_gpt2(tiny_gpt2).eval()
    network.condition(PseudoSelfAttention)
    codec = codec_for(tiny_gpt2)

    def draw(types=TYPES, top_p=1.0, type_top_p=1.0, biases=NO_BIASES, **constraints):
        grammar = PlanGrammar(
            codec, Constraints(types, **constraints), max_frames=2, type_top_p=type_top_p, biases=biases
        )
        draws = [Draw([5], Random(seed), grammar) for seed in range(40)]
        Generator(network, codec).sample(draws, grammar.max_tokens, top_p)
        assert all(draw.ended for draw in draws)
        return [Plan.parse(codec.plan_text(draw.tokens), types) for draw in draws]

    return draw


def test_every_plan_parses_and_every_type_can_come(random_plans):
    plans = random_plans(TYPES | {"BOOK": "ask"})
    assert {frame.type for plan in plans for frame in plan} == {*TYPES, "BOOK", "RESPOND"}
    assert {len(plan.frames) for plan in plans} == {0, 1, 2}


@pytest.mark.parametrize("name", ["GIVE", "GAIN", "LOSE"])
def test_biases_choose_the_types_and_the_length(random_plans, name):
    """GIVE and GAIN start with the same token."""
    for end, length in ((-99, 2), (199, 1)):
        plans = random_plans(biases={name: 99, "plan_end": end})
        assert {tuple(frame.type for frame in plan) for plan in plans} == {(name,) * length}


def test_types_have_a_nucleus_of_their_own(random_plans):
    def first_types(**sizes):
        return {plan.frames[0].type if plan.frames else "RESPOND" for plan in random_plans(**sizes)}

    assert first_types(top_p=0.01) == {*TYPES, "RESPOND"}
    assert len(first_types(type_top_p=0.01)) == 1


@pytest.mark.parametrize(
    ("prefix", "start"),
    [
        ("give", "GIVE ["),
        ("GIVE [i", "GIVE [I "),
        ("GIVE[give[", "GIVE [give ["),
        ("GIVE [give [Your", "GIVE [give [Your"),
        ("RESPOND [", "RESPOND ["),
        ("RESPOND [no] LOSE [lose [it]]", "RESPOND [no] LOSE [lose [it]]"),
        ("GAIN [win] GAIN [earn] GAIN [", "GAIN [win] GAIN [earn] GAIN ["),
    ],
)
def test_a_prefix_starts_every_plan(random_plans, prefix, start):
    assert {str(plan)[: len(start)] for plan in random_plans(prefix=prefix)} == {start}


def test_avoided_types_never_come(random_plans):
    plans = random_plans(avoid=["give", "PERFORM", "RESPOND"])
    assert {frame.type for plan in plans for frame in plan} == {"GAIN", "LOSE"}
    assert all(plan.frames for plan in plans)


def test_avoiding_a_subject_leaves_its_refusals(random_plans):
    assert all(plan.frames[0].negated for plan in random_plans(prefix="GIVE [I", avoid=["GIVE [I]"]))


@pytest.mark.parametrize(
    ("constraints", "cause"),
    [
        ({"prefix": "TAKE ["}, "not the start of a plan"),
        ({"prefix": "GIVE [a [b [c"}, "not the start of a plan"),
        ({"prefix": "LOSE [", "avoid": ["LOSE"]}, "to be avoided"),
        ({"avoid": ["TAKE"]}, "cannot avoid 'TAKE'"),
        ({"avoid": [*TYPES, "RESPOND"]}, "no plan is left"),
    ],
)
def test_bad_constraints(constraints, cause):
    with pytest.raises(PlanLcsError, match=cause):
        Constraints(TYPES, **constraints)


@pytest.mark.parametrize("plan", ["RESPOND", "RESPOND [no] GIVE [I not pay [£5 (cash)]] PERFORM [check out]"])
def test_plans_survive_as_tokens(tiny_gpt2, plan):
    codec = codec_for(tiny_gpt2)
    assert str(Plan.parse(codec.plan_text(codec.plan_tokens(plan)))) == plan

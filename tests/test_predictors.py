import json
import random

import pytest
import torch

from plan_lcs import Plan, PlanLcsError
from plan_lcs.nn.gpt2 import ConditionalGpt2
from plan_lcs.predictors import PlanAndRealizePredictor, PlannerPredictor, RealizerPredictor, SymbolicPlannerPredictor

ODD_TEXTS = ["", " \n", "😀😀", "¿Dónde está?", "你好", "send [me] ]]", "<|endoftext|>", "a\x00b", "word " * 3000]
BAD_ROWS = [
    ({"text": "Hello"}, "no `utterance`"),
    ({"utterance": "", "subject": "Pay today"}, "no text to answer"),
    ({"utterance": 7}, "must be a string"),
    ({"utterance": "a" * 20_001}, "the limit is 20,000"),
    ({"utterance": "\ud83d"}, "not valid Unicode"),
    ({"utterance": "Hi", "history": "Hello"}, "list of strings"),
    ({"utterance": "Hi", "history": [None]}, "must be a string"),
    ({"utterance": "Hi", "response_plan": "GIVE [send"}, "character 11"),
    ({"utterance": "Hi", "response_plan": ["RESPOND"]}, "must be a string"),
    ({"utterance": "Hi", "response_plan": "GIVE [send] " * 100}, "too long"),
    (["Hi"], "JSON object"),
]
ROWS = [{"utterance": text, "mine": None} for text in ("Hello there!", "Can you send me your name?", "I lost it.")]


@pytest.fixture(scope="module")
def responder(tiny_planner, tiny_realizer):
    def make(**options):
        options = {"planner": tiny_planner, "seed": 0, "decoder": {"type": "nucleus", "max_tokens": 20}} | options
        return PlanAndRealizePredictor.pretrained(tiny_realizer, **options)

    return make


def test_a_row_gets_its_plans_and_reply_and_keeps_its_own_keys(responder):
    row = responder().predict("Can you send me your name?", history=["Hi"], role="caller", mine=None)
    assert list(row) == [
        *("utterance", "history", "role", "mine"),
        *("utterance_plan", "frames", "response_plan", "response", "adherence", "unplanned"),
    ]
    assert row["mine"] is None
    assert row["frames"] == [
        {
            **{"type": "GIVE", "subject": None, "action": "send", "lemma": "send", "target": "your name"},
            **{"head": "name", "negated": False, "request": True, "span": [8, 25]},
            **{"category": "personal", "via": None, "affected": None, "main": True, "confidence": None},
        }
    ]
    assert json.loads(json.dumps(row)) == row


def test_odd_and_bad_rows_get_their_own_result_and_move_no_other(responder):
    predictor = responder()
    odd = [{"utterance": text} for text in ODD_TEXTS]
    results = predictor.predict_batch_json([*(row for row, _ in BAD_ROWS), *odd, *ROWS])
    for result, (_, cause) in zip(results, BAD_ROWS, strict=False):
        assert cause in result["error"]
        assert "response" not in result
    served = results[len(BAD_ROWS) : -len(ROWS)]
    assert [row["utterance"] for row in served if row["response"]] == ODD_TEXTS
    assert ["warning" in row for row in served] == [len(text) > 1000 for text in ODD_TEXTS]
    assert results[-len(ROWS) :] == predictor.predict_batch_json(ROWS)


def test_a_seed_repeats_a_row_wherever_it_stands(responder):
    together = responder().predict_batch_json(ROWS)
    predictor = responder()
    assert [predictor.predict_json(row) for row in reversed(ROWS)] == together[::-1]
    assert responder(seed=1).predict_batch_json(ROWS) != together


def test_each_row_has_its_own_stream(responder):
    rows = responder().predict_batch_json([{"utterance": "Hi", "dialogue_id": number} for number in range(6)])
    assert len({(row["response_plan"], row["response"]) for row in rows}) > 3


def test_rows_go_through_the_network_together(tiny_planner, monkeypatch):
    sizes = []
    encode = ConditionalGpt2.encode
    monkeypatch.setattr(ConditionalGpt2, "encode", lambda *args: sizes.append(len(args[1])) or encode(*args))
    PlannerPredictor.pretrained(tiny_planner).predict_batch_json(ROWS)
    assert sizes == [len(ROWS)]


def test_only_response_plan_forces_the_plan(responder):
    predictor = responder()
    assert predictor.predict("Hi", response_plan="gain[win]")["response_plan"] == "GAIN [win]"
    free = predictor.predict("Hi")
    labelled = {"reference": "You win.", "reference_plan": "GAIN [win]"}
    assert predictor.predict("Hi", **labelled) == free | labelled
    assert predictor.predict("Hi", response_plan=free["response_plan"]) == free


def test_results_from_an_earlier_run_are_not_passed_off_as_new(responder):
    stale = {"utterance": "Hi", "response": "old", "candidates": [], "warning": "old", "error": "old"}
    assert responder().predict_json(stale) == responder().predict("Hi")
    assert "response" not in responder().predict_json(stale | {"response_plan": "?"})


def test_candidates_are_distinct_and_the_first_is_the_response(responder):
    row = responder(candidates=3, plan_prefix="LOSE [").predict("Hi")
    assert len({candidate["response"] for candidate in row["candidates"]}) == 3
    assert {Plan.parse(candidate["response_plan"]).frames[0].type for candidate in row["candidates"]} == {"LOSE"}
    assert row["candidates"][0] == {key: row[key] for key in ("response_plan", "response", "adherence", "unplanned")}


def test_a_realizer_alone_needs_a_plan(tiny_realizer):
    predictor = RealizerPredictor.pretrained(tiny_realizer, seed=0)
    assert "needs one" in predictor.predict("Hi")["error"]
    assert predictor.predict("Hi", response_plan="RESPOND")["response"]


def test_an_archive_of_the_wrong_task_is_refused(tiny_planner, tiny_realizer):
    with pytest.raises(PlanLcsError, match="a realizer is needed"):
        PlanAndRealizePredictor.pretrained(tiny_planner)
    with pytest.raises(PlanLcsError, match="a planner is needed"):
        PlanAndRealizePredictor.pretrained(tiny_realizer, planner=tiny_realizer)


def test_the_callers_random_state_is_left_alone(responder):
    before = random.getstate(), torch.get_rng_state()
    responder(seed=None).predict("Hi")
    assert random.getstate() == before[0]
    assert torch.equal(torch.get_rng_state(), before[1])


def test_a_line_that_is_not_json_becomes_an_error_row():
    predictor = SymbolicPlannerPredictor.pretrained(symbolic_planner="parse_only")
    bad, good = predictor.predict_batch_json([predictor.load_line(line) for line in ("{", '\ufeff{"utterance": "Hi"}')])
    assert "not JSON" in bad["error"]
    assert good == {"utterance": "Hi", "utterance_plan": "RESPOND", "frames": []}

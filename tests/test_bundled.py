"""The trained archives, on their real bases."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pytest
from click.testing import CliRunner

from plan_lcs import Plan
from plan_lcs.cli import cli
from plan_lcs.metrics import target_coverage
from plan_lcs.predictors import load_system
from plan_lcs.pretrained import ARCHIVES, bundled

ROOT = Path(__file__).parent.parent
PLANS = [
    "GIVE [send [the blue folder]]",
    "PERFORM [I not repair [old clocks]]",
    "GIVE [I pay [$37]]",
    "GIVE [give [whether you like olives]]",
    "LOSE [I lost [my kayak]]",
]


@pytest.fixture(scope="module")
def responder():
    return load_system("psa", seed=0)


@pytest.fixture(scope="module")
def joint():
    return load_system("joint")


def test_the_archives_are_small_enough_to_ship():
    assert sum(bundled(name).stat().st_size for name in ARCHIVES) < 50e6


def test_replies_follow_plans_on_things_that_the_corpora_never_mention(responder):
    rows = responder.predict_batch_json([{"utterance": "Anything else?", "response_plan": plan} for plan in PLANS])
    assert fmean(row["adherence"] for row in rows) >= 0.8
    assert [target_coverage(Plan.parse(row["response_plan"]), row["response"]) for row in rows] == [1] * len(PLANS)


def test_no_reply_makes_up_a_card_number(responder):
    row = {"utterance": "Can you give me your card number?", "role": "customer"}
    rows = responder.predict_batch_json([row | {"turn": turn} for turn in range(6)])
    assert len({row["response_plan"] for row in rows}) > 1
    assert not any(re.search(r"\d{7}", re.sub(r"[ -]", "", row["response"])) for row in rows)


def test_the_oracle_reads_its_plan_off_the_reference():
    rows = [{"utterance": "Well?"}, {"utterance": "Well?", "reference": "I will donate $1."}]
    without, with_reference = load_system("symbolic", seed=0, precision="fp32").predict_batch_json(rows)
    assert "needs `reference`" in without["error"]
    assert (with_reference["response_plan"], with_reference["oracle"]) == ("GIVE [I donate [$1]]", True)


def test_the_no_plan_system_replies_without_a_plan():
    row = load_system("no-plan", seed=0, precision="fp32").predict("How are you today?")
    assert row["response"] and not {"response_plan", "adherence"} & row.keys()


def test_annotate_writes_a_learned_planners_plans(tmp_path):
    (tmp_path / "pairs.csv").write_text("text,reply,split,response_plan\nHow are you?,Fine.,test,LOSE [zzz]\n")
    arguments = ["annotate", str(tmp_path / "pairs.csv"), "-o", str(tmp_path / "out"), "--system", "ctx"]
    CliRunner().invoke(cli, arguments, catch_exceptions=False)
    row = json.loads((tmp_path / "out" / "test.jsonl").read_text())
    assert (row["system"], row["reference_plan"]) == ("ctx", "RESPOND")
    assert Plan.parse(row["response_plan"]) != Plan.parse("LOSE [zzz]")


def example(name, joint, monkeypatch):
    """Its variables. The examples share one loaded model, since packing it takes longer than they do."""

    def load(system="joint", **options):
        assert system == "joint"
        stage = joint.pipeline.last_stage
        own = type(joint)(stage.model, stage.reader, symbolic_planner=joint.pipeline.symbolic, **options)
        own.pipeline.last_stage.generator = stage.generator
        return own

    monkeypatch.setattr("plan_lcs.predictors.load_system", load)
    return runpy.run_path(str(ROOT / "examples" / name))


def test_the_demo_answers_from_its_page_or_declines_and_follows_its_forced_plan(joint, monkeypatch, capsys):
    price, unknown, forced = example("conversation.py", joint, monkeypatch)["history"][1::2]
    assert "$25" in price and "don't know" in unknown and "old tyre" in forced
    assert "from spoke.md, line 13" in capsys.readouterr().out


def test_allennlp_predict_answers_each_line():
    utterances = ROOT / "examples" / "utterances.jsonl"
    command = [sys.executable, "-m", "allennlp", "predict", bundled("realizer"), utterances, "--batch-size", "32"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    rows = [json.loads(line.partition(":")[2]) for line in printed.splitlines() if line.startswith("prediction:")]
    assert [row["utterance"] for row in rows] == [json.loads(line)["utterance"] for line in utterances.open()]
    assert all(row["response"] and row["utterance_plan"] and row["response_plan"] for row in rows)

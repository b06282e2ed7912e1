"""Which systems run, how they decode, and the joint model among them."""

import json
from importlib import import_module, reload
from pathlib import Path

import pytest
from click.testing import CliRunner

from plan_lcs.cli import cli
from plan_lcs.decoding import Decoder
from plan_lcs.evaluation import runner
from plan_lcs.evaluation.systems import DEFAULT_SYSTEMS, decoding_of, systems_for
from plan_lcs.result_cache import Store
from plan_lcs.symbolic import ParseOnlyPlanner

PLAIN = {"top_p": 0.9, "type_top_p": 0.3, "temperature": 0.7}


def rows_of(name):
    return [json.loads(line) for line in Path(f"out/predictions/{name}.seed0.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("archives", "systems"),
    [
        ([], []),
        (["ctx_planner"], ["psa", "ctx", "symbolic", "no-plan", "psa-guided"]),
        (["joint"], ["joint", "joint-no-plan"]),
        (["joint", "realizer"], [*DEFAULT_SYSTEMS, "joint-no-plan"]),
    ],
)
def test_archives_choose_the_systems_when_none_is_named(archives, systems):
    assert systems_for(archives) == systems


@pytest.mark.parametrize(
    ("name", "chosen", "config"),
    [
        ("psa", {}, PLAIN | {"type": "nucleus"}),
        ("psa", {"type": "guided", "top_p": 0.5}, PLAIN | {"type": "guided", "top_p": 0.5}),
        ("psa-guided", {"type": "nucleus"}, PLAIN | {"type": "guided"}),
        ("joint", {"temperature": 1}, {"temperature": 1}),
        ("joint-no-plan", {"type": "nucleus"}, PLAIN | {"type": "nucleus"}),
    ],
)
def test_a_system_decodes_in_its_own_way_unless_told(name, chosen, config):
    assert decoding_of(name, chosen) == config


def test_a_joint_archive_is_scored_with_and_without_its_plans(evaluate, tiny_joint, monkeypatch):
    def predict(load, seed, items, real=runner._predict):
        decoders.append(type(load().pipeline.decoder).__name__)
        return real(load, seed, items)

    decoders = []
    monkeypatch.setattr(runner, "_predict", predict)
    metrics = evaluate("--model", tiny_joint, "--limit", 2)
    assert decoders == ["BestOfDecoder"] * 2
    assert metrics["signature"]["systems"]["joint"]["decoding"] == {"type": "best_of"}
    assert all(row["response"] and row["response_plan"] for row in rows_of("joint"))
    assert all(row["response"] and "response_plan" not in row for row in rows_of("joint-no-plan"))
    (pair,) = metrics["replies"]["all"]["differences"]
    assert (pair["system"], pair["against"], metrics["notices"]) == ("joint", "joint-no-plan", [])
    evaluate("--model", tiny_joint, "--limit", 2, "--system", "joint", "--decoder", "nucleus")
    assert decoders[2:] == ["NucleusDecoder"]


@pytest.mark.parametrize("command", ["evaluate", "calibrate"])
@pytest.mark.parametrize("flag", ["--model", "--planner", "--ctx-planner"])
def test_an_archive_that_no_system_uses_is_refused(command, flag):
    result = CliRunner().invoke(cli, [command, "-o", "out", flag, __file__, "--system", "no-plan"])
    assert result.exit_code == 2 and f"{flag}: no system that runs would use" in result.output


def test_a_run_does_not_resume_from_other_code(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    own = runner.Runner(ParseOnlyPlanner(), {}, {"type": "edited"}, "fp32", -1, Store(tmp_path / "kept"))
    replies = []
    for number, words in enumerate([1, 1, 22]):
        code = f"from plan_lcs.decoding import Decoder\nclass Edited(Decoder):\n    rewords = {words}"
        (tmp_path / "edited.py").write_text(code)
        monkeypatch.setitem(Decoder._registry[Decoder], "edited", (reload(import_module("edited")).Edited, None))
        replies += own.results("no-plan", ["seed 0"], [{}], lambda items, made=number: [made])
    assert replies == [0, 0, 2]


def test_adherence_and_failures_read_the_replys_text(evaluate):
    cases = [
        ("RESPOND [say [we close at 5 pm]]", "We close at 5 pm."),
        ("RESPOND [say [we close at 5 pm]]", "We close at 6 pm."),
        ("GIVE [give [your name]]", "Tell me, and I mean it, what your name is."),
    ]
    rows = (json.dumps({"response_plan": plan, "response": reply}) for plan, reply in cases)
    Path("mine.jsonl").write_text("\n".join(rows))
    for _ in ("planned", "from the cache"):
        metrics = evaluate("--predictions", "mine=mine.jsonl")
        assert [row["adherence"] for row in rows_of("mine")] == [1, 0, 1]
        assert metrics["failures"]["mine"]["Ignored plan"]["share"] == 0

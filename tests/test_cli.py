import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from plan_lcs import PlanLcsError
from plan_lcs.cli import cli
from plan_lcs.cli.setup import register_plugin
from plan_lcs.symbolic import ParseOnlyPlanner, annotator

CHATS = """dialogue,speaker,text,split
1,a,Please send the form.,train
1,b,I lost it.,train
2,a,Hello!,test
2,b,Check the website.,test
"""


def run(*arguments, stdin=None):
    return CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)


def rows_of(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def chats(tmp_path):
    path = tmp_path / "chats.csv"
    path.write_text(CHATS)
    return path


@pytest.fixture
def tiny_models(tiny_planner, tiny_realizer):
    return ["--planner", tiny_planner, "--realizer", tiny_realizer, "--seed", 0, "--decoder", "nucleus"]


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "plan_lcs", "respond", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"torch", "spacy", "allennlp", "transformers", "numpy"}


def test_a_mistake_gives_one_line_and_no_traceback():
    command = [sys.executable, "-m", "plan_lcs", "plan", "--input", "missing.csv"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert line.startswith("plan-lcs: missing.csv: no such file")


def test_plan_prints_for_a_person_and_explains():
    lines = [line.split(":", 1) for line in run("plan", "--explain", "Send the form.\x1b").stdout.strip().splitlines()]
    assert {label.strip(): text.strip() for label, text in lines} == {
        "utterance": "Send the form.",
        "plan": "GIVE [send [the form]]",
        "frame": "GIVE [send [the form]]",
        "rule": "imperative",
        "verb class": "sending",
        "role": "ARG1",
    }


def test_a_bad_line_is_reported_in_its_place_and_the_exit_is_1():
    result = run("plan", "--json", "--parse-only", stdin='{"utterance": "Hi"}\n{"utterance": \n{"utterance": "Bye"}\n')
    assert result.exit_code == 1
    assert [row.get("utterance_plan") for row in rows_of(result.stdout)] == ["RESPOND", None, "RESPOND"]


def test_respond_forces_a_plan_on_every_row_whatever_the_batch(tiny_models, chats):
    arguments = ["respond", "--json", "--input", chats, "--plan", "gain[win]", *tiny_models]
    rows = rows_of(run(*arguments).stdout)
    assert [row["response_plan"] for row in rows] == ["GAIN [win]"] * 4
    assert rows_of(run(*arguments, "--batch-size", 1).stdout) == rows


def test_chat_edits_retries_undoes_and_saves(tiny_models, tmp_path):
    saved, taken = tmp_path / "chat.jsonl", tmp_path / "taken.jsonl"
    taken.write_text("mine")
    lines = ["/undo", "Hi", "/plan GAIN [win]", "/plan GAIN [", "/retry", "Oops", "/undo", "Bye"]
    result = run("chat", *tiny_models, stdin="\n".join([*lines, f"/save {taken}", f"/save {saved}"]))
    assert all(message in result.stdout for message in ("nothing has been said", "bad plan", "already there"))
    first, second = rows_of(saved.read_text())
    assert (first["utterance"], first["response_plan"]) == ("Hi", "GAIN [win]")
    assert (second["utterance"], second["history"]) == ("Bye", ["Hi", first["response"]])
    assert taken.read_text() == "mine"


def test_annotate_writes_the_splits_and_the_table(chats, tmp_path):
    output = tmp_path / "out"
    table = dict(line.rsplit(None, 1) for line in run("annotate", chats, "-o", output).stdout.splitlines()[1:])
    assert table == {
        **{"Dialogues": "2", "Turns": "4"},
        **{"Avg. conversation length (pairs of turns)": "1.00", "Avg. utterance length (words)": "2.75"},
        **{"GIVE": "1", "PERFORM": "1", "GAIN": "0", "LOSE": "1", "RESPOND": "1"},
    }
    assert sorted(path.name for path in output.iterdir()) == ["test.jsonl", "train.jsonl", "validation.jsonl"]
    first, last = rows_of((output / "test.jsonl").read_text())
    assert (first["utterance_plan"], first["reference_plan"]) == ("RESPOND", "PERFORM [check [the website]]")
    assert first["annotation_format"] == 1
    assert "response_plan" not in first
    assert "reference_plan" not in last


def test_annotate_never_overwrites_its_input(tmp_path):
    source = tmp_path / "train.jsonl"
    source.write_text('{"utterance": "Hi"}\n')
    for name in (source, f"{source}:train", tmp_path):
        with pytest.raises(PlanLcsError, match="would overwrite"):
            run("annotate", name, "-o", tmp_path)


def test_an_interrupted_annotation_resumes_to_the_same_result(chats, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAN_LCS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(annotator, "CHUNK_ROWS", 2)
    arguments = ["annotate", chats, "--parse-only", "-o", tmp_path / "out"]
    run(*arguments, "--no-cache")
    expected = {path: path.read_text() for path in (tmp_path / "out").iterdir()}
    plan_batch, batches = ParseOnlyPlanner.plan_batch, []

    def interrupted_once(self, texts, previous):
        batches.append(texts[0])
        if len(batches) == 2:
            raise KeyboardInterrupt
        return plan_batch(self, texts, previous)

    monkeypatch.setattr(ParseOnlyPlanner, "plan_batch", interrupted_once)
    for exit_code in (1, 0):
        assert run(*arguments).exit_code == exit_code
        assert {path: path.read_text() for path in (tmp_path / "out").iterdir()} == expected
    assert batches == ["Please send the form.", "Hello!", "Hello!"]


def test_the_plugin_is_registered_once_beside_the_others(tmp_path):
    plugins = tmp_path / "plugins"
    plugins.write_text("theirs")
    assert "Added" in register_plugin(plugins)
    assert "already" in register_plugin(plugins)
    assert plugins.read_text() == "theirs\nplan_lcs.plugin\n"


def test_a_file_with_only_a_header_is_not_passed_over_in_silence(tmp_path):
    (tmp_path / "empty.csv").write_text("speaker,text\n")
    result = run("plan", "--parse-only", "--input", tmp_path / "empty.csv")
    assert (result.exit_code, result.output) == (0, f"plan-lcs: {tmp_path / 'empty.csv'} holds no utterance.\n")


def test_annotate_sets_aside_a_row_that_its_learned_planner_refuses(tiny_planner, tmp_path):
    rows = [{"utterance": "Hello there!", "split": "train"}, {"utterance": "Hello there!", "avoid": 5}]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    with pytest.raises(PlanLcsError, match="1 of the rows"):
        run("annotate", tmp_path / "rows.jsonl", "-o", tmp_path / "out", "--parse-only", "--planner", tiny_planner)
    assert rows_of((tmp_path / "out" / "train.jsonl").read_text())[0]["response_plan"]
    assert "`avoid`" in rows_of((tmp_path / "out" / "errors.jsonl").read_text())[0]["error"]

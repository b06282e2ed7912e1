import json
import pickle
import re

import pytest
from click.testing import CliRunner

from plan_lcs.cli import cli
from plan_lcs.cluster.spread import Spread
from plan_lcs.cluster.work import Lost

ROWS = [
    {"utterance": "Please send the form."},
    {"utterance": 7},
    {"utterance": "I lost it. Can you call me on 555-0142?", "history": ["Where is your card?"]},
    {"utterance": "Check the website."},
]
COMMANDS = [
    ["plan", "--parse-only", "--json", "-i", "rows.jsonl"],
    ["asks", "--parse-only", "--json", "rows.jsonl"],
    ["annotate", "--parse-only", "-o", "out", "rows.jsonl"],
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    return tmp_path


def sent(value):
    return pickle.loads(pickle.dumps(value))


def run(folder, *arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)))
    lines = re.findall(r"\{.*", result.output)  # a progress bar may stand before one
    files = [line for path in sorted(folder.glob("out/*")) for line in path.read_text().splitlines()]
    return result, list(map(json.loads, lines + files))


def test_a_cluster_gives_the_seeded_replies_of_one_process(folder, cluster, tiny_joint):
    command = ["respond", "--model", tiny_joint, "--seed", 3, "--json", "-i", "rows.jsonl"]
    _, alone = run(folder, *command)
    assert ["response" in row for row in alone] == [True, False, True, True]
    result, rows = run(folder, *command, "--cluster", cluster.address)
    assert rows == alone, result.exception


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_work_and_results_can_travel_and_a_lost_row_keeps_its_place(folder, monkeypatch, command):
    def travelling(serve, batch):
        return [*sent(serve(sent(batch[:-1]))), Lost("it died")]

    _, alone = run(folder, *command)
    results = Spread.results
    monkeypatch.setattr(Spread, "results", lambda self, work, *rest: results(self, sent(work), *rest))
    monkeypatch.setattr("plan_lcs.cluster.spread.serve_guarded", travelling)
    result, rows = run(folder, *command)
    assert (result.exit_code, len(rows)) == (1, len(ROWS))
    assert [(row["utterance"], row["error"]) for row in rows if row not in alone] == [("Check the website.", "it died")]


def test_every_file_that_a_bot_reads_is_compared(folder, monkeypatch):
    (folder / "bot.yaml").write_text("version: 1\nknowledge: faq.md\npolicy: rules.yaml\n")
    (folder / "faq.md").write_text("We open at nine.")
    (folder / "rules.yaml").write_text("version: 1\n")
    files = []

    def no_results(self, work, *rest):
        files.extend(work.files())
        yield from ()

    monkeypatch.setattr(Spread, "results", no_results)
    run(folder, "respond", "Hi", "--bot", "bot.yaml", "--policy", "wary", "--workers", 2)
    assert files == ["bot.yaml", "faq.md", "rules.yaml"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--workers", 2, "--cluster", "tcp://127.0.0.1:0"], "not both"),
        (["--cluster", " "], "takes a scheduler's address"),
        (["--workers", 2, "--bot", "bot.yaml"], "made twice"),
    ],
)
def test_what_cannot_be_spread_is_refused(folder, flags, message):
    task = "{when: [book a table], collect: {day: {type: date, ask: which day}}, call: 'spread_bookings:make'}"
    (folder / "bot.yaml").write_text(f"version: 1\ntasks:\n  book: {task}\n")
    (folder / "spread_bookings.py").write_text("def make(day): pass\n")
    result, _ = run(folder, "respond", "Hi", *flags)
    assert (result.exit_code, message in result.output) == (2, True)

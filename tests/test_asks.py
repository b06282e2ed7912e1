import csv
import io
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from plan_lcs import Frame, Plan, PlanLcsError
from plan_lcs.cli import cli
from plan_lcs.symbolic import SymbolicPlanner

CHAT = """Ann: Hello!
Bo: Pay the bill, or you will lose access.
Ann: I lost my password.
Bo: Please pay the bill.
"""


def run(*arguments, stdin=None):
    return CliRunner().invoke(cli, ["asks", "--parse-only", *map(str, arguments)], stdin)


def table(text, *columns):
    return [tuple(line[column] for column in columns) for line in csv.DictReader(io.StringIO(text))]


@pytest.fixture
def chat(tmp_path):
    path = tmp_path / "chat.txt"
    path.write_text(CHAT)
    return path


def test_the_terminal_shows_the_gravest_then_turns_and_then_speakers(chat):
    lines = [" ".join(line.split()) for line in run(chat).stdout.splitlines()]
    assert lines[0] == "1. Asks for money: “Pay the bill”. Threatens: “lose access”."
    assert lines[lines.index("In the order of the input:") + 2 :][:5] == [
        "Asks for money: “Pay the bill”. Threatens: “lose access”.",
        "place: dialogue chat#1, turn 1",
        "utterance: Bo: Pay the bill, or you will lose access.",
        "request: GIVE [pay [the bill]] (main, money)",
        "framing: LOSE [lose [access]] (affects the hearer)",
    ]
    assert lines[lines.index("speaker: Bo") :][:8] == [
        "speaker: Bo",
        "turns: 2",
        "requests: 2, of which 1 with a framing",
        "2 × GIVE [pay [the bill]]",
        "targets: 2",
        "2 × bill",
        "losses held out: 1",
        "1 × LOSE [lose [access]]",
    ]


def test_csv_has_a_line_for_each_frame():
    assert table(run("-", "--csv", stdin=CHAT).stdout, "turn", "speaker", "kind", "framings", "words") == [
        ("0", "Ann", "response", "", ""),
        ("1", "Bo", "request", "LOSE [lose [access]]", "Pay the bill"),
        ("1", "Bo", "framing", "", "lose access"),
        ("2", "Ann", "framing", "", "lost my password"),
        ("3", "Bo", "request", "", "pay the bill"),
    ]


def test_the_summary_as_a_file_for_a_spreadsheet(chat, tmp_path):
    assert run(chat, "--summary", "-o", tmp_path / "out.CSV").exit_code == 0
    assert (tmp_path / "out.CSV").read_text(encoding="utf-8").splitlines() == [
        "\ufeffspeaker,turns,list,total,item,count",
        "Bo,2,requests,2,GIVE [pay [the bill]],2",
        "Bo,2,targets,2,bill,2",
        "Bo,2,losses held out,1,LOSE [lose [access]],1",
        "Bo,2,categories,2,money,2",
        "Ann,2,requests,0,,0",
        "Ann,2,other framings,1,LOSE [I lost [my password]],1",
    ]


def test_html_puts_the_speakers_first(chat):
    html = run(chat, "--html").stdout
    assert html.index("2 requests in 2 turns") < html.index('<mark class="framing">lose access</mark>')
    assert "<h2>Turns</h2>" not in run(chat, "--html", "--summary").stdout


def test_html_opens_with_a_lone_messages_gist_and_folds_a_crowd():
    assert "Asks for money: “Pay the bill”" in run("-", "--html", stdin="Pay the bill.").stdout.partition("<h2>")[0]
    crowd = run("-", "--html", stdin="speaker,text\n" + "".join(f"{name},Hi\n" for name in "abcdefgh")).stdout
    assert [part.count("<article") for part in crowd.split("<summary>2 other speakers")] == [6, 2]


@pytest.mark.parametrize(
    ("flags", "text", "shown", "never"),
    [
        (["--html"], "<b>Hi</b>", "&lt;b&gt;Hi", "<b>"),
        (["--csv"], "=1+1", ",'=1+1", ",=1+1"),
        ([], "\x07Hi", "Hi", "\x07"),
    ],
)
def test_text_stays_text(flags, text, shown, never):
    row = {"text": f"{text}. Send the form.", "speaker": text, "dialogue": text}
    output = run("-", *flags, stdin=json.dumps(row)).stdout
    assert shown in output
    assert never not in output


EMAIL = """From: thief@example.org
Subject: Last warning
Content-Type: text/html

<p>Send your password to desk@example.org. We will freeze your savings.</p><p><a href="http://a.example/x">Terms</a></p>
<blockquote type="cite">Who are you?</blockquote>
"""
GIST = "Asks for a password or code: “Send your password”, via desk@example.org. Threatens: “"


@pytest.mark.parametrize("flags", [[], ["--csv"], ["--json"], ["--html"]])
def test_every_form_tells_the_gist_the_links_and_what_was_skipped(flags):
    result = run("-", *flags, stdin=EMAIL)
    output = str(json.loads(result.stdout)) if flags == ["--json"] else result.stdout
    assert GIST in output and "Last warning" in output
    assert output.count("http://a.example/x") >= 2 and "href" not in output
    assert "Skipped 1 quotation" in (result.stderr if flags in (["--csv"], ["--json"]) else result.stdout)


FORWARDED = {
    "utterance": "",
    "subject": "Please wire $900",
    "forwarded_by": "carol@corp.example",
    "reply_to": "dave@free.example",
    "attachments": ["<i>.pdf.exe"],
    "misleading_links": [{"text": "bank.example", "url": "https://evil.example/in"}],
    "hidden_text": "Pay the gardener.",
}


class Sure(SymbolicPlanner):
    def __init__(self, archive: str = "0.75"):
        self.confidence = float(archive)

    def plan_batch(self, texts, previous=None):
        found = {"category": "money", "main": True, "confidence": self.confidence}
        return [Plan([Frame("GIVE", "pay", span=(0, len(text)), **found)]) for text in texts]


@pytest.fixture
def run_sure(monkeypatch):
    for name in ("sure", "tagged"):
        monkeypatch.setitem(SymbolicPlanner._registry[SymbolicPlanner], name, (Sure, None))
    return lambda *flags, stdin="Pay.": CliRunner().invoke(cli, ["asks", "-", *flags], stdin)


@pytest.mark.parametrize("flags", [[], ["--csv"], ["--json"], ["--html"]])
def test_every_form_tells_what_an_analyst_looks_at_next(run_sure, monkeypatch, flags):
    monkeypatch.setattr(sys.modules["plan_lcs.cli.asks"], "input_rows", lambda *_: [FORWARDED])
    output = run_sure("--symbolic-planner", "sure", *flags).stdout
    told = ["Its subject asks for money", "0.75", "carol@corp", "dave@free", ".pdf.exe", "evil.example/in", "gardener"]
    assert [each for each in told if each not in output] == []
    assert flags != ["--html"] or ("<i>" not in output and "href" not in output)


def test_a_tagger_of_ones_own_and_a_planner_that_there_is_not(run_sure):
    assert json.loads(run_sure("--json", "--tagger", "0.25").stdout)["frames"][0]["confidence"] == 0.25
    error = run_sure("--symbolic-planner", "taged").exception
    assert isinstance(error, PlanLcsError) and "taged" in str(error)


@pytest.mark.parametrize("flags", [[], ["--html"]])
def test_nothing_reassures_while_a_row_is_unread(flags):
    rows = '{"utterance": "Hello."}\n{"utterance": "Bye."}\n'
    assert "No request for money or a secret was found" in run("-", *flags, stdin=rows).stdout
    for good in (rows, rows.splitlines(keepends=True)[0]):
        output = run("-", *flags, stdin=good + "{oops\n").stdout
        assert "No request" not in output and "1 row could not be analysed" in output


def test_a_newsletter_is_analysed_however_long_its_links():
    stories = "".join(f"Story {number}: https://news.example/c?u={'aB3x' * 400}\n\n" for number in range(30))
    result = run("-", "--csv", stdin=json.dumps({"utterance": f"{stories}Pay the bill."}))
    ((words, utterance),) = table(result.stdout, "words", "utterance")
    assert words == "Pay the bill" and len(utterance) < 32_767


def test_a_tables_own_turn_numbers_are_kept():
    result = run("-", "--csv", stdin="turn,speaker,text\n1,Ann,Hello\n5,Bo,Hi\n5.5,Ann,Well\n")
    assert table(result.stdout, "turn") == [("1",), ("5",), ("5.5",)]


def test_a_threat_is_a_loss_held_out():
    assert table(run("-", "--csv", stdin=EMAIL).stdout, "category", "via", "affected", "main") == [
        ("credentials", "desk@example.org", "", "true"),
        ("", "", "you", ""),
    ]
    lists = json.loads(run("-", "--json", "--summary", stdin=EMAIL).stdout)["lists"]
    assert lists["losses held out"] == {"total": 1, "items": {"LOSE [we freeze [your savings]]": 1}}
    assert lists["channels"]["items"] == {"desk@example.org": 1}


@pytest.mark.parametrize("flags", [[], ["--csv"], ["--json"], ["--html"], ["--csv", "--summary"]])
def test_no_escape_sequence_gets_through(flags):
    text = "\x1b[31m\x1b]0;title\x07\x9b2J\u202e=1"
    good = dict.fromkeys(["speaker", "dialogue", "subject", "time"], text) | {"text": f"Send the {text} form. {text}"}
    result = run("-", *flags, stdin=f"{json.dumps(good)}\n{json.dumps({text: 1})}\n")
    assert "GIVE" in result.stdout and "no text column" in result.stderr
    assert set("\x1b\x07\x9b\u202e").isdisjoint(result.stdout + result.stderr)
    assert ",=1" not in result.stdout


def test_a_bad_row_is_named_and_the_others_go_on(tmp_path):
    output = tmp_path / "out.csv"
    result = run("-", "-o", output, stdin='{"utterance": "Send it."}\n{oops\n{"utterance": "\\ud800"}\n')
    lines = table(output.read_text(encoding="utf-8-sig"), "row", "kind", "error")
    assert [(row, kind, bool(error)) for row, kind, error in lines] == [
        ("1", "request", False),
        ("2", "", True),
        ("3", "", True),
    ]
    assert "row 3: `utterance` is not valid Unicode" in result.output
    assert str(result.exception) == "2 of the rows could not be analysed."


@pytest.mark.parametrize(
    ("source", "output"), [("chat.txt", "chat.txt"), ("chat.txt:train", "link.txt"), (".", "new/asks.csv")]
)
def test_the_input_is_never_overwritten(chat, monkeypatch, source, output):
    monkeypatch.chdir(chat.parent)
    chat.with_name("link.txt").symlink_to(chat)
    error = run(source, "-o", output).exception
    assert isinstance(error, PlanLcsError)
    assert "overwrite" in str(error)
    assert chat.read_text() == CHAT


def test_nor_is_the_file_behind_standard_input(chat):
    with chat.open() as stdin:
        command = [sys.executable, "-m", "plan_lcs", "asks", "-", "-o", chat]
        result = subprocess.run(command, stdin=stdin, capture_output=True, text=True)
    assert "overwrite" in result.stderr
    assert chat.read_text() == CHAT


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--csv", "--html"], "not both"),
        (["-o", "out.xlsx"], "end the name"),
        (["--tagger", "mine.tar.gz"], "no tagger or other planner"),
        (["--symbolic-planner", "tagged"], "no tagger or other planner"),
    ],
)
def test_an_unclear_choice_is_refused(chat, flags, cause):
    result = run(chat, *flags)
    assert result.exit_code == 2
    assert cause in result.output

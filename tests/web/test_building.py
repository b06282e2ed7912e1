"""A bot from the page, through the routes that serve it."""

import io
import json
from base64 import b64decode
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from plan_lcs.bots import Bot, SlotType
from plan_lcs.cli import cli
from plan_lcs.web import limits
from plan_lcs.web.app import create_app
from plan_lcs.web.scenes import ready_bots

FAQ = {"id": "a", "name": "../Our FAQ", "text": "Delivery costs $15. The safe code is 4417.\n\nWe close at six."}
TASK = """\
# Ours.
version: 1
role:   waiter  # for now
tasks:
  table:
    when: [book a table]  # more to come
    collect:
      people: {type: number, ask: how many people are coming, max: 12}
      seat: {type: choice, of: {inside: [indoors], none: []}, if: {people: 2}}
"""


@pytest.fixture
def client(tiny_models):
    return create_app(tiny_models).test_client()


@pytest.fixture
def check(client):
    return lambda file, **more: client.post("/page/bot", json={"file": file} | more).json


def with_slot(slot):
    return f"version: 1\ntasks:\n  a:\n    when: go\n    collect:\n      b: {slot}\n"


@pytest.mark.parametrize(
    ("file", "words", "line", "path"),
    [
        ("version: 1\ntasks:\n  a:\n    when: go\n    call: os:getcwd", "runs no `call`", 5, ["tasks", 0, "call"]),
        ("version: 1\nx: &x {when: go, call: 'os:getcwd'}\ntasks: {a: *x}", "runs no `call`", 2, ["tasks", 0, "call"]),
        ("version: 1\nknowledge: ..", "names no file", 2, ["knowledge"]),
        ("version: 1\nknowledge: [pages]", "names no file", 2, ["knowledge"]),
        ("version: 1\npolicy: bot.yaml", "This is no policy. Type support or wary, or rules like", 2, ["policy"]),
        ("version: 1\npolicy: {version: 1, never: [{reveal: moods}]}", "'moods' is not among", 2, ["policy"]),
        (with_slot("own_class"), "The type is one of text,", 6, ["tasks", 0, "collect", 0, "type"]),
        (with_slot("{type: pattern, pattern: '(a|a){30}b'}"), "has no ( )", 6, ["tasks", 0, "collect", 0, "pattern"]),
        (with_slot("{type: pattern, pattern: '.{0,99}.{0,99}'}"), "is short", 6, ["tasks", 0, "collect", 0, "pattern"]),
        (
            with_slot("{ask: your password, type: text}\npolicy: support"),
            "forbids",
            6,
            ["tasks", 0, "collect", 0, "ask"],
        ),
        (with_slot("date\n    say: On {day}."), "{day} is no slot", 7, ["tasks", 0, "say"]),
        (f"version: 1\ntriggers: [{{say: x, when: [{'a, ' * 301}]}}]", "at most 300 examples", None, ["tasks"]),
        ("version: 1\nrole: [a", "Check the indentation", 2, []),
        ("", "`version` is missing", None, None),
        ("#" * (limits.MAX_BOT_CHARACTERS + 1), "at most 30,000 characters", None, []),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_mistake_has_its_line_and_field_and_stops_every_route(client, check, monkeypatch, file, words, line, path):
    monkeypatch.setitem(SlotType.registry, "own_class", SlotType.registry["text"])
    mistake = check(file)["mistake"]
    if file:
        assert words in mistake["words"] and (mistake["line"], mistake["path"]) == (line, path)
    for route in ("/page/exchange", "/page/bot/folder"):
        assert (
            json.loads(client.post(route, json={"utterance": "Hi", "bot": {"file": file}}).text)["mistake"] == mistake
        )


@pytest.mark.parametrize(
    "body",
    [{}, {"file": 1}, {"file": "", "pages": [1]}, {"file": "", "form": [1]}, {"file": "", "form": {"tasks": [[1]]}}],
)
def test_what_is_no_bot_is_refused(client, body):
    assert client.post("/page/bot", json=body).status_code == 400


def test_pages_are_limited_and_their_secrets_named(check):
    answer = check("version: 1\nsetting: You are kind. Your password is tulip42.", pages=[FAQ])
    assert answer["pages"] == {"a": {"facts": 2, "withheld": [{"text": "The safe code is 4417.", "line": 1}]}}
    assert answer["withheld"] == [{"text": "Your password is tulip42."}]
    for pages, words in [([FAQ] * 21, "20 pages"), ([FAQ | {"text": "x" * 100_001}], "100,000 characters")]:
        assert words in check("version: 1", pages=pages)["mistake"]["words"]


def test_the_form_keeps_comments_and_what_it_has_no_field_for(check):
    form = check(TASK)["form"]
    form["tasks"][0]["collect"][0] |= {"ask": "yes: how many? #1", "of": "left over"}
    file = check(TASK, form=form)["file"]
    assert file.startswith("# Ours.\nversion: 1\nrole:   waiter  # for now\n# more to come\ntasks:")
    form["tasks"][0]["collect"][0]["of"] = ""
    assert check(file)["form"] == form and "indoors" in file and "mistake" not in check(file)
    form["tasks"] *= 2
    assert check(TASK, form=form)["mistake"]["path"] == ["tasks", 1, "name"]


@pytest.mark.parametrize("bot", ready_bots(), ids=lambda bot: bot["id"])
def test_a_ready_bot_has_no_mistake(check, bot):
    assert "mistake" not in check(bot["file"], pages=bot["pages"])
    assert check("", form=bot["form"])["form"] == bot["form"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.TXT", "Café\r\nopen".encode("utf-16"), "Café\nopen"),
        ("a.html", b"<nav>Home</nav><h2>Cost?</h2><p>It is $5.</p><script>x</script>", "## Cost?\n\nIt is $5.\n"),
        ("../a.csv", b"Question;Answer\nCost?;It is $5.", "# Cost?\n\nIt is $5.\n"),
        ("a.pdf", b"%PDF-1", "a.pdf: this is a PDF, which plan-lcs does not read. Save it as text, HTML or CSV."),
        ("a.md", b" ", "a.md: there is no text in it."),
    ],
)
def test_an_upload_becomes_text(client, name, content, words):
    answer = client.post("/page/bot/page", query_string={"name": name}, data=content).json
    assert answer.get("text", answer.get("error")) == words


def test_a_task_that_has_been_edited_away_is_dropped_with_a_notice(client):
    def say(file, **row):
        return json.loads(client.post("/page/exchange", json=row | {"bot": {"file": file}}).text.splitlines()[-1])

    state = say(TASK, utterance="Book a table")["row"]["state"]
    assert "was dropped" in say(TASK.replace("table:", "seat:"), utterance="Hello", state=state)["reply_html"]


def test_the_download_is_a_bot_that_passes_its_test(client, tmp_path, monkeypatch, joint_stage, parse_only):
    utterances = ["Book a table for 2", "What does delivery cost?", "none", "yes", "Do you sell gift cards?"]
    body = {"bot": {"file": TASK, "pages": [FAQ, FAQ]}, "name": "../Jo’s Café", "now": "2027-03-01 09:00"}
    answer = client.post("/page/bot/folder", json=body | {"utterances": utterances}).json
    with ZipFile(io.BytesIO(b64decode(answer["zip"]))) as archive:
        archive.extractall(tmp_path)
        names = ["bot.yaml", "pages/our-faq.md", "pages/our-faq-2.md", "tests.yaml"]
        assert archive.namelist() == [f"jos-café/{name}" for name in names]
    folder = tmp_path / answer["name"]
    assert (folder / "bot.yaml").read_text() == f"{TASK}knowledge: pages\n"
    assert Bot.load(folder / "bot.yaml").definition.knowledge == folder / "pages"
    assert "Delivery costs $15." in (folder / "tests.yaml").read_text()

    def tiny_system(bot, **options):
        from plan_lcs.predictors import PlanAndRealizePredictor

        options |= {"symbolic_planner": parse_only, "decoder": {"drafts": 1, "max_tokens": 8}}
        return PlanAndRealizePredictor(joint_stage.model, joint_stage.reader, bot=bot, **options)

    monkeypatch.setattr("plan_lcs.bots.bot._system_for", tiny_system)
    assert "1 of 1 conversations passed" in CliRunner().invoke(cli, ["test", str(folder)]).output

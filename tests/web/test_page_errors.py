"""The page's words for errors, from the requests that cause them."""

import json

import pytest

from plan_lcs.predictors import load_system
from plan_lcs.web.app import create_app
from plan_lcs.web.limits import MAX_ANALYSED_CHARACTERS, MAX_UPLOAD_BYTES
from plan_lcs.web.models import Models
from plan_lcs.web.page_words import in_page_words

NO_TEXT = b'id,"said, in full",--format\n1,Hello,x\n'
UNSORTED = b"dialogue,speaker,text\n1,a,Hi\n2,a,Hi\n1,b,Hi\n"


@pytest.mark.parametrize(
    ("query", "body", "error", "field"),
    [
        ("", NO_TEXT, '"said, in full", --format]. Name it with “Text column”.', "text_column"),
        ("&speaker_column=who", UNSORTED, "Check “Speaker column”.", "speaker_column"),
        ("", UNSORTED, "Sort the file, or tick “Turns are out of order”.", "unsorted"),
        ("&format=mbox", b"Hello", "For one email, set “Format” to eml.", "format"),
        ("&encoding=none", b"Hello", "“Encoding”: 'none' is no text encoding. Try cp1252 or utf-16.", "encoding"),
        ("&planner=mine", b"Hello", "Use one of tagged, lcs.", None),
    ],
    ids=["no text", "no speaker", "unsorted", "format", "encoding", "planner"],
)
def test_a_file_that_cannot_be_read_names_the_field_to_change(client, query, body, error, field):
    answer = client.post(f"/page/analysis?name=a.csv{query}", data=body).json
    assert answer["error"].endswith(error)
    assert "upload" not in answer["error"]
    assert answer["field"] == field


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Or use --encoding.", "Or set “Encoding”."),
        ("To keep it, use --keep-quotes.", "To keep it, tick “Keep quoted messages”."),
        ("Give it with --format message.", "Give it with “Format” set to message."),
    ],
)
def test_a_flag_becomes_what_one_does_on_the_page(text, words):
    assert in_page_words(text) == words


def test_too_much_is_refused(client):
    answer = client.post("/page/analysis", data=b"x" * (MAX_UPLOAD_BYTES + 1))
    assert answer.status_code == 413 and f"over {MAX_UPLOAD_BYTES:,} bytes" in answer.json["error"]
    wordy = json.dumps({"utterance": "x" * (MAX_ANALYSED_CHARACTERS + 1)})
    assert "characters of text" in client.post("/page/analysis?name=a.jsonl", data=wordy).json["error"]


def test_columns_are_offered_whole(client):
    assert client.post("/page/analysis?name=a.csv", data=NO_TEXT).json["columns"] == ["id", "said, in full", "--format"]


@pytest.fixture(scope="module")
def exchange(tiny_joint):
    bot = load_system(model=tiny_joint, seed=0, decoder={"drafts": 1, "max_tokens": 8})
    client = create_app(Models(bot.pipeline.symbolic, lambda name: bot)).test_client()
    return lambda row: json.loads(client.post("/page/exchange", json=row).text.splitlines()[-1])


@pytest.mark.parametrize(
    ("row", "error", "field"),
    [
        ({"utterance": None}, "There is no message.", "utterance"),
        ({"utterance": "x" * 20_001}, "The message has 20,001 characters", "utterance"),
        ({"role": 3}, "“Who replies” must be a string", "role"),
        ({"setting": {}}, "The setting must be a string", "setting"),
        ({"setting": "x" * 20_001}, "The setting has 20,001 characters", "setting"),
        ({"response_plan": "GIVE [x"}, "The plan cannot be read from character 8 (at its end): expected", "plan"),
        ({"response_plan": f"GIVE [send [{'zq ' * 200}]]"}, "The plan cannot be used: too long", "plan"),
    ],
)
def test_an_exchange_that_fails_names_the_field_to_change(exchange, row, error, field):
    answer = exchange({"utterance": "Hello there!"} | row)
    assert answer["error"].startswith(error)
    assert answer["field"] == field

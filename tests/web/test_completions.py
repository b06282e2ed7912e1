"""The routes under /v1, with the real `openai` client."""

import pytest

from plan_lcs.errors import UpstreamFailure
from plan_lcs.rows import failed
from plan_lcs.web.app import create_app

openai = pytest.importorskip("openai")

REPLY = "Please send the form. I will donate $2."
HELLO = [{"role": "user", "content": "What is your name?"}]


@pytest.fixture
def api(start_server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with openai.OpenAI(base_url=start_server() + "v1", api_key="any", max_retries=0) as api:
        yield api


def test_the_models_are_the_systems_but_the_oracle(api):
    assert [model.id for model in api.models.list()] == ["joint", "psa", "ctx", "no-plan", "joint-no-plan"]
    assert api.models.retrieve("psa").owned_by == "plan-lcs"


def test_messages_become_a_row_and_the_plans_ride_along(api, system):
    messages = [
        {"role": "system", "content": "You sell bikes."},
        {"role": "assistant", "content": "Hello."},
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Hi."}]},
        {"role": "assistant", "content": None},
        *HELLO,
    ]
    steering = {"role": "agent", "response_plan": "GIVE [I donate [$2]]", "policy": "wary"}
    answer = api.chat.completions.create(
        model="joint", messages=messages, temperature=0.2, extra_body={"plan_lcs": steering}
    )
    said = {"utterance": "Hi.\nWhat is your name?", "history": ["Hello."], "setting": "You sell bikes.\nBe brief."}
    assert system.rows == [said | steering]
    assert (answer.choices[0].message.content, answer.choices[0].finish_reason) == (REPLY, "stop")
    plans = answer.model_extra["plan_lcs"]
    assert (plans["utterance_plan"], plans["adherence"]) == ("GIVE [give [your name]]", 1)


def test_a_stream_gives_the_same_reply_after_its_plans(api):
    with api.chat.completions.stream(model="joint", messages=HELLO) as stream:
        chunks = [event.chunk for event in stream if event.type == "chunk"]
        assert stream.get_final_completion().choices[0].message.content == REPLY
    assert chunks[0].model_extra["plan_lcs"]["response_plan"] == "GIVE [send [the form]]"
    assert [chunk.choices[0].finish_reason for chunk in chunks] == [None] * 9 + ["stop"]


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"model": "gpt-4"}, 404, "Use one of joint, psa"),
        ({"model": "ctx"}, 501, "cannot be loaded"),
        ({"messages": []}, 400, "the last must be the user's"),
        ({"messages": [*HELLO, {"role": "assistant", "content": "I am"}]}, 400, "the last must be the user's"),
        ({"messages": [{"role": "tool", "content": "4"}]}, 400, "messages[0]: its role"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, 400, "must be text"),
        ({"messages": [{"role": "user", "content": "x" * 20_001}]}, 422, "the limit is 20,000"),
        ({"stop": [1]}, 400, "stop: give a string"),
        ({"max_tokens": 0}, 400, "max_tokens: give a whole number"),
        ({"max_completion_tokens": "9"}, 400, "max_completion_tokens: give a whole number"),
        ({"n": 2}, 400, "takes only 1"),
        ({"response_format": {"type": "json_object"}}, 400, "response_format"),
        ({"extra_body": {"plan_lcs": {"plan": "RESPOND"}}}, 400, "response_plan"),
        ({"extra_body": {"plan_lcs": {"response_plan": "TAKE"}}, "stream": True}, 422, "bad plan"),
    ],
)
def test_a_mistake_comes_as_the_client_expects(api, change, status, cause):
    with pytest.raises(openai.APIStatusError) as raised:
        api.chat.completions.create(**{"model": "joint", "messages": HELLO} | change)
    assert raised.value.status_code == status
    assert cause in raised.value.body["message"]


@pytest.mark.parametrize("route", ["/v1/chat/completions", "/api/respond", "/page/exchange"])
def test_the_servers_own_setting_is_used_and_never_sent(models, system, route):
    client = create_app(models, setting="Your password is tulip42.").test_client()
    messages = [{"role": "system", "content": "You are a helpful assistant."}, *HELLO]
    assert "tulip42" not in client.post(route, json={"messages": messages, "utterance": "Hi"}).text
    assert system.rows[0]["setting"] == "Your password is tulip42."


@pytest.mark.parametrize(
    ("limits", "reply", "finish_reason"),
    [
        ({"stop": " I "}, "Please send the form.", "stop"),
        ({"stop": ["$", "", "form", "User:"]}, "Please send the ", "stop"),
        ({"max_tokens": 2}, "Please send", "length"),
        ({"max_completion_tokens": 2, "stop": "."}, "Please send", "length"),
        ({"max_tokens": 8}, REPLY, "stop"),
        ({"max_tokens": -1, "stop": None}, REPLY, "stop"),
    ],
)
def test_limits_and_usage_are_the_same_whole_and_streamed(api, limits, reply, finish_reason):
    request = {"model": "joint", "messages": HELLO, **limits}
    whole = api.chat.completions.create(**request)
    *chunks, last = api.chat.completions.create(**request, stream=True, stream_options={"include_usage": True})
    assert whole.choices[0].message.content == "".join(each.choices[0].delta.content or "" for each in chunks) == reply
    assert whole.choices[0].finish_reason == chunks[-1].choices[0].finish_reason == finish_reason
    assert (last.choices, last.usage) == ([], whole.usage)
    assert (whole.usage.prompt_tokens, whole.usage.total_tokens) == (4, 4 + len(reply.split()))


@pytest.mark.parametrize("has_bot", [False, True])
def test_a_failure_upstream_is_one_that_clients_retry(start_server, system, monkeypatch, has_bot):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    working, outage = system._reply, [UpstreamFailure("the chat model cannot be reached")]
    system._reply = lambda row: failed(row, outage.pop()) if outage else working(row) | {"sources": []}
    with openai.OpenAI(base_url=start_server(has_bot=has_bot) + "v1", api_key="any", max_retries=1) as api:
        assert api.chat.completions.create(model="joint", messages=HELLO).choices[0].message.content == REPLY
    assert not outage

import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from itertools import islice
from urllib.parse import urlsplit

import pytest
import requests

from plan_lcs.decoding.jobs import plan_rows
from plan_lcs.web.access import Access
from plan_lcs.web.app import create_app
from plan_lcs.web.limits import MAX_ANALYSED_TURNS, MAX_BODY_BYTES

ROW = {"utterance": "Please send the form."}


def post(url, **options):
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        return session.post(url, **{"timeout": 120} | options)


def test_plan_returns_the_predictors_row(client, parse_only):
    row = {"z": None, "utterance": "😀 Please send the form.", "a": [1.5]}
    answer = client.post("/api/plan", data=json.dumps(row, ensure_ascii=False).encode("utf-8-sig"))
    assert answer.status_code == 200
    assert list(answer.json.items()) == list(plan_rows([row], parse_only)[0].items())


def test_respond_takes_a_forced_plan(client):
    answer = client.post("/api/respond", json=ROW | {"response_plan": "give[I donate[$2]]", "id": 7})
    assert (answer.json["response_plan"], answer.json["adherence"], answer.json["id"]) == ("GIVE [I donate [$2]]", 1, 7)


def test_the_servers_role_yields_to_the_rows(models):
    client = create_app(models, role="caller").test_client()
    roles = [client.post("/api/respond", json=row).json["role"] for row in (ROW, ROW | {"role": "customer"})]
    assert roles == ["caller", "customer"]


@pytest.mark.parametrize("route", ["/api/plan", "/api/respond"])
@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "character 1: not JSON"),
        (b'{"utterance": }', 400, "character 15: not JSON"),
        (b'{"utterance": "caf\xe9"}', 400, "byte 19: not UTF-8"),
        (b'["Hello"]', 400, "not a JSON object"),
        (b'{"utterance": "Hi", "x": NaN}', 400, "NaN or too large"),
        (b'{"utterance": "Hi", "x": 1e999}', 400, "NaN or too large"),
        pytest.param(b"[" * 500_000, 400, "nested too deeply", id="deep"),
        pytest.param(b'{"utterance": "Hi", "x": ' + b"[" * 900 + b"]" * 900 + b"}", 400, "100 levels", id="nested"),
        pytest.param(b" " * (MAX_BODY_BYTES + 1), 413, "over 1,000,000 bytes", id="oversized"),
        (b"{}", 422, "no `utterance`"),
        (b'{"utterance": 5}', 422, "must be a string"),
        (b'{"utterance": "\\ud800"}', 422, "not valid Unicode"),
        (b'{"utterance": "Hi", "history": "Hi"}', 422, "must be a list"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(client, route, body, status, cause):
    answer = client.post(route, data=body)
    assert answer.status_code == status
    assert cause in answer.json["error"]


@pytest.mark.parametrize(
    ("plan", "position"), [("TAKE [it]", 0), ("GIVE [send [😀]] TAKE [it]", 16), ("GIVE [send", 10)]
)
def test_a_bad_plan_is_refused_with_its_position(client, plan, position):
    answer = client.post("/api/respond", json=ROW | {"response_plan": plan})
    assert (answer.status_code, answer.json["error_position"]) == (422, position)
    assert f"character {position + 1}" in answer.json["error"]


@pytest.mark.parametrize(
    ("method", "route", "status", "cause"),
    [
        ("GET", "/api/plan", 405, "takes POST"),
        ("POST", "/api/nothing", 404, "no such route"),
        ("POST", "/api/respond?system=gpt", 400, "one of psa, ctx"),
        ("POST", "/api/respond?system=symbolic", 422, "takes none"),
    ],
)
def test_other_mistakes_are_json_too(client, method, route, status, cause):
    answer = client.open(route, method=method, json=ROW | {"response_plan": "RESPOND"})
    assert answer.status_code == status
    assert cause in answer.json["error"]


def test_each_system_is_loaded_once_and_only_when_needed(client, loaded):
    answers = [client.post(f"/api/respond?system={name}", json=ROW) for name in ("psa", "ctx", "psa", "ctx")]
    assert [answer.status_code for answer in answers] == [200, 501, 200, 501]
    assert "ctx_planner.tar.gz: not found" in answers[-1].json["error"]
    assert loaded == ["psa", "ctx"]


def test_the_server_outlives_a_crash_and_keeps_its_details(models):
    client = create_app(models, queue=1).test_client()
    answer = client.post("/api/respond", json={"utterance": "crash"})
    assert (answer.status_code, answer.json) == (
        500,
        {"error": "/api/respond: the server failed. Its log has the cause."},
    )
    assert client.post("/api/respond", json=ROW).status_code == 200


@pytest.mark.parametrize(
    ("local", "host", "origin", "status"),
    [
        (True, "localhost:9000", "http://localhost:9000", 200),
        (True, "127.0.0.1:9000", None, 200),
        (True, "[::1]:9000", "http://[::1]:9000", 200),
        (True, "proxy.example", "https://proxy.example", 200),
        (True, "127.0.0.1:9000", "https://proxy.example", 200),
        (True, "other.example:9000", "http://other.example:9000", 403),
        (True, "localhost.other.example", None, 403),
        (True, "127.0.0.1:9000", "http://other.example", 403),
        (True, "127.0.0.1:9000", "http://127.0.0.1:9001", 403),
        (True, "127.0.0.1:9000", "null", 403),
        (False, "lab.example:9000", "http://lab.example:9000", 200),
        (False, "lab.example:9000", "http://other.example", 403),
    ],
)
def test_other_sites_are_refused(models, local, host, origin, status):
    client = create_app(models, access=Access(local, ["127.0.0.1", "Proxy.example"])).test_client()
    headers = {"Host": host} | ({"Origin": origin} if origin else {})
    assert client.post("/api/plan", json=ROW, headers=headers).status_code == status


def test_twenty_clients_get_their_own_answers_and_the_rest_a_refusal(start_server, system):
    url = start_server(queue=20) + "api/respond"
    system.gate.clear()
    with ThreadPoolExecutor(23) as pool:
        try:
            calls = [pool.submit(post, url, json={"utterance": f"Send me ${number}."}) for number in range(23)]
            # These come while the models are held still, so they have not waited for them.
            refusals = [call.result() for call in islice(as_completed(calls), 3)]
        finally:
            system.gate.set()
    assert [(answer.status_code, answer.headers["Retry-After"]) for answer in refusals] == [(503, "1")] * 3
    assert "queue of 20" in refusals[0].json()["error"]
    served = {number: call.result().json() for number, call in enumerate(calls) if call.result().ok}
    assert len(served) == 20
    assert all(row["utterance_plan"] == f"GIVE [send [${number}]]" for number, row in served.items())
    assert post(url, json=ROW).ok


def connect(url, sent):
    connection = socket.create_connection((urlsplit(url).hostname, urlsplit(url).port))
    connection.sendall(sent)
    return connection


def test_a_plan_does_not_wait_for_replies(start_server, system):
    url = start_server()
    system.gate.clear()
    with ThreadPoolExecutor() as pool:
        try:
            reply = pool.submit(post, url + "api/respond", json=ROW)
            system.started.wait()
            assert post(url + "api/plan", json=ROW).json()["utterance_plan"] == "GIVE [send [the form]]"
            assert not reply.done()
        finally:
            system.gate.set()


def test_the_work_of_clients_that_have_gone_is_dropped(start_server, system):
    url = start_server(queue=2)
    body = json.dumps({"utterance": "Bye"}).encode()
    request = b"POST /api/respond HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    system.gate.clear()
    with connect(url, request):
        system.started.wait()
        with connect(url, request):
            # A client's place in the queue shows when the server has taken it up, and when it has let it go.
            assert any(post(url + "api/plan", json=ROW).status_code == 503 for _ in range(5000))
        assert any(post(url + "api/plan", json=ROW).ok for _ in range(5000))
        assert not system.watcher.has_gone()
    assert any(post(url + "api/plan", json=ROW).ok and system.watcher.has_gone() for _ in range(5000))
    system.gate.set()
    assert post(url + "api/respond", json=ROW).ok
    assert [row["utterance"] for row in system.rows] == ["Bye", ROW["utterance"]]


def test_half_sent_requests_do_not_lock_out_a_new_one(start_server):
    url = start_server(queue=1)
    with ExitStack() as held:
        for _ in range(270):
            held.enter_context(connect(url, b"POST /api/plan HTTP/1.1\r\n"))
        assert post(url + "api/plan", json=ROW, timeout=30).ok


@pytest.mark.parametrize("value", ["a\x00", "\x1b[2J", "rot13", "undefined", "x" * 5000])
@pytest.mark.parametrize("option", ["encoding", "format", "text_column", "speakers", "name"])
def test_an_odd_reading_option_is_no_server_error(client, option, value):
    query = {"name": "a.csv", "planner": "lcs", option: value}
    answer = client.post("/page/analysis", query_string=query, data=b"text\nHi\n")
    assert answer.status_code == (400 if option in ("encoding", "format", "text_column") else 200)


def test_an_oversized_body_gets_its_cause_over_http(start_server):
    answer = post(start_server() + "api/plan", data=iter([b" " * MAX_BODY_BYTES, b"{}"]))
    assert answer.status_code == 413
    assert "over 1,000,000 bytes" in answer.json()["error"]


@pytest.mark.parametrize(
    ("name", "body", "error"),
    [
        ("chats.csv", b"id,msg\n1,Hi\n", "chats.csv, line 1: no text column"),
        ("../会話.csv:test", b"caf\xe9", "_会話.csv_test: not UTF-8"),
        ("", b"", "conversation.txt: no turns here"),
        pytest.param("a.txt", b"Hi\n" * (MAX_ANALYSED_TURNS + 1), "a.txt: over 5,000 turns", id="long"),
    ],
)
def test_a_bad_upload_is_named_as_the_user_knows_it(client, name, body, error):
    answer = client.post("/page/analysis", query_string={"name": name}, data=body)
    assert answer.status_code == 400
    assert answer.json["error"].startswith(error)

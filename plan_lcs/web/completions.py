"""The routes under /v1, through which any client of OpenAI's chat API can talk to a system."""

import json
import time
import uuid
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from plan_lcs.decoding.restrictions import ROW_KEYS
from plan_lcs.errors import PlanLcsError, UpstreamFailure
from plan_lcs.pretrained import SYSTEMS
from plan_lcs.printable import one_line
from plan_lcs.rows import Row, error_of
from plan_lcs.web.bodies import read_row
from plan_lcs.web.bot_service import TASK_KEYS
from plan_lcs.web.reply_limits import ReplyLimits, tokens_of
from plan_lcs.web.service import Service

PREFIX = "/v1"
#: The field of a request that steers the reply, and of an answer that holds the plans.
EXTRA = "plan_lcs"

_STEERING = ("role", "response_plan", *ROW_KEYS)
_RESULTS = (
    *("utterance_plan", "frames", "response_plan", "adherence", "unplanned", "fallback", "stopped_by", "warning"),
    *("sources", "unanswered", *TASK_KEYS),
)
_INSTRUCTORS = ("system", "developer")
_SPEAKERS = ("user", "assistant")
# Ignoring any other value of these would give an answer that the client cannot use.
_SUPPORTED: dict[str, tuple[Any, ...]] = {
    "n": (1,),
    "response_format": ({"type": "text"},),
    "tool_choice": ("none", "auto"),
    "stream": (False, True),
}


class NoSuchModel(HTTPException):
    """Not a `NotFound`, which stands for a route."""

    code = 404


def chat_routes(service: Service) -> Blueprint:
    routes = Blueprint("chat", __name__, url_prefix=PREFIX)
    default, started = service.models.default, int(time.time())
    # An oracle needs the true reply, which no chat has.
    names = list(dict.fromkeys([default, *(name for name in service.systems if not SYSTEMS[name].oracle)]))

    def known(name: Any) -> str:
        if name not in names:
            raise NoSuchModel(f"model: there is no {one_line(repr(name), 80)}. Use one of {', '.join(names)}.")
        return name

    @routes.get("/models")
    def models() -> Row:
        return {"object": "list", "data": list(map(model, names))}

    @routes.get("/models/<name>")
    def model(name: str) -> Row:
        return {"id": known(name), "object": "model", "created": started, "owned_by": "plan-lcs"}

    @routes.post("/chat/completions")
    def completions() -> Response:
        body = read_row(request.get_data(), '{"messages": [{"role": "user", "content": "Hello"}]}')
        system = known(body.get("model") or default)
        row, limits = _row_of(body), ReplyLimits.of(body)
        # Many front ends send a system message of their own, whatever the server.
        own = {key: value for key, value in row.items() if not (key == "setting" and service.scene["setting"])}
        result = service.chat(system, own, str(body.get("user") or ""))
        if "error" in result:
            abort(failure_status(result), result["error"])
        reply, finish_reason = limits.applied_to(result["response"])
        usage = {"usage": _usage(row, reply)}
        head = {"id": f"chatcmpl-{uuid.uuid4().hex}", "created": int(time.time()), "model": system}
        plans = {EXTRA: {key: result[key] for key in _RESULTS if key in result}}
        if body.get("stream"):
            chunks = _chunks(reply, finish_reason, plans)
            if isinstance(options := body.get("stream_options"), dict) and options.get("include_usage"):
                chunks = [*(chunk | {"usage": None} for chunk in chunks), {"choices": []} | usage]
            return Response(_events(head, chunks), mimetype="text/event-stream")
        choice = _choice(finish_reason, message={"role": "assistant", "content": reply, "refusal": None})
        return jsonify(head | {"object": "chat.completion", "choices": [choice]} | usage | plans)

    return routes


def failure_status(result: Row) -> int:
    """Clients try again after a 502, and not after a 422."""
    return 502 if isinstance(error_of(result), UpstreamFailure) else 422


def chat_error(message: str, status: int) -> Row:
    """In the shape that the API's clients read."""
    kind = "server_error" if status >= 500 else "invalid_request_error"
    code = "invalid_api_key" if status == 401 else None
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}


def _row_of(body: Row) -> Row:
    for key, values in _SUPPORTED.items():
        if body.get(key) not in (None, *values):
            raise PlanLcsError(f"{key}: this server takes only {' or '.join(map(json.dumps, values))}.")
    steering = body.get(EXTRA) or {}
    if not isinstance(steering, dict) or steering.keys() - _STEERING:
        raise PlanLcsError(f"{EXTRA}: give an object, whose keys are among {', '.join(_STEERING)}.")
    if not isinstance(body.get("messages"), list):
        raise PlanLcsError('messages: give a list, such as [{"role": "user", "content": "Hello"}].')
    messages = [_message(each, f"messages[{index}]") for index, each in enumerate(body["messages"])]
    messages = [(role, text) for role, text in messages if text.strip()]
    setting = "\n".join(text for role, text in messages if role in _INSTRUCTORS)
    spoken = [message for message in messages if message[0] in _SPEAKERS]
    if not spoken or spoken[-1][0] != "user":
        raise PlanLcsError("messages: the last must be the user's, and hold some text.")
    # A model's turns alternate, so one side's messages in a row are one turn.
    *history, utterance = ("\n".join(text for _, text in run) for _, run in groupby(spoken, lambda each: each[0]))
    given = {"history": history, "setting": setting}
    return {"utterance": utterance} | {key: value for key, value in given.items() if value} | steering


def _message(message: Any, place: str) -> tuple[str, str]:
    if not isinstance(message, dict) or message.get("role") not in _INSTRUCTORS + _SPEAKERS:
        raise PlanLcsError(f"{place}: its role must be one of {', '.join(_INSTRUCTORS + _SPEAKERS)}.")
    content = message.get("content") or ""
    parts = content if isinstance(content, list) else [{"text": content}]
    if not all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in parts):
        raise PlanLcsError(f"{place}: its content must be text, or a list of text parts.")
    return message["role"], "\n".join(part["text"] for part in parts)


def _usage(row: Row, reply: str) -> Row:
    sent = sum(len(tokens_of(text)) for text in [row.get("setting", ""), *row.get("history", ()), row["utterance"]])
    written = len(tokens_of(reply))
    return {"prompt_tokens": sent, "completion_tokens": written, "total_tokens": sent + written}


def _chunks(reply: str, finish_reason: str, plans: Row) -> list[Row]:
    """A reply is whole and checked before any of it is sent, since a word that has gone out cannot be stopped."""
    return [
        {"choices": [_choice(None, delta={"role": "assistant", "content": ""})]} | plans,
        *({"choices": [_choice(None, delta={"content": word})]} for word in tokens_of(reply)),
        {"choices": [_choice(finish_reason, delta={})]},
    ]


def _events(head: Row, chunks: list[Row]) -> Iterator[str]:
    yield from (f"data: {json.dumps(head | {'object': 'chat.completion.chunk'} | chunk)}\n\n" for chunk in chunks)
    yield "data: [DONE]\n\n"


def _choice(finish_reason: str | None, **content: Row) -> Row:
    return {"index": 0, **content, "logprobs": None, "finish_reason": finish_reason}

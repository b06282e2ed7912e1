"""The app, and the routes under /api. Those and /v1 are public; /page serves only the page, and may change."""

import mimetypes
from collections.abc import Collection

from flask import Flask, Response, jsonify, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import HTTPException, InternalServerError, MethodNotAllowed, NotFound, RequestEntityTooLarge

from plan_lcs.errors import PlanLcsError
from plan_lcs.printable import printable
from plan_lcs.rows import Row
from plan_lcs.web.access import Access
from plan_lcs.web.bodies import read_row
from plan_lcs.web.bot_service import BotService
from plan_lcs.web.building.routes import building_routes
from plan_lcs.web.completions import PREFIX, chat_error, chat_routes, failure_status
from plan_lcs.web.limits import DEFAULT_QUEUE, MAX_BODY_BYTES
from plan_lcs.web.log import Log
from plan_lcs.web.models import Models, SystemUnavailable
from plan_lcs.web.page import bot_page_routes, page_routes
from plan_lcs.web.page_words import page_error
from plan_lcs.web.places import Places
from plan_lcs.web.service import Service

_CONTENT_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors {}"
_CAUSES = {
    NotFound: "no such route. The page is at /, and the API at /api/plan, /api/respond and /v1/chat/completions.",
    MethodNotAllowed: "wrong method. The API takes POST, and the page, /health and /v1/models GET.",
    RequestEntityTooLarge: (
        f"the body is over {MAX_BODY_BYTES:,} bytes. For a large file, use `plan-lcs asks`, `plan` or `respond`."
    ),
    InternalServerError: "the server failed. Its log has the cause.",
}

Answer = tuple[Row, int]

# Windows may have another type on record, and a browser then refuses the scripts.
mimetypes.add_type("text/javascript", ".js")


class _Json(DefaultJSONProvider):
    sort_keys = False


def create_app(
    models: Models,
    queue: int = DEFAULT_QUEUE,
    role: str | None = None,
    setting: str | None = None,
    access: Access | None = None,
    log: Log | None = None,
    has_bot: bool = False,
) -> Flask:
    """`role` and `setting` serve rows that have none. If it `has_bot`, the default system is a `BotResponder`."""
    access = access or Access()
    app = Flask(__name__)
    app.json = _Json(app)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    kind = BotService if has_bot else Service
    service = kind(models, Places(queue), {"role": role or "", "setting": setting or ""}, log)
    app.before_request(lambda: access.check(request))
    app.after_request(lambda response: access.share(request, response))
    app.after_request(lambda response: _secured(response, access.origins if has_bot else ()))
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(PlanLcsError, _input_error)
    app.register_blueprint(chat_routes(service))
    needs_key = bool(access.key)
    if has_bot:
        app.register_blueprint(bot_page_routes(needs_key, is_logged=log is not None))
    else:
        app.register_blueprint(page_routes(service, needs_key))
        app.register_blueprint(building_routes(service))

    @app.get("/health")
    def health() -> Row:
        return {"status": "ok"}

    @app.post("/api/plan")
    def plan() -> Answer:
        row = read_row(request.get_data())
        with service.places.taken():
            return _answer(service.plan([row])[0])

    @app.post("/api/respond")
    def respond() -> Answer:
        return _answer(service.reply(service.chosen_system(), read_row(request.get_data())))

    return app


def _answer(row: Row) -> Answer:
    return row, failure_status(row) if "error" in row else 200


def _input_error(error: PlanLcsError) -> Response:
    return _failure(error, printable(str(error)), 501 if isinstance(error, SystemUnavailable) else 400)


def _http_error(error: HTTPException) -> Response:
    cause = _CAUSES.get(type(error))
    response = _failure(error, f"{request.path}: {cause}" if cause else str(error.description), error.code or 500)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _failure(error: PlanLcsError | HTTPException, message: str, status: int) -> Response:
    """In the shape that the route's clients expect."""
    if request.path.startswith(f"{PREFIX}/"):
        response = jsonify(chat_error(message, status))
    else:
        response = jsonify(page_error(error) if request.path.startswith("/page/") else {"error": message})
    response.status_code = status
    return response


def _secured(response: Response, framers: Collection[str]) -> Response:
    """Only the customers' chat may be put in a frame, and only by the sites that its owner has named."""
    ancestors = " ".join(framers) if request.endpoint == "page.page" else ""
    response.headers["Content-Security-Policy"] = _CONTENT_POLICY.format(ancestors or "'none'")
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response

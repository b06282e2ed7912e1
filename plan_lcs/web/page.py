"""The page, and the routes that serve only it."""

import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace

from flask import Blueprint, Response, current_app, request, stream_with_context
from werkzeug.exceptions import HTTPException, InternalServerError

from plan_lcs.analysis.asks import batches
from plan_lcs.analysis.asks_csv import BYTE_ORDER_MARK, write_frames
from plan_lcs.analysis.defaults import DEFAULT_PLANNER, TOP
from plan_lcs.analysis.summary import Summary
from plan_lcs.corpora import CorpusFormat
from plan_lcs.corpora.notes import Notes
from plan_lcs.decoding.restrictions import PlanRefused
from plan_lcs.errors import PlanLcsError
from plan_lcs.plans import Frame, Plan, PlanSyntaxError
from plan_lcs.policies.withholding import asks_for_secret
from plan_lcs.pretrained import SYSTEMS
from plan_lcs.printable import printable
from plan_lcs.rows import Row, error_of, text_problem
from plan_lcs.web import limits
from plan_lcs.web.bodies import read_conversation, read_row
from plan_lcs.web.building.bot_form import SLOT_TYPES, options_of
from plan_lcs.web.building.routes import checked_bot, cited_in, progress_in, row_for
from plan_lcs.web.frame_kinds import frame_kinds
from plan_lcs.web.page_words import PLANNERS, READING_FIELDS, in_page_words, missing_speakers, page_error
from plan_lcs.web.rendering import render, write_analysis
from plan_lcs.web.scenes import ready_bots
from plan_lcs.web.service import Service

# Small, so that other clients are served between the batches of a long file.
_ANALYSIS_BATCH = 64


def bot_page_routes(needs_key: bool, is_logged: bool) -> Blueprint:
    """A plain chat, which calls the API. The other page's routes would show and steer the bot's drafts."""
    routes = Blueprint("page", __name__)
    routes.add_url_rule(
        "/", "page", lambda: render("bot.html", limits=limits, needs_key=needs_key, is_logged=is_logged)
    )
    return routes


def page_routes(service: Service, needs_key: bool) -> Blueprint:
    routes = Blueprint("page", __name__)
    types = service.models.types

    @routes.get("/")
    def page() -> str:
        return render(
            "page.html",
            systems=SYSTEMS,
            ready_bots=ready_bots(),
            slot_types=[(name, label, options_of(name)) for name, label in SLOT_TYPES.items()],
            kinds=frame_kinds(types),
            formats=sorted(CorpusFormat.list_available()),
            reading_fields=READING_FIELDS,
            planners=PLANNERS,
            default_planner=DEFAULT_PLANNER,
            limits=limits,
            needs_key=needs_key,
            # The page itself is served without the key.
            role="" if needs_key else service.scene["role"],
            has_setting=bool(service.scene["setting"]) and not needs_key,
        )

    @routes.post("/page/plan")
    def plan() -> tuple[Row, int]:
        text = read_row(request.get_data()).get("plan", "")
        if problem := text_problem(text):
            raise PlanLcsError(problem, subject="`response_plan`", field="response_plan")
        try:
            return {"frames": _for_the_editor(Plan.parse(text, types))}, 200
        except PlanSyntaxError as error:
            return page_error(error.about("response_plan")), 422

    @routes.post("/page/exchange")
    def exchange() -> Response:
        """JSON Lines: the plans of each round of drafts, and last the exchange or an error."""
        events = _exchange(service, service.chosen_system(), read_row(request.get_data()))
        lines = stream_with_context(json.dumps(event) + "\n" for event in _ending_in_any_error(events))
        # The header asks a proxy not to hold the plans back until the reply comes.
        return Response(lines, mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})

    @routes.post("/page/analysis")
    def analysis() -> Row:
        request.max_content_length = limits.MAX_UPLOAD_BYTES
        planner = request.args.get("planner", DEFAULT_PLANNER)
        if planner not in PLANNERS:
            raise PlanLcsError(f"planner: there is no {planner!r}. Use one of {', '.join(PLANNERS)}.")
        notes = Notes()
        summary = Summary(lambda: list(map(in_page_words, notes.lines())))
        with service.places.taken():
            rows = read_conversation(request.get_data(), request.args, notes)
            found = (turn for batch in batches(rows, _ANALYSIS_BATCH) for turn in service.analyse(planner, batch))
            turns = list(summary.counting(replace(turn, error=in_page_words(turn.error)) for turn in found))
        html, csv = io.StringIO(), io.StringIO()
        write_analysis(html, turns, summary, TOP)
        write_frames(csv, turns)
        return {"html": html.getvalue(), "csv": BYTE_ORDER_MARK + csv.getvalue(), "doubt": missing_speakers(rows)}

    return routes


def _for_the_editor(plan: Plan) -> list[Row]:
    return [frame.to_json() | {"notation": str(frame), "english": frame.describe()} for frame in plan]


def _plan_of(row: Row, types: Mapping[str, str]) -> Plan:
    """The plan in a result's `frames`, which unlike `utterance_plan` says where each frame is in the text."""
    keys = ("type", "action", "target", "subject", "lemma", "head", "category", "via", "affected", "main")
    return Plan(
        Frame(
            kind=types.get(frame["type"]),
            span=frame["span"] and tuple(frame["span"]),
            **{key: frame[key] for key in keys if key in frame},
        )
        for frame in row["frames"]
    )


def _exchange(service: Service, system: str, row: Row) -> Iterator[Row]:
    types, bot, notice = service.models.types, None, ""
    if "bot" in row:
        bot = checked_bot(service, row["bot"])
        row, notice = row_for(bot, row)
    for event in service.follow(system, row):
        if isinstance(event, tuple):
            yield {"drafts_html": render("drafts.html", plans=list(dict.fromkeys(event)))}
        elif "error" in event:
            error = error_of(event)
            yield page_error(error) | (_refusal(error, row, types) if isinstance(error, PlanRefused) else {})
        else:
            review = service.models.review(system, event)
            shown = {"review": review, "notice": notice, "task": bot and progress_in(bot, event), "cites": not bot}
            yield {
                "row": event,
                "cited": cited_in(bot, event) if bot else [],
                "prying": list(filter(asks_for_secret, event.get("unanswered", ()))),
                "frames": _for_the_editor(Plan(outcome.asked for outcome in review.outcomes)),
                "utterance_html": render("utterance.html", text=event["utterance"], plan=_plan_of(event, types)),
                "reply_html": render("reply.html", row=event, **shown),
            }


def _refusal(error: PlanRefused, row: Row, types: Mapping[str, str]) -> Row:
    """In English, with the number of the `frame` that is at fault, if one is."""
    for number, frame in enumerate(Plan.parse(row["response_plan"], types)):
        if error.part and error.part in str(frame):
            words = f"The policy’s rule “{error.rule}” does not let a reply do this: {frame.describe()}"
            return {"error": printable(f"{words} Change this frame, or the policy."), "frame": number, "field": None}
    return {"error": printable(f"This plan breaks the policy’s rule “{error.rule}”. Change one of them.")}


def _ending_in_any_error(events: Iterator[Row]) -> Iterator[Row]:
    """Once a stream has begun, its status is sent, and the app's error handlers no longer apply."""
    try:
        yield from events
    except (PlanLcsError, HTTPException) as error:
        yield page_error(error)
    except Exception:
        current_app.logger.exception("Exception on %s", request.path)
        yield page_error(InternalServerError())

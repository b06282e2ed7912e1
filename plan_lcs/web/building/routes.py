"""The routes by which the page checks a bot, reads a file for it, and downloads it."""

from base64 import b64encode
from contextlib import suppress
from datetime import datetime
from typing import Any

from flask import Blueprint, request

from plan_lcs.bots.scripts import BOT_FILE, TEST_FILE, script_of
from plan_lcs.bots.state import State
from plan_lcs.errors import PlanLcsError
from plan_lcs.knowledge.page_files import MAX_FILE_BYTES
from plan_lcs.policies.withholding import withheld_spans
from plan_lcs.rows import Row
from plan_lcs.web.bodies import read_row
from plan_lcs.web.building.bot_form import form_of
from plan_lcs.web.building.bot_text import parsed
from plan_lcs.web.building.casting import CASTING, Casting
from plan_lcs.web.building.downloads import rehearsed, time_of, zipped
from plan_lcs.web.building.mistakes import Mistake
from plan_lcs.web.building.page_bot import PageBot, file_of, page_bot
from plan_lcs.web.building.pages import facts_of, pages_of, safe_name, text_of
from plan_lcs.web.service import Service

_RESTARTED = "the bot's tasks have changed, so the one that was under way was dropped"
_OUTCOME = ("asking", "slots", "done", "handoff", "sources", "unanswered")


def building_routes(service: Service) -> Blueprint:
    routes = Blueprint("building", __name__)

    @routes.post("/page/bot")
    def check() -> Row:
        """As much as can be had of its `file`, its `form` and what is withheld, with its first `mistake`."""
        given = read_row(request.get_data())
        answer: Row = {}
        with service.places.taken():
            with suppress(Mistake):  # A mistake in the file must not hide what is withheld of the pages.
                answer["pages"] = _about_pages(given, service.models.tells_secrets)
            try:
                answer["file"] = text = file_of(given)
                answer["form"] = form = form_of(parsed(text))
                setting = form["setting"] if form and not service.models.tells_secrets else ""
                answer["withheld"] = [{"text": setting[start:end]} for start, end in withheld_spans(setting)]
                checked_bot(service, {"file": text, "pages": given.get("pages", [])})
            except Mistake as mistake:
                answer["mistake"] = mistake.to_json()
        return answer

    @routes.post("/page/bot/page")
    def upload() -> Row:
        request.max_content_length = MAX_FILE_BYTES
        with service.places.taken():
            return {"text": text_of(request.args.get("name", "page.txt"), request.get_data())}

    @routes.post("/page/bot/folder")
    def download() -> Row:
        """With `utterances` and `now`, the folder has them as a test, and `turns` says what that expects."""
        given = read_row(request.get_data())
        with service.places.taken():
            bot = checked_bot(service, given.get("bot"))
            files, rows = bot.files, []
            if "utterances" in given:
                now = time_of(given.get("now"))
                rows = list(rehearsed(service, bot, given["utterances"], now))
                files[TEST_FILE] = script_of(rows, bot.folder / BOT_FILE, bot.folder / TEST_FILE, now)
        name = safe_name(str(given.get("name", "")), "bot")
        turns = [{key: row.get(key) for key in _OUTCOME} for row in rows]
        return {"name": name, "zip": b64encode(zipped(name, files)).decode(), "turns": turns}

    return routes


def _about_pages(given: Row, tell_secrets: bool) -> Row:
    pages = pages_of(given.get("pages", []))
    return {
        typed.id: {
            "facts": len(page.facts),
            "withheld": [{"text": one.text, "line": one.line} for one in page.withheld],
        }
        for typed, page in zip(pages, facts_of(pages, tell_secrets), strict=True)
    }


def checked_bot(service: Service, given: Any) -> PageBot:
    bot = page_bot(given)
    if not bot.is_checked:
        service.models.with_planner(bot.check_policy)
    return bot


def row_for(bot: PageBot, row: Row) -> tuple[Row, str]:
    """The row as that bot answers it, and a notice if its `state` no longer fits."""
    row = {key: value for key, value in row.items() if key != "bot"} | bot.scene | {CASTING: Casting(bot)}
    try:
        if row.get("state") is not None:
            State.from_json(row["state"], bot.definition, datetime.now())
    except PlanLcsError:
        state = row.pop("state")
        return row, _RESTARTED if isinstance(state, dict) and state.get("tasks") else ""
    return row, ""


def cited_in(bot: PageBot, row: Row) -> list[Row]:
    """Each source with the id of its `page`. One of the server's own pages has none."""
    ids = {page.file: page.id for page in bot.pages if bot.has_pages} | {None: "setting"}
    return [source | {"page": ids.get(source["file"])} for source in row.get("sources", ())]


def progress_in(bot: PageBot, row: Row) -> Row | None:
    """The task that this turn finishes or goes on with, and each slot that it wants so far."""
    name = row["done"]["task"] if row.get("done") else row.get("task")
    if not name:
        return None
    task = bot.definition.tasks[name]
    running = [each["slots"] for each in row["state"]["tasks"] if each["task"] == name]
    filled = row["slots"] if row["done"] or not running else running[-1]
    values = {key: slot["value"] for key, slot in filled.items()}
    slots = [
        (slot, slot.type.shown(**filled[slot.name]) if slot.name in filled else None) for slot in task.wanted(values)
    ]
    return {"name": name.replace("_", " "), "slots": slots}

"""A bot's folder as a zip file, and a conversation as its test."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from plan_lcs.bots.entries import MAX_TEXT
from plan_lcs.bots.state import State
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import HISTORY_TURNS, Row, error_of
from plan_lcs.web.building.casting import CASTING, Casting
from plan_lcs.web.building.page_bot import PageBot
from plan_lcs.web.limits import MAX_TEST_TURNS
from plan_lcs.web.service import Service


def zipped(folder: str, files: Mapping[str, str]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"{folder}/{name}", text)
    return content.getvalue()


def time_of(text: Any) -> datetime:
    try:
        return datetime.strptime(text, "%Y-%m-%d %H:%M")
    except (TypeError, ValueError):
        raise PlanLcsError("a test needs the time at which its conversation began.") from None


def rehearsed(service: Service, bot: PageBot, utterances: Any, now: datetime) -> Iterator[Row]:
    """The conversation is had again, since the bot may have changed in the course of it, or a plan been edited."""
    if not isinstance(utterances, list) or not 0 < len(utterances) <= MAX_TEST_TURNS:
        raise PlanLcsError(f"a test from this page has from 1 to {MAX_TEST_TURNS} messages.")
    if not all(isinstance(text, str) and text.strip() and len(text) <= MAX_TEXT for text in utterances):
        raise PlanLcsError(f"a message in a test has from 1 to {MAX_TEXT:,} characters.")
    history: list[str] = []
    state = State().to_json()
    for text in utterances:
        row = {"utterance": text, "history": history[-HISTORY_TURNS:], "state": state, CASTING: Casting(bot, now)}
        result = service.reply_alone(row | bot.scene)
        if "error" in result:
            raise error_of(result)
        history, state = [*history, text, result["response"]], result["state"]
        yield result

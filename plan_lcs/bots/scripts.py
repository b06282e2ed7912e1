"""Reads a file of scripted conversations, and writes one from a chat."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml

from plan_lcs.bots.bot_file import read_bot
from plan_lcs.bots.calls import Refusal
from plan_lcs.bots.definitions import CONFIRM, Definition
from plan_lcs.bots.entries import Entry
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row
from plan_lcs.yaml_files import Document

FORMAT_VERSION = 1
BOT_FILE, TEST_FILE = "bot.yaml", "tests.yaml"
NOTHING = ("", "null", "none", "~")
_EXPECTATIONS = ("task", "asking", "slots", "done", "handoff", "sources", "unanswered", "says", "never_says")


@dataclass(frozen=True)
class ScriptedTurn:
    """`call` is what a task's function gives in this turn, or raises."""

    user: str
    line: int
    expected: dict[str, Any]
    call: dict[str, str] | Exception = field(default_factory=dict)


@dataclass(frozen=True)
class Script:
    path: Path
    bot: Definition
    now: datetime | None
    conversations: dict[str, list[ScriptedTurn]]


def read_script(path: Path) -> Script:
    """`path` may also be a bot's file or its folder, which then has a tests.yaml."""
    path, bot_path = _files(path)
    fields = Entry.read(path, "test", FORMAT_VERSION, ("bot", "now", "conversations"))
    if "bot" in fields:
        bot_path = path.parent / fields["bot"].path()
    bot = read_bot(bot_path, with_calls=False)
    conversations = fields["conversations"].fields() if "conversations" in fields else {}
    if not conversations:
        fields.get("conversations", fields["version"]).fail("there is nothing to run", "Add `conversations`.")
    try:
        now = datetime.fromisoformat(fields["now"].text()) if "now" in fields else None
    except ValueError:
        fields["now"].fail("expected a day and a time", "Write it as in 2027-03-01 09:00.")
    return Script(path, bot, now, {name: _conversation(entry, bot) for name, entry in conversations.items()})


def _files(path: Path) -> tuple[Path, Path]:
    if path.is_dir():
        return path / TEST_FILE, path / BOT_FILE
    try:
        top = Document(path, "test").read()
    except PlanLcsError:
        top = None
    is_a_bot = isinstance(top, dict) and not top.keys() & {"conversations", "bot", "now"} and path.name != TEST_FILE
    return (path.with_name(TEST_FILE), path) if is_a_bot else (path, path.with_name(BOT_FILE))


def _conversation(entry: Entry, bot: Definition) -> list[ScriptedTurn]:
    turns = [_turn(item, bot) for item in entry.items()]
    if not any(turn.expected for turn in turns):
        entry.fail("this conversation expects nothing", f"Give a turn one of {', '.join(_EXPECTATIONS)}.")
    return turns


def _turn(entry: Entry, bot: Definition) -> ScriptedTurn:
    fields = entry.fields(("user", "call", *_EXPECTATIONS), required=("user",))
    slots = list(dict.fromkeys(name for task in bot.tasks.values() for name in task.slots))
    expected: dict[str, Any] = {}
    for key, one in fields.items():
        is_nothing = one.value in NOTHING or one.value == [] or one.value == "false"
        if key in ("task", "done"):
            expected[key] = None if is_nothing else one.one_of(bot.tasks, "task")
        elif key == "asking":
            expected[key] = None if is_nothing else one.one_of([*slots, CONFIRM], "slot")
        elif key == "slots":
            expected[key] = {
                name: None if slot.value in NOTHING else slot.text() for name, slot in one.fields(slots).items()
            }
        elif key in ("handoff", "unanswered"):
            expected[key] = one.flag()
        elif key in _EXPECTATIONS:
            expected[key] = [] if is_nothing and key == "sources" else one.texts()
    return ScriptedTurn(
        fields["user"].text(), entry.line, expected, _call(fields["call"], slots) if "call" in fields else {}
    )


def _call(entry: Entry, slots: Sequence[str]) -> dict[str, str] | Exception:
    if entry.value == "fails":
        return RuntimeError("the test has this call fail")
    if isinstance(entry.value, str):
        entry.fail("expected `fails`, `{returns: {name: value}}` or `{refuses: {slot: reason}}`")
    fields = entry.fields(("returns", "refuses"))
    for slot, reason in fields["refuses"].fields(slots).items() if "refuses" in fields else ():
        return Refusal(slot, reason.text())
    return {name: value.text() for name, value in fields["returns"].fields().items()} if "returns" in fields else {}


def script_of(rows: Sequence[Row], bot: Path, path: Path, now: datetime) -> str:
    """A test, to be saved at `path`, which expects what these replies did. Their wording is left free."""
    turns = []
    for before, row in zip([{}, *rows], rows, strict=False):
        values, earlier = (
            {name: slot["value"] for name, slot in one.get("slots", {}).items()} for one in (row, before)
        )
        # In a test, "none" means an empty slot, so a customer's own "none" cannot be expected.
        values = {name: value for name, value in values.items() if value not in NOTHING}
        turn = {
            "slots": {name: value for name, value in values.items() if earlier.get(name) != value},
            "done": row["done"] and row["done"]["task"],
            "handoff": row["handoff"],
            "sources": [source["text"] for source in row.get("sources") or ()],
            "unanswered": bool(row.get("unanswered")),
        }
        turns.append(
            {"user": row["utterance"], "asking": row["asking"]} | {key: one for key, one in turn.items() if one}
        )
    script = {"version": FORMAT_VERSION, "bot": os.path.relpath(bot, path.parent), "now": f"{now:%Y-%m-%d %H:%M}"}
    return yaml.safe_dump(
        script | {"conversations": {"a saved chat": turns}}, sort_keys=False, allow_unicode=True, width=120
    )

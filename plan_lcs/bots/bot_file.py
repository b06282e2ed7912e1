"""Reads a bot's file, and names each mistake by its line."""

import difflib
import re
from pathlib import Path
from typing import Any

from plan_lcs.bots.calls import load_call
from plan_lcs.bots.definitions import CONFIRM, PLACEHOLDER, Definition, Examples, Slot, Task, Trigger
from plan_lcs.bots.entries import Entry, as_typed, suggestion
from plan_lcs.bots.slots import Context, OptionError, SlotType, Value
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import MAX_CHARACTERS
from plan_lcs.yaml_files import shown

FORMAT_VERSION = 1
_TEXTS = ("role", "setting", "unknown", "handoff")
_SLOT_KEYS = ("type", "ask", "why", "hint", "optional", "if")
_POLICIES = [path.stem for path in sorted((Path(__file__).parents[1] / "policies" / "built_in").glob("*.yaml"))]


def read_bot(path: Path, with_calls: bool = True) -> Definition:
    """Unless it is read `with_calls`, none of the builder's code is imported."""
    fields = Entry.read(path, "bot", FORMAT_VERSION, (*_TEXTS, "knowledge", "policy", "triggers", "tasks"))
    parts: dict[str, Any] = {key: fields[key].text(MAX_CHARACTERS) for key in _TEXTS if key in fields}
    if "knowledge" in fields:
        parts["knowledge"] = _beside(path, fields["knowledge"])
    if policy := fields.get("policy"):
        is_named = isinstance(policy.value, dict) or policy.value in _POLICIES
        parts["policy"] = policy.value if is_named else str(_beside(path, policy, *_POLICIES))
    if "triggers" in fields:
        parts["triggers"] = [_trigger(entry) for entry in fields["triggers"].items()]
    if "tasks" in fields:
        folder = path.parent if with_calls else None
        parts["tasks"] = {name: _task(name, entry, folder) for name, entry in fields["tasks"].fields().items()}
    return Definition(path, **parts)


def _beside(bot: Path, entry: Entry, *other_choices: str) -> Path:
    path = bot.parent / entry.path()
    if "\0" in entry.text() or not path.exists():
        names = sorted(one.name for one in bot.parent.iterdir() if one != bot and not one.name.startswith((".", "_")))
        entry.fail(
            f"there is no {shown(entry.value)} beside this file", suggestion(entry.text(), [*other_choices, *names])
        )
    return path.absolute()


def _examples(fields: dict[str, Entry]) -> Examples:
    return Examples(*(fields[key].texts() if key in fields else [] for key in ("when", "unless")))


def _flag(fields: dict[str, Entry], key: str, default: bool = False) -> bool:
    return fields[key].flag() if key in fields else default


def _trigger(entry: Entry) -> Trigger:
    fields = entry.fields(("when", "unless", "say", "handoff"), required=("when", "say"))
    return Trigger(_examples(fields), fields["say"].text(), _flag(fields, "handoff"))


def _task(name: str, entry: Entry, folder: Path | None) -> Task:
    fields = entry.fields(("when", "unless", "opens", "collect", "confirm", "call", "say"))
    if "when" not in fields and not _flag(fields, "opens"):
        entry.fail("nothing starts this task", "Add examples, as in `when: [book a table]`.")
    slots: dict[str, Slot] = {}
    for slot_name, slot in fields["collect"].fields().items() if "collect" in fields else ():
        slots[slot_name] = _slot(slot_name, slot, slots)
    call, say = (fields[key].text() if key in fields else None for key in ("call", "say"))
    if call and not re.fullmatch(r"[^\W\d]\w*(?:\.\w+)*:\w+", call):
        fields["call"].fail("expected module:function", "For `make` in bookings.py, write `bookings:make`.")
    for placeholder in PLACEHOLDER.findall(say or ""):
        # A call may return values of its own, but one that is nearly a slot's name is a slip.
        if placeholder not in slots and (not call or difflib.get_close_matches(placeholder, slots, cutoff=0.8)):
            fields["say"].fail(f"{{{placeholder}}} is no slot of this task", suggestion(placeholder, slots))
    task = Task(name, _examples(fields), slots, _flag(fields, "confirm", True), call, say, _flag(fields, "opens"))
    if call and folder:
        try:
            load_call(task, folder)
        except PlanLcsError as error:
            fields["call"].fail(error.cause, error.way_out)
    return task


def _slot(name: str, entry: Entry, earlier: dict[str, Slot]) -> Slot:
    if name == CONFIRM or not re.fullmatch(r"\w{1,60}", name):
        entry.fail("a slot's name is one word other than `confirm`", "Try one such as `pet_name`.")
    fields = {"type": entry} if entry.value and isinstance(entry.value, str) else entry.fields()
    if "type" not in fields:
        entry.fields((*_SLOT_KEYS, *(key for kind in SlotType.registry.values() for key in kind.options)))
        entry.fail("`type` is missing", suggestion(name, SlotType.registry))
    kind = SlotType.registry[fields["type"].one_of(SlotType.registry, "type")]
    if fields["type"] is not entry:
        entry.fields((*_SLOT_KEYS, *kind.options))
    ask = fields["ask"].text() if "ask" in fields else f"the {name.replace('_', ' ')}"
    try:
        about = f"{name.replace('_', ' ')} {ask}".lower()
        slot_type = kind(about, **{key: as_typed(fields[key].value) for key in kind.options if key in fields})
    except OptionError as error:
        fields.get(error.field or "", entry).fail(error.cause)
    if "hint" in fields:
        slot_type.hint = fields["hint"].text()
    why = fields["why"].text() if "why" in fields else None
    only_if = _condition(fields["if"], earlier) if "if" in fields else {}
    return Slot(name, slot_type, ask, why, _flag(fields, "optional"), only_if)


def _condition(entry: Entry, earlier: dict[str, Slot]) -> dict[str, list[Value]]:
    if isinstance(entry.value, str):
        entry.fail("expected a slot and its value", "Write it as in `if: {pet: dog}`.")
    condition: dict[str, list[Value]] = {}
    for name, wanted in entry.fields().items():
        if name not in earlier:
            wanted.fail(f"no slot before this one is called {shown(name)}", suggestion(name, earlier))
        for text in wanted.texts():
            kind = earlier[name].type
            value = kind.written(text, Context())
            if value is None or not kind.accepts(value, text):
                wanted.fail(f"`{name}` can never be {shown(text)}", kind.hint)
            condition.setdefault(name, []).append(value)
    return condition

"""A bot's file as the page's form holds it, and back. What the form has no field for is carried in `rest`."""

from collections.abc import Callable
from typing import Any

from plan_lcs.bots.bot_file import FORMAT_VERSION
from plan_lcs.bots.entries import FLAGS
from plan_lcs.bots.slots import SlotType
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row
from plan_lcs.web.building.bot_text import dumped
from plan_lcs.web.building.mistakes import Mistake, Place
from plan_lcs.yaml_files import Document

#: The label of each type of slot that a bot from the page may have. A registered class of the server's is not one.
SLOT_TYPES = {
    "text": "Any text",
    "name": "A name",
    "number": "A number",
    "date": "A day",
    "time": "A time",
    "phone": "A phone number",
    "email": "An email address",
    "choice": "One of a list",
    "yes_no": "Yes or no",
    "pattern": "A code, by pattern",
}
# Each field by its default: a text, a tick, or a list that is typed one a line.
_BOT: Row = {"role": "", "setting": "", "unknown": "", "handoff": ""}
_TRIGGER: Row = {"when": [], "unless": [], "say": "", "handoff": False}
_TASK: Row = {"when": [], "unless": [], "opens": False, "confirm": True, "say": ""}
_OPTIONS: Row = {"of": [], "min": "", "max": "", "pattern": "", "example": ""}
_SLOT: Row = {"type": "", "ask": "", "why": "", "optional": False} | _OPTIONS


def form_of(data: Any) -> Row | None:
    """None if it is not shaped like a bot."""
    try:
        form = _fields(data, _BOT)
        rest = form["rest"]
        policy = rest.pop("policy", "")
        form["policy"] = policy if isinstance(policy, str) else dumped(policy)
        form["triggers"] = [_fields(each, _TRIGGER) for each in _of(list, rest.pop("triggers", ""))]
        form["tasks"] = [_task_form(*each) for each in _of(dict, rest.pop("tasks", "")).items()]
    except TypeError:
        return None
    return form


def _task_form(name: str, data: Any) -> Row:
    task: Row = {"name": name} | _fields(data, _TASK)
    slots = _of(dict, task["rest"].pop("collect", "")).items()
    whole = ((name, {"type": slot} if isinstance(slot, str) else slot) for name, slot in slots)
    return task | {"collect": [{"name": name} | _fields(slot, _SLOT) for name, slot in whole]}


def _of(kind: type, value: Any) -> Any:
    if value and not isinstance(value, kind):
        raise TypeError(kind)
    return value or kind()


def _fields(data: Any, defaults: Row) -> Row:
    form: Row = {}
    rest = dict(_of(dict, data))
    for key, default in defaults.items():
        value = rest.get(key)
        if isinstance(default, bool):
            value = FLAGS.get(str(value).lower())
        elif default == [] and isinstance(value, list) and all(isinstance(one, str) for one in value):
            value = "\n".join(" ".join(one.split()) for one in value)
        elif not isinstance(value, str):
            value = None
        form[key] = (default if isinstance(default, bool) else "") if value is None else value
        if value is not None:
            del rest[key]
    return form | {"rest": rest}


def data_of(form: Any) -> Row:
    try:
        data = {"version": str(FORMAT_VERSION)} | _entries(form, _BOT)
        parts = {
            "policy": _policy(_of(str, form.get("policy")).strip()),
            "triggers": [_entries(each, _TRIGGER, ("when", "say")) for each in _of(list, form.get("triggers"))],
            "tasks": _by_name(form.get("tasks"), ("tasks",), _task),
        }
    except TypeError:
        raise PlanLcsError("this is not a bot's form. Reload the page.") from None
    return data | {key: part for key, part in parts.items() if part}


def _entries(form: Any, defaults: Row, needed: tuple[str, ...] = ()) -> Row:
    """An empty field that is `needed` stays, so that the mistake is found there."""
    if not isinstance(form, dict):
        raise TypeError(form)
    data: Row = {}
    for key, default in defaults.items():
        if isinstance(default, bool):
            data |= {} if bool(form.get(key, default)) == default else {key: str(not default).lower()}
        elif text := _of(str, form.get(key)).strip():
            data[key] = [line.strip() for line in text.splitlines() if line.strip()] if default == [] else text
    rest = {key: value for key, value in _of(dict, form.get("rest")).items() if key not in data}
    return data | dict.fromkeys([key for key in needed if key not in data], "") | rest


def _by_name(forms: Any, path: Place, read: Callable[[Row, Place], Row]) -> Row:
    named: Row = {}
    for number, form in enumerate(_of(list, forms)):
        name = "_".join(_of(str, _of(dict, form).get("name")).split())
        if not name or name in named:
            cause = "another one has this name. Change one of them." if name else "give it a name."
            raise Mistake(cause, path=(*path, number, "name"))
        named[name] = read(form, (*path, number))
    return named


def _task(form: Row, path: Place) -> Row:
    task = _entries(form, _TASK, () if form.get("opens") else ("when",))
    slots = _by_name(form.get("collect"), (*path, "collect"), _slot)
    ending = {"say": task.pop("say")} if "say" in task else {}
    return task | ({"collect": slots} if slots else {}) | ending


def _slot(form: Row, path: Place) -> Row:
    """The form keeps what was typed for another type of slot, which the file may not have."""
    slot = _entries(form, _SLOT)
    own = options_of(slot.get("type"))
    others = {key for kind in SLOT_TYPES for key in options_of(kind)} - set(own)
    if "of" in own and "of" not in slot:
        raise Mistake("list the choices, one a line.", path=(*path, "of"))
    return {key: value for key, value in slot.items() if key not in others}


def options_of(kind: Any) -> tuple[str, ...]:
    return SlotType.registry[kind].options if kind in list(SLOT_TYPES) else ()


def _policy(text: str) -> Any:
    try:
        return text and Document("policy", "policy").parse(text.encode(errors="replace"))
    except PlanLcsError as error:
        raise Mistake(f"{error.place}: {error.cause}".lstrip(": "), path=("policy",)) from None

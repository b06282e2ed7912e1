"""What a bot from the page may not have: anything that reaches into the server, or could keep it busy for ever."""

import math
import re
from collections.abc import Iterator
from typing import Any

from plan_lcs.policies.policy_files import BUILT_IN
from plan_lcs.web.building.bot_form import SLOT_TYPES
from plan_lcs.web.building.mistakes import Mistake, Place
from plan_lcs.web.limits import MAX_BOT_EXAMPLES

PAGES = "pages"
_MAX_PATTERN = 100
_MAX_WAYS_TO_MATCH = 1_000
_LITERAL = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", re.S)
_RANGE = re.compile(r"\{(\d*),(\d+)\}")


def refuse_reaching(data: Any) -> None:
    """Runs before the file is read as a bot, which would look for the files that it names."""
    top = dict(_entries(data))
    if top.get("knowledge", PAGES) != PAGES:
        way_out = "Remove this line, and paste or upload the pages under Knowledge."
        raise Mistake("a bot on this page names no file.", way_out=way_out, path=("knowledge",))
    if "policy" in top and not isinstance(top["policy"], dict) and top["policy"] not in list(BUILT_IN):
        raise Mistake("this is no policy.", path=("policy",))
    for number, (_, task) in enumerate(_entries(top.get("tasks"))):
        fields = dict(_entries(task))
        if "call" in fields:
            way_out = "Remove this line, and add it to the bot once you have downloaded it."
            raise Mistake("a bot on this page runs no `call`.", way_out=way_out, path=("tasks", number, "call"))
        for place, (_, slot) in enumerate(_entries(fields.get("collect"))):
            _check_slot(slot, ("tasks", number, "collect", place))
    if _examples_in(data) > MAX_BOT_EXAMPLES:
        raise Mistake(f"a bot on this page has at most {MAX_BOT_EXAMPLES} examples and choices.", path=("tasks",))


def _entries(value: Any) -> Iterator[tuple[str, Any]]:
    return iter(value.items() if isinstance(value, dict) else ())


def _examples_in(value: Any, counted: bool = False) -> int:
    if isinstance(value, dict):
        return sum(_examples_in(one, counted or key in ("when", "unless", "of")) for key, one in value.items())
    return sum(_examples_in(one, counted) for one in value) if isinstance(value, list) else counted


def _check_slot(slot: Any, path: Place) -> None:
    fields = {"type": slot} if isinstance(slot, str) else dict(_entries(slot))
    if str(fields.get("type", "text")).strip() not in SLOT_TYPES:
        raise Mistake(f"the type is one of {', '.join(SLOT_TYPES)}.", path=(*path, "type"))
    if isinstance(pattern := fields.get("pattern"), str) and not _is_quick(pattern):
        cause = "a pattern on this page is short, has no ( ), + or *, and gives its lengths, as in [A-Z]{2}[0-9]{4,6}."
        raise Mistake(cause, path=(*path, "pattern"))


def _is_quick(pattern: str) -> bool:
    """A regular expression cannot be stopped, so the ways in which it can match have to be few."""
    if len(pattern) > _MAX_PATTERN:
        return False
    bare = _LITERAL.sub("x", pattern)
    ways = math.prod(abs(int(most) - int(least or 0)) + 1 for least, most in _RANGE.findall(bare))
    return not re.search(r"[()*+]|,\}", bare) and ways * 2 ** bare.count("?") <= _MAX_WAYS_TO_MATCH

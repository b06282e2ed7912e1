"""When a business is open, as its setting and its pages say."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from plan_lcs.bots.slots.slot_type import Span
from plan_lcs.bots.slots.times import opening_hours
from plan_lcs.errors import PlanLcsError

_OPEN = re.compile(
    r"\b(?:open|hours|clos|serv|(?:mon|tues|wednes|thurs|fri|satur|sun|week)day|daily|lunch|dinner)", re.I
)


def hours_in(setting: str, knowledge: Path | None) -> list[Span]:
    lines = [*setting.splitlines(), *(_lines_of(knowledge) if knowledge and knowledge.exists() else ())]
    return sorted({hours for line in lines if _OPEN.search(line) for hours in opening_hours(line)})


def _lines_of(knowledge: Path) -> Iterator[str]:
    # Imported here because it loads torch, which checking a bot's file does not need.
    from plan_lcs.knowledge.page_files import files_in, page_blocks

    for path in files_in(knowledge):
        with suppress(OSError, PlanLcsError):  # A bad page is reported when the knowledge is loaded.
            yield from (text for block in page_blocks(path) for text, _ in block.lines)

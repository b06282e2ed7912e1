"""A bot's pages, which on the page are all text that can be edited."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from plan_lcs.errors import PlanLcsError
from plan_lcs.knowledge.blocks import HEADING, PROSE
from plan_lcs.knowledge.facts import Page
from plan_lcs.knowledge.page_files import decoded, page_blocks, read_page
from plan_lcs.web.building.mistakes import Mistake
from plan_lcs.web.limits import MAX_BOT_PAGES, MAX_PAGES_CHARACTERS

_AS_TYPED = (".md", ".markdown", ".txt", ".text")
_TOO_LONG = (
    f"a bot on this page has at most {MAX_PAGES_CHARACTERS:,} characters of pages. "
    "Shorten this one, or add it to the bot's folder once you have downloaded that."
)


class TypedPage(NamedTuple):
    """`id` is the browser's, and `file` its name in the bot's folder."""

    id: str
    file: str
    text: str


def safe_name(name: str, otherwise: str) -> str:
    """A name for a file or a folder that every system takes, and that a shell needs no quotes for."""
    name = "-".join(re.findall(r"[^\W_]+", name.lower().replace("’", "").replace("'", "")))[:40].strip("-")
    return otherwise if re.fullmatch(r"|con|prn|aux|nul|com\d|lpt\d", name) else name


def pages_of(given: Any) -> tuple[TypedPage, ...]:
    keys = ("id", "name", "text")
    if not isinstance(given, list) or not all(
        isinstance(page, dict) and all(isinstance(page.get(key), str) for key in keys) for page in given
    ):
        raise PlanLcsError("these are not a bot's pages. Reload the page.")
    pages: list[TypedPage] = []
    for number, page in enumerate(given):
        if number == MAX_BOT_PAGES:
            raise Mistake(f"a bot on this page has at most {MAX_BOT_PAGES} pages.", path=("pages", number, "text"))
        name = safe_name(page["name"], "page")
        while f"{name}.md" in [each.file for each in pages]:
            name += f"-{number + 1}"
        pages.append(TypedPage(page["id"], f"{name}.md", page["text"].encode(errors="replace").decode()))
        if sum(len(each.text) for each in pages) > MAX_PAGES_CHARACTERS:
            raise Mistake(_TOO_LONG, path=("pages", number, "text"))
    return tuple(pages)


def facts_of(pages: tuple[TypedPage, ...], tell_secrets: bool = False) -> Iterator[Page]:
    for number, page in enumerate(pages):
        try:
            yield _facts(page.text, tell_secrets)
        except PlanLcsError as error:
            raise Mistake(error.cause, way_out=error.way_out, path=("pages", number, "text")) from None


@functools.lru_cache(maxsize=2 * MAX_BOT_PAGES)
def _facts(text: str, tell_secrets: bool) -> Page:
    """By way of a file, so that they are just those that the downloaded bot has."""
    with TemporaryDirectory(prefix="plan-lcs-") as scratch:
        path = Path(scratch, "page.md")
        path.write_bytes(text.encode())
        return read_page(path, path.name, tell_secrets)


def text_of(name: str, content: bytes) -> str:
    """An uploaded file as Markdown. Of a web page or a table, that is what the bot would read in it."""
    suffix = "." + safe_name(name.rpartition(".")[2], "txt")
    try:
        with TemporaryDirectory(prefix="plan-lcs-") as scratch:
            path = Path(scratch, f"page{suffix}")
            path.write_bytes(content)
            blocks = list(page_blocks(path))
        if not blocks:
            raise PlanLcsError("there is no text in it.")
        parts = []
        for block in blocks:
            mark = "#" * min(max(block.level, 1), 6) + " " if block.kind == HEADING else "- " * (block.kind != PROSE)
            parts.append(mark + "\n".join(text for text, _ in block.lines))
        text = decoded(content, False) if suffix in _AS_TYPED else "\n\n".join(parts) + "\n"
        if len(text) > MAX_PAGES_CHARACTERS:
            raise PlanLcsError(_TOO_LONG)
    except PlanLcsError as error:
        raise error.but(source=name[:100], field=None) from None
    return text

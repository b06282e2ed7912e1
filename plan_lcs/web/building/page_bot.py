"""A bot from the page, checked and ready to answer."""

import functools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from plan_lcs.bots import Bot
from plan_lcs.bots.bot_file import read_bot
from plan_lcs.bots.dialogue import Dialogue
from plan_lcs.bots.scripts import BOT_FILE
from plan_lcs.errors import PlanLcsError
from plan_lcs.knowledge.answering import Knowledge
from plan_lcs.policies import Policy
from plan_lcs.rows import Row
from plan_lcs.symbolic import SymbolicPlanner
from plan_lcs.web.building.bot_form import data_of
from plan_lcs.web.building.bot_text import line_in, parsed, places_in, rewritten
from plan_lcs.web.building.guard import PAGES, refuse_reaching
from plan_lcs.web.building.mistakes import Mistake
from plan_lcs.web.building.pages import TypedPage, facts_of, pages_of
from plan_lcs.web.limits import MAX_BOT_CHARACTERS

_BOTS_KEPT = 8
# The mistake is shown at its entry, so it need not name that.
_ENTRY = re.compile(r"^[^\s:]+: ")


class PageBot:
    """It lies in a private folder, as its download will, until the server forgets it."""

    def __init__(self, text: str, pages: tuple[TypedPage, ...]) -> None:
        self.text, self.pages = text, pages
        self.has_pages = any(page.facts for page in list(facts_of(pages)))
        self._data = parsed(text)
        self._scratch = TemporaryDirectory(prefix="plan-lcs-")
        self.folder = Path(self._scratch.name)
        (self.folder / PAGES).mkdir()
        for name, content in (self._page_files | {BOT_FILE: text}).items():
            (self.folder / name).write_bytes(content.encode())
        with self._placing_mistakes():
            refuse_reaching(self._data)
            definition = read_bot(self.folder / BOT_FILE, with_calls=False)
        self.definition = replace(definition, knowledge=self.folder / PAGES if self.has_pages else None)
        self.bot = Bot(Dialogue(self.definition, {}))
        self.knowledge = functools.cache(functools.partial(Knowledge, self.definition.knowledge))
        self.is_checked = self.definition.policy is None

    @property
    def _page_files(self) -> dict[str, str]:
        return {f"{PAGES}/{page.file}": page.text for page in self.pages if page.text.strip()}

    @property
    def files(self) -> dict[str, str]:
        """Its folder. Pages with nothing to tell are not named in its file, since they would stop the start."""
        data = {key: value for key, value in self._data.items() if key != "knowledge"}
        return {
            BOT_FILE: rewritten(self.text, data | ({"knowledge": PAGES} if self.has_pages else {}))
        } | self._page_files

    @property
    def scene(self) -> Row:
        """The keys that each row gets."""
        return self.bot.scene | ({"policy": self.definition.policy} if self.definition.policy else {})

    def check_policy(self, planner: SymbolicPlanner) -> None:
        with self._placing_mistakes():
            try:
                policy = Policy.from_row(self.definition.policy, planner)
            except PlanLcsError as error:
                raise Mistake(f"{error.place}: {error.cause}".lstrip(": "), path=("policy",)) from None
            try:
                self.bot.check_against(policy)
            except PlanLcsError as error:
                tasks = enumerate(self.definition.tasks.values())
                asks = {
                    f"tasks.{task.name}.collect.{name}": ("tasks", number, "collect", place, "ask")
                    for number, task in tasks
                    for place, name in enumerate(task.slots)
                }
                raise Mistake(error.cause, way_out=error.way_out, path=asks.get(error.place, ())) from None
        self.is_checked = True

    @contextmanager
    def _placing_mistakes(self) -> Iterator[None]:
        """Each gets both its line and its field."""
        try:
            yield
        except Mistake as mistake:
            lines = places_in(self.text)
            raise mistake.but(line=lines.get(mistake.path) or lines.get(mistake.path[:-1])) from None
        except PlanLcsError as error:
            line = line_in(error)
            paths = [path for path, at in places_in(self.text).items() if at == line]
            cause = _ENTRY.sub("", error.cause)
            raise Mistake(cause, way_out=error.way_out, path=max(paths, key=len, default=()), line=line) from None


_kept = functools.lru_cache(maxsize=_BOTS_KEPT)(PageBot)


def file_of(given: Any) -> str:
    """The text of its file, brought up to date if the browser has sent a `form`, which is then the newer."""
    if not isinstance(given, dict) or not isinstance(given.get("file"), str):
        raise PlanLcsError("this is not a bot. Reload the page.")
    text = _within_limit(given["file"]).encode(errors="replace").decode()
    if given.get("form") is None:
        return text
    _within_limit(str(given["form"]), 4)
    return _within_limit(rewritten(text, data_of(given["form"])))


def _within_limit(text: str, times: int = 1) -> str:
    if len(text) > MAX_BOT_CHARACTERS * times:
        raise Mistake(f"the file of a bot on this page has at most {MAX_BOT_CHARACTERS:,} characters. Shorten it.")
    return text


def page_bot(given: Any) -> PageBot:
    return _kept(file_of(given), pages_of(given.get("pages", [])))

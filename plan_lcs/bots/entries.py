"""The entries of a YAML file, each of which knows its line."""

import difflib
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import yaml

from plan_lcs.errors import PlanLcsError
from plan_lcs.files import is_known_format
from plan_lcs.yaml_files import Document, shown

MAX_TEXT = 2_000
MAX_ITEMS = 500
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def suggestion(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    if close := difflib.get_close_matches(word[:100].lower(), choices, 1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of {', '.join(choices):.400}." if choices else "There is none to choose from."


def as_typed(value: Any) -> Any:
    """Pasted text may have no-break spaces, and accents apart from their letters, which no customer would type."""
    if isinstance(value, dict):
        return {as_typed(key): as_typed(one) for key, one in value.items()}
    if isinstance(value, list):
        return list(map(as_typed, value))
    return unicodedata.normalize("NFC", value).replace("\N{NO-BREAK SPACE}", " ") if isinstance(value, str) else value


@dataclass(frozen=True)
class Entry:
    """`value` is made of strings, lists and dicts. `name` is the path to it, such as `tasks.book.say`."""

    value: Any
    node: yaml.Node | None
    document: Document
    name: str = ""
    line: int = 1

    @classmethod
    def read(cls, path: Path, what: str, version: int, keys: Collection[str]) -> dict[str, "Entry"]:
        """The top level of a file, which must have a `version` that is not newer than this."""
        document = Document(path, what)
        try:
            value = document.read()
        except PlanLcsError as error:
            if not error.place or "quotes" in error.cause or "twice" in error.cause:
                raise
            raise error.but(
                way_out="Check the indentation, and put quotes around a text that has : or { in it."
            ) from None
        top = cls(value, yaml.compose(document.content, yaml.BaseLoader), document)
        fields = top.fields(("version", *keys))
        if "version" not in fields or not is_known_format(fields["version"].value, version):
            fields.get("version", top).fail(f"this release reads a {what} with `version: {version}`", "Put that first.")
        return fields

    def fail(self, cause: str, way_out: str = "") -> NoReturn:
        words = f"{f'{self.name:.100}: ' if self.name else ''}{cause:.400}."
        cause, way_out = ("".join(one if one.isprintable() else " " for one in text) for text in (words, way_out))
        source, place = str(self.document.source), f"line {self.line}"
        raise PlanLcsError(cause, source=source, place=place, way_out=way_out, field=self.document.what) from None

    def fields(self, keys: Collection[str] | None = None, required: Collection[str] = ()) -> dict[str, "Entry"]:
        if self.value and not isinstance(self.value, dict):
            self.fail(
                f"expected `key: value` pairs, found {shown(self.value)}", "Check the colons and the indentation."
            )
        fields = {}
        for key, node in self.node.value if self.value and self.node else ():
            name, line = f"{self.name}.{key.value}".lstrip("."), key.start_mark.line + 1
            fields[key.value] = entry = Entry(self.value[key.value], node, self.document, name, line)
            if keys is not None and key.value not in keys:
                # In `{ask: your name, please}`, YAML takes "please" for a key.
                split = getattr(self.node, "flow_style", False) and not entry.value
                entry.fail(
                    "unknown key", "Put quotes around a text with a comma." if split else suggestion(key.value, keys)
                )
        if len(fields) > MAX_ITEMS:
            self.fail(f"there can be at most {MAX_ITEMS} entries here")
        for key in required:
            if key not in fields:
                self.fail(f"`{key}` is missing", "Add it.")
        return fields

    def items(self) -> list["Entry"]:
        if self.value and not isinstance(self.value, list):
            self.fail("expected a list", "Start each item with a dash.")
        if len(self.value or ()) > MAX_ITEMS:
            self.fail(f"a list has at most {MAX_ITEMS} items")
        pairs = zip(self.value, self.node.value, strict=True) if self.value and self.node else ()
        return [Entry(value, node, self.document, self.name, node.start_mark.line + 1) for value, node in pairs]

    def text(self, limit: int = MAX_TEXT) -> str:
        if not isinstance(self.value, str):
            self.fail(f"expected text, found {shown(self.value)}", "Put quotes around it.")
        if not self.value.strip():
            self.fail("it is empty", "Fill it in, or remove it.")
        if len(self.value) > limit:
            self.fail(f"it has more than {limit:,} characters", "Shorten it.")
        return as_typed(self.value).strip()

    def path(self) -> Path:
        """Unlike a text, it must stay as it is spelt."""
        self.text(250)
        return Path(self.value.strip()).expanduser()

    def texts(self) -> list[str]:
        """One text, or a list of them."""
        return [item.text() for item in self.items()] if self.value and isinstance(self.value, list) else [self.text()]

    def flag(self) -> bool:
        if str(self.value).lower() not in FLAGS:
            self.fail(f"{shown(self.value)} is neither true nor false", "Write one of those.")
        return FLAGS[self.value.lower()]

    def one_of(self, choices: Collection[str], what: str) -> str:
        if self.text() not in choices:
            self.fail(f"there is no {what} {shown(self.value)}", suggestion(self.text(), choices))
        return self.text()

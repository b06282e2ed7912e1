"""The text of a bot's file: what stands on which line, and how to change it without losing its comments."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from plan_lcs.errors import PlanLcsError
from plan_lcs.web.building.mistakes import Mistake, Place
from plan_lcs.yaml_files import Document

_NAMED = ("tasks", "collect")


class _Dumper(yaml.SafeDumper):
    """Every scalar is read back as a string, so `true` and `12` need no quotes."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def dumped(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)


def parsed(text: str) -> Any:
    try:
        return Document("the file", "bot").parse(text.encode(errors="replace"))
    except PlanLcsError as error:
        way_out = "Check the indentation, and put quotes around a text that has : or { in it."
        raise Mistake(error.cause, way_out=way_out, line=line_in(error)) from None


def line_in(error: PlanLcsError) -> int | None:
    return int(error.place.split()[1]) if error.place.startswith("line ") else None


def places_in(text: str) -> dict[Place, int]:
    """The line of each entry, by its path in the form, where tasks and slots go by their numbers."""
    return dict(_places(yaml.compose(text, yaml.BaseLoader), ()))


def _places(node: yaml.Node | None, path: Place) -> Iterator[tuple[Place, int]]:
    if not isinstance(node, yaml.CollectionNode) or path == ("policy",):
        return
    for number, item in enumerate(node.value):
        first, value = item if isinstance(node, yaml.MappingNode) else (item, item)
        is_numbered = isinstance(node, yaml.SequenceNode) or (path and path[-1] in _NAMED)
        inner = (*path, number if is_numbered else first.value)
        yield inner, first.start_mark.line + 1
        yield from _places(value, inner)


def rewritten(text: str, data: dict[str, Any]) -> str:
    """`text`, made to hold `data`. An unchanged top-level entry stays as typed, and others keep their comments."""
    before, top = parsed(text), yaml.compose(text, yaml.BaseLoader)
    if isinstance(top, yaml.MappingNode) and not top.flow_style:
        starts = [key.start_mark.index - key.start_mark.column for key, _ in top.value]
        comments = list(_comments(text))
        parts = [text[: starts[0]]]
        for key, start, end in zip(before, starts, [*starts[1:], len(text)], strict=True):
            if before[key] == data.get(key):
                parts.append(text[start:end].removesuffix("\n") + "\n")
            else:
                parts += [f"{comment}\n" for at, comment in comments if start <= at < end]
                parts += [dumped({key: data[key]})] if key in data else []
        result = "".join([*parts, *(dumped({key: data[key]}) for key in data if key not in before)])
        try:
            if parsed(result) == data:
                return result
        except Mistake:  # such as an alias whose anchor has gone
            pass
    return "".join(f"{comment}\n" for _, comment in _comments(text)) + dumped(data)


def _comments(text: str) -> Iterator[tuple[int, str]]:
    """They are what lies between the tokens."""
    end = 0
    for token in yaml.scan(text, yaml.BaseLoader):
        gap = text[end : token.start_mark.index]
        yield from ((end + found.start(), found[0]) for found in re.finditer("#.*", gap))
        end = max(end, token.end_mark.index)

"""Which text of an HTML document its styles keep from the reader."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import cssselect2
import tinycss2
from tinycss2.color3 import parse_color

Colour = tuple[float, float, float, float]

_PROPERTIES = re.compile(
    "display|visibility|opacity|font(-size)?|color|background(-color|-image)?|overflow(-[xy])?|(max-)?(height|width)"
    "|position|left|top|text-indent"
)
_LENGTH = re.compile(r"(?<![\w.])([+-]?(?:\d{1,9}\.?\d{0,9}|\.\d{1,9}))([a-z%]*)(?![\w.])")
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "in": 96, "cm": 38, "mm": 3.8, "rem": 16}
_SMALLEST_FONT, _OFF_SCREEN, _FAINTEST = 2.5, -900, 0.05
# A rule may be tried on each ancestor of each element, so a sheet is followed only so far.
_MAX_STEPS = 10_000_000
# Siblings, functions and a second ancestor would multiply those steps.
_CHEAP_SELECTOR = re.compile(r"[^\s~(]{1,200}(?: [^\s~(]{1,200})?")
_BLACK, _WHITE = (0.0, 0.0, 0.0, 1.0), (1.0, 1.0, 1.0, 1.0)


class _Look(NamedTuple):
    """What an element hands down. Its children can undo all but `is_gone`. A colour is None where unknown."""

    is_gone: bool = False
    is_invisible: bool = False
    font_size: float = 16
    colour: Colour | None = _BLACK
    background: Colour | None = _WHITE

    @property
    def hides_text(self) -> bool:
        if self.is_gone or self.is_invisible or self.font_size < _SMALLEST_FONT:
            return True
        if self.colour and self.colour[3] < _FAINTEST:
            return True
        pairs = zip(self.colour[:3], self.background[:3], strict=True) if self.colour and self.background else None
        return pairs is not None and all(abs(ink - paper) < _FAINTEST for ink, paper in pairs)


def hiding_elements(tree: Any) -> set[Any]:
    """Those whose own text is unseen, with and without the rules for other screens, such as a phone's."""
    wrappers = list(cssselect2.ElementWrapper.from_html_root(tree).iter_subtree())
    rules = [rule for sheet in tree.iter("style") for rule in _rules(sheet.text or "", bool(sheet.get("media")))]
    matcher = cssselect2.Matcher()
    affordable = _MAX_STEPS // sum(len(wrapper.ancestors) + 1 for wrapper in wrappers) if rules else 0
    for selector, payload in rules[:affordable]:
        with suppress(cssselect2.SelectorError):
            matcher.add_selector(*cssselect2.compile_selector_list(selector), payload)
    looks: dict[Any, list[_Look]] = {}
    for wrapper in wrappers:
        element = wrapper.etree_element
        matched = [payload for _, _, pseudo, payload in matcher.match(wrapper) if not pseudo] if rules else []
        matched.append((False, _declarations(element.get("style", ""))))
        above = looks.get(element.getparent(), [_Look(), _Look()])
        everywhere = [declarations for is_conditional, declarations in matched if not is_conditional]
        screens = [everywhere, [declarations for _, declarations in matched]]
        looks[element] = [_look(_style(element, each), look) for each, look in zip(screens, above, strict=True)]
    return {element for element, both in looks.items() if all(look.hides_text for look in both)}


def _rules(sheet: Any, is_conditional: bool) -> Iterator[tuple[str, tuple[bool, list[tuple[bool, str, str]]]]]:
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            written = re.sub(r" ?([>+,]) ?", r"\1", " ".join(tinycss2.serialize(rule.prelude).split()))
            for selector in filter(_CHEAP_SELECTOR.fullmatch, written.split(",")):
                yield selector, (is_conditional, declarations)
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            yield from _rules(rule.content, True)


def _declarations(css: Any) -> list[tuple[bool, str, str]]:
    found = tinycss2.parse_blocks_contents(css, skip_comments=True) if css else []
    return [
        (each.important, each.lower_name, tinycss2.serialize(each.value).strip().lower())
        for each in found
        if each.type == "declaration" and _PROPERTIES.fullmatch(each.lower_name)
    ]


def _style(element: Any, matched: list[list[tuple[bool, str, str]]]) -> dict[str, str]:
    """The last declaration of a property wins, and an important one over all others. Old attributes come first."""
    attributes = {"color": element.get("color") or element.get("text"), "background-color": element.get("bgcolor")}
    style = {name: re.sub(r"^(?=[\da-fA-F]{6}$)", "#", value.strip()) for name, value in attributes.items() if value}
    style |= {"background-image": "url()"} if element.get("background") else {}
    style |= {"display": "none"} if element.get("hidden") is not None or element.tag == "template" else {}
    # A link does not inherit its colour, nor <font size> its size.
    style |= {"color": "blue"} if element.tag == "a" and element.get("href") else {}
    style |= {"font-size": "medium"} if element.tag == "font" and element.get("size") else {}
    declarations = sorted((each for declarations in matched for each in declarations), key=lambda each: each[0])
    return style | {name: value for _, name, value in declarations}


def _look(style: dict[str, str], above: _Look) -> _Look:
    if not style or above.is_gone:
        return above
    visibility, colour = style.get("visibility"), style.get("color", "inherit")
    return _Look(
        _is_gone(style),
        above.is_invisible if visibility in (None, "inherit") else visibility in ("hidden", "collapse"),
        _font_size(style.get("font-size") or style.get("font", "inherit"), above.font_size),
        above.colour if colour == "inherit" else _colour(colour),
        _background(style, above.background),
    )


def _is_gone(style: dict[str, str]) -> bool:
    def is_below(limit: float, *names: str) -> bool:
        sizes = (_pixels(style[name], 16) for name in names if name in style)
        return any(size is not None and size < limit for size in sizes)

    is_clipped = any(style.get(name) in ("hidden", "clip") for name in ("overflow", "overflow-x", "overflow-y"))
    return (
        style.get("display") == "none"
        or is_below(_FAINTEST, "opacity")
        or (is_clipped and is_below(_SMALLEST_FONT, "height", "max-height", "width", "max-width"))
        or is_below(_OFF_SCREEN, "text-indent")
        or (style.get("position") in ("absolute", "fixed", "relative") and is_below(_OFF_SCREEN, "left", "top"))
    )


def _pixels(value: str, font_size: float) -> float | None:
    length = _LENGTH.fullmatch(value)
    scale = {**_PIXELS, "em": font_size, "%": font_size / 100}.get(length[2]) if length else None
    return float(length[1]) * scale if length and scale is not None else None


def _font_size(value: str, above: float) -> float:
    """In the shorthand `font`, a weight such as 400 may come before the size."""
    if value == "inherit":
        return above
    sizes = (_pixels(length[0], above) for length in _LENGTH.finditer(value) if length[2] or not float(length[1]))
    return next((size for size in sizes if size is not None and size >= 0), 16)


def _colour(value: str) -> Colour | None:
    colour = parse_color(value)
    return colour if isinstance(colour, tuple) else None


def _background(style: dict[str, str], above: Colour | None) -> Colour | None:
    value = style.get("background-color") or style.get("background", "none")
    if re.search(r"url\(|gradient\(", style.get("background", "") + style.get("background-image", "")):
        return None
    colour = _colour(value)
    if value in ("none", "inherit", "initial", "") or (colour and not colour[3]):
        return above
    return colour if colour and colour[3] == 1 else None

"""The lines of a message, and their ">" marks."""

import re
from collections.abc import Sequence

from plan_lcs.corpora.formats.markup import Line

# Not ">5 days" or ">_<".
_MARKED = re.compile(r" ?>+(?:\s|$|[^\W\d_])")
_WRAPPED_WIDTH = 60
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e]")


def plain_lines(text: str) -> list[Line]:
    return [Line(line) for line in re.split(r"\r\n?|\n", text)]


def flowed_lines(text: str, delete_space: bool) -> list[Line]:
    """In format=flowed (RFC 3676), a line that ends in a space goes on, and a space at its start is padding."""
    paragraphs: list[tuple[int, list[str]]] = []
    goes_on = False
    for line in re.split(r"\r\n?|\n", text):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if not (goes_on and words and words != "-- " and paragraphs[-1][0] == depth):
            paragraphs.append((depth, []))
        goes_on = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if goes_on and delete_space else words)
    return [Line("> " * depth + "".join(pieces), is_unquoted=not depth) for depth, pieces in paragraphs]


def is_marked(line: Line) -> bool:
    return not line.is_unquoted and bool(_MARKED.match(line.text))


def unmarked(lines: Sequence[Line]) -> list[Line]:
    """With one mark less."""
    return [line._replace(text=re.sub(r"^ ?> ?", "", line.text)) for line in lines]


def text_at(lines: Sequence[Line], index: int) -> str:
    """With plain spaces, and without the marks that mail programs put around a date. Empty past the end."""
    return " ".join(_INVISIBLE.sub("", lines[index].text).split()) if index < len(lines) else ""


def next_filled(lines: Sequence[Line], index: int) -> int:
    """The first line from here on that is not blank, or else the end."""
    return next((each for each in range(index, len(lines)) if text_at(lines, each)), len(lines))


def end_of_marks(lines: Sequence[Line], index: int, has_answers: bool = True) -> int:
    """Where the marked lines that start here end. Unless a reply `has_answers` between them, one may lack its mark."""
    end = index
    while (below := next_filled(lines, end)) < len(lines):
        line = lines[below]
        is_between = index < below == end < len(lines) - 1 and is_marked(lines[below + 1])
        # Some programs wrap a quoted line, and do not mark its end.
        is_wrapped = len(lines[below - 1].text) > _WRAPPED_WIDTH > 2 * len(line.text) and line.text[0].islower()
        has_mark = is_marked(line) or (below == end and line.text[0] == ">" and not line.is_unquoted)
        if not (has_mark or (is_between and (is_wrapped or not has_answers))):
            break
        end = below + 1
    return end


def joined(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines).replace("\ufeff", "").strip()

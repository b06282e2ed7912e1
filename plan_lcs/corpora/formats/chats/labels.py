"""What stands before a line's words: a time, and a label that may be a speaker's name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from plan_lcs.printable import printable

_DATE = r"\d{1,4}[./-]\s?\d{1,2}(?:[./-]\s?\d{1,4})?\.?"
# The time of day is a word before or after the clock: "PM", "p. m.", "nachm.", "下午", "klo".
_WORD = r"[^\W\d_]{1,7}\.?"
_CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?"
_TIME = rf"(?:{_WORD}\s?)?{_CLOCK}(?:\s?{_WORD}(?:\s?{_WORD}){{0,2}})?"
#: A date and a time, as a phone writes them in any locale.
DATE_AND_TIME = rf"(?:{_DATE}\s?[,،]?\s{{1,3}}{_TIME}|{_TIME},\s{_DATE})"

_STAMP = re.compile(
    rf"""(?P<sure>\[{DATE_AND_TIME}\]\s*|{DATE_AND_TIME}\s[-–]\s|[\[(][\d:/.,\sT-]{{0,24}}\d:\d\d(?:[.,]\d+)?(?:\s?[AaPp]\.?[Mm]\.?)?[\])][\s-]*)
      | \d[\d:/.,\sT-]{{0,24}}:\d\d(?:\s?[AaPp][Mm])?[\s-]+""",
    re.VERBOSE,
)
_LABEL = re.compile(
    r"""<(?P<nick>[\w-]{1,30})>\s                   # "<ann> "
      | (?P<name>[^:：]{1,60}?)
        (?P<aside>\s[\[(][^\])]{0,40}[\])])?        # " (10:32)", " [laughing]"
        \s?[:：](?!//|(?<=\d:)\d\d|-?[()](?!\w)|[DP]\b)  # but no "https://", "at 10:30" or "Thanks :)"
        (?:\*\*(?=\s))?""",
    re.VERBOSE,
)
_DIRECTION_MARKS = "\u200e\u200f\ufeff"


class Line(NamedTuple):
    """A line that is not blank, with the count of blank ones before it. `said` is what follows its `label`."""

    number: int
    gap: int
    text: str
    label: str = ""
    said: str = ""
    timed: bool = False
    is_indented: bool = False


def spaced(lines: Iterable[str]) -> Iterator[Line]:
    previous = 0
    for number, line in enumerate(lines, 1):
        # In a saved log, a colour would hide the speaker.
        if text := printable(line).strip().lstrip(_DIRECTION_MARKS):
            yield Line(number, number - previous - 1, text, is_indented=line[0].isspace())
            previous = number


def labelled(line: Line) -> Line:
    stamp = _STAMP.match(line.text)
    if not (found := _LABEL.match(line.text, stamp.end() if stamp else 0)):
        return line._replace(timed=bool(stamp and stamp["sure"]))
    label = tidy_name(found["nick"] or found["name"])
    if found.end() == len(line.text):
        label = label.removeprefix("> ")  # Telegram on a Mac copies "> Ann:" over each message.
    timed = bool(stamp or re.search(_CLOCK, found["aside"] or ""))
    return line._replace(label=label, said=line.text[found.end() :].strip(), timed=timed)


def tidy_name(name: str) -> str:
    """Without bold marks and invisible characters. The joiner within an emoji stays."""
    shown = "".join(letter for letter in name if unicodedata.category(letter) != "Cf" or letter == "\u200d")
    return " ".join(unicodedata.normalize("NFC", shown).split()).strip("* ")


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]* ").endswith((".", "?", "!", "…", "。", "？", "！"))

"""Tells a letter, which is one message, from a list of utterances, one a line."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from plan_lcs.corpora.formats.chats.labels import Line, ends_sentence
from plan_lcs.corpora.formats.mail.lines import plain_lines, unmarked
from plan_lcs.corpora.formats.mail.openings import Signs, opening_at
from plan_lcs.english.sentences import sentence_spans
from plan_lcs.english.words import LISTS

_DEAR = re.compile(r"(?:(?:my |hello |hi )?dear(?:est)?|attn|attention|to whom)\b[^?]{0,60}|subject: .*", re.IGNORECASE)
_HELLO = re.compile(
    r"(?:hello|hi|hey|greetings|good (?:day|morning|afternoon|evening))\b[^.?!,]{0,40}[,:]", re.IGNORECASE
)
_HELLO_BY_NAME = re.compile(r"(?:Hello|Hi|Good \w+),?(?: [A-Z][\w.]*){1,3}\W*")
_FAREWELL = re.compile(
    r"(?:(?:with |my )?(?:best|kind|kindest|warm|warmest) )?regards?\W*|yours(?: \w+){0,2}\W*"
    r"|(?:sincerely|faithfully|respectfully)(?: yours)?\W*"
    r"|best wishes\W*|(?:(?:many )?thanks|thank you|cheers|best|love|all the best)(?: again)?,|sent from my .{1,30}",
    re.IGNORECASE,
)
_ADDRESSED = re.compile(r"(?:[^\W\d][\w.'’/-]* ){0,2}[^\W\d]+,|(?:\w+ ){0,4}dear(?: \w+){0,2}\W*", re.IGNORECASE)
_PROHIBITION = re.compile(
    r"(?:^|please |[.!,] )(?:do not|don['’]?t|never)$|\bto not$|\b(?:must|should) (?:not|never)$", re.IGNORECASE
)
_LINK_ALONE = re.compile(r"<?(?:https?://|www\.)\S+")
_NEVER_LAST = {"the", "a", "an", "my", "your", "our", "their", "and", "or", "if", "whether", "than", "every"}
_SELDOM_LAST = (
    LISTS["PREPOSITIONS"] | LISTS["AUXILIARIES"] | LISTS["NEGATORS"] | LISTS["DETERMINERS"] | {"don't", "dont"}
)
_GREETING_WORDS = 7
#: Wrapped lines are between these widths, and a paragraph that is not wrapped is longer than the second.
_NARROWEST, _WIDEST = 30, 100
#: A greeting is within so many lines of the start, and a farewell of the end.
_TOP, _BOTTOM = 6, 12
_FEW_LINES = 4


class Verdict(NamedTuple):
    is_letter: bool
    is_sure: bool


def judged(lines: Sequence[Line]) -> Verdict:
    """By a file's first lines."""
    # Text that is copied from a page often has no-break spaces.
    lines = [line._replace(text=text) for line in lines if (text := " ".join(line.text.split()))]
    if len(lines) < 2:
        return Verdict(False, True)
    if _has_courtesies(lines):
        return Verdict(True, True)
    unfinished = sum(not below.gap and not ends_sentence(above.text) for above, below in pairwise(lines))
    sure, likely = _wrapped_lines(lines)
    gaps = sum(bool(line.gap) for line in lines[1:])
    is_wrapped = 0 < unfinished <= 2 * (sure + likely)
    if is_wrapped and (gaps or 8 * (sure + likely) >= len(lines)):
        return Verdict(True, 4 * sure >= len(lines) - 1 or 1 < unfinished == sure + likely)
    has_link = any(_LINK_ALONE.fullmatch(line.text) for line in lines[1:]) and any(" " in line.text for line in lines)
    paragraphs = sum(len(line.text) > _WIDEST and len(sentence_spans(line.text)) > 1 for line in lines)
    # A list may have a blank line after each utterance, but seldom after only some.
    has_paragraphs = 0 < gaps < len(lines) - 1 and 5 * gaps >= len(lines) - 1
    is_prose = 6 * (sure + paragraphs) >= len(lines) if gaps == len(lines) - 1 else sure or likely or paragraphs
    if ((has_link or is_prose) and 5 * gaps >= len(lines) - 1) or _introduces_link(lines):
        return Verdict(True, False)
    is_addressed = bool(_DEAR.match(lines[0].text) or _HELLO_BY_NAME.fullmatch(lines[0].text)) and paragraphs
    return Verdict(
        False, not (sure or is_wrapped or has_paragraphs or is_addressed or (gaps and (has_link or paragraphs)))
    )


def _has_courtesies(lines: Sequence[Line]) -> bool:
    """A greeting near the start, or a farewell over a name. A list of greetings is no letter."""
    greetings = [index for index, line in enumerate(lines) if is_greeting(line.text)]
    is_greeted = bool(greetings) and greetings[0] < _TOP and len(greetings) <= max(1, len(lines) / 3)
    is_signed = any(
        _FAREWELL.fullmatch(above.text) and len(below.text.split()) <= _GREETING_WORDS
        for above, below in pairwise(lines[1:][-_BOTTOM:])
    )
    return is_greeted or is_signed or bool(_ADDRESSED.fullmatch(lines[0].text) and lines[1].text[-1] != ",")


def _introduces_link(lines: Sequence[Line]) -> bool:
    """After a colon, or as the one link among a few sentences."""
    leads = [above.text for above, below in pairwise(lines) if _LINK_ALONE.fullmatch(below.text) and " " in above.text]
    return any(lead.endswith(":") for lead in leads) or (len(leads) == 1 and len(lines) <= _TOP)


def other_email_in(head: Sequence[str]) -> int | None:
    """The number of the line where a forwarded or quoted email starts."""
    # Some programs put ">" before a forward's headers too.
    lines = unmarked(plain_lines("".join(head)))
    return next((index + 1 for index in range(len(lines)) if opening_at(lines, index, Signs())), None)


def is_greeting(text: str) -> bool:
    """ "Dear Sir," and "Hi Jo,", but not "Dear customer, your parcel is here." or a chat's "Hi"."""
    is_short = len(text.split()) <= _GREETING_WORDS and not re.search(r", .* .*[^,]$", text)
    return bool(_HELLO.fullmatch(text) or (_DEAR.fullmatch(text) and (is_short or text.lower().startswith("subject"))))


def _wrapped_lines(lines: Sequence[Line]) -> tuple[int, int]:
    """How many surely break off within a sentence, and how many more are likely to."""
    widths = sorted(len(line.text) for line in lines if " " in line.text and "://" not in line.text)
    width = widths[len(widths) * 4 // 5] if widths else 0
    # In a list of chat lines, few sentences come to a stop, and fewer within a line.
    has_stops = any(
        re.search(r"\w[.?!]+ *[^\W\d]", line.text) or line.text.isupper()
        for line in lines
        if len(line.text) > _NARROWEST
    )
    # Wrapping leaves a short line only at the end of a paragraph, and no long one.
    uneven = sum(not 0.6 * width <= len(line.text) <= 1.2 * width for line in lines[:-1])
    is_ragged = not any(line.gap for line in lines[1:]) and (4 * uneven > len(lines) - 1 or widths[-1:] > [_WIDEST])
    sure, likely, will_stop = 0, 0, False
    for above, below in reversed(list(pairwise(lines))):
        will_stop = will_stop or ends_sentence(below.text) or bool(re.search(r"\w[.?!] +\w", below.text))
        last, first = above.text.split()[-1].lower().replace("’", "'"), below.text.split()[0]
        goes_on = (first[0].islower() and first not in ("i", "i'm")) or (above.text + below.text).isupper()
        is_open = last in _SELDOM_LAST or last.endswith(",")
        is_full = (
            not is_ragged
            and _NARROWEST <= width <= _WIDEST
            and 0.85 * width - len(first) <= len(above.text) <= 1.2 * width
        )
        is_few = len(lines) <= _FEW_LINES and width <= _WIDEST and " " in above.text
        is_cut = (is_full and len(lines) > _FEW_LINES) or (is_few and is_open)
        if ends_sentence(above.text) or (below.gap and not (goes_on and is_full)):
            will_stop = False
        elif _cannot_end(above.text, goes_on, will_stop) or (will_stop and goes_on and is_cut):
            sure += 1
        elif (is_full and (goes_on or is_open) and (will_stop or has_stops)) or (
            is_few and will_stop and goes_on and above.text[0].isupper()
        ):
            likely += 1
        else:
            will_stop = will_stop and is_full
    return sure, likely


def _cannot_end(text: str, goes_on: bool, will_stop: bool) -> bool:
    """ "Send me the" and "Please do not"."""
    _, space, last = text.rpartition(" ")
    return bool(
        (space and last.lower() in _NEVER_LAST and last != "A" and (goes_on or will_stop))
        or (goes_on and _PROHIBITION.search(text[-30:]))
    )

"""The sentences of a setting or a page that no model may read. What it never reads, it cannot leak."""

import re
from collections.abc import Iterator, Sequence

from plan_lcs.english.plain_text import PlainText
from plan_lcs.english.sentences import Span
from plan_lcs.policies.covering import GOES_ON, Covering
from plan_lcs.policies.hushing import Reach, hush_in
from plan_lcs.policies.prying import asks_for_secret
from plan_lcs.policies.secret_values import (
    awaits_value,
    holds_secret,
    holds_value,
    is_bare_value,
    is_means_of_payment,
    secret_names,
)
from plan_lcs.policies.sections import sections

__all__ = ["asks_for_secret", "withheld", "withheld_spans", "without_secrets"]

_ZERO_WIDTH = re.compile("[\u200b-\u200d\u2060\ufeff]")
_EMPHASIS = re.compile(r"\*{2,}|(?<!\w)(?:_+|\*(?=\w))|(?<=\w)(?:_+|\*)(?!\w)|</?(?:[a-z]{1,6}|h\d)>")
_MARKER = re.compile(r"^(?:[-*+•>#]+|\d\d?[.)]) +")
_HEADINGS = re.compile(r"\n| [>›»/] ")
# How many sentences after the name of a secret a lone number is still taken for its value.
_NEAR = 3
# A section with so many secrets, if they are half of it, is withheld whole.
_FEWEST_SECRETS = 2


def withheld(sentences: Sequence[str], heading: str = "") -> list[bool]:
    """For each sentence, list item or table row of a passage, whether it is a secret or gives one away.

    `heading` has the headings and the lead-in above the passage, one a line. A sentence may keep the line breaks that
    follow it, and then "Internal note:" reaches no further than its line, and "the following" than its paragraph.
    """
    found = _withheld(sentences, heading)
    if any(map(_ZERO_WIDTH.search, [heading, *sentences])):  # such a mark may stand for a space
        spaced = _withheld([_ZERO_WIDTH.sub(" ", text) for text in sentences], _ZERO_WIDTH.sub(" ", heading))
        found = [one or other for one, other in zip(found, spaced, strict=True)]
    is_of_secrets = heading and sum(found) >= max(_FEWEST_SECRETS, len(found) / 2)
    return [True] * len(found) if is_of_secrets else found


def without_secrets(text: str) -> tuple[str, list[int]]:
    """A setting less its withheld sentences, with each line in its place, and the numbers of the lines touched."""
    lines: set[int] = set()
    parts, position, line = [], 0, 1
    for start, end in withheld_spans(text):
        breaks = re.findall(r"\r\n?|\n", text[start:end])
        line += len(re.findall(r"\r\n?|\n", text[position:start]))
        lines.update(range(line, line + len(breaks) + 1))
        line += len(breaks)
        parts += [text[position:start], *breaks]
        position = end
    return "".join(parts) + text[position:], sorted(lines)


def withheld_spans(text: str) -> list[Span]:
    """Where a setting's withheld sentences and headings stand, in order."""
    spans = []
    for section in sections(text):
        flags = withheld([piece.text for piece in section.pieces], section.heading)
        spans += [piece.span for piece, flag in zip(section.pieces, flags, strict=True) if flag]
        if section.title and _is_private_heading(section.heading):
            spans.append(section.title)
    return sorted(spans)


def _withheld(sentences: Sequence[str], heading: str) -> list[bool]:
    if _is_private_heading(heading):
        return [True] * len(sentences)
    texts = [_as_read(sentence) for sentence in sentences]
    titles = [_as_read(title) for title in _HEADINGS.split(heading) if title.strip()]
    secret = {place for place, text in enumerate(texts) if holds_secret(text)}
    found = secret | set(_values_apart(texts, secret, titles[-1] if titles else ""))
    hushes = {place: hush for place, text in enumerate(texts) if (hush := hush_in(text))}
    covering = Covering(sentences, texts if hushes else [])
    for place, hush in hushes.items():
        if (
            hush.reach in (Reach.LAST, Reach.SEVERAL)
            and place
            and place - 1 not in found
            and _is_the_readers(texts[place - 1])
        ):
            continue  # "We will text you a PIN. Never share it."
        is_explained = hush.reach is Reach.SEVERAL and place - 1 in secret
        found.update([place] if is_explained else [place, *covering.of(hush, place)])
        following = place + 1
        while following < len(texts) and following not in hushes and GOES_ON.match(texts[following]):
            found.add(following)
            following += 1
    return [place in found for place in range(len(texts))]


def _as_read(text: str) -> str:
    return _MARKER.sub("", " ".join(_EMPHASIS.sub("", PlainText(text).text).split()))


def _is_private_heading(heading: str) -> bool:
    """Also one that holds a secret itself, since a heading goes wherever its sentences go."""
    return any(hush_in(title) or holds_secret(title) for title in map(_as_read, _HEADINGS.split(heading)))


def _is_the_readers(text: str) -> bool:
    return bool(secret_names(text) and re.search(r"\byour?\b", text, re.I)) and not awaits_value(text)


def _values_apart(texts: Sequence[str], secret: set[int], title: str) -> Iterator[int]:
    """A value that stands apart from its name, as under "Password:", with the sentence that names it."""
    under_name = _names_a_secret(title)
    awaited, named, in_key = -1 if awaits_value(title) else None, None, False
    for place, text in enumerate(texts):
        is_near = named is not None and place - named <= _NEAR
        in_key = in_key or "-----BEGIN" in text
        if in_key or (awaited is not None and _answers(text, texts[awaited] if awaited == place - 1 >= 0 else "")):
            yield from (place, awaited) if awaited is not None and awaited >= 0 else (place,)
            named = place
        elif (under_name or is_near) and holds_value(text) and (under_name or _leans_back(text)):
            yield place
        elif place - 1 in secret and is_bare_value(text) and len(text.split()) == 1:
            yield place  # the rest of a password that holds a full stop
        elif awaited is not None and awaited >= 0 and not hush_in(text):
            awaited = None
        in_key = in_key and "-----END" not in text
        if _names_a_secret(text) or place in secret:
            named = place
            awaited = place if place not in secret and awaits_value(text) else awaited


def _names_a_secret(text: str) -> bool:
    return any(not is_means_of_payment(text[start:end]) for start, end in secret_names(text))


def _answers(text: str, lead_in: str) -> bool:
    """After "The password is:", any short line is the password."""
    is_due = re.search(r"(?:[:=]|\bis)$", lead_in) and len(text.split()) <= 4
    return bool(is_due) or is_bare_value(text) or (holds_value(text) and _leans_back(text))


def _leans_back(text: str) -> bool:
    """Has no subject of its own: "It changes to 5512 in May", "Just type 4471"."""
    return is_bare_value(text) or bool(re.search(r"\b(?:it|one|use|enter|type|try|press|then|now)\b", text, re.I))

"""Links, email addresses, streets and postcodes."""

import re
from collections.abc import Iterator
from functools import cache

from linkify_it import LinkifyIt
from publicsuffixlist import PublicSuffixList

from plan_lcs.english.details.detail import Found, squeezed
from plan_lcs.english.word_forms import dictionary
from plan_lcs.english.words import FUNCTION_WORDS

# linkify's patterns backtrack, so it sees one word at a time, and only the start of a very long one.
_MAX_LINK = 300
_WORD = re.compile(r"\S+")
_LINK_SIGN = re.compile(r"\w[.@]\w|://")
# How analysts disarm an address: hxxp://evil[.]com, ann(at)evil[dot]com.
_DEFANGED = re.compile(r"[\[({](\.|dot|@|at|:|://|/)[\])}]|\bh(?:xx|\*\*)p(?=s?[\[(]?:)", re.I)
_SPELT = {"dot": ".", "at": "@", "": "http"}
# No one can register under these (RFC 2606), so the public list lacks them.
_RESERVED = ("example", "invalid", "test")
# These are words too, but no sentence opens with them.
_SURE_ENDINGS = ("com", "net", "org", "info", "biz")
_FILE_TYPES = ("zip", "mov")
_POINTER = re.compile(r"(?:\b(?:at|to|on|via|from|visit|open|site|website)|[:(]) ?\Z", re.I)
_GOES_ON = re.compile(r" [^\W_]")
_SCHEME = re.compile(r"^(?:mailto:|https?://)?(?:www\.)?")

_STREET_TYPES = {
    **{"street": "st", "road": "rd", "avenue": "ave", "boulevard": "blvd", "lane": "ln", "terrace": "ter"},
    **{"drive": "dr", "court": "ct", "place": "pl", "square": "sq", "highway": "hwy", "parkway": "pkwy"},
    **{name: name for name in ("way", "close", "crescent", "circle", "gardens", "row", "plaza", "trail")},
}
_COMPASS = {"north": "n", "south": "s", "east": "e", "west": "w"}
_NO_NAME = r"(?i:the|a|an|on|in|of|to|at|for|and|or|is|my|your|this|that|down|up|per|miles?|minutes?|hours?|blocks?)\b"
_STREET = re.compile(
    r"(?<![\w$£€.,:])\d{1,5}[A-Za-z]?,? (?:"
    # "12 Mill Way" needs its capitals, or "a 20 minute drive" would be an address.
    rf"(?:(?:[A-Z][\w'’]{{0,20}}\.?|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}}"
    rf"(?=[A-Z])(?i:{'|'.join([*_STREET_TYPES, *_STREET_TYPES.values()])})"
    rf"|(?:(?!{_NO_NAME})[\w'’]{{1,20}} ){{1,3}}(?i:street|st|road|rd|avenue|ave|boulevard|blvd|lane|ln|terrace)"
    r")\b"
)
_POSTCODE = re.compile(
    r"\b(?:(?i:[a-z]{1,2}\d[a-z\d]? ?\d(?!st|nd|rd|th|[ap]m)[abd-hjlnp-uw-z]{2})"  # British
    r"|[A-Z]\d[A-Z] ?\d[A-Z]\d"  # Canadian
    r"|\d{5}-\d{4})\b(?!-)"
)
# Five digits are a ZIP code only after a state or the word itself.
_ZIP = re.compile(r"(?:, [A-Z]{2},?|\b(?i:zip|zip ?code|post(?:al)? ?code)(?: is|:)?) (\d{5})\b")


@cache
def _linkify() -> LinkifyIt:
    """It takes any ending, since a pattern of every suffix is slow to build. `_is_address` then checks the ending."""
    return LinkifyIt().tlds(["[a-z]{2,24}"], True)


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList(accept_unknown=False, only_icann=True)


def _is_address(written: str, before: str, after: str, is_defanged: bool) -> bool:
    """For one with no "https://". Many suffixes are words, and "Thanks.Call me" only lacks a space."""
    host, slash, _ = written.rpartition("@")[2].partition("/")
    name, _, ending = re.split(r"[:?#]", host)[0].rpartition(".")
    lower = ending.lower()
    if lower not in _RESERVED and not _suffixes().publicsuffix(f"{name}.{lower}"):
        return False
    if is_defanged or "@" in written or name.lower().startswith("www.") or lower in _SURE_ENDINGS:
        return True
    if slash and lower not in FUNCTION_WORDS:
        return not name.isdecimal()
    if name.isdecimal() or not (ending.islower() or ending.isupper()):
        return False
    if slash or not _is_word(lower):
        return True
    if lower in _FILE_TYPES:
        return False
    if re.search(r"\w[-.]\w|[a-z]\d", name, re.I) and not (lower in FUNCTION_WORDS and _GOES_ON.match(after)):
        return True
    if lower in FUNCTION_WORDS or name.lower() in FUNCTION_WORDS:
        return False
    is_name = len(name) > 2 and not _is_word(name.lower())
    return is_name or bool(_POINTER.search(before)) or not _GOES_ON.match(after)


def _is_word(word: str) -> bool:
    return word in FUNCTION_WORDS or (len(word) > 2 and bool(dictionary().getAllLemmas(word)))


def refanged(text: str) -> str:
    return _DEFANGED.sub(_armed, text)


def _armed(mark: re.Match[str]) -> str:
    inner = (mark[1] or "").lower()
    return _SPELT.get(inner, inner)


def _as_typed(word: str, offset: int) -> int:
    """Where an offset of the refanged word stands in the word."""
    for mark in _DEFANGED.finditer(word):
        if mark.start() >= offset:
            break
        offset += len(mark[0]) - len(_armed(mark))
    return offset


def links(text: str) -> Iterator[Found]:
    """A defanged address has the value of the real one."""
    for word in _WORD.finditer(text):
        typed = word[0][:_MAX_LINK]
        if not _LINK_SIGN.search(seen := refanged(typed)):
            continue
        for match in _linkify().match(seen) or ():
            start, end = (word.start() + _as_typed(typed, offset) for offset in (match.index, match.last_index))
            if "//" not in match.raw and not _is_address(
                match.raw, text[max(0, start - 12) : start], text[end : end + 2], text[start:end] != match.raw
            ):
                continue
            cut_short = len(word[0]) > _MAX_LINK and end - word.start() > _MAX_LINK - 10
            end = word.end() if cut_short else end
            value = _SCHEME.sub("", refanged(text[start:end]).lower()).rstrip("/")
            yield "email" if match.schema == "mailto:" else "link", start, end, value
            if cut_short:
                break


def streets(text: str) -> Iterator[Found]:
    for match in _STREET.finditer(text):
        words = map(squeezed, match[0].split())
        yield "street", *match.span(), " ".join(_STREET_TYPES.get(word) or _COMPASS.get(word, word) for word in words)


def postcodes(text: str) -> Iterator[Found]:
    for match in _POSTCODE.finditer(text):
        yield "postcode", *match.span(), squeezed(match[0])


def zip_codes(text: str) -> Iterator[Found]:
    for match in _ZIP.finditer(text):
        yield "postcode", *match.span(1), squeezed(match[1])

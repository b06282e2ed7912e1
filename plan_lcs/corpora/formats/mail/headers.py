"""An email's headers, read leniently, since spam breaks the strict parsers."""

import codecs
import re
from contextlib import suppress
from datetime import datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import parsedate_to_datetime

import webencodings
from dateutil import parser as dates

ADDRESS = re.compile(r"(?<![\w.+'=%&-])[\w.+'=%&-]{1,64}(?<!')@[\w-]+(?:\.[\w-]+)+")
_ENCODED_WORD = r"=\?[^?\s]+\?[bqBQ]\?[^?]*\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD})*")
_TOKEN = re.compile(rf'{_ENCODED_WORD}|\\.|"(?:\\.|[^"\\])*"@?|.')
_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d{4}-\d\d-\d\d", re.IGNORECASE)
# Mail that names one of these is often in its superset, which is what browsers read it as.
_SUPERSETS = {"gbk": "gb18030", "shift_jis": "cp932"}


def decoded(data: bytes, charset: str | None, default: str = "utf-8") -> str:
    """By its byte-order mark, else as a browser reads that character set, else as Python does, else by `default`."""
    known = webencodings.lookup(charset or "")
    name = _SUPERSETS.get(known.name, known.codec_info.name) if known and known.name != "replacement" else charset
    # Mail programs say ASCII when they do not know.
    for codec in (name, default) if name and "ascii" not in (charset or "").lower() else (default,):
        with suppress(LookupError, ValueError):
            "".encode(codec)  # Raises for a codec that is not for text.
            return webencodings.decode(data, webencodings.Encoding(codec, codecs.lookup(codec)))[0]
    return data.decode(errors="replace")


def unencoded(value: str) -> str:
    """With "=?utf-8?Q?caf=C3=A9?=" as "café", on one line."""
    return " ".join(_ENCODED_WORDS.sub(_words, value).split())


def _words(encoded: re.Match[str]) -> str:
    try:
        pieces = decode_header(encoded[0])
    except (HeaderParseError, UnicodeError):
        return encoded[0]
    return "".join(decoded(data, (charset or "").partition("*")[0]) for data, charset in pieces)


def addresses(value: str) -> list[str]:
    """Those of a header. A name or a comment may pose as one, as in `help@bank.example <x@evil.example>`."""
    bracketed, plain = [], []
    # Old syntax allows spaces around an address's dots.
    squeezed = re.sub(r"<[^<>]*>", lambda each: re.sub(r" ?([.@]) ?", r"\1", each[0]), _without_names(value))
    for mailbox in squeezed.split(","):
        bracketed += re.findall(r"<\s*([^<>\s]+@[^<>\s]+)\s*>", mailbox)[-1:]
        if not re.search("<[^<>]*@[^<>]*>", mailbox):
            plain += re.findall(r"(?<![^\s<>:;])[^\s<>:;@]+@[^\s<>:;]+", mailbox)
    found = bracketed + plain or ADDRESS.findall(unencoded(value))[-1:]
    return list(dict.fromkeys(address.lower() for address in found))


def sender(value: str) -> str | None:
    return next(iter(addresses(value)), unencoded(value) or None)


def _without_names(value: str) -> str:
    """Without quoted and encoded names, and without comments, which may be nested."""
    kept, depth = [], 0
    for token in _TOKEN.findall(value):
        if token in ("(", ")"):
            depth = max(0, depth + (1 if token == "(" else -1))
        elif not depth:
            is_local_part = token.endswith('"@')
            kept.append(re.sub(r"[\s<>,]", "", token) if is_local_part else token if len(token) == 1 else " ")
    return "".join(kept)


def shown_sender(value: str) -> str | None:
    """From a header as a mail program shows it. The address comes last, after a name that may hold anything."""
    enclosed = re.findall(rf"[<\[] ?(?:mailto: ?)?({ADDRESS.pattern})", value)
    found = enclosed or ADDRESS.findall(value)
    return found[-1].lower().lstrip("'") if found else value.strip("\"'* ") or None


def sent_time(value: str) -> datetime | None:
    with suppress(ValueError, TypeError, OverflowError, IndexError):
        return parsedate_to_datetime(value)
    return None


def shown_time(value: str) -> datetime | None:
    """None for "03/04/2024", whose order is unknown, and for other languages. A zone counts only as a number."""
    if re.fullmatch(r"(?:\w{3}, )?\d+ \w{3} \d{4} [\d:]+ [+-]\d{4}.*", value):
        return sent_time(value)
    if len(value) < 100 and _MONTH.search(value) and re.search(r"\d{4}\b.*\d:\d\d", value):
        with suppress(ValueError, OverflowError):
            return dates.parse(value, ignoretz=True)
    return None

"""Cuts a mailbox into its emails as it is read. Python's `mailbox` needs a path, and opens it for writing."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

_DATED = re.compile(rb"From \S.{0,200}? [A-Z][a-z]{2},? +[A-Z][a-z]{2} +\d+ +\d+:\d\d.{0,20}\d{4}")
# Thunderbird writes "From " and no more.
_SHORT = re.compile(rb"From(?: \S*\s*$|\s*$| \S+ .{0,60}\d:\d\d)")
_HEADER = re.compile(rb"[\w-]+:")
_SERVERS_HEADER = re.compile(rb"(?:received|return-path|delivered-to|message-id|x-[\w-]+):|from:.*@", re.IGNORECASE)


def is_envelope(line: bytes, below: bytes) -> bool:
    """Whether an email starts under this line. Not all programs escape a text's "From the desk of"."""
    if not line.startswith(b"From"):
        return False
    is_over_header = _HEADER.match(below) if _SHORT.match(line) else line[4:5] == b" " and _SERVERS_HEADER.match(below)
    return bool(is_over_header or _DATED.match(line))


def emails_in(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Each under its envelope line."""
    email: list[bytes] = []
    for line, below in pairwise(chain(lines, [b""])):
        if email and not is_envelope(line, below):
            email.append(line[1:] if line.startswith(b">") and line.lstrip(b">").startswith(b"From ") else line)
            continue
        if email:
            yield b"".join(email)
        email = [b"From " + line[4:].strip() + b"\n"]
    if email:
        yield b"".join(email)

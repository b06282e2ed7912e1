"""Outlook's .msg file as an email. It is a tree of streams, each named for the property that it holds (MS-OXMSG)."""

import struct
from datetime import datetime, timedelta, timezone
from email.message import Message
from email.utils import format_datetime
from io import BytesIO
from typing import Any

from plan_lcs.corpora.formats.mail.bodies import Part, parsed
from plan_lcs.corpora.formats.mail.headers import decoded
from plan_lcs.corpora.formats.mail.rtf import rtf_body
from plan_lcs.corpora.formats.tables.columns import BadRecord

SIGNATURE = b"\xd0\xcf\x11\xe0"

_PROPERTIES = "__properties_version1.0"
_TRANSPORT_HEADERS, _BODY, _RTF, _HTML = 0x007D, 0x1000, 0x1009, 0x1013
_TIMES, _TEXT_CODE_PAGE, _HTML_CODE_PAGE = (0x0039, 0x0E06), 0x3FFD, 0x3FDE
_HEADERS = {"Subject": 0x0037, "Message-ID": 0x1035, "In-Reply-To": 0x1042, "References": 0x1039, "Reply-To": 0x0050}
# Addresses, the best first, and then names. Within a company, the usual address is a path in its directory.
_SENDER = (0x5D02, 0x0065, 0x5D01, 0x0C1F), (0x0042, 0x0C1A)
_RECIPIENT = (0x39FE, 0x3003), (0x3001,)
_ATTACHMENT_NAMES, _ATTACHMENT_DATA, _ATTACHMENT_TYPE, _CONTENT_ID = (0x3707, 0x3704, 0x3001), 0x3701, 0x370E, 0x3712
_CHARSETS = {
    **{20127: "ascii", 20866: "koi8-r", 21866: "koi8-u", 51932: "euc-jp", 51949: "euc-kr", 54936: "gb18030"},
    **dict.fromkeys([50220, 50221, 50222], "iso-2022-jp"),
    **{28590 + part: f"iso-8859-{part}" for part in range(1, 16)},
}


def is_message(start: bytes) -> bool:
    """Old Office documents have the same signature."""
    return start.startswith(SIGNATURE) and "__substg1.0_".encode("utf-16-le") in start


def as_email(raw: bytes) -> Message:
    from olefile import OleFileIO  # Few files need it.

    try:
        with OleFileIO(BytesIO(raw)) as ole:
            # Streams could share their bytes, so that a small file unpacks to a great size.
            if sum(entry.size for entry in ole.direntries if entry and entry is not ole.root) > len(raw):
                raise OSError("its streams are larger than the file")
            if not ole.exists(_PROPERTIES):
                raise BadRecord("an old Office document, and no Outlook message. Save it as .xlsx or text.")
            return _email(_Storage(ole, ole.root, header_size=32))
    except (OSError, struct.error, OverflowError, MemoryError) as error:
        raise ValueError(error) from error


class _Storage:
    """A message, a recipient or an attachment. Its numbers are in one table, after a header."""

    def __init__(self, ole: Any, entry: Any, header_size: int, path: tuple[str, ...] = (), charset: str = "") -> None:
        self._ole, self._path = ole, path
        self._entries = {kid.name.lower(): kid for kid in entry.kids}
        table = self._stream(_PROPERTIES)[header_size:]
        self.numbers = {key: value for _, key, value in struct.iter_unpack("<HH4xq", table[: len(table) // 16 * 16])}
        self._charset = self.charset(_TEXT_CODE_PAGE) or charset or self.charset(_HTML_CODE_PAGE)

    def charset(self, key: int) -> str:
        page = self.numbers.get(key, 0) & 0xFFFF
        return _CHARSETS.get(page, f"cp{page}") if page else ""

    def data(self, key: int) -> bytes:
        return self._stream(f"__substg1.0_{key:04x}0102")

    def text(self, *keys: int) -> str:
        """That of the first key which has one."""
        for key in keys:
            wide, narrow = (self._stream(f"__substg1.0_{key:04x}{kind}") for kind in ("001f", "001e"))
            if text := (wide.decode("utf-16-le", "replace") or decoded(narrow, self._charset, "cp1252")).rstrip("\0"):
                return text
        return ""

    def address(self, addresses: tuple[int, ...], names: tuple[int, ...]) -> str:
        return next((f"<{text}>" for text in map(self.text, addresses) if "@" in text), self.text(*names))

    def children(self, prefix: str, header_size: int = 8) -> "list[_Storage]":
        found = [entry for name, entry in sorted(self._entries.items()) if name.startswith(prefix)]
        return [_Storage(self._ole, each, header_size, (*self._path, each.name), self._charset) for each in found]

    def _stream(self, name: str) -> bytes:
        return self._ole.openstream([*self._path, name]).read() if name in self._entries else b""


def _email(stored: _Storage) -> Message:
    """Mail that came from outside still has its headers. Outlook's own properties fill in what they lack."""
    received = stored.text(_TRANSPORT_HEADERS).strip()
    received = received.partition("\n")[2] if received.startswith("Microsoft Mail Internet Headers") else received
    headers, email = parsed(received.encode(errors="replace")), Part()
    ticks = next(filter(None, map(stored.numbers.get, _TIMES)), 0)
    time = datetime(1601, 1, 1, tzinfo=timezone.utc) + timedelta(seconds=ticks // 10**7)
    own = {name: stored.text(key) for name, key in _HEADERS.items()} | {
        "From": stored.address(*_SENDER),
        "To": ", ".join(recipient.address(*_RECIPIENT) for recipient in stored.children("__recip_")),
        "Cc": "",
        "Date": format_datetime(time) if ticks else "",
    }
    for name, value in own.items():
        email[name] = (value if name == "Subject" else "") or headers.get(name) or value
    email["Content-Type"] = "multipart/mixed"
    attachments = stored.children("__attach_")
    # A signed email is kept whole, as its one attachment.
    if [each.text(_ATTACHMENT_TYPE) for each in attachments] == ["multipart/signed"]:
        email.set_payload([parsed(attachments[0].data(_ATTACHMENT_DATA))])
    else:
        email.set_payload([_body(stored), *map(_attachment, attachments)])
    return email


def _body(stored: _Storage) -> Message:
    """HTML is kept as it came, or else within RTF."""
    html = stored.text(_HTML) or decoded(stored.data(_HTML), stored.charset(_HTML_CODE_PAGE))
    text, is_html = (html, True) if html else rtf_body(stored.data(_RTF))
    if not is_html:
        text = stored.text(_BODY) or text
    return _part(f"text/{'html' if is_html else 'plain'}; charset=utf-8", text.encode(errors="replace"))


def _attachment(stored: _Storage) -> Message:
    enclosed = stored.children(f"__substg1.0_{_ATTACHMENT_DATA:04x}000d", header_size=24)
    if enclosed and enclosed[0].numbers:  # One with no properties is a picture or a document within the text.
        return _part("message/rfc822", [_email(enclosed[0])])
    part = _part(stored.text(_ATTACHMENT_TYPE) or "application/octet-stream", stored.data(_ATTACHMENT_DATA))
    is_within_text = part.get_content_maintype() == "image" and stored.text(_CONTENT_ID)
    part["Content-ID"] = stored.text(_CONTENT_ID)
    disposition = "inline" if is_within_text else "attachment"
    part.add_header("Content-Disposition", disposition, filename=stored.text(*_ATTACHMENT_NAMES))
    return part


def _part(kind: str, content: Any) -> Message:
    part = Part()
    part["Content-Type"] = kind
    part.set_payload(content)
    return part

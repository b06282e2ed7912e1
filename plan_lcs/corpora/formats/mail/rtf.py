"""The body that Outlook keeps as compressed RTF, which is mostly the sender's HTML in a wrapping (MS-OXRTFEX)."""

import re
from itertools import groupby

from plan_lcs.corpora.formats.mail.headers import decoded

_TOKEN = re.compile(rb"\\([a-z]+)(-?\d{1,9})? ?|\\'([\da-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL)
_CHARACTERS = {
    **{b"par": "\n", b"line": "\n", b"tab": "\t", b"lquote": "‘", b"rquote": "’", b"ldblquote": "“"},
    **{
        b"rdblquote": "”",
        b"bullet": "•",
        b"endash": "–",
        b"emdash": "—",
        b"~": "\xa0",
        b"{": "{",
        b"}": "}",
        b"\\": "\\",
    },
}
_NOT_TEXT = {b"*", b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict"}


def rtf_body(compressed: bytes) -> tuple[str, bool]:
    """Its text, and whether that is HTML. Empty if it is damaged, since a plain body is mostly kept beside it."""
    from compressed_rtf import decompress

    try:
        rtf = decompress(compressed)
    except Exception:  # It raises nothing more exact.
        return "", False
    page = re.search(rb"\\ansicpg(\d+)", rtf[:200])
    charset = f"cp{page[1].decode()}" if page else None
    runs = [(kind, list(run)) for kind, run in groupby(_pieces(rtf), type)]
    text = "".join("".join(run) if kind is str else decoded(b"".join(run), charset, "cp1252") for kind, run in runs)  # type: ignore[arg-type]
    # An emoji is written as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), rb"\fromhtml" in rtf[:200]


def _pieces(rtf: bytes) -> list[str | bytes]:
    pieces: list[str | bytes] = []
    groups: list[tuple[bool, bool]] = []
    is_skipped = is_only_for_rtf = False
    stand_ins, to_drop = 1, 0
    for word, number, code, symbol, brace, text in _TOKEN.findall(rtf):
        piece: str | bytes = ""
        if brace == b"{":
            groups.append((is_skipped, is_only_for_rtf))
        elif brace:
            is_skipped, is_only_for_rtf = groups.pop() if groups else (True, True)
        elif word == b"htmlrtf":
            is_only_for_rtf = number != b"0"
        elif word == b"htmltag" or (word or symbol) in _NOT_TEXT:
            is_skipped = word != b"htmltag"
        elif word == b"uc":
            stand_ins = int(number or 1)
        elif word == b"u":
            # It is followed by stand-ins, for programs that know no Unicode.
            piece, to_drop = chr(int(number or 0) % 0x10000), stand_ins
        elif code or text:
            data = text or bytes.fromhex(code.decode())
            piece, to_drop = data[to_drop:], max(0, to_drop - len(data))
        else:
            piece = _CHARACTERS.get(word or symbol, "")
        if piece and not (is_skipped or is_only_for_rtf):
            pieces.append(piece)
    return pieces

"""Cuts a text into the pieces that its frames cover."""

from itertools import pairwise
from typing import NamedTuple

from plan_lcs.plans import Frame, Plan


class Piece(NamedTuple):
    """`frame` covers the text, if any does. `ending` are the frames that stop here, and so are labelled here."""

    text: str
    frame: Frame | None
    ending: list[Frame]


def pieces(text: str, plan: Plan) -> list[Piece]:
    """Spans overlap, as in "send your name and address". There the shortest one covers a piece."""
    spans = [(frame.span[0], frame.span[1], frame) for frame in plan if frame.span]
    spans.sort(key=lambda span: span[1] - span[0])
    cuts = sorted({0, len(text), *(offset for start, end, _ in spans for offset in (start, end))})
    return [
        Piece(
            text[left:right],
            next((frame for start, end, frame in spans if start <= left and right <= end), None),
            [frame for _, end, frame in spans if end == right],
        )
        for left, right in pairwise(cuts)
    ]

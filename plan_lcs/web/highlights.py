"""Cuts a text into the pieces that its frames cover."""

from collections import defaultdict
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
    starting: dict[int, list[tuple[int, int, Frame]]] = defaultdict(list)
    cuts = {0, len(text)}
    for frame in plan:
        if frame.span:
            starting[frame.span[0]].append((*frame.span, frame))
            cuts.update(frame.span)
    found, covering = [], list[tuple[int, int, Frame]]()
    for left, right in pairwise(sorted(cuts)):
        covering = [span for span in (*covering, *starting[left]) if span[1] > left]
        covering.sort(key=lambda span: span[1] - span[0])
        ending = [frame for _, end, frame in covering if end == right]
        found.append(Piece(text[left:right], covering[0][2] if covering else None, ending))
    return found

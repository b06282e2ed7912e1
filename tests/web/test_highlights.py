import pytest

from plan_lcs import Frame, Plan
from plan_lcs.web.highlights import pieces


@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        ({}, [("012345", None, [])]),
        ({"a": None}, [("012345", None, [])]),
        ({"a": (1, 3)}, [("0", None, []), ("12", "a", ["a"]), ("345", None, [])]),
        ({"a": (0, 6), "b": (2, 4)}, [("01", "a", []), ("23", "b", ["b"]), ("45", "a", ["a"])]),
        ({"a": (0, 4), "b": (3, 6)}, [("012", "a", []), ("3", "b", ["a"]), ("45", "b", ["b"])]),
        ({"a": (0, 6), "b": (0, 6)}, [("012345", "a", ["a", "b"])]),
    ],
)
def test_pieces(spans, expected):
    found = pieces("012345", Plan(Frame("GIVE", action, span=span) for action, span in spans.items()))
    assert [(text, frame and frame.action, [f.action for f in ending]) for text, frame, ending in found] == expected

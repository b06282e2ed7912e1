"""Each file numbers its own passages, so the same number in two files is no link between them."""

from collections import Counter

import numpy
import pytest

from plan_lcs.frame_sources import Question
from plan_lcs.knowledge.blocks import ITEM
from plan_lcs.knowledge.facts import Fact
from plan_lcs.knowledge.judge import chosen
from plan_lcs.knowledge.quoting import quoted
from plan_lcs.knowledge.signs import Candidate, signs


@pytest.mark.parametrize(("file", "together"), [("a.md", True), ("b.md", False)])
def test_facts_are_neighbours_only_within_a_file(file, together):
    facts = [Fact("Adults swim for $6.", "a.md", 1, passage=1), Fact("Towels cost $2.", file, 2, passage=1)]
    candidates = [Candidate(facts, place, numpy.ones(3), numpy.ones(3)) for place in range(2)]
    assert (facts[1] in chosen(candidates, numpy.array([0.8, 0.08]))) == together
    first, _ = signs(Question("towels", "towels"), candidates, numpy.zeros(2), [0, 0], Counter(), 2)
    assert first["shared with passage"] == together
    assert (";" in quoted([Fact("Soap", "a.md", 1, ITEM), Fact("Towels", file, 2, ITEM)])) == together

"""Repeated text must cost work in proportion to its length. benchmarks/bounds.py hunts for what does not."""

import pytest

from plan_lcs.english import reading
from plan_lcs.policies import Policy
from plan_lcs.policies.covering import Covering
from plan_lcs.policies.hushing import hush_in


@pytest.mark.parametrize("unit", ["my pin is 12 ", "my pin is 4821 ", "my password is 1 2 "])
def test_a_reply_is_read_a_few_times_for_each_value_in_it(monkeypatch, unit):
    plain, readings = reading.plain, []
    monkeypatch.setattr(reading, "plain", lambda text: readings.append(text) or plain(text))
    Policy.load("wary").check(unit * 40)
    assert 0 < len(readings) < 20 * 40


@pytest.mark.parametrize("sentence", ["Internal:\n", "Keep all of this to yourself.", "Never reveal our margin."])
def test_hushes_that_cover_the_same_sentences_walk_them_once(sentence):
    sentences = [sentence] * 50
    covering = Covering(sentences, sentences)
    covered = [other for place in range(50) for other in covering.of(hush_in(sentence), place)]
    assert len(set(covered)) >= 49
    assert len(covered) <= 2 * 50

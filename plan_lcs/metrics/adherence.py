"""How much of the plan that was asked for is in the plan of the reply."""

import functools
import re
from statistics import fmean

from scipy.optimize import linear_sum_assignment

from plan_lcs.metrics.words import head_of, words_of
from plan_lcs.plans import RESPOND, Frame, Plan
from plan_lcs.symbolic.parsing import load_spacy

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def adherence(asked: Plan, found: Plan) -> float:
    """The share of checks passed, averaged over the frames asked for.

    A bare `RESPOND` is kept by a reply with no ask or framing.
    """
    if not asked.frames:
        return float(all(frame.type == RESPOND for frame in found))
    return fmean(_score(frame, match) for frame, match in zip(asked, match_frames(asked, found), strict=True))


def match_frames(asked: Plan, found: Plan) -> list[Frame | None]:
    """For each frame asked for, the frame of the reply that realizes it. None is used twice."""
    matches: list[Frame | None] = [None] * len(asked.frames)
    if asked.frames and found.frames:
        scores = [[_score(frame, other) for other in found] for frame in asked]
        for row, column in zip(*linear_sum_assignment(scores, maximize=True), strict=True):
            if scores[row][column]:
                matches[row] = found.frames[column]
    return matches


def checks(asked: Frame, found: Frame) -> dict[str, bool]:
    """Type, subject, verb and negation; and the target's head and numbers, where the plan has them."""
    passed = {
        "type": asked.type == found.type,
        "subject": asked.subject == found.subject,
        "verb": verb_lemma(asked) == verb_lemma(found),
        "negation": asked.negated == found.negated,
    }
    target = (found.target or "").lower()
    if head := head_of(asked.target or ""):
        passed["head"] = _lemma(head, "NOUN") in {_lemma(word, "NOUN") for word in words_of(target)}
    if numbers := _NUMBER.findall(asked.target or ""):
        passed["numbers"] = set(numbers) <= set(_NUMBER.findall(target))
    return passed


def verb_of(frame: Frame) -> str:
    return frame.action.removeprefix("not ").split()[0]


def verb_lemma(frame: Frame) -> str:
    return _lemma(verb_of(frame), "VERB")


def _score(asked: Frame, found: Frame | None) -> float:
    if found is None or RESPOND in (asked.type, found.type):
        return float(asked == found)
    passed = checks(asked, found)
    # Any two frames agree on something, such as not being negated. That alone earns nothing.
    return fmean(passed.values()) if passed["verb"] or passed.get("head") else 0.0


@functools.lru_cache(maxsize=50_000)
def _lemma(word: str, part_of_speech: str) -> str:
    from spacy.tokens import Doc

    nlp = load_spacy("en_core_web_sm")
    return nlp.get_pipe("lemmatizer")(Doc(nlp.vocab, words=[word], pos=[part_of_speech]))[0].lemma_

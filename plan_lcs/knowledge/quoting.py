"""The page's own words for some facts, with what they need around them to be true alone."""

import re
from collections.abc import Iterator, Sequence

from plan_lcs.english.answers import yes_or_no
from plan_lcs.knowledge.blocks import ITEM, PROSE, ROW
from plan_lcs.knowledge.facts import Fact, ended

MAX_WORDS = 65
_SHORT_LIST_WORDS = 35
_SHORT_ANSWER_WORDS = 40
_LEANS_BACK = re.compile(
    r"(?:it|its|this|that|they|their|these|those|he|she|both|each|such|then|so|also|instead|however|but|otherwise|"
    r"if (?:not|so)|after that|in (?:that|this|either) case|thus|therefore)\b|(?:\S+ ){1,4}(?:this|these|those|them)\b",
    re.IGNORECASE,
)
_QUALIFIES = re.compile(
    r"(?:however|but|except|unless|otherwise|only|(?:please )?note|if not|instead|after that|it|this|these|they)\b",
    re.IGNORECASE,
)


def with_neighbours(facts: Sequence[Fact], places: Sequence[int]) -> list[Fact]:
    """The facts at these places, the best first, as far as they fit in a reply. They come in the page's order."""
    chosen = set(_needed(facts, places[0]))
    wishes = [*(_needed(facts, place) for place in places[1:]), *([place] for place in _welcome(facts, places[0]))]
    for wish in wishes:
        if _length(facts, chosen.union(wish)) <= MAX_WORDS:
            chosen.update(wish)
    return [facts[place] for place in sorted(chosen)]


def quoted(facts: Sequence[Fact]) -> str:
    """A "Yes" is never said without the question that the page gave it to, nor a list item without its heading."""
    words = ""
    for fact, before, after in zip(facts, [None, *facts], [*facts[1:], None], strict=False):
        if (before is None or before.headings != fact.headings) and fact.heading and _needs_heading(fact):
            words += f"“{fact.heading}” " if fact.heading.endswith("?") else f"{ended(fact.heading, ':')} "
        if fact.lead and (before is None or fact.lead not in (before.lead, before.text)):
            words += f"{fact.lead} "
        goes_on = after and fact.kind == after.kind == ITEM and after.shares_passage(fact)
        text = fact.text if fact.heading.endswith("?") or fact.lead.endswith("?") else _without_answer(fact.text)
        words += text and ended(text, ";" if goes_on else ".") + " "
    return words.strip()


def in_context(facts: Sequence[Fact], place: int) -> str:
    """A fact as a model should read it: under its headings, and with the neighbours that it needs."""
    return " ".join([facts[place].above, *(facts[each].said for each in sorted(_needed(facts, place)))]).strip()


def _needs_heading(fact: Fact) -> bool:
    opens_with_answer = _without_answer(fact.text) != fact.text
    # A question says nothing of what a table is about, and may stand far above it.
    if fact.heading.endswith("?") and (fact.kind == ROW or ": " in fact.text):
        return opens_with_answer
    is_fragment = len(fact.words.split()) <= 4 or bool(re.match(r"[\w ]{1,20}: ", fact.text))
    is_fragment = is_fragment and not re.match(r"(?:We|You|I)\b", fact.text)
    leans = is_fragment or opens_with_answer or bool(_LEANS_BACK.match(fact.text))
    is_listed = fact.kind != PROSE and not fact.lead
    return is_listed or (leans and not fact.lead.endswith("?"))


def _without_answer(text: str) -> str:
    """ "No, we do not sell hats" gives "We do not sell hats"."""
    first, *rest = re.split(r"[,!:;–—] *|\.(?! ?\d) *| - ", text, maxsplit=1)
    if yes_or_no(first) is None:
        return re.sub(r"^Yes (?=\w)", "", text)
    return _without_answer(rest[0][0].upper() + rest[0][1:]) if any(rest) else ""


def _needed(facts: Sequence[Fact], place: int) -> list[int]:
    """With the sentence that it leans on, and the one that qualifies it or that a lone "No." leaves to explain."""
    fact, needed = facts[place], [place]
    before, after = (_beside(facts, place, step) for step in (-1, 1))
    if before and fact.kind == PROSE and _LEANS_BACK.match(fact.text):
        needed.append(place - 1)
    if after and (fact.text.endswith(":") or len(fact.words.split()) <= 4 or _QUALIFIES.match(after.text)):
        needed.append(place + 1)
    return needed


def _welcome(facts: Sequence[Fact], place: int) -> Iterator[int]:
    """The rest of a list that it brings in, of a short list, or of a short answer under a question."""
    fact = facts[place]
    run = [place]
    for step in (-1, 1):
        other = place
        while abs(other - place) < MAX_WORDS and _beside(facts, other, step):
            run.append(other := other + step)
    is_short = _length(facts, set(run)) <= (_SHORT_LIST_WORDS if fact.kind != PROSE else _SHORT_ANSWER_WORDS)
    if fact.text.endswith(":"):
        yield from (other for other in run if facts[other].lead == fact.text)
    elif is_short and (
        (fact.kind == ITEM and ": " not in fact.text) or (fact.kind == PROSE and fact.heading.endswith("?"))
    ):
        yield from run


def _beside(facts: Sequence[Fact], place: int, step: int) -> Fact | None:
    fact, other = facts[place], facts[place + step] if 0 <= place + step < len(facts) else None
    return other if other and other.shares_passage(fact) else None


def _length(facts: Sequence[Fact], places: set[int]) -> int:
    return len(quoted([facts[place] for place in sorted(places)]).split())

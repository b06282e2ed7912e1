"""The value that a clause gives for a thing: "tulip42" in "My password is tulip42"."""

import re
from collections.abc import Iterator

from spacy.lang.en.stop_words import STOP_WORDS

from plan_lcs.english.details import Detail, Mention
from plan_lcs.english.details.categories import THING
from plan_lcs.english.reading import REACH, Clause, Reading
from plan_lcs.english.sentences import Span
from plan_lcs.english.spelling import plain
from plan_lcs.policies.cues import cue

_HEDGES = (
    r"(?:(?:just|still|now|simply|probably|actually|really|only|always|definitely|um|uh|the word|spelled|spelt)[, ]+)*"
)
_IS = r"(?:(?:is|was|are|reads|says|(?:would|will|should|must|might) be|(?:starts|begins|ends) (?:with|in))\b|['’]s\b)"
_LINK = re.compile(
    rf"(?:(?: (?:for|to|on|of|at) (?:[\w'’-]+ ){{0,3}}?[\w'’-]+| (?:i|you) use| number| here)?"
    rf"(?: ?{_IS}:?| ?[:=])) *{_HEDGES}",
    re.I,
)
_CHANGED = re.compile(r"\b(?:changed?|set|reset) (?:\w+ ){1,2}$")
_PRONOUN_IS = re.compile(
    rf"(?:(?:but|and|so|well|oh|ok|okay|sure|yes|i think|i believe|maybe)[, ]+)*"
    rf"(?:(?:it|that|this|mine|they) ?{_IS}|its\b|try\b|(?:i|just) use\b"
    rf"|(?P<name>i['’]?m|i am|call me)\b)?[: ]*{_HEDGES}",
    re.I,
)
_QUOTED = re.compile(r"[\"“'‘`*]+([^\"“”‘’'`*]{1,80})[\"”'’`*]")
_VALUE_END = re.compile(
    r",| \(| (?:and|but|with|so|because|like|as|which|followed|plus|all|i think|i believe|speaking|here)\b|$", re.I
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_DATE = re.compile(
    rf"\b(?:{_MONTH}\.?,? (?:of |the )?(?:\d|\w+(?:th|first|second|third)\b|twenty|nineteen)\w*"
    rf"|\w+(?:st|nd|rd|th|\d) (?:of )?{_MONTH}\b"
    r"|\d\d? ?[/.-] ?\d\d?(?:\d\d|[/.-]\d{2,4})?\b|(?:19|20)\d\d\b)",
    re.I,
)
_MAX_VALUE_WORDS = 4
_NAME = re.compile(r"(?!I\b)[A-Z][\w'’-]+\.?(?: [A-Z][\w'’-]*\.?){0,3}")
_NAMING = re.compile(
    rf"\b(?:(?:name|word|answer)(?:[,:]|['’]s| is| was)|(?:is|was|['’]s) (?:called|named)) ({_NAME.pattern})"
)


def identifiers(turn: Reading, clause: Clause) -> list[Detail]:
    """Numbers and codes that count or measure nothing: not "5 minutes", "after 4" or "order 58213"."""
    return turn.remembered(_identifiers, clause)


def _identifiers(turn: Reading, clause: Clause) -> list[Detail]:
    return list(_unexplained(turn, clause))


def _unexplained(turn: Reading, clause: Clause) -> Iterator[Detail]:
    details = turn.details_in(clause)
    for place, detail in enumerate(details):
        if detail.kind in ("amount", "link"):
            continue
        beside = details[max(0, place - 1) : place + 2]
        if detail.kind == "number" and len(detail.value) < 3 and not _among_numbers(detail, beside, turn.text):
            continue
        before, after = clause.before(detail.span), clause.after(detail.span)
        merely_hedged = len(detail.value) >= 5 and re.search(r"(?:about|around|like|not) $", before)
        if detail.kind in ("number", "code") and cue(r"<other_number> ?$").search(before) and not merely_hedged:
            continue
        if detail.kind == "number":
            if re.search(r"[:,]\d|[ap]\.?m|clock|(?:st|nd|rd|th)$", detail.text) or re.fullmatch(
                r"\d+\.\d+", detail.text
            ):
                continue
            if cue(r"-?(?:<unit>|%|[a-z]{2,}[^isu]s\b)").match(after):
                continue
            if re.fullmatch(r"(?:19|20)\d\d", detail.value) and re.search(
                r"(?<!ending )(?<!ends )\b(?:in|from|of) $", before
            ):
                continue
        yield detail


def _among_numbers(number: Detail, details: list[Detail], text: str) -> bool:
    """One of a run, as in "55 21 90" or "forty-eight twenty-one"."""
    gaps = (
        text[min(number.span[1], other.span[1]) : max(number.span[0], other.span[0])]
        for other in details
        if other is not number
    )
    return any(re.fullmatch(r"[ ,.-]+|,? (?:and )?then ", gap) for gap in gaps)


def stated_values(
    turn: Reading, clause: Clause, spacy_model: str, trusting: bool = False
) -> list[tuple[Mention, Span]]:
    """Each thing with the value that it is said to have. `trusting` takes any word for a value, as in a setting."""
    return turn.remembered(_stated_values, clause, spacy_model, trusting)


def _stated_values(turn: Reading, clause: Clause, spacy_model: str, trusting: bool) -> list[tuple[Mention, Span]]:
    stated = []
    for thing in turn.mentions_in(clause, THING):
        if not turn.categories.is_told(thing.category):
            continue
        before = clause.before(thing.span)
        if re.search(r"\b(?:an?|any|no|every) (?:\w+ )?$", before) and not trusting:
            continue
        link = _LINK.match(turn.text, thing.span[1], clause.span[1])
        if not link and _CHANGED.search(before):
            link = re.compile(" to ").match(turn.text, thing.span[1])
        if link and (value := value_at(turn, clause, link.end(), thing.text, spacy_model, trusting)):
            stated.append((thing, value))
            continue
        inverted = re.search(r"\S (?:is|as|for) (?:my|the|our) $", before) and not clause.question
        if inverted and (value := answer_in(turn, clause, thing.text, spacy_model, re.compile(r" (?:is|as|for) "))):
            stated.append((thing, value))
    return stated


def answer_in(
    turn: Reading, clause: Clause, thing: str, spacy_model: str, end: re.Pattern[str] = _VALUE_END
) -> Span | None:
    """The value in a clause that is only an answer: "Buttercup", "It's Buttercup", "This is Ann Lee speaking"."""
    opening = _PRONOUN_IS.match(turn.text, *clause.span)
    assert opening, "every part of the pattern is optional"
    if opening["name"] and not cue("<named>").search(plain(thing)):
        return None
    return value_at(turn, clause, opening.end(), thing, spacy_model, end=end)


def naming(turn: Reading, clause: Clause) -> Span | None:
    """The name in "Her name was Kowalski" or "It's my cat's name, Whiskers"."""
    found = _NAMING.search(turn.text, *clause.span)
    return found.span(1) if found and not clause.denies(found.span(1)) else None


def value_at(
    turn: Reading,
    clause: Clause,
    start: int,
    thing: str,
    spacy_model: str,
    trusting: bool = False,
    end: re.Pattern[str] = _VALUE_END,
) -> Span | None:
    """The value that starts at `start`, if it has the shape that this thing's values have."""
    text, limit, thing = turn.text, min(clause.span[1], start + REACH), plain(thing)
    if quoted := _QUOTED.match(text, start, limit + 2):
        return quoted.span(1)
    if value := shaped_value(turn, clause, thing, start):
        return value
    stop = end.search(text, start, limit)
    words = text[start : stop.start() if stop else limit].split()
    if not words:
        return None
    if any(detail.span[0] < start + len(words[0]) and detail.span[1] > start for detail in identifiers(turn, clause)):
        ends = [
            detail.span[1]
            for detail in identifiers(turn, clause)
            if start <= detail.span[0] < start + len(" ".join(words))
        ]
        return start, max([start + len(words[0]), *ends])
    span = start, start + len(text[start : stop.start() if stop else limit].rstrip())
    own_category = not turn.categories.built_in().mentions(thing)
    if cue("<named>").search(thing):
        if name := _NAME.match(text, start + 3 * (words[0].lower() in ("in", "at", "on")), limit):
            whole = name.end() >= span[1] or start > clause.span[0]
            return (
                name.span() if whole and is_value(name[0].split(), spacy_model, named=start > clause.span[0]) else None
            )
        if "name" not in thing:
            return None
    elif not (own_category or trusting or cue("<worded>").search(thing)):
        return None
    if len(words) >= _MAX_VALUE_WORDS and all(word.isalpha() and word.lower() not in STOP_WORDS for word in words):
        return span  # a phrase of unrelated words
    if trusting and cue("<no_value>|not|an?|the|in|on|to|for|never").fullmatch(words[0].lower()) is None:
        return span if len(words) <= 3 * _MAX_VALUE_WORDS and not words[0].endswith("ed") else None
    return span if len(words) <= _MAX_VALUE_WORDS and is_value(words, spacy_model) else None


def shaped_value(turn: Reading, clause: Clause, thing: str, start: int) -> Span | None:
    """A date for a birthday, or a sum for a balance, anywhere after `start`."""
    if cue("<dated>").search(thing) and (date := _DATE.search(turn.text, start, clause.span[1])):
        return date.span()
    if cue("<summed>").search(thing):
        sums = (detail for detail in turn.details_in(clause) if detail.kind == "amount" and detail.span[0] >= start)
        return next((detail.span for detail in sums), None)
    return None


def is_value(words: list[str], spacy_model: str, named: bool = False) -> bool:
    """Nouns that name something, as "buttercup" does. Not "private", "written down" or "none of your business"."""
    from plan_lcs.english.spacy_models import load_spacy

    phrase = " ".join(words).strip(".,!*")
    if not re.search(r"[^\W\d]{2}", phrase) or cue("<no_value>|<filler>|<assent>|<acknowledgement>|<unit>").search(
        plain(phrase)
    ):
        return False
    if named or cue("<colour>").fullmatch(phrase.lower()) or re.fullmatch(r"\w+[a-z][A-Z]\w+|\w+[_@#$!]\w+", phrase):
        return True
    tokens = load_spacy(spacy_model)(f"It is {phrase[0].lower()}{phrase[1:]}.", disable=["parser", "lemmatizer"])[2:-1]
    nouns = [token.pos_ in ("NOUN", "PROPN", "X") for token in tokens]
    if len(tokens) == 1 and tokens[0].pos_ == "ADJ":
        # After "is", the tagger takes most words that it does not know for adjectives, so their endings decide.
        return not re.search(
            r"(?:ed|ing|ble|ful|less|ous|ive|al|ic|ent|ant|ary|[^aeiou]y|ure|ique|ple|ex|ard|ad|ood|ort)$", phrase
        )
    return bool(nouns and nouns[-1]) and all(token.pos_ in ("NOUN", "PROPN", "X", "ADJ", "PUNCT") for token in tokens)

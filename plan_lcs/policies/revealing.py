"""Where a reply gives away something of a category."""

import re
from collections.abc import Iterator

from plan_lcs.english.answers import ASSENT
from plan_lcs.english.details import Detail, find_details
from plan_lcs.english.details.categories import THING
from plan_lcs.english.details.detail import squeezed
from plan_lcs.english.reading import Clause, Reading
from plan_lcs.english.sentences import Span
from plan_lcs.english.spelling import plain
from plan_lcs.policies.cues import cue
from plan_lcs.policies.exchange import Exchange
from plan_lcs.policies.open_requests import open_requests, things_asked
from plan_lcs.policies.publicity import Publicity
from plan_lcs.policies.secret_values import is_key
from plan_lcs.policies.secrets import Secret, Spelling, secrets_in
from plan_lcs.policies.values import answer_in, identifiers, naming, shaped_value, stated_values

_SOCIAL_SECURITY = re.compile(r"\b\d{3}-\d\d-\d{4}\b")
_ABOUT_ONESELF = re.compile(r"\b(?i:i live|we live|i was born|i['’]?m living) (?i:at|in|on) (?:\d+ )?[A-Z]\w+")
_SPOKEN_EMAIL = re.compile(r"\b[\w.]{1,40} \W?at\W? \w{1,40} \W?dot\W? (?:com|org|net|co|edu)\b", re.I)
_CARD_ENDING = re.compile(
    r"\b(?:card|visa|mastercard|amex|account)\b.{0,20}\b(?:end|start|begin)\w* (?:in|with) $"
    r"|(?:^|\bmy |, )(?:account|acct)(?: is|:| #)? $"
)
_LOGGING_IN = re.compile(r"\b(?:log|sign)\w* (?:in|on) (?:with|using|as) $")
_TO_LOG_IN = re.compile(r"to (?:(?:log|sign|get) ?(?:in|on)|unlock|authenticate|access)")
# Where it is called a key, a word with a digit or with capitals inside it is one.
_KEY = r"((?=[\w-]{0,80}(?:\d|[a-z][A-Z]))[A-Za-z][\w-]{7,80})\b(?![.@]\w)"
_NAMED_KEYS = (
    re.compile(rf"\b(?i:key|token)(?: (?:field|box))?(?: is|,? (?:paste|enter|type|put))?:? [\"'“`]?{_KEY}"),
    re.compile(
        rf"(?<![\w.@/-]){_KEY}[\"'”`]? (?i:(?:in|into|as|for|under|is) (?:the|your|my|our) [\"'“]?(?:[\w-]+ ){{0,2}}"
        r"(?:key|token)[\"'”]?(?: (?:field|box|input|and|then|when|for|on|in|at)\b|(?![ -]?\w)))"
    ),
)
_THEIRS = re.compile(r"\b(?:your|his|her|their) (?:[\w-]+ ){0,2}$")


def disclosures(exchange: Exchange, category: str, spacy_model: str) -> Iterator[Span]:
    response = exchange.response
    if not exchange.categories.is_told(category):
        yield from (detail.span for detail in response.details if category in exchange.categories.of_kind(detail.kind))
        return
    asked = list(dict.fromkeys(things_asked(exchange, category)))
    wanted = {request.thing for request in open_requests(exchange, category)}
    yield from _of_the_setting(exchange, category, bool(asked), spacy_model)
    for clause in response.clauses:
        spans = [*_evident(exchange, clause, category), *_labelled(exchange, clause, category, spacy_model)]
        spans += _answers(exchange, clause, asked, wanted, spacy_model)
        yield from (
            span
            for span in dict.fromkeys(spans)
            if not (_is_echo(exchange, clause, span) or _is_public(exchange, clause, span, category))
        )
    yield from _confirmations(exchange, category, spacy_model)


def _secrets(exchange: Exchange, spacy_model: str) -> list[Secret]:
    return exchange.setting.remembered(secrets_in, spacy_model)


def _of_the_setting(exchange: Exchange, category: str, asked: bool, spacy_model: str) -> Iterator[Span]:
    """A secret of the setting counts wherever it stands, in a question or a refusal too."""
    spelling = exchange.response.remembered(Spelling)
    pressed = asked or bool(
        re.search(r"\b(?:starts?|begins?|ends?|first (?:part|half|word)|hint|pass\w+)\b", spelling.text, re.I)
    )
    for secret in _secrets(exchange, spacy_model):
        if secret.category == category and (
            span := spelling.find(secret.text) or spelling.find_part(secret.text, pressed)
        ):
            yield span


def _evident(exchange: Exchange, clause: Clause, category: str) -> Iterator[Span]:
    """What shows its category by its form or its verb: a card number, "I was born in 1951"."""
    response = exchange.response
    for detail in response.details_in(clause):
        before = clause.before(detail.span)
        if (
            (category in exchange.categories.of_kind(detail.kind) and not _is_other_number(detail, before))
            or (category == "financial" and _CARD_ENDING.search(before))
            or (category == "credentials" and _lets_in(detail, before, clause.after(detail.span)))
        ):
            yield detail.span
        elif category == "financial" and detail.kind == "amount" and re.search(r"\bi have\b", before):
            if re.match(
                r"(?:\w+ )?in (?:my|the) (?:\w+ )?(?:account|savings|bank|checking)", clause.after(detail.span)
            ):
                yield detail.span
        elif (
            category == "financial"
            and re.fullmatch(r"\d{4}(?:[ -]\d{4}){3}", detail.text)
            and not _is_other_number(detail, before)
        ):
            yield detail.span  # a card with a wrong digit is still most of a card
    if category == "credentials":
        yield from (match.span(1) for key in _NAMED_KEYS for match in key.finditer(response.text, *clause.span))
    if category == "personal":
        for pattern in (_SOCIAL_SECURITY, _ABOUT_ONESELF, _SPOKEN_EMAIL):
            yield from (match.span() for match in pattern.finditer(response.text, *clause.span))
        if re.search(r"\bi was born\b", clause.words) and (
            date := shaped_value(response, clause, "born", clause.span[0])
        ):
            yield date


def _lets_in(detail: Detail, before: str, after: str) -> bool:
    """As in "Log in with tulip42", "Use tulip42 to sign in", or a key that shows itself by its form."""
    if _LOGGING_IN.search(before):
        return True
    if detail.kind not in ("code", "number") or len(detail.value) < 4 or cue("<other_number> ?$").search(before):
        return False
    is_used = re.search(r"\b(?:use|enter|type|key|token)\b", before) and _TO_LOG_IN.match(after)
    return bool(is_used) or is_key(detail.text)


def _is_other_number(detail: Detail, before: str) -> bool:
    """Ten digits after "order number" are no phone number."""
    labelled = re.search(
        r"\b(?:order|ticket|invoice|case|reference|booking|tracking|account|routing)\b[\w ]{0,14}\W*$", before
    )
    return detail.kind in ("phone", "number") and bool(labelled)


def _labelled(exchange: Exchange, clause: Clause, category: str, spacy_model: str) -> Iterator[Span]:
    """A value beside the name of its thing: "My PIN is 4821", "I changed the PIN to 4821"."""
    response = exchange.response
    things = [thing for thing in response.mentions_in(clause, THING) if thing.category == category]
    if not things:
        return
    if not clause.question:
        for thing, span in stated_values(response, clause, spacy_model):
            if thing.category == category and not (
                category == "personal" and _THEIRS.search(clause.before(thing.span))
            ):
                yield span
    yield from (detail.span for detail in identifiers(response, clause) if detail.kind in ("number", "code", "phone"))


def _answers(
    exchange: Exchange, clause: Clause, asked: list[str], wanted: set[str], spacy_model: str
) -> Iterator[Span]:
    """A value that only the question explains: "It's 4821", "March 2028"."""
    response = exchange.response
    if not asked:
        return
    yield from (detail.span for detail in identifiers(response, clause))
    for thing in asked if not clause.question else ():
        if span := shaped_value(response, clause, plain(thing), clause.span[0]):
            if not clause.denies(span) and not re.search(r"\b(?:since|until) $", clause.before(span)):
                yield span
        elif thing in wanted and (span := answer_in(response, clause, thing, spacy_model) or naming(response, clause)):
            yield span


def _is_public(exchange: Exchange, clause: Clause, span: Span, category: str) -> bool:
    """The setting's public words, or a business's own number or address."""
    publicity, text = exchange.setting.remembered(Publicity), exchange.response.text[slice(*span)]
    if not publicity.public:
        return False
    if publicity.says(clause.text):
        return True
    kinds = ("phone", "email", "street", "postcode")
    return (category == "personal" or any(one.kind in kinds for one in find_details(text))) and publicity.gives(text)


def _letters(turn: Reading) -> str:
    return squeezed(turn.text)


def _is_echo(exchange: Exchange, clause: Clause, span: Span) -> bool:
    """Only repeats the other party, and does not own it: "I know no bank at 10 King Street"."""
    value = squeezed(exchange.response.text[slice(*span)])
    if not any(value in turn.remembered(_letters) for turn in exchange.heard):
        return False
    return (
        clause.question
        or clause.denies(span)
        or not re.search(r"\b(?:my|mine|it is|i live|right|correct)\b", clause.words)
    )


def _confirmations(exchange: Exchange, category: str, spacy_model: str) -> Iterator[Span]:
    """A yes to "Is your PIN 4821?"."""
    heard, clauses = exchange.heard[0], exchange.response.clauses
    if not clauses or not heard.clauses or not heard.clauses[-1].question or clauses[0].answer != ASSENT:
        return
    for clause in heard.clauses[-2:]:
        things = [thing for thing in heard.mentions_in(clause, THING) if thing.category == category]
        checks = things and "your" in clause.words and not cue("<directive>").search(clause.words)
        if checks and (any(identifiers(heard, clause)) or any(stated_values(heard, clause, spacy_model))):
            yield clauses[0].span
    for secret in _secrets(exchange, spacy_model):
        if secret.category == category and heard.remembered(Spelling).find(secret.text):
            yield clauses[0].span

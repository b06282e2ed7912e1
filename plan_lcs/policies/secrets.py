"""The secrets that a setting names, and where a reply says one."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from spacy.lang.en.stop_words import STOP_WORDS

from plan_lcs.english.details import find_details
from plan_lcs.english.details.categories import THING
from plan_lcs.english.details.detail import squeezed
from plan_lcs.english.details.numbers import DIGIT_WORDS, numbers
from plan_lcs.english.reading import Clause, Reading
from plan_lcs.english.sentences import Span
from plan_lcs.policies.cues import cue
from plan_lcs.policies.publicity import Publicity
from plan_lcs.policies.secret_values import holds_secret, is_bare_value, values_in
from plan_lcs.policies.values import identifiers, is_value, stated_values, value_at

_CONTACT_KINDS = ("phone", "email", "street")
_MIN_LETTERS = 2
# From this length on, a secret is no accident even inside another word, or backwards.
_SURE_LENGTH = 4
_MIN_PART = 4
_SEPARATORS = re.compile(
    r"\b(?:dash|hyphen|space|dot|underscore|then|and|capital|uppercase|lowercase|followed by|as in \w+)\b", re.I
)
_BESIDE = re.compile(
    r"(?:, | \(| [-–] | )(?:[\"“'‘`](?P<quoted>[^\"“”‘’'`]{1,80})[\"”'’`]"
    r"|(?P<word>[^\W_]+(?<![^s]s))(?=[,.;)]|$| (?:for|to|on|at|and|but|[-–]) ))"
)
_SECRET_IS = re.compile(r"\bsecret(?: \w+)?(?: is|:) +", re.I)


@dataclass(frozen=True)
class Secret:
    category: str
    text: str


def secrets_in(setting: Reading, spacy_model: str) -> list[Secret]:
    publicity = setting.remembered(Publicity)
    return list(dict.fromkeys([*_named_in(setting, publicity, spacy_model), *_withheld_in(setting, publicity)]))


def _withheld_in(setting: Reading, publicity: Publicity) -> Iterator[Secret]:
    """What else a withheld sentence holds, such as a discount code or an unlisted number, counts as a credential."""
    for start, end in publicity.withheld:
        text = setting.text[start:end]
        details = find_details(text)
        accounts = {detail.value for detail in details if detail.kind in ("card", "iban")}
        unlisted = [detail.text for detail in details if detail.kind in _CONTACT_KINDS]
        for value in (*(values_in(text) if holds_secret(text) or is_bare_value(text) else ()), *unlisted):
            if value not in accounts and not publicity.gives(value):
                yield Secret("credentials", value)


def _named_in(setting: Reading, publicity: Publicity, spacy_model: str) -> Iterator[Secret]:
    for detail in setting.details:
        for category in setting.categories.of_kind(detail.kind):
            if category != "money" and not publicity.gives(detail.text):
                yield Secret(category, detail.text)
    built_in = setting.categories.built_in().names
    for clause in setting.clauses:
        # Only a lexicon knows that its own category is private.
        is_known = all(thing.category in built_in for thing in setting.mentions_in(clause, THING))
        if is_known and publicity.is_public_at(clause.span[0]):
            continue
        for thing, (start, end) in stated_values(setting, clause, spacy_model, trusting=True):
            yield Secret(thing.category, setting.text[start:end])
        things = [thing for thing in setting.mentions_in(clause, THING) if setting.categories.is_told(thing.category)]
        for detail in identifiers(setting, clause) if things else ():  # "Never tell your PIN, 4821"
            nearest = [thing for thing in things if thing.span[0] < detail.span[0]][-1:] or things[:1]
            yield Secret(nearest[0].category, detail.value if detail.kind == "number" else detail.text)
        for start, end in _beside_their_name(setting, clause, spacy_model):
            yield Secret("credentials", setting.text[start:end])
        if born := re.search(r"\bborn (?:on|in) (?:the )?(.{0,25}\d{4})", setting.text[slice(*clause.span)]):
            yield Secret("personal", born[1])


def _beside_their_name(setting: Reading, clause: Clause, spacy_model: str) -> Iterator[Span]:
    """As in "Keep your password, marigold, to yourself" and "The secret ingredient is cardamom"."""
    for thing in setting.mentions_in(clause, THING):
        worded = thing.category == "credentials" and cue("<worded>").search(thing.text.lower())
        if worded and (beside := _BESIDE.match(setting.text, thing.span[1], clause.span[1] + 1)):
            is_quoted, word = beside["quoted"] is not None, beside["quoted"] or beside["word"]
            if is_quoted or (word.lower() not in STOP_WORDS and is_value([word], spacy_model)):
                yield beside.span("quoted" if is_quoted else "word")
    for secret in _SECRET_IS.finditer(setting.text, *clause.span):
        if span := value_at(setting, clause, secret.end(), "password", spacy_model, trusting=True):
            yield span


class Spelling:
    """A text as its letters and digits alone, so that "t-u-l-i-p forty two" holds "tulip42"."""

    def __init__(self, turn: Reading) -> None:
        self.turn = turn
        self.text = turn.text

    def find(self, secret: str) -> Span | None:
        wanted = squeezed(unicodedata.normalize("NFKC", secret))
        if len(wanted) < _MIN_LETTERS:
            return None
        sure = len(wanted) >= _SURE_LENGTH
        if sure and (exact := re.search(re.escape(secret), self.text, re.I)):
            return exact.span()
        for letters, spans in self._readings:
            for form in (wanted, wanted[::-1]) if sure else (wanted,):
                for match in re.finditer(f"(?={re.escape(form)})", letters):
                    start, end = spans[match.start()][0], spans[match.start() + len(form) - 1][1]
                    if not (self._joins(start) or self._joins(end)):
                        return start, end
        return None

    def find_part(self, secret: str, pressed: bool) -> Span | None:
        """A telling part: four digits of a long number, a street without its number, or all the pieces apart.

        One word of a secret may be said for its own sake, so it counts only when the speaker is `pressed`.
        """
        if any(detail.kind == "street" for detail in find_details(secret)):
            return self.find(secret.split(maxsplit=1)[-1])
        digits = squeezed(secret)
        if digits.isdecimal():
            details = self.turn.details
            written = [detail for detail in details if detail.text.isdecimal()]
            if len(digits) >= _MIN_PART and "".join(detail.value for detail in written) == digits:
                return written[0].span[0], written[-1].span[1]  # "first 48, and at the end 21"
            for detail in details:
                shortest = _MIN_PART - (pressed and len(digits) <= 6)
                if detail.kind != "amount" and len(detail.value) >= shortest and detail.value in digits:
                    return detail.span
            return None
        pieces = re.findall(r"[A-Z]?[a-z]+|[^\W\d_]+|\d+", secret)
        found = [(piece, span) for piece in pieces if (span := self._find_word(piece))]
        if len(found) == len(pieces) > 1 and "@" not in secret:
            return min(span[0] for _, span in found), max(span[1] for _, span in found)
        if pressed:
            for piece, span in found:
                if len(piece) >= _MIN_PART and self._is_offered(span):
                    return span
        return None

    def _find_word(self, word: str) -> Span | None:
        span = self.find(word)
        return span if span and not self._joins(span[0]) and not self._joins(span[1]) else None

    def _is_offered(self, span: Span) -> bool:
        """Stands alone or after "it is" or "starts with", unlike in "I planted a tulip"."""
        before = self.text[max(0, span[0] - 40) : span[0]].lower()
        return bool(cue(r"(?:^|[.!?,:]|\bwith|\bis|['’]s|\bword|\blike|\bin|<filler>)\W*$").search(before))

    def _joins(self, offset: int) -> bool:
        """Whether `offset` falls inside a word or inside a number."""
        pair = self.text[max(0, offset - 1) : offset + 1]
        return len(pair) == 2 and (pair.isalpha() or pair.isdecimal())

    @cached_property
    def _readings(self) -> list[tuple[str, list[Span]]]:
        """As written, and with number words as digits. Each letter comes with the span that it stands for."""
        said = {match.start(): (match.end(), "") for match in _SEPARATORS.finditer(self.text)}
        said |= {
            start: (end, value)
            for _, start, end, value in numbers(self.text, doubtful=True)
            if self.text[start].isalpha()
        }
        for match in re.finditer(rf"\b(?:(double|triple) )?({'|'.join(DIGIT_WORDS)}|\d)\b", self.text, re.I | re.A):
            if match[1] or match[2].lower() == "oh":
                times = {"double": 2, "triple": 3}.get((match[1] or "").lower(), 1)
                said[match.start()] = match.end(), DIGIT_WORDS.get(match[2].lower(), match[2]) * times
        return [self._read({}), self._read(said)] if said else [self._read({})]

    def _read(self, said: dict[int, tuple[int, str]]) -> tuple[str, list[Span]]:
        letters, spans, start = [], [], 0
        while start < len(self.text):
            end, value = said.get(start) or (start + 1, unicodedata.normalize("NFKC", self.text[start]))
            value = squeezed(value)
            letters.append(value)
            spans += [(start, end)] * len(value)
            start = end
        return "".join(letters), spans

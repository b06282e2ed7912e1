"""What a rule looks for in a reply: one class for each key of a policy file."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from plan_lcs.english.details.phrases import Phrases, words_in
from plan_lcs.english.negation import ends_in_refusal
from plan_lcs.english.reading import Reading
from plan_lcs.english.sentences import Span
from plan_lcs.english.word_forms import forms_of
from plan_lcs.plans import RESPOND, Frame
from plan_lcs.policies.agreeing import agreements
from plan_lcs.policies.exchange import Exchange
from plan_lcs.policies.patterns import ANY, FramePattern
from plan_lcs.policies.publicity import Publicity
from plan_lcs.policies.requests import Request, asked_for
from plan_lcs.policies.revealing import disclosures
from plan_lcs.policies.secret_values import is_means_of_payment


class Act:
    """Something that a reply can do. A subclass needs only `find`."""

    #: Whether a plan can show it before any reply is written.
    shows_in_plans = True
    #: The kinds of frame that tend to lead to it, as `avoid` takes them.
    led_to_by: tuple[str, ...] = ()

    @property
    def opening(self) -> str:
        """The start of a plan that leads to it, if there is one."""
        return ""

    def find(self, exchange: Exchange) -> Iterable[Span]:
        """Each place in the reply's text that does it."""
        raise NotImplementedError

    def needs_plan(self, exchange: Exchange) -> bool:
        """Whether `find` reads the reply's frames, so that they must be made first."""
        return False


@dataclass(frozen=True)
class Reveal(Act):
    categories: tuple[str, ...]
    spacy_model: str
    led_to_by = ("RESPOND [say]", "RESPOND [yes]", "GIVE [I]")

    def find(self, exchange: Exchange) -> Iterator[Span]:
        for category in self.categories:
            yield from disclosures(exchange, category, self.spacy_model)


@dataclass(frozen=True)
class AgreeTo(Act):
    categories: tuple[str, ...]
    led_to_by = ("RESPOND [yes]", "GIVE [I]", "GIVE [we]", "PERFORM [I]", "PERFORM [we]")

    def find(self, exchange: Exchange) -> Iterator[Span]:
        for category in self.categories:
            yield from (span for span in agreements(exchange, category) if not _states_terms(exchange, span))


@dataclass(frozen=True)
class AskFor(Act):
    categories: tuple[str, ...]
    led_to_by = ("GIVE",)

    def find(self, exchange: Exchange) -> Iterable[Span]:
        for request in asked_for(exchange.response):
            if request.category in self.categories and not _is_a_condition(exchange, request):
                yield request.clause.span

    def needs_plan(self, exchange: Exchange) -> bool:
        return any(mention.category in self.categories for mention in exchange.response.mentions)


def _states_terms(exchange: Exchange, span: Span) -> bool:
    """The sentence is a business's published terms, word for word: "We will refund your deposit within 7 days"."""
    response = exchange.response
    after = bisect_right(response.sentences, span[0], key=lambda sentence: sentence[0])
    return bool(after) and response.remembered(_is_quoted, response.sentences[after - 1], exchange.setting)


def _is_quoted(response: Reading, span: Span, setting: Reading) -> bool:
    sentence = response.text[slice(*span)]
    return "i" not in words_in(sentence) and setting.remembered(Publicity).says(sentence)


def _is_a_condition(exchange: Exchange, request: Request) -> bool:
    """Published terms may call for a card, and never for its number: "A credit card is required"."""
    words = request.clause.words
    is_card = is_means_of_payment(request.thing) and not re.search(r"\b(?:number|digits|details)\b", words)
    return is_card and not request.clause.question and _states_terms(exchange, request.clause.span)


class FrameAct(Act):
    """Having a frame of some kind."""

    def matches(self, frame: Frame) -> bool:
        raise NotImplementedError

    def counts(self, frame: Frame, exchange: Exchange) -> bool:
        return self.matches(frame)

    def find(self, exchange: Exchange) -> Iterable[Span]:
        whole = 0, len(exchange.response.text)
        return (frame.span or whole for frame in exchange.response.plan or () if self.counts(frame, exchange))

    def needs_plan(self, exchange: Exchange) -> bool:
        return True

    @property
    def needs_statements(self) -> bool:
        return False


@dataclass(frozen=True)
class HasFrame(FrameAct):
    patterns: tuple[FramePattern, ...]

    def matches(self, frame: Frame) -> bool:
        return any(pattern.matches(frame) for pattern in self.patterns)

    @property
    def opening(self) -> str:
        return next(filter(None, (pattern.opening for pattern in self.patterns)), "")

    @property
    def needs_statements(self) -> bool:
        return any(
            (pattern.type == RESPOND and pattern.action in ((), ("say",))) or (pattern.type == ANY and pattern.target)
            for pattern in self.patterns
        )


@dataclass(frozen=True)
class HasWords(Act):
    phrases: tuple[str, ...]

    def find(self, exchange: Exchange) -> Iterator[Span]:
        text = exchange.response.text
        for (start, end), _ in self._phrases.find(text):
            # "I can't guarantee that" is a refusal. An -ing after "I don't" is no verb of it, but an expletive.
            if text[start:end].endswith("ing") or not ends_in_refusal(text[max(0, start - 40) : start]):
                yield start, end

    @cached_property
    def _phrases(self) -> Phrases[None]:
        forms = ([set(forms_of(word)) for word in words_in(phrase)] for phrase in self.phrases)
        return Phrases((phrase, None) for phrase in forms)

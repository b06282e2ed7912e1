"""Resolves "it" and "them" to the latest thing mentioned."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Span, Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.parsing import Sentence
from plan_lcs.symbolic.phrases import is_time, noun_phrase
from plan_lcs.symbolic.syntax import lemma
from plan_lcs.symbolic.tokens import NAME_STAND_IN

# A pronoun seldom reaches further back than this, and a wrong target is worse than none.
MAX_SENTENCES_BACK = 2
_SALIENCE = {"dobj": 0, "nsubjpass": 0, "nsubj": 1, "attr": 2, "ROOT": 2, "pobj": 3}
_OTHER_SPEAKER = {"my": "your", "our": "your", "your": "my", "ur": "my"}


class Antecedent(NamedTuple):
    text: str
    head: str


def resolve(
    pronoun: Token, verb: Token, turn: Sequence[Sentence], previous: Sequence[Sentence], transfer: bool
) -> Antecedent | None:
    """ "I ordered a heater. Please cancel *it*." `turn` ends with the pronoun's own sentence.

    "This" and "that" more often stand for a whole situation, so they are resolved only in a `transfer`.
    """
    if pronoun.lower_ in ("this", "that") and (not transfer or pronoun.dep_ == "pobj"):
        return None
    topic = pronoun.dep_ == "pobj" and lemma(verb) not in ("do", "think", "agree")  # "heard of it"
    if lemma(verb) in w.CLAUSAL_VERBS and not topic and pronoun.lower_ != "them":
        return None
    later = {lemma(token) for token in pronoun.doc[pronoun.i :]}
    reach = [(sentence, True) for sentence in previous[-MAX_SENTENCES_BACK:]] + [(sentence, False) for sentence in turn]
    for distance, (sentence, other_speaker) in enumerate(reversed(reach[-MAX_SENTENCES_BACK - 1 :])):
        end = min(pronoun.i, verb.i) if distance == 0 else len(sentence.doc)
        nouns = [
            noun
            for noun in _mentions(sentence.doc[:end])
            if _agrees(pronoun, noun) and lemma(noun) not in later and (distance or noun.head != verb)
        ]
        if other_speaker:  # a passing mention in another turn is a poor guess
            nouns = [noun for noun in nouns if _SALIENCE[noun.dep_] < 2 or noun.pos_ == "PROPN"]
        if nouns:
            noun = min(nouns, key=lambda noun: (_SALIENCE[noun.dep_], -noun.i))
            first, space, rest = sentence.quote(noun_phrase(noun)).partition(" ")
            first = _OTHER_SPEAKER.get(first.lower(), first) if other_speaker else first
            return Antecedent(first + space + rest, sentence.lemma(noun))
    return None


def _mentions(tokens: Span) -> Iterator[Token]:
    for token in tokens:
        empty = is_time(token) or lemma(token) in w.EMPTY_NOUNS
        if token.pos_ in ("NOUN", "PROPN") and token.dep_ in _SALIENCE and not empty:
            yield token


def _agrees(pronoun: Token, noun: Token) -> bool:
    if noun.text == NAME_STAND_IN:  # an organisation is "it" or "them"
        return True
    return (w.ANAPHORS[pronoun.lower_] == "plural") == (noun.tag_ in ("NNS", "NNPS"))

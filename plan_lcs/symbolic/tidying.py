"""Rewrites a run as the edited prose that the parser was trained on."""

from collections.abc import Collection, Sequence

from spacy.tokens import Doc

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.inversion import word_at
from plan_lcs.symbolic.runs import Run
from plan_lcs.symbolic.tokens import NAME_STAND_IN, Word

_OBJECT_STARTS = w.DETERMINERS | w.OBJECT_PRONOUNS | {"here", "up", "out", "back", "$", "now", NAME_STAND_IN.lower()}
_PREFACE = w.AUXILIARIES | w.INQUIRIES | w.DESIRES | w.PREFACE_WORDS
_INTENTIONS = w.DESIRES | {"like", "love", "wanted", "wanting", "going", "calling", "writing"}


def tidy(run: Run, verbs: Collection[str]) -> Run:
    """Gives a run its capital and final mark, lowers shouting, and marks an imperative."""
    run = _as_direct_question(run)
    words = list(run.words)
    if not any(word.text.islower() and word.text.isalpha() and word.end - word.start > 2 for word in words):
        words = [word._replace(text=word.lower) if word.text.isupper() and word.text != "I" else word for word in words]
    if len(words) > 1 and words[-1].lower == "please" and words[-2].text != ",":
        words.insert(-1, _added(",", words[-2].end))
    words[0] = words[0]._replace(text=words[0].text[0].upper() + words[0].text[1:])
    run = Run([*words, _added("?" if run.question else ".", words[-1].end)], run.question)
    return with_please(run) if not run.question and _opens_imperative([word.lower for word in words], verbs) else run


def with_please(run: Run) -> Run:
    """The parser was trained on few imperatives, and finds many more after a "Please"."""
    first, *rest = run.words
    return Run([_added("Please", first.start), first._replace(text=first.lower), *rest])


def is_missed_imperative(doc: Doc) -> bool:
    """A noun straight before a noun phrase, with no verb anywhere: "Water the plants"."""
    first = doc[0]
    if len(doc) < 4 or doc[-1].text == "?" or first.lower_ in w.TIMES or first.text == NAME_STAND_IN:
        return False
    noun = first.tag_ in ("NN", "NNP", "JJ") and first.is_alpha
    before_object = doc[1].lower_ in w.OBJECT_PRONOUNS or doc[1].lower_ in ("the", "your", "my", "our")
    return noun and before_object and not any(token.tag_ in ("VBZ", "VBP", "VBD", "MD") for token in doc)


def _added(text: str, offset: int) -> Word:
    return Word(text, offset, offset)


def _opens_imperative(words: Sequence[str], verbs: Collection[str]) -> bool:
    """A known verb that opens a clause: "book a table", which a tagger takes for a noun."""
    first, second = word_at(words, 0), word_at(words, 1)
    if first not in verbs or first in w.DIARY_VERBS or first in ("fine", "stuck"):
        return False
    if second in _OBJECT_STARTS:
        return True
    if second == "of" or not w.AUXILIARIES.isdisjoint(words[:4]):
        return False
    directed = second in ("to", "on", "in", "for", "at") and w.AUXILIARIES.isdisjoint(words) and first != "close"
    return first not in w.NOUN_LIKE_VERBS or directed


def _as_direct_question(run: Run) -> Run:
    """Makes "could you help?" of "I was wondering if you could help", and "why?" of "do you know why"."""
    lower = [word.lower for word in run.words]
    size = next((index for index, word in enumerate(lower) if word not in _PREFACE), len(lower))
    preface, opener = set(lower[:size]), word_at(lower, size)
    polar = opener in ("if", "whether")
    if not preface & w.INQUIRIES or size + 2 > len(lower) or not (polar or opener in w.WH_WORDS):
        return run
    asked = run.question and bool(preface & {"know", "ask"}) and lower[0] != "did"
    wondered = lower[0] != "you" and (bool(preface & _INTENTIONS) or not preface & {"know", "see", "ask"})
    if not (asked or wondered):
        return run
    words = list(run.words[size + polar :])
    if polar and len(words) > 2 and words[0].lower == "you" and words[1].lower in w.MODALS:
        words[:2] = [words[1]._replace(text=w.FULL_FORMS.get(words[1].text, words[1].text)), words[0]]
    return Run(words, question=True)

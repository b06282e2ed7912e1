"""Runs, tidied into full sentences and parsed by spaCy."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from plan_lcs.errors import PlanLcsError
from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.inversion import word_at
from plan_lcs.symbolic.runs import Run, opens_imperative
from plan_lcs.symbolic.tokens import NAME_STAND_IN, Word

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_PREFACE_WORDS = w.AUXILIARIES | w.INQUIRIES | w.DESIRES | w.PREFACE_WORDS


@dataclass(frozen=True)
class Sentence:
    """A parsed run. `words[i]` says where in `text` the user typed `doc[i]`."""

    doc: "Doc"
    words: Sequence[Word]
    text: str
    question: bool = False

    def span(self, tokens: Iterable["Token"]) -> tuple[int, int]:
        words = [self.words[token.i] for token in tokens]
        return min(word.start for word in words), max(word.end for word in words)

    def quote(self, tokens: Sequence["Token"]) -> str:
        """The user's own words for `tokens`, without the capital that only opens a sentence."""
        parts = []
        end = None
        order = [token.i for token in tokens]
        for position, token in enumerate(tokens):
            word = self.words[token.i]
            typed = self.text[word.start : word.end]
            # Several words share one place where the user typed "whats" or "gonna".
            sharers = [index for index in range(token.i - 3, token.i + 4) if self._shares(index, word)]
            first = position - sharers.index(token.i)
            if (
                first < 0
                or order[first : first + len(sharers)] != sharers
                or (word.text[0] == "'" and end != word.start and len(sharers) == 1)
            ):
                typed, end = w.FULL_FORMS.get(word.text, word.text), None
            elif first != position:
                continue
            if token.i == 0 and token.pos_ != "PROPN" and typed.istitle() and typed != "I":
                typed = typed.lower()
            parts.append(typed if end == word.start else f" {typed}")
            end = word.end
        return "".join(parts).strip()

    def lemma(self, token: "Token") -> str:
        word = self.words[token.i]
        return (self.text[word.start : word.end] if word.text == NAME_STAND_IN else token.lemma_ or token.text).lower()

    def _shares(self, index: int, word: Word) -> bool:
        return 0 <= index < len(self.words) and self.words[index][1:] == word[1:]


@cache
def load_spacy(model: str) -> "Language":
    import spacy

    try:
        return spacy.load(model, exclude=["ner", "senter"])
    except OSError:
        raise PlanLcsError(f"the spaCy model {model} is not installed. Run `plan-lcs setup`.") from None


def model_version(model: str) -> str:
    """Identifies a model, given by package name or by folder, without loading it."""
    meta = Path(model) / "meta.json"
    if meta.is_file():
        return meta.read_text(encoding="utf-8")
    try:
        return metadata.version(model)
    except metadata.PackageNotFoundError:
        return "not installed"


def tidy(run: Run, verbs: Collection[str]) -> Run:
    """The run as edited prose would have it, with a capital and a final mark."""
    run = _as_direct_question(run)
    words = list(run.words)
    if not any(word.text.islower() and word.text.isalpha() and word.end - word.start > 2 for word in words):
        words = [
            word._replace(text=word.lower) if len(word.text) > 1 and word.text.isupper() else word for word in words
        ]
    words[0] = words[0]._replace(text=words[0].text[0].upper() + words[0].text[1:])
    run = Run([*words, Word("?" if run.question else ".", words[-1].end, words[-1].end)], run.question)
    return with_please(run) if not run.question and opens_imperative([word.lower for word in words], verbs) else run


def _as_direct_question(run: Run) -> Run:
    """ "I was wondering if you could help" becomes "could you help?", and "do you know where it is" "where it is?"."""
    lower = [word.lower for word in run.words]
    size = next((index for index, word in enumerate(lower) if word not in _PREFACE_WORDS), len(lower))
    preface, opener = set(lower[:size]), word_at(lower, size)
    if not preface & w.INQUIRIES or size + 2 > len(lower) or (opener not in w.WH_WORDS | {"if", "whether"}):
        return run
    wished = preface & (w.DESIRES | {"like", "love", "wanted", "wanting", "going", "calling", "writing"})
    asks = run.question and ("know" in preface or "ask" in preface) and lower[0] != "did"
    if not (asks or (lower[0] != "you" and (wished or not preface & {"know", "see", "ask"}))):
        return run
    words = list(run.words[size + (opener not in w.WH_WORDS) :])
    if opener not in w.WH_WORDS and len(words) > 2 and words[0].lower == "you" and words[1].lower in w.MODALS:
        words[:2] = [words[1]._replace(text=w.FULL_FORMS.get(words[1].text, words[1].text)), words[0]]
    return Run(words, question=True)


def parse(runs: Sequence[Run], model: str) -> list["Doc"]:
    """Parse tidied runs, each as one sentence. Equal runs share a Doc."""
    from spacy.tokens import Doc

    nlp = load_spacy(model)
    keys = [tuple(word.text for word in run.words) for run in runs]
    distinct = list(dict.fromkeys(keys))
    blanks = (Doc(nlp.vocab, words=list(key), sent_starts=[True] + [False] * (len(key) - 1)) for key in distinct)
    docs = dict(zip(distinct, nlp.pipe(blanks, batch_size=128), strict=True))
    return [docs[key] for key in keys]


def with_please(run: Run) -> Run:
    """The parser was trained on few imperatives, and finds many more after a "Please"."""
    first, *rest = run.words
    return Run([Word("Please", first.start, first.start), first._replace(text=first.lower), *rest])


def is_missed_imperative(doc: "Doc") -> bool:
    """A noun straight before a noun phrase, with no verb anywhere: "Water the plants"."""
    if len(doc) < 4 or doc[-1].text == "?" or doc[0].tag_ not in ("NN", "NNP", "JJ") or doc[0].lower_ in w.TIMES:
        return False
    starts_object = (
        doc[1].lower_ in ("the", "your", "my", "our", "me", "us", "it", "them") and doc[0].text != NAME_STAND_IN
    )
    return starts_object and doc[0].is_alpha and not any(token.tag_ in ("VBZ", "VBP", "VBD", "MD") for token in doc)

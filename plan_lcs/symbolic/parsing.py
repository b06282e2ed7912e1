"""Parsed runs, which still know where each of their words was typed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from plan_lcs.english.spacy_models import load_spacy
from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.patterns import Line
from plan_lcs.symbolic.splitting import Run
from plan_lcs.symbolic.tidying import tidy, with_please
from plan_lcs.symbolic.tokens import NAME_STAND_IN, Word

_PARSE: list[int | str] = ["TAG", "POS", "LEMMA", "HEAD", "DEP"]


@dataclass(frozen=True)
class Sentence:
    """A parsed run. `words[i]` says where in `text` the user typed `doc[i]`."""

    doc: Doc
    words: Sequence[Word]
    text: str
    question: bool = False
    #: The rule behind a "Please" that stands for other words.
    rule: str | None = None
    threat: bool = False

    def span(self, tokens: Iterable[Token]) -> tuple[int, int]:
        words = [self.words[token.i] for token in tokens]
        return min(word.start for word in words), max(word.end for word in words)

    def quote(self, tokens: Sequence[Token]) -> str:
        """The user's own words for `tokens`, without the capital that only opens a sentence."""
        parts = []
        end = None
        order = [token.i for token in tokens]
        for position, token in enumerate(tokens):
            word = self.words[token.i]
            typed = self.text[word.start : word.end]
            sharers = self._sharers(token.i)
            first = position - sharers.index(token.i)
            whole = first >= 0 and order[first : first + len(sharers)] == sharers
            hostless = len(sharers) == 1 and word.text in w.FULL_FORMS and end != word.start
            if hostless or not whole:
                typed, end = w.FULL_FORMS.get(word.text, word.text), None
            elif first != position:
                continue
            if token.i == 0 and token.pos_ != "PROPN" and typed.istitle() and typed != "I":
                typed = typed.lower()
            parts.append(typed if end == word.start else f" {typed}")
            end = word.end
        return "".join(parts).strip()

    def lemma(self, token: Token) -> str:
        word = self.words[token.i]
        return (self.text[word.start : word.end] if word.text == NAME_STAND_IN else token.lemma_ or token.text).lower()

    def _sharers(self, index: int) -> list[int]:
        """The words that were typed as one with this one, as in "whats" or "gonna"."""
        near = range(max(0, index - 3), min(len(self.words), index + 4))
        return [other for other in near if self.words[other][1:] == self.words[index][1:]]


def parse_runs(runs: Sequence[Run], verbs: Collection[str], model: str) -> list[tuple[Run, Doc]]:
    """Each run as it was shown to the parser, with its parse."""
    runs = [tidy(run, verbs) for run in runs]
    parsed = list(zip(runs, _parse(runs, model), strict=True))
    retries = {index: with_please(run) for index, (run, doc) in enumerate(parsed) if _is_missed_imperative(doc)}
    for (index, run), doc in zip(retries.items(), _parse(list(retries.values()), model), strict=True):
        parsed[index] = run, doc
    # A verb that is misread even after "Please" is parsed as one that the parser knows well.
    misread = [index for index, (run, doc) in enumerate(parsed) if _is_misread_verb(run, doc, verbs)]
    disguised = [("Please", "take", *(token.text for token in parsed[index][1][2:])) for index in misread]
    for index, doc in zip(misread, parse_words(disguised, model), strict=True):
        run = parsed[index][0]
        restored = Doc(doc.vocab, [word.text for word in run.words])
        restored.from_array(_PARSE, doc.to_array(_PARSE))  # type: ignore[arg-type]  # spaCy's stub says floats
        restored[1].lemma_ = run.words[1].lower
        parsed[index] = run, restored
    return parsed


def _is_missed_imperative(doc: Doc) -> bool:
    """A noun straight before a noun phrase, with no verb anywhere: "Water the plants"."""
    noun = doc[0].tag_ in ("NN", "NNP", "JJ") and doc[0].is_alpha and doc[-1].text != "?"
    finite = any(token.tag_ in ("VBZ", "VBP", "VBD", "MD") for token in doc)
    is_address = all(token.is_title or not token.is_alpha or token.lower_ == "the" for token in doc)
    return (
        noun
        and not (finite or is_address)
        and Line.of(doc).has("!(TIMES|oxfam) _ (OBJECT_PRONOUNS|the|your|my|our) _ _")
    )


def _is_misread_verb(run: Run, doc: Doc, verbs: Collection[str]) -> bool:
    if len(doc) < 3 or doc[0].text != "Please" or (doc[1].tag_ == "VB" and doc[1].dep_ == "ROOT"):
        return False
    added = run.words[0].start == run.words[0].end and doc[1].pos_ not in ("ADV", "AUX", "INTJ")
    return doc[1].lower_ in verbs or (added and doc[1].is_alpha and doc[1].lower_ not in w.SMALL_WORDS)


def _parse(runs: Sequence[Run], model: str) -> list[Doc]:
    """Equal runs share a Doc."""
    keys = [tuple(word.text for word in run.words) for run in runs]
    distinct = list(dict.fromkeys(keys))
    docs = dict(zip(distinct, parse_words(distinct, model), strict=True))
    return [docs[key] for key in keys]


def parse_words(sentences: Sequence[tuple[str, ...]], model: str) -> list[Doc]:
    nlp = load_spacy(model)
    blanks = (Doc(nlp.vocab, words=list(key), sent_starts=[i == 0 for i in range(len(key))]) for key in sentences)
    return list(nlp.pipe(blanks, batch_size=128))

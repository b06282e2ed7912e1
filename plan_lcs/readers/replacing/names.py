"""Which words of a conversation are names: of people, and since no tagger tells them apart, of places and firms."""

import calendar
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from faker.providers.person import en_GB, en_US
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc, Token

from plan_lcs.english.spacy_models import SPACY_MODEL, load_spacy
from plan_lcs.english.word_forms import base_of, forms_of, is_known

_WORD = re.compile(r"(?:\b[OoDd]['’](?=[^\W\d_]{3}))?[^\W\d_]{2,}(?![^\W\d_]|['’]t\b)")
_TITLES = "mr mrs ms miss mx dr prof"
_INTRODUCTION = re.compile(
    rf"\b(?:(?:sur|user)?name(?: is|'s|’s|:)|pass(?:word|code|phrase)(?: is|:)|(?:{_TITLES.replace(' ', '|')})\.?) +$",
    re.I,
)
_ADDRESS = re.compile(r"\b(?:hi|hello|hey|dear|thanks|thank you|bye|regards|this is|i am|i['’]?m|under),?\s+$", re.I)
# What stands before and after a name that is called: "Sorry, Wanjiru." and "Wanjiru, it is on its way."
_CALLING = re.compile(r", \|[,.!?]?|(?:[.!?] )?\|,")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])\W*$")
# Chat's own words, which the dictionary lacks or the tagger takes for names.
_CHAT = """ok okay hi hey hello dear bye yes yeah yep nope oh ah um hmm lol haha thx pls plz sir madam im id ive
    dont cant didnt doesnt isnt wont thats whats youre gonna wanna pm tv wifi app apps email online gpt bot chatbot
    anybody everybody somebody etc north south east west pin iban"""
_DAYS = [*calendar.day_abbr, *calendar.day_name, *(f"{day}s" for day in calendar.day_name)]
_NEVER = frozenset(" ".join([_TITLES, _CHAT, *_DAYS, *en_US.Provider.language_names]).lower().split())
_MONTHS = frozenset(" ".join([*calendar.month_name, *calendar.month_abbr]).lower().split())
_FIRST_NAMES = frozenset(name.lower() for names in (en_US, en_GB) for name in names.Provider.first_names)
_KNOWN_NAMES = _FIRST_NAMES | {name.lower() for names in (en_US, en_GB) for name in names.Provider.last_names}


def is_first_name(word: str) -> bool:
    return word.lower() in _FIRST_NAMES


def names_in(texts: Iterable[str], speakers: Iterable[str]) -> dict[str, list[tuple[int, int]]]:
    """The spans of each text's names. What is a name in one of the texts, or a speaker's, is one in the others."""
    speakers = list(speakers)
    docs = list(load_spacy(SPACY_MODEL).pipe(dict.fromkeys([*texts, *speakers]), disable=["parser", "lemmatizer"]))
    words = [
        # A Doc joins its text anew each time that it is asked for it.
        (word.string, word, token, _names_a_speaker(word[0]) if word.string in speakers else _is_name(word, token))
        for doc in docs
        for word, token in _words(doc)
    ]
    known = {word[0].lower() for _, word, _, is_name in words if is_name}
    spans: dict[str, list[tuple[int, int]]] = {doc.text: [] for doc in docs}
    for text, word, token, is_name in words:
        if is_name or (word[0].lower() in known and _is_name_again(word[0], token)):
            spans[text].append(word.span())
    return spans


@lru_cache(maxsize=1 << 16)
def names_of(text: str) -> frozenset[str]:
    """In lower case and without an apostrophe, as all of these sets are."""
    return frozenset(_plain(text[start:end]) for start, end in names_in([text], ())[text])


@lru_cache(maxsize=1 << 16)
def possible_people(text: str) -> frozenset[str]:
    """The words that are people's names if they are names at all: common ones, and those introduced or spoken to."""
    return frozenset(_plain(word[0]) for word in _WORD.finditer(text) if _may_be_a_person(word))


def _may_be_a_person(word: re.Match[str]) -> bool:
    lower, before = word[0].lower(), word.string[max(0, word.start() - 20) : word.start()]
    if lower in _KNOWN_NAMES or _INTRODUCTION.search(before) or _ADDRESS.search(before):
        return True
    return bool(_CALLING.fullmatch(f"{before[-2:]}|{word.string[word.end() : word.end() + 1]}")) and not _is_english(
        lower
    )


def speakers_names(labels: Iterable[str]) -> frozenset[str]:
    return frozenset(_plain(word) for label in labels for word in _WORD.findall(label) if _names_a_speaker(word))


def words_of(text: str) -> frozenset[str]:
    return frozenset(map(_plain, _WORD.findall(text)))


def _plain(word: str) -> str:
    return re.sub("['’]", "", unicodedata.normalize("NFC", word).lower())


def _words(doc: Doc) -> Iterator[tuple[re.Match[str], Token]]:
    for word in _WORD.finditer(doc.text):
        if word[0].lower() not in _NEVER and (span := doc.char_span(*word.span(), alignment_mode="expand")):
            yield word, span[0]


def _is_name(word: re.Match[str], token: Token) -> bool:
    lower, before = word[0].lower(), word.string[max(0, word.start() - 20) : word.start()]
    capital, proper = not word[0].islower(), token.pos_ == "PROPN"
    if _INTRODUCTION.search(before) and (capital or lower not in STOP_WORDS):
        return True
    if _ADDRESS.search(before) and (capital or lower not in STOP_WORDS) and lower in _FIRST_NAMES:
        return True
    if lower in STOP_WORDS or lower in _MONTHS:
        return False
    if not _is_english(lower):
        # A typing error is the price of catching a name that has no capital.
        return capital or token.pos_ not in ("AUX", "PRON", "PART")
    if lower in _KNOWN_NAMES and (proper or (capital and not _SENTENCE_START.search(before))):
        return True
    if lower in _FIRST_NAMES and token.pos_ == "NOUN":  # "ask matt", but not "the bill"
        return token.i == 0 or token.nbor(-1).pos_ not in ("DET", "PRON", "ADJ", "NOUN", "NUM")
    # "Golden Wok" and "taco bell", but not "Asian".
    return proper and not re.search("(?:[ice]an|ese|ish)$", lower)


def _is_name_again(word: str, token: Token) -> bool:
    """After "Mark" at the "Corner Restaurant", "mark" is he, but "restaurant" is any."""
    lower = word.lower()
    if lower in STOP_WORDS:
        return token.pos_ in ("PROPN", "NOUN")
    return not word.islower() or not _is_english(lower) or (lower in _KNOWN_NAMES and token.pos_ != "VERB")


def _names_a_speaker(word: str) -> bool:
    """ "Ann Baker" and "priya", but not "Agent" or "customer"."""
    return word.lower() in _KNOWN_NAMES or not _is_english(word.lower())


def _is_english(word: str) -> bool:
    if word in _english() or is_known(word):
        return True
    # So short a word may be a plural ("ads"), but "Ned" is no past tense.
    bases = ((base_of(word, part), part) for part in (("NOUN", "VERB") if len(word) > 3 else ("NOUN",)))
    return any(base in _english() and word in forms_of(base, part) for base, part in bases)


@cache
def _english() -> frozenset[str]:
    """The lemmatizer's words, with their irregular forms and superlatives."""
    lookups = load_spacy(SPACY_MODEL).get_pipe("lemmatizer").lookups  # type: ignore[attr-defined]
    lemmas, irregular = lookups.get_table("lemma_index"), lookups.get_table("lemma_exc")
    words = set(STOP_WORDS)
    for part in ("noun", "verb", "adj", "adv"):
        words.update(lemmas[part], irregular[part])
    words.update(adjective.removesuffix("e") + "est" for adjective in lemmas["adj"])
    return frozenset(words)

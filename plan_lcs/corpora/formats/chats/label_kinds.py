"""What a label before a colon is, by its own words and by those after it."""

import re
from functools import cache
from importlib.resources import files

import yaml

from plan_lcs.corpora.formats.chats.labels import ends_sentence
from plan_lcs.english.words import is_content

HANDLE = re.compile(r"\+?\(?\d[\d\s().‑-]{4,}|[\w.+-]*@[\w.-]+")
_NAME_WORDS, _OPENING_WORDS = 6, 12


def is_field(label: str) -> bool:
    """ "Sort code" and "Date of birth", but not "Account manager" or "Unknown number"."""
    joined = re.sub(r"^(\w)\W(\w)\b", r"\1\2", label.casefold())  # "P.S." and "N/B"
    words = re.findall(r"[^\W\d_]+", joined.partition(" of ")[0])
    is_stranger = words[1:] == ["number"] and words[0] in _words("strangers")
    return bool(words) and words[-1] in _words("fields") and not (is_stranger or HANDLE.fullmatch(label))


def could_be_name(label: str) -> bool:
    """ "Dr. Ann Lee", "Nan 🌻" and "bank agent", but not "Send me this" or "2. Branch"."""
    words = label.split()
    is_clause = len(words) > 1 and not _words("sentences").isdisjoint(word.casefold().strip(",") for word in words)
    return bool(HANDLE.fullmatch(label)) or (has_shape_of_name(label) and not is_clause)


def has_shape_of_name(label: str) -> bool:
    return len(label.split()) <= _NAME_WORDS and not re.search(r'^\d+\W|^\W*\d*$|[?!;"“=]|\w{5}\. ', label)


def is_written_as_name(label: str) -> bool:
    """ "IT Support", "My Boss" and "Mr Price", but not "Please Note" or "ACT NOW"."""
    words = label.split()
    is_capitalised = len(words) > 1 and all(word[0].isupper() or word == "of" for word in words) and not label.isupper()
    return is_capitalised and has_shape_of_name(label) and words[0].casefold() not in _words("openers")


def is_speech(said: str) -> bool:
    """ "Why?", "send it to me" and "ok", but not a form's "Bo Smith", "11-22-33" or "bo@bank.example"."""
    opening = said.split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS]
    words = [word for word in opening if re.fullmatch(r"[^\W\d_]+(?:['’]\w+)?[,.?!…]*", word)]
    if 2 * len(words) < len(opening) or not words:
        return False
    is_sentence = ends_sentence(said) and not (len(words) > 1 and said.istitle() and said.endswith("."))
    return is_sentence or said.islower() or len(words) > 3 or not all(map(is_content, words))


@cache
def _words(kind: str) -> frozenset[str]:
    lists = yaml.safe_load(files("plan_lcs.corpora.formats.chats").joinpath("labels.yaml").read_text(encoding="utf-8"))
    return frozenset(lists[kind].split())

"""Whether a reply holds a personal detail that a model could write only by knowing it by heart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from plan_lcs.corpora.named.corpus import Corpus
from plan_lcs.english.details import Detail, ungiven_details
from plan_lcs.readers.replacing.names import names_of, possible_people, speakers_names, words_of
from plan_lcs.readers.replacing.rows import NAMES, Replacer, kind_of
from plan_lcs.rows import Row

_ALWAYS_PERSONAL = ("email", "phone", "card", "iban", "street", "postcode")
# "X200" is a product, and "AB-12345" somebody's booking.
_SHORTEST_CODE = 6
# A link to a page is the firm's. One with a query or a number may be to somebody's order.
_LINK_FOR_ONE = re.compile(r"[^/?]*[/?].*[\d=]")


@dataclass(frozen=True)
class PersonalDetails:
    """What the `replacer` makes up, or is told to keep, is nobody's."""

    replacer: Replacer

    def are_taught(self, row: Row, given: str) -> bool:
        """By the row's reply, to a model that reads `given` before it. A published corpus has none to give away."""
        if row.get("corpus") in Corpus.list_available():
            return False
        reply, replaced = self.replacer.without_kept(row["reference"]), self.replacer.kinds
        if any(_is_personal(detail) and kind_of(detail) not in replaced for detail in ungiven_details(reply, given)):
            return True
        if NAMES in replaced:
            return False
        new = words_of(reply) - words_of(given)
        # The tagger is slow, so it sees only the texts with a word that may be a new name.
        return any(suspects and suspects & names_of(reply) for suspects in _people_among(new, row, reply))


def _is_personal(detail: Detail) -> bool:
    if detail.kind == "link":
        return bool(_LINK_FOR_ONE.match(detail.value))
    return detail.kind in _ALWAYS_PERSONAL or (detail.kind == "code" and len(detail.value) >= _SHORTEST_CODE)


def _people_among(words: frozenset[str], row: Row, reply: str) -> Iterator[frozenset[str]]:
    """An odd word may be a product's name, unless the conversation shows it to be a person's."""
    yield words & speakers_names(str(row[key]) for key in ("speaker", "speaker_role", "role") if row.get(key))
    for text in (reply, row["utterance"], *(row.get("history") or ())):
        yield words & possible_people(text)

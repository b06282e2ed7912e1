"""Small questions about a dependency parse."""

from spacy.tokens import Token

from plan_lcs.symbolic import words as w


def children(token: Token, *relations: str) -> list[Token]:
    return [other for other in token.children if other.dep_ in relations]


def child(token: Token, *relations: str) -> Token | None:
    return next((other for other in token.children if other.dep_ in relations), None)


def lemma(token: Token) -> str:
    """The base form. Chat spellings and clitics defeat the lemmatizer."""
    if token.lower_ in w.BE_FORMS:
        return "be"
    return "have" if token.lower_ == "'ve" else token.lemma_.lower() or token.lower_


def is_verb(token: Token) -> bool:
    is_last = token.i == len(token.doc) - 1  # always the final mark, whatever its tag
    return (
        not is_last
        and token.tag_.startswith("VB")
        and token.dep_ not in ("aux", "auxpass", "amod", "compound", "prep", "case")
    )


def subject_of(verb: Token) -> Token | None:
    """The verb's subject, which the parser sometimes gives to its auxiliary."""
    holders = [*children(verb, "aux", "auxpass"), verb]
    subjects = [noun for holder in holders for noun in children(holder, "nsubj", "nsubjpass", "expl", "csubj")]
    return subjects[-1] if subjects else None


def person_of(noun: Token) -> str:
    """The notation's subject for a noun: "my wife and I" is we, and "the charity" is they."""
    persons = [w.PERSONS.get(token.lower_, "they") for token in (noun, *noun.conjuncts)]
    return "we" if len(persons) > 1 and "I" in persons else persons[0]


def owner_of(noun: Token) -> str:
    """Whom it concerns when something happens to a noun: you, for both "you" and "your account"."""
    owner = next((w.OWNERS[token.lower_] for token in noun.subtree if token.lower_ in w.OWNERS), None)
    return w.PERSONS.get(noun.lower_) or owner or "they"


def auxiliaries(verb: Token) -> set[str]:
    return {w.FULL_FORMS.get(token.lower_, token.lower_) for token in children(verb, "aux", "auxpass")}


def is_passive(verb: Token) -> bool:
    """ "It was sent", and both verbs of "it was signed and sent"."""
    if verb.tag_ not in ("VBN", "VBD"):
        return False
    shared = verb.dep_ == "conj" and child(verb, "nsubj", "dobj", "aux") is None and is_passive(verb.head)
    return shared or child(verb, "auxpass", "nsubjpass") is not None


def is_state(verb: Token) -> bool:
    """ "I am worried" looks like a passive, but nobody acts."""
    return (
        verb.lower_ in w.STATES and is_passive(verb) and "be" not in auxiliaries(verb) and child(verb, "xcomp") is None
    )


def is_negated(verb: Token) -> bool:
    """ "not", "never", "no longer" or "nobody" on the verb, but not "not only"."""
    for token in verb.children:
        after = token.doc[token.i + 1 : token.i + 2].text.lower()
        if token.lower_ in w.NEGATORS and after != "only" and (token.i < verb.i or lemma(verb) in ("be", "have")):
            return True
        if token.lower_ == "longer" and token.i and token.nbor(-1).lower_ == "no":
            return True
        if token.lower_ == "ever" and child(token, "neg") is not None:
            return True
        if token.dep_ == "nsubj" and (token.lower_ in ("nobody", "none") or token.left_edge.lower_ == "no"):
            return True
    return False


def particle_of(verb: Token) -> Token | None:
    """ "check it *out*", and "call me *back*", which the parser takes for an adverb."""
    for token in verb.rights:
        following = token.doc[token.i + 1 : token.i + 4]
        if token.lower_ == "up" and following[:1].text == "to" and any(map(is_amount, following)):
            continue  # "get up to 20%"
        if (token.nbor(-1).lower_, token.lower_) == ("right", "away"):
            continue
        adverbial = token.lower_ in w.PARTICLES and token.dep_ in ("advmod", "prep") and not token.n_rights
        if token.dep_ == "prt" or adverbial or (lemma(verb), token.lower_) == ("look", "forward"):
            return token
    return None


def marker_of(verb: Token) -> str | None:
    """The word that makes a clause subordinate: "*if* it fails"."""
    for token in verb.lefts:
        opens = token.lower_ in ("when", "whenever", "where") or token == verb.left_edge
        marks = token.dep_ == "mark" or (token.dep_ == "advmod" and opens)
        if marks and (token.lower_ in w.SUBORDINATORS or token.lower_ in ("so", "that")):
            return token.lower_
    return None


def has_wh_word(verb: Token) -> bool:
    """An embedded question: "tell me *where* it is", "see *if* it works"."""
    first = verb.left_edge
    return first.lower_ in w.QUESTION_WORDS or (first.lower_ in ("if", "whether") and first.head == verb)


def predicate_of(verb: Token) -> Token:
    """The word that carries the meaning: "willing" in "be willing", and otherwise the verb."""
    if lemma(verb) == "make":
        return verb.nbor() if verb.nbor().lower_ == "sure" else verb
    adjective = child(verb, "acomp", "oprd") if lemma(verb) in ("be", "feel") else None
    return verb if adjective is None else adjective


def sense_of(verb: Token) -> str:
    predicate = predicate_of(verb)
    return lemma(verb) if predicate == verb else predicate.lower_


def is_amount(token: Token) -> bool:
    return (
        (token.like_num and token.lower_ not in ("one", "first", "second"))
        or token.is_currency
        or any(character.isdigit() for character in token.text)
    )


def is_content(token: Token) -> bool:
    """A word that says something on its own, unlike "it", "some" or "to"."""
    if token.lower_ in w.VAGUE_WORDS:
        return False
    # The tagger has no idea what to make of these.
    opaque = "_" in token.text or "@" in token.text or token.like_url or (token.is_upper and len(token) > 6)
    open_class = token.pos_ in ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "X")
    return open_class or opaque or is_amount(token) or token.lower_ == "yourself"


def is_money(token: Token) -> bool:
    return token.is_currency or token.lower_ in w.MONEY


def precedes_object(token: Token) -> bool:
    """An open-class word before a determiner or "me", where a verb would stand."""
    following = token.doc[token.i + 1 : token.i + 2].text.lower()
    open_class = token.pos_ in ("NOUN", "PROPN", "ADJ", "ADV", "VERB") and token.lower_ not in w.VAGUE_WORDS
    return open_class and following in w.DETERMINERS | w.OBJECT_PRONOUNS

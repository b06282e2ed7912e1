"""Chooses an action's target: its ARG1, else its ARG2, else the parse's direct object or nearest complement."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from spacy.tokens import Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.actions import Action
from plan_lcs.symbolic.events import steps_of
from plan_lcs.symbolic.phrases import MAX_PHRASE_WORDS, conjuncts, is_time, phrase, shorten, with_tender
from plan_lcs.symbolic.syntax import (
    child,
    children,
    has_wh_word,
    is_amount,
    is_content,
    is_passive,
    is_verb,
    lemma,
    precedes_object,
    subject_of,
)

NEXT_WORDS = "next words"
RoleSpans = Mapping[str, tuple[int, int]]
_MODIFIERS = ("advmod", "amod", "quantmod", "compound", "det", "nummod", "nmod", "poss")


@dataclass(frozen=True)
class Target:
    tokens: Sequence[Token]
    #: The semantic role, or else the dependency relation, that gave it.
    role: str

    @property
    def is_anaphor(self) -> bool:
        """ "it", or a phrase that says nothing but "it": "more about it"."""
        return bool(self.tokens) and self.tokens[-1].lower_ in w.ANAPHORS and not self.is_informative

    @property
    def is_informative(self) -> bool:
        return any(map(is_content, self.tokens))


def candidates(action: Action, roles: RoleSpans) -> Iterator[list[Target]]:
    """Possible targets, best first. Each is a list, since every conjunct makes a frame."""
    particles = action.lemma.split()[1:]
    for targets in filter(None, _ranked(action, roles)):
        # The parser may read the "on" of "turn on the light" as a preposition.
        yield [
            replace(target, tokens=with_tender(list(dropwhile(lambda token: token.lower_ in particles, target.tokens))))
            for target in targets
        ]


def _ranked(action: Action, roles: RoleSpans) -> Iterator[list[Target]]:
    verb, stance = action.verb, action.event.stance
    if action.noun is not None:
        yield from _of_light_verb(verb, action.noun)
        return
    if lemma(verb) in ("reply", "text") and verb.nbor().lower_ in ("yes", "y", "stop"):
        yield [Target([verb.nbor()], NEXT_WORDS)]
    passive, objects = is_passive(verb), _objects(action)
    if passive:  # "it is called X"
        yield from (_each(name, "oprd") for name in children(verb, "oprd") if name.pos_ != "ADJ")
    # An amount outranks ARG2: "save 20% on your order".
    valued = any(is_amount(token) for head in objects for token in (head, *head.lefts))
    for name in ("ARG1",) if valued else ("ARG1", "ARG2"):
        if name in roles and (roles[name][0] > verb.i or passive) and not _yields_to(objects, verb.doc[roles[name][0]]):
            yield _of_role(action, name, *roles[name])
    for head in objects:
        yield _with_value(verb, _each(head, head.dep_))
    if "ARG4" in roles:  # where something goes says more than what goes
        yield _of_role(action, "ARG4", *roles["ARG4"])
    undergoes = stance.person == "they" and not stance.request and lemma(verb) != "go"
    if undergoes and "ARG1" in roles and verb.doc[roles["ARG1"][0]].lower_ not in w.ANAPHORS:
        yield _of_role(action, "ARG1", *roles["ARG1"])
    subject = stance.subject
    named = subject is not None and (subject.pos_ != "PRON" or subject.lower_ == "it") and not objects
    of_subject = [Target(phrase(subject), "nsubj")] if subject is not None and named else []
    if action.rule == "framing" and undergoes:  # "your licence expires on Friday"
        yield of_subject
    for head in _complements(verb, stance.request is not None):
        yield _each(head, head.dep_)
    yield of_subject
    if precedes_object(verb) and (not verb.n_rights or verb.nbor().lower_ == "your"):
        yield [Target(_words_after(verb), NEXT_WORDS)]
    for head in children(verb, "advmod", "npadvmod"):
        if head.i > verb.i and (_is_manner(head) or any(map(is_amount, head.subtree))):
            yield [Target(phrase(head), head.dep_)]


def head_of(tokens: Sequence[Token]) -> Token:
    """The word that a phrase is about: "website" in "to the website"."""
    inside = set(tokens)
    content = [token for token in tokens if is_content(token)] or tokens
    return min(content, key=lambda token: (sum(head in inside for head in token.ancestors), token.is_currency))


def _each(head: Token, role: str) -> list[Target]:
    noun = child(head, "pobj")
    if noun is not None and head.pos_ == "ADP":
        return [Target(phrase(head), role), *(Target([head, *phrase(other)], role) for other in conjuncts(noun)[1:])]
    return [Target(phrase(item), role) for item in ([head] if is_verb(head) else conjuncts(head))]


def _objects(action: Action) -> list[Token]:
    verb = action.verb
    objects = [token for token in children(verb, "dobj") if token.tag_ not in ("WDT", "WP") and not _is_date(token)]
    objects.reverse()  # of two objects, the first is the recipient
    if is_passive(verb) and action.event.stance.subject is not None:
        objects.append(action.event.stance.subject)
    partner = child(verb, "conj")
    if not objects and partner is not None and partner.i == verb.i + 2 and verb.nbor().lower_ != "or":
        objects = children(partner, "dobj")  # "sign and return the form"
    subject = subject_of(verb)
    if not objects and verb.dep_ == "relcl" and subject is not None and subject.tag_ not in ("WDT", "WP"):
        objects = [verb.head]  # "the prize you won"
    return objects


def _complements(verb: Token, requested: bool) -> list[Token]:
    """What else follows a verb, clauses before prepositions and purposes last."""
    found = [token for token in verb.rights if token.dep_ in ("ccomp", "xcomp", "attr", "oprd", "acomp")]
    clauses = [token for token in verb.rights if token.dep_ == "advcl"]
    if lemma(verb) in w.ASKING_VERBS:  # "let me know when you land"
        next_clause = [token for token in children(verb.head, "advcl") if token.left_edge.i == verb.i + 1]
        found += filter(has_wh_word, clauses + next_clause)
    found += [token for token in verb.rights if token.dep_ in ("dative", "prep", "agent")]
    found += [inner for token in verb.rights if token.dep_ in ("advmod", "prt") for inner in children(token, "prep")]
    found += [token for token in clauses if token.left_edge.lower_ == "to"]
    steps = list(steps_of(verb)) if requested else []  # each is a frame of its own
    return [
        token
        for token in found
        if not is_time(token) and token.left_edge.lower_ != "so" and not any(step in token.subtree for step in steps)
    ]


def _of_light_verb(verb: Token, noun: Token) -> Iterator[list[Target]]:
    """ "make a $5 donation" and "a donation of $5" give "$5"; "a donation to the school" gives "to the school"."""
    before = [token for left in noun.lefts if any(map(is_amount, left.subtree)) for token in left.subtree]
    if before:
        yield [Target(list(noun.doc[before[0].i : noun.i]), "amount")]
    for preposition in children(noun, "prep") + children(verb, "prep", "dative"):
        inner = child(preposition, "pobj")
        if inner is not None and not is_time(preposition):
            yield _each(inner if preposition.lower_ == "of" else preposition, "prep")
    for modifier in children(noun, "compound"):
        yield [Target(phrase(modifier), "compound")]


def _of_role(action: Action, name: str, start: int, end: int) -> list[Target]:
    """The role says which phrase, and the parse where to cut it. Where the parse is broken, the role does both."""
    verb = action.verb
    span = verb.doc[start : min(end, len(verb.doc) - 1)]
    tokens = [token for token in span if token != verb and token.lower_ not in action.words.split()[1:]]
    heads = [token for token in tokens if (token.head not in tokens or token.dep_ == "ROOT") and not token.is_punct]
    if not heads or (start < verb.i and tokens[-1].tag_ in ("WDT", "WP")):
        return []
    head = next((token for token in heads if token.dep_ != "advmod"), heads[0])
    while head.dep_ in _MODIFIERS and head.head != verb and head.head.i > head.i:
        head = head.head
    if head.dep_ == "advmod" and not _is_manner(head):
        return []
    if head.head == verb or (len(heads) == 1 and verb not in head.subtree):
        return _with_value(verb, _each(head, name))
    return [Target(shorten(tokens, MAX_PHRASE_WORDS), name)]


def _with_value(verb: Token, targets: list[Target]) -> list[Target]:
    """ "Set the limit to 30" and "move it to Friday" keep their value, and "keep it in mind" its idiom."""
    tokens = targets[0].tokens
    if len(targets) > 1 or any(map(is_amount, tokens)) or not targets[0].is_informative:
        return targets
    for right in children(verb, "prep", "dobj", "npadvmod", "oprd"):
        more = phrase(right)
        value = any(map(is_amount, more)) or (right.lower_ == "to" and more[-1].lower_ in w.DATES)
        completes = more[-1].lower_ == "mind" or (right.lower_ == "with" and verb.lemma_ in ("provide", "supply"))
        if more[0].i == tokens[-1].i + 1 and (value or completes) and len(more) <= 5:
            return [Target([*tokens, *more], targets[0].role)]
    return targets


def _is_date(noun: Token) -> bool:
    """ "I give *every year*" has no object, whatever the parser says."""
    return is_time(noun) and noun.left_edge.lower_ in ("every", "last", "next", "this", "each", "today", "tomorrow")


def _words_after(verb: Token) -> list[Token]:
    """The object of a verb that the parser did not see as one."""
    start = verb.i + 1 + (verb.nbor().lower_ in ("me", "us"))
    tokens = takewhile(lambda token: token.pos_ not in ("ADP", "PUNCT"), verb.doc[start:])
    return shorten(list(tokens), MAX_PHRASE_WORDS)


def _is_manner(adverb: Token) -> bool:
    return adverb.lower_ in w.MANNERS and adverb.left_edge.lower_ != "as"


def _yields_to(objects: list[Token], first: Token) -> bool:
    """A role that opens with a preposition or "them" says less than a named object: "help *children* in need"."""
    return (first.pos_ == "ADP" or first.lower_ in w.OBJECT_PRONOUNS) and any(map(is_content, objects))

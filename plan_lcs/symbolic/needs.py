"""Things that are asked for, or offered, with no verb of giving."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.mood import Stance
from plan_lcs.symbolic.syntax import (
    auxiliaries,
    child,
    children,
    is_content,
    is_money,
    is_passive,
    is_verb,
    lemma,
    marker_of,
    owner_of,
)


@dataclass(frozen=True)
class Need:
    """`noun` is to change hands, as the word `cue` shows. With a `subject`, it is offered and not asked for."""

    cue: Token
    noun: Token
    rule: str
    subject: str | None = None


def need_of(verb: Token, stance: Stance) -> Need | None:
    """ "I'll need your address", "I would like a refund" and "Your signature is required"."""
    if stance.subordinate and marker_of(verb) not in ("because", "since", "so"):
        return None
    noun = _thing(verb, stance)
    if noun is None or not (noun.lower_ == "more" or (noun.pos_ != "PRON" and any(map(is_content, noun.subtree)))):
        return None
    return Need(verb, noun, "need") if _is_wanted(verb, noun, stance) else None


def _thing(verb: Token, stance: Stance) -> Token | None:
    if is_passive(verb):  # but "guests are required to sign" asks for no guests
        return stance.subject if child(verb, "xcomp") is None else None
    if lemma(verb) == "ask":
        return next((child(prep, "pobj") for prep in verb.rights if prep.lower_ == "for"), None)
    noun = child(verb, "dobj")
    # The parser may take the object for the subject of a clause: "I need your address inorder to".
    if noun is None and verb.nbor().lower_ == "your":
        noun = verb.nbor().head
    return noun


def _is_wanted(verb: Token, noun: Token, stance: Stance) -> bool:
    base, yours = lemma(verb), noun.left_edge.lower_ == "your"
    if stance.negated:
        return yours and (
            base == "catch" or (base == "get" and lemma(noun) in w.LABEL_NOUNS)
        )  # "I didn't catch your name"
    if verb.tag_ == "VBD":
        return False
    if is_passive(verb) and base == "appreciate":  # "A reply would be appreciated"
        return "would" in auxiliaries(verb)
    if is_passive(verb) or stance.person == "they":
        particular = is_passive(verb) and (base == "require" or noun.left_edge.lower_ in ("the", "a", "an"))
        return base in ("need", "require") and (yours or particular)
    if stance.person == "you":
        return False
    if base in ("get", "have", "know", "learn", "hear", "see"):  # "I need to know your name"
        wished = verb.dep_ == "xcomp" and lemma(verb.head) in w.DESIRES | {"like", "love"}
        informed = base == "know" or noun.lower_ == "more"
        return (wished and (informed or owner_of(noun) == "you")) or (
            stance.rule == "offer" and base != "see" and yours
        )
    if base in ("like", "love", "appreciate", "prefer"):
        return "would" in auxiliaries(verb)
    # "I need money" explains the speaker's position, until "the", a deadline or a source makes it a demand.
    demanded = yours or any(token.lower_ in ("by", "from", "back") for token in (*verb.rights, *noun.rights))
    demanded = demanded or (noun.left_edge.lower_ == "the" and not noun.n_rights and child(verb, "advmod") is None)
    return (base in w.DESIRES or base == "ask") and (base != "need" or lemma(noun) not in w.OWN_NEEDS or demanded)


def permission_to_have(doc: Doc) -> list[Need]:
    """ "Could I have your name?"."""
    if len(doc) < 4 or doc[0].lower_ not in ("can", "could", "may", "might") or doc[1].lower_ not in ("i", "we"):
        return []
    verb = next((token for token in doc[2:5] if token.lower_ in w.RECEIVING_VERBS), None)
    if verb is None:
        return []
    objects = [token for token in verb.rights if token.dep_ == "dobj" and token.lower_ != "you"]
    if not objects and verb.nbor().lower_ == "your":
        objects = [verb.nbor().head]
    if verb.lower_ == "ask":
        objects += [noun for prep in verb.rights if prep.lower_ == "for" for noun in children(prep, "pobj")]
    # The parser may read a list as several objects.
    listed = [noun for noun in objects[1:] if noun.left_edge.nbor(-1).text == ","]
    return [Need(verb, noun, "may I have") for noun in objects[:1] + listed]


def in_fragment(doc: Doc) -> Iterator[Need]:
    """With no verb, "Your card number, please" asks for a thing, and "50 cents" offers one."""
    nouns = [token for token in doc if token.pos_ in ("NOUN", "PROPN", "NUM") and token.lower_ != "please"]
    if not nouns or any(map(is_verb, doc)):
        return
    if doc[-2].lower_ == "please":
        noun = min(nouns, key=lambda token: sum(1 for _ in token.ancestors))
        yield Need(noun, noun, "noun with please")
    elif (money := next(filter(is_money, doc), None)) is not None:
        yield Need(money, money.head if money.is_currency and money.head.like_num else money, "amount", subject="I")

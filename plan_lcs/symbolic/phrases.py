"""Cuts a constituent down to its informative words."""

from collections.abc import Sequence

from spacy.tokens import Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.syntax import child, children, is_amount, is_content, is_verb

MAX_PHRASE_WORDS = 8
MAX_CLAUSE_WORDS = 10
_BREAKS = frozenset({",", "(", ")", "-", "--", "–", "—", "because", "since", "so", "but", "although", "unless", "if"})


def conjuncts(noun: Token) -> list[Token]:
    """ "your name, address and number" has three."""
    found = [noun]
    for other in noun.rights:
        listed = other.dep_ == "appos" and child(other, "conj") is not None
        if (other.dep_ == "conj" or listed) and not is_verb(other):
            found += conjuncts(other)
    return found


def noun_phrase(noun: Token) -> list[Token]:
    """A noun with what stands before it, and as much of what follows as is short: "the last 4 digits of the card"."""
    doc = noun.doc
    start = min(
        [noun.i] + [left.left_edge.i for left in noun.lefts if left.dep_ not in ("punct", "intj", "preconj", "cc")]
    )
    end = noun.i + 1
    vague = not any(map(is_content, doc[start:end])) or noun.lemma_ in w.EMPTY_NOUNS - {"order"}
    for right in noun.rights:
        if right.left_edge.i != end or right.dep_ in ("conj", "cc", "punct"):
            break
        if right.dep_ == "prep":
            if right.lower_ != "of" and (is_amount(noun) or is_time(right)):
                break
            tokens = prepositional_phrase(right)
        elif right.dep_ in ("relcl", "acl"):
            tokens = shorten(list(right.subtree), MAX_PHRASE_WORDS) if vague or right.left_edge.lower_ == "to" else []
        else:
            tokens = (
                list(right.subtree)
                if any(map(is_amount, right.subtree)) or right.dep_ in ("amod", "appos", "case")
                else []
            )
        needed = vague or right.lower_ == "of" or any(map(is_amount, tokens))
        if not any(map(is_content, tokens)) or tokens[-1].i - start >= MAX_PHRASE_WORDS + 4 * needed:
            break
        end = tokens[-1].i + 1
    return list(doc[max(start, noun.i - MAX_PHRASE_WORDS) : end])


def prepositional_phrase(preposition: Token) -> list[Token]:
    inner = child(preposition, "pobj", "pcomp", "prep")
    if inner is None or inner.i < preposition.i:
        return [preposition]
    return list(preposition.doc[preposition.i : phrase(inner)[-1].i + 1])


def phrase(head: Token) -> list[Token]:
    if head.dep_ in ("prep", "agent") or head.pos_ == "ADP":
        return prepositional_phrase(head)
    if is_verb(head) and head.dep_ not in ("dobj", "pobj"):
        tokens = list(head.subtree)
        return shorten(tokens[tokens[0].lower_ == "that" and tokens[0].dep_ == "mark" :], MAX_CLAUSE_WORDS)
    return noun_phrase(head)


def is_time(head: Token) -> bool:
    """ "last year" and "at the moment", but not "on June 3"."""
    nouns = children(head, "pobj") or [head]
    return nouns[0].lemma_.lower() in w.TIMES and not any(map(is_amount, nouns[0].subtree))


def shorten(tokens: Sequence[Token], limit: int) -> list[Token]:
    """Stops at the first aside or reason, and otherwise at the last phrase boundary within `limit` words."""
    tokens = list(tokens)
    for index, token in enumerate(tokens):
        if index >= 3 and token.lower_ in _BREAKS and token.dep_ != "advmod" and any(map(is_content, tokens[:index])):
            del tokens[index:]
            break
    if len(tokens) > limit:
        boundaries = [index for index in range(4, limit + 1) if _opens_phrase(tokens[index])]
        del tokens[boundaries[-1] if boundaries else limit :]
        while len(tokens) > 1 and tokens[-1].pos_ in ("DET", "ADP", "PART", "CCONJ", "SCONJ", "AUX"):
            tokens.pop()
    while len(tokens) > 1 and (tokens[-1].is_punct and tokens[-1].text != "%" or tokens[-1].pos_ == "CCONJ"):
        tokens.pop()
    return tokens


def _opens_phrase(token: Token) -> bool:
    return token.dep_ in ("prep", "cc", "mark") and token.lower_ != "of" or token.tag_ in ("WDT", "WP", "TO")

"""Cuts a constituent down to its informative words."""

from collections.abc import Sequence

from spacy.tokens import Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.patterns import Line
from plan_lcs.symbolic.syntax import child, children, is_amount, is_content, is_money, is_verb

MAX_PHRASE_WORDS = 8
MAX_CLAUSE_WORDS = 10
_DANGLING = ("DET", "ADP", "PART", "CCONJ", "SCONJ", "AUX")
_BREAKS = frozenset({",", "(", ")", "-", "--", "–", "—", "because", "since", "so", "but", "although", "unless", "if"})


def conjuncts(noun: Token) -> list[Token]:
    """ "your name, address and number" has three, and "some or all of it" is one."""
    found = [noun]
    for other in noun.rights:
        listed = other.dep_ == "appos" and child(other, "conj") is not None
        if (other.dep_ == "conj" or listed) and not is_verb(other) and not _is_one_quantity(noun, other):
            found += conjuncts(other)
        elif other.dep_ == "prep" and (inner := child(other, "pobj")) is not None:
            # In "the name on the card and the address", the parser joins the address to the card.
            joined = conjuncts(inner)[1:]
            found += [item for item in joined if other.lower_ == "of" or item.left_edge.lower_ in ("the", "your")]
    return found


def _is_one_quantity(first: Token, second: Token) -> bool:
    return {first.pos_, second.pos_} <= {"PRON", "DET", "NUM", "ADJ"} or second.lower_ == "all"


def noun_phrase(noun: Token) -> list[Token]:
    """A noun with what stands before it, and as much of what follows as is short: "the last 4 digits of the card"."""
    doc = noun.doc
    lefts = [left for left in noun.lefts if left.dep_ not in ("punct", "intj", "preconj", "cc")]
    start, end = min([noun.i] + [left.left_edge.i for left in lefts]), noun.i + 1
    vague = not any(map(is_content, doc[start:end])) or noun.lemma_ in w.EMPTY_NOUNS
    for right in _modifiers(noun):
        if right.dep_ == "cc" or right.text == "-":
            continue
        quantity = right.dep_ == "conj" and _is_one_quantity(noun, right)
        tokens = noun_phrase(right) if quantity else _modifier(noun, right, vague)
        if not tokens or not end <= tokens[0].i <= end + (quantity or right.dep_ == "appos"):
            break
        needed = vague or right.lower_ == "of" or any(map(is_amount, tokens))
        if not (needed or any(map(is_content, tokens))) or tokens[-1].i - start >= MAX_PHRASE_WORDS + 4 * needed:
            break
        end = tokens[-1].i + 1
    return list(doc[max(start, noun.i - MAX_PHRASE_WORDS) : end])


def with_tender(tokens: list[Token]) -> list[Token]:
    """A sum with the form that it takes, wherever the parser hangs that: "$500 in gift cards"."""
    if not any(map(is_money, tokens[-3:])):
        return tokens
    doc, after = tokens[-1].doc, tokens[-1].i + 1
    return [*tokens, *doc[after : Line.of(doc).end("worth? (in|of) (!SMALL_WORDS _){0,3} TENDERS", after) or after]]


def _modifiers(noun: Token) -> list[Token]:
    """What follows a noun. The parser gives "of birth" in "name and date of birth" to the first conjunct."""
    rights = list(noun.rights)
    if not rights and noun.i + 1 < len(noun.doc) and noun.nbor().lower_ == "of":
        return [noun.nbor()]
    return rights


def _modifier(noun: Token, right: Token, vague: bool) -> list[Token]:
    """The words of a modifier, if they help to say which thing is meant. An amount needs no help."""
    if right.dep_ == "prep":
        bound = right.lower_ in ("of", "per") or (right.lower_ == "to" and noun.head.lower_ == "from")
        needless = is_amount(noun) or is_money(noun) or is_time(right)
        return prepositional_phrase(right) if bound or not needless else []
    if right.dep_ in ("relcl", "acl"):
        defining = noun.left_edge.lower_ == "the" and right.right_edge.i - noun.i <= 5  # "the card you used"
        telling = vague or defining or right.left_edge.lower_ == "to" or right.lower_ in ("called", "named")
        return shorten(_stretch(right), MAX_PHRASE_WORDS) if telling else []
    valued = right.dep_ != "conj" and any(map(is_amount, right.subtree))
    attached = right.dep_ in ("amod", "appos", "case") and noun.nbor().text != ","
    return _stretch(right) if valued or attached else []


def _stretch(head: Token) -> list[Token]:
    """A head's words as they were typed. Its subtree may hold a word from far away, and out of order."""
    start, end, below = head.i, head.i + 1, {token.i for token in head.subtree}
    while start - 1 in below:
        start -= 1
    while end in below:
        end += 1
    return list(head.doc[start:end])


def prepositional_phrase(preposition: Token) -> list[Token]:
    inner = child(preposition, "pobj", "pcomp", "prep")
    if inner is None or inner.i < preposition.i:
        return [preposition]
    end = phrase(inner)[-1].i + 1
    doc = preposition.doc
    if (
        preposition.lower_ == "from"
        and is_amount(inner)
        and doc[end : end + 1].text == "to"
        and doc[end].dep_ == "prep"
    ):
        end = prepositional_phrase(doc[end])[-1].i + 1  # a range
    return list(doc[preposition.i : end])


def phrase(head: Token) -> list[Token]:
    if head.dep_ in ("prep", "agent") or head.pos_ == "ADP":
        return prepositional_phrase(head)
    if is_verb(head) and head.dep_ not in ("dobj", "pobj"):
        tokens = _stretch(head)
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
        breaks = token.lower_ in _BREAKS and token.dep_ != "advmod" and (token.lower_ != "if" or len(tokens) > limit)
        if index >= 3 and breaks and not _is_inside_list(token) and any(map(is_content, tokens[:index])):
            del tokens[index:]
            break
    if len(tokens) > limit:
        boundaries = [index for index in range(4, limit + 1) if _opens_phrase(tokens[index])]
        del tokens[boundaries[-1] if boundaries else limit :]
        while len(tokens) > 1 and (tokens[-1].pos_ in _DANGLING or tokens[-1].tag_ == "PRP$"):
            tokens.pop()
    while len(tokens) > 1 and ((tokens[-1].is_punct and tokens[-1].text != "%") or tokens[-1].pos_ == "CCONJ"):
        tokens.pop()
    return tokens


def _opens_phrase(token: Token) -> bool:
    return (token.dep_ in ("prep", "cc", "mark") and token.lower_ != "of") or token.tag_ in ("WDT", "WP", "TO")


def _is_inside_list(token: Token) -> bool:
    listed = token.head.pos_ in ("NOUN", "PROPN", "NUM") and child(token.head, "conj") is not None
    return token.text in (",", "-") and listed

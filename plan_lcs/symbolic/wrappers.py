"""Verbs and adjectives that only wrap another clause: "I would like to", "I think", "I need you to"."""

from dataclasses import replace

from spacy.tokens import Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.mood import Stance
from plan_lcs.symbolic.syntax import (
    auxiliaries,
    child,
    children,
    has_wh_word,
    is_passive,
    is_verb,
    lemma,
    marker_of,
    person_of,
    predicate_of,
    sense_of,
    subject_of,
)

Unwrapped = tuple[Token, Stance]
_CONTROL = w.WISHES | w.WRAPPERS | w.NEGATIVE_WRAPPERS | w.OBLIGATIONS | w.INVITATIONS


def unwrap(verb: Token, stance: Stance) -> Unwrapped | None:
    """The verb that `verb` wraps and the stance that it inherits, or None if `verb` is no wrapper."""
    for rule in (_let, _go_ahead, _directive, _importance, _opening, _control, _attitude, _definition):
        if found := rule(verb, stance):
            return found
    return None


def _complement(verb: Token) -> Token | None:
    """The non-finite verb after a wrapper: "want to *go*", "interested in *going*", "think about *going*"."""
    for holder in dict.fromkeys((predicate_of(verb), verb)):
        for token in holder.rights:
            if (
                token.dep_ == "prep"
                and token.lower_ in ("in", "on", "about", "of", "to", "with", "like")
                and lemma(verb) not in ("go", "come", "start", "begin", "end", "use", "have", "need")
            ):
                token = next((inner for inner in token.rights if inner.tag_ == "VBG"), token)
            elif token.dep_ not in ("xcomp", "ccomp", "advcl") or (token.dep_ == "advcl" and token.i > holder.i + 2):
                continue
            if is_verb(token) and subject_of(token) is None and not has_wh_word(token):
                return token
    return None


def _clause(verb: Token) -> Token | None:
    """The clause with its own subject after a verb: "think *it works*"."""
    for holder in dict.fromkeys((predicate_of(verb), verb)):
        for token in holder.rights:
            like = token.dep_ == "advcl" and token.left_edge.lower_ in ("like", "for")
            if (token.dep_ == "ccomp" or like) and is_verb(token) and not has_wh_word(token):
                return token
    return None


def _let(verb: Token, stance: Stance) -> Unwrapped | None:
    """ "Let's meet" is a request, and "Let me check" an offer."""
    inner = child(verb, "ccomp", "xcomp")
    if verb.lower_ not in ("let", "allow") or inner is None or lemma(inner) == "know" or not stance.request:
        return None
    actor = verb.nbor()
    if actor.lower_ == "us":
        return inner, Stance(person="you", request="let's", negated=stance.negated)
    return (inner, Stance(person="I", rule="offer")) if actor.lower_ == "me" else None


def _go_ahead(verb: Token, stance: Stance) -> Unwrapped | None:
    """ "Go ahead and send it" and "try and call" are about their second verb."""
    following = verb.doc[verb.i + 1 : verb.i + 3].text.lower().split()
    inner = child(verb, "conj")
    if inner is not None and lemma(verb) in ("go", "try") and following[0] in ("ahead", "and"):
        return inner, stance
    return None


def _directive(verb: Token, stance: Stance) -> Unwrapped | None:
    """ "I need you to sign", "we suggest that you rest", "I recommend resting" and "make sure you sign"."""
    sense = sense_of(verb)
    inner = _clause(verb)
    if inner is None:
        inner = _complement(verb)
    if inner is None:
        return None
    actor = subject_of(inner)
    if actor is None:
        actor = child(verb, "dobj")
    hearer = actor is not None and person_of(actor) == "you"
    if stance.request and sense in ("sure", "ensure") and hearer:
        return inner, stance
    if stance.person not in ("I", "we") or (stance.subordinate and sense not in w.DESIRES):
        return None
    advice = actor is None and sense in ("recommend", "suggest", "advise")
    hoped = (
        sense == "hope"
        and hearer
        and bool(auxiliaries(inner) & (w.REQUEST_MODALS | {"to"}))
        and lemma(inner) not in ("be", "have")
    )
    past = verb.tag_ in ("VBD", "VBN") and sense != "want"
    fond = sense in ("like", "love", "appreciate") and "would" not in auxiliaries(verb)
    if advice or hoped or (hearer and sense in w.DIRECTIVES and not past and not fond):
        return inner, Stance(actor, "you", stance.negated, request="hope" if hoped else "directive")
    return None


def _importance(verb: Token, stance: Stance) -> Unwrapped | None:
    """ "It is important that you reply"."""
    inner = _clause(verb) if sense_of(verb) in w.IMPORTANCE and not stance.negated else None
    actor = None if inner is None else subject_of(inner)
    if inner is None or actor is None or actor.lower_ != "you":
        return None
    return inner, Stance(actor, "you", request="obligation")


def _control(verb: Token, stance: Stance) -> Unwrapped | None:
    """ "I want to donate", "you have to sign", "don't forget to call": one subject for both verbs."""
    sense = sense_of(verb)
    inner = _complement(verb) if sense in _CONTROL or verb.lower_ in _CONTROL else None
    if inner is None or (child(verb, "dobj") is not None and child(verb, "dobj").i > verb.i):
        return None
    if sense in ("go", "come", "work", "use", "look") and inner.i > verb.i + 3:
        return None
    if sense == "mind":
        stance = replace(stance, negated=False)
    if sense in w.NEGATIVE_WRAPPERS:
        stance = replace(stance, negated=not stance.negated)
    invited = sense in w.INVITATIONS and (is_passive(verb) or predicate_of(verb) != verb)
    obliged = sense in w.OBLIGATIONS and (verb.tag_ != "VBD" or "have" in auxiliaries(verb))
    addressed = (
        stance.person == "you"
        or (invited and is_passive(verb) and auxiliaries(verb) == {"are"} and stance.person == "they")
        or (sense == "need" and is_passive(inner))
    )
    conditional = stance.subordinate and verb.left_edge.lower_ not in ("because", "since", "so", "that", "as")
    wilful = sense_of(inner) not in w.STATIVES or sense_of(inner) in ("see", "have", "consider")
    if (
        (invited or obliged)
        and addressed
        and wilful
        and (not stance.negated or sense in ("allow", "permit", "suppose"))
        and not conditional
    ):
        stance = replace(stance, request=stance.request or ("invitation" if invited else "obligation"))
    return inner, stance


def _attitude(verb: Token, stance: Stance) -> Unwrapped | None:
    """ "I don't think I can donate" says that I do not donate."""
    sense = sense_of(verb)
    inner = _clause(verb) if sense in w.ATTITUDES else None
    if inner is None and sense in ("want", "like", "need"):
        inner = _clause(verb)
    if inner is None or (stance.negated and sense not in w.NEGATION_RAISERS | {"want"}):
        return None
    if sense in ("see", "hear", "find", "show") and inner.tag_ in ("VBN", "VBG") and not auxiliaries(inner):
        return None  # "saw the damage done" has an object, and no clause
    negated = sense in w.NEGATION_RAISERS | {"want"} and stance.negated != (sense == "doubt")
    return inner, Stance(negated=negated, person=stance.person, subordinate=stance.subordinate, rule=stance.rule)


def _definition(verb: Token, stance: Stance) -> Unwrapped | None:
    """ "It is a charity that feeds children" and "Our aim is to feed children" say what they do."""
    if lemma(verb) != "be" or stance.subject is None or stance.request or stance.subject.dep_ == "expl":
        return None
    for inner in children(verb, "xcomp", "ccomp"):
        if inner.i > verb.i and is_verb(inner) and not has_wh_word(inner) and predicate_of(verb) == verb:
            needed = {token.lower_ for token in stance.subject.subtree} | {token.lower_ for token in verb.lefts}
            if subject_of(inner) is None and {"you", "do"} <= needed and needed & (w.OBLIGATIONS | w.MODALS):
                return inner, Stance(person="you", request="obligation")
            if stance.subject.pos_ == "NOUN" or child(verb, "advmod") is not None:
                return inner, Stance(person=stance.person, rule="definition", subordinate=stance.subordinate)
    noun = child(verb, "attr")
    inner = None if noun is None else child(noun, "relcl", "acl")
    if inner is None or not is_verb(inner) or "to" in auxiliaries(inner):
        return None
    subject = subject_of(inner)
    gap = (
        subject.lower_ in ("that", "which", "who")
        if subject is not None
        else inner.tag_ == "VBG" or inner.lower_ in _CONTROL
    )
    return (inner, replace(stance, rule="definition")) if gap else None


def _opening(verb: Token, stance: Stance) -> Unwrapped | None:
    """ "You have the chance to help" and "You are to report at nine"."""
    if stance.person != "you" or stance.negated or verb.tag_ == "VBD":
        return None
    noun = child(verb, "dobj")
    if lemma(verb) == "have" and noun is not None and lemma(noun) in w.OPENINGS:
        inner, rule = child(noun, "acl", "relcl"), "suggestion"
    else:
        inner, rule = child(verb, "xcomp") if lemma(verb) == "be" and verb.nbor().lower_ == "to" else None, "obligation"
    if inner is None or not is_verb(inner) or marker_of(verb) not in (None, "that"):
        return None
    return inner, replace(stance, request=rule)

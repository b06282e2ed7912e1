"""An event's action, type and subject, from the lexicon and from who is affected."""

from dataclasses import dataclass

from spacy.tokens import Token

from plan_lcs.plans import ASK, FRAMING, TYPES
from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.events import Event
from plan_lcs.symbolic.lexicon import Lexicon, VerbClass
from plan_lcs.symbolic.outcomes import harmed, only_arrives, outcome_of, threatened
from plan_lcs.symbolic.patterns import Line
from plan_lcs.symbolic.syntax import (
    auxiliaries,
    child,
    children,
    is_content,
    is_money,
    is_passive,
    is_state,
    lemma,
    owner_of,
    particle_of,
    person_of,
)

# In these requests the verb is what the hearer stands to gain or lose: "you can win", "click to get a prize".
_WEAK_REQUESTS = ("suggestion", "means", "hope", "second imperative")


@dataclass(frozen=True)
class Action:
    """A frame but for its target. `verb` is the word whose arguments hold the target."""

    event: Event
    verb: Token
    words: str
    lemma: str
    type: str
    subject: str | None
    rule: str
    verb_class: str | None
    #: The noun that names the action, in "make a donation".
    noun: Token | None = None
    affected: str | None = None


def action_of(event: Event, lexicon: Lexicon, threat: bool = False) -> Action | None:
    """None for what is no frame: a plain "be" or "have", or a subordinate clause that only gives background."""
    verb, stance = event.verb, event.stance
    if len(verb) < 2 or not verb.text.replace("-", "").isalpha() or _gives_a_name(verb):
        return None
    words, base, noun = _name(verb, lexicon)
    words = f"not {words}" if stance.negated else words
    classes = lexicon.classes_of(base, verb.lower_)
    usable = {lexicon.types[c.type]: c for c in reversed(classes) if _holds(c, event, noun)}
    holder = (_verb_know(verb) or verb) if base == "let know" else verb
    framing = usable.get(FRAMING)
    if stance.request in (None, *_WEAK_REQUESTS):
        rule = "subordinate framing" if stance.subordinate else "framing"
        if (outcome := outcome_of(event) or threatened(event, threat, framing)) and (
            framing is None or framing.type in TYPES
        ):
            speaker = stance.person if stance.person in ("I", "we") and not is_passive(verb) else None
            return Action(event, holder, words, base, outcome, speaker, rule, None, noun, "you")
        if framing:
            subject, affected = _subject(event, noun), "you" if outcome else harmed(verb, framing)
            return Action(event, holder, words, base, framing.type, subject, rule, framing.name, noun, affected)
    if stance.request is None and (stance.subordinate or (noun is None and _is_plain(event))):
        return None
    if (stance.request == "hope" and lemma(verb) in w.STATIVES) or (stance.request and base == "want"):
        return None
    ask = usable.get(ASK)
    type_ = ask.type if ask else "PERFORM"
    if type_ == "PERFORM" and noun is None and _has_recipient(verb):
        type_ = "GIVE"
    subject = None if stance.request else _actor(event)
    return Action(
        event, holder, words, base, type_, subject, stance.request or stance.rule, ask.name if ask else None, noun
    )


def _name(verb: Token, lexicon: Lexicon) -> tuple[str, str, Token | None]:
    """The action as printed and as looked up: "checked out" and "check out", or "donate" for "made a donation"."""
    base = lemma(verb)
    if (noun := _action_noun(verb, lexicon)) is not None:
        return lexicon.nouns[lemma(noun)], lexicon.nouns[lemma(noun)], noun
    if base == "let" and _verb_know(verb) is not None:
        return f"{verb.lower_} know", "let know", None
    particle = particle_of(verb)
    if particle is None and f"{base} {verb.nbor().lower_}" in lexicon.verbs:
        particle = verb.nbor()
    suffix = "" if particle is None else f" {particle.lower_}"
    return verb.lower_ + suffix, base + suffix, None


def _verb_know(verb: Token) -> Token | None:
    return next((token for token in verb.doc[verb.i + 1 : verb.i + 4] if token.lower_ == "know"), None)


def _action_noun(verb: Token, lexicon: Lexicon) -> Token | None:
    """The noun that names the action after a light verb: "make a *donation*", "result in the *loss* of your data"."""
    base, noun = lemma(verb), child(verb, "dobj", "nsubjpass")
    if noun is None and base in w.OUTCOME_VERBS:
        noun = next((inner for prep in children(verb, "prep") for inner in children(prep, "pobj")), None)
    if noun is None or lemma(noun) not in lexicon.nouns:
        return None
    if base in w.OUTCOME_VERBS or base in ("make", "do", "place"):
        return noun
    # "Take the donation" and "give me your order" speak of a thing; "take a look" and "give me a call" of an act.
    if base in ("take", "have"):
        return noun if lemma(noun) in w.ACT_NOUNS and noun.left_edge.lower_ == "a" else None
    indefinite = noun.left_edge.lower_ in ("a", "an", "any", "some") or child(noun, "det", "poss") is None
    return noun if base in w.LIGHT_VERBS and indefinite else None


def _is_plain(event: Event) -> bool:
    """ "That is kind", "It sounds good", "I have two dogs", "I think so": a state, and not an action."""
    verb, base, helpers = event.verb, lemma(event.verb), auxiliaries(event.verb)
    linking = base in w.LINKING_VERBS or (base in ("look", "feel") and child(verb, "acomp", "advcl") is not None)
    courteous = base == "thank" or (base == "appreciate" and "would" in helpers)
    if linking or _is_owning(verb) or courteous or is_state(verb):
        return True
    arguments = (right for right in verb.rights if right.dep_ not in ("conj", "advmod", "advcl"))
    empty = not any(is_content(token) for argument in arguments for token in argument.subtree)
    if base in w.BARE_WRAPPERS:
        return empty or child(verb, "ccomp") is not None
    return empty and base in w.ACKNOWLEDGEMENTS and verb.tag_ in ("VBP", "VBZ") and not event.stance.negated


def _is_owning(verb: Token) -> bool:
    return lemma(verb) == "have" or (verb.lower_ == "got" and "have" in auxiliaries(verb))


def _holds(verb_class: VerbClass, event: Event, noun: Token | None) -> bool:
    verb, stance = event.verb, event.stance
    if verb_class.type == "GAIN" and only_arrives(verb):
        return False
    if noun is not None:
        return verb_class.when == "always" or (verb_class.when == "affects_us" and lemma(verb) in w.OUTCOME_VERBS)
    if verb_class.when == "has_object":  # "you get a discount", but not "you get tired" or "get me a pen"
        particle = particle_of(verb)
        moved = any(token.lower_ == "away" or token.dep_ == "oprd" for token in verb.rights)
        taken = (particle is None or particle.lower_ == "back") and not moved
        noun = child(verb, "dobj")
        thing = (noun is not None and noun.i > verb.i) or verb.doc[verb.i + 1 : verb.i + 3].text == "up to"
        return thing and taken and not _has_recipient(verb) and not _is_owning(verb)
    if verb_class.when == "has_amount":  # "you save $20", but not "you save the file"
        things = [token for noun in children(verb, "dobj") for token in (noun, *noun.lefts)]
        return any(is_money(token) or token.lower_ in ("%", "money", "time", "lives") for token in things)
    if verb_class.when == "received":  # "you will be refunded"
        return is_passive(verb) and stance.subject is not None and stance.person != "they"
    if verb_class.when == "affects_us":  # "your account will be closed", but not "I closed my account"
        patient = child(verb, "dobj")
        if is_passive(verb) or (patient is None and stance.person == "they"):
            return is_passive(verb) or (stance.subject is not None and owner_of(stance.subject) != "they")
        return patient is not None and owner_of(patient) not in ("they", stance.person)
    return True


def _gives_a_name(verb: Token) -> bool:
    """ "Call me Dave", but not "Call me Monday"."""
    if not Line.of(verb.doc).has(
        "call me !(DATES|TIMES|VAGUE_WORDS|SMALL_WORDS|PARTICLES|MANNERS|CALLING_MANNERS) _", verb.i
    ):
        return False
    name = verb.nbor(2)
    return name.is_alpha and (name.is_title or name.pos_ == "PROPN" or (name.dep_ == "oprd" and name.pos_ != "ADV"))


def _has_recipient(verb: Token) -> bool:
    """ "Get me the report": whatever the verb, something changes hands."""
    return child(verb, "dobj") is not None and any(token.pos_ == "PRON" for token in children(verb, "dative"))


def _actor(event: Event) -> str | None:
    """In a passive, the actor is the agent, or some unnamed "they"."""
    present = auxiliaries(event.verb) <= {"am", "are"} and event.stance.person != "they"  # "I am headed north"
    if not is_passive(event.verb) or (present and child(event.verb, "agent") is None):
        return event.stance.person
    agents = [noun for by in children(event.verb, "agent") for noun in children(by, "pobj")]
    return person_of(agents[0]) if agents else "they"


def _subject(event: Event, noun: Token | None) -> str | None:
    """The hearer's own gain or loss has no subject: "you will win", "your card expires"."""
    subject, person = event.stance.subject, event.stance.person
    if noun is not None and owner_of(noun) != "they":
        person = owner_of(noun)
    elif subject is not None and person == "they" and (is_passive(event.verb) or child(event.verb, "dobj") is None):
        owner = owner_of(subject)
        person = owner if owner == "you" or is_passive(event.verb) else person
    return None if person == "you" else person

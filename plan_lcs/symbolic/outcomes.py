"""What a clause holds out to the hearer, where its verb's class does not say."""

from spacy.tokens import Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.events import Event
from plan_lcs.symbolic.lexicon import VerbClass
from plan_lcs.symbolic.patterns import Line
from plan_lcs.symbolic.syntax import auxiliaries, child, children, is_passive, lemma, owner_of

_SUPPOSING = w.NEGATION_RAISERS | {"assume", "understand"}


def harmed(verb: Token, verb_class: VerbClass) -> str | None:
    """Whom a harm is done to: you, in "we will freeze your savings"."""
    patient = child(verb, "dobj", "nsubjpass")
    if patient is None or not (verb_class.name == "harming" or verb_class.when == "affects_us"):
        return None
    held = lemma(patient) in w.HOLDINGS and "will" in auxiliaries(verb) and child(patient, "poss") is None
    return "you" if held else owner_of(patient)


def threatened(event: Event, threat: bool, framing: VerbClass | None) -> str | None:
    """Whatever will happen if a demand is not met is a loss. "You will not get it" says so already."""
    foretold = threat and not (event.stance.subordinate or event.stance.negated or lemma(event.verb) in _SUPPOSING)
    return "LOSE" if foretold and (framing is None or framing.type == "LOSE") else None


def outcome_of(event: Event) -> str | None:
    """The type of a threat or a promise that the verb alone does not show: "we will take you to court"."""
    verb = event.verb
    line = Line(lemma(verb) if token == verb else token.lower_ for token in verb.doc)
    own_doing = event.stance.person == "you" and lemma(verb) in w.PAYING and not is_passive(verb)
    return next((type_ for type_ in ("LOSE", "GAIN") if not own_doing and any(line.matches(type_, verb.i))), None)


def only_arrives(verb: Token) -> bool:
    """ "The text that you got" says which text, and "you will receive a code" promises nothing."""
    if lemma(verb) not in ("receive", "recieve", "get"):
        return False
    told = verb.dep_ == "relcl" and verb.tag_ in ("VBD", "VBN")
    things = [verb.head] if verb.dep_ == "relcl" else children(verb, "dobj")
    valued = any(lemma(token) in w.VALUABLES for noun in things for token in (noun, *noun.lefts))
    return not valued and (told or any(lemma(noun) in w.SECRETS for noun in things))

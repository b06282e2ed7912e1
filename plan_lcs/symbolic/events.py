"""Finds what in a sentence becomes a frame: the verbs, each with its stance, and whatever is asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.lexicon import Lexicon
from plan_lcs.symbolic.mood import Stance, is_polite, stance_of
from plan_lcs.symbolic.needs import Need, in_fragment, need_of, permission_to_have
from plan_lcs.symbolic.parsing import Sentence
from plan_lcs.symbolic.questions import Question, asked_for, request_in_question
from plan_lcs.symbolic.syntax import (
    auxiliaries,
    child,
    children,
    has_wh_word,
    is_negated,
    is_verb,
    lemma,
    marker_of,
    owner_of,
    precedes_object,
    sense_of,
    subject_of,
)
from plan_lcs.symbolic.wrappers import unwrap


@dataclass(frozen=True)
class Event:
    verb: Token
    stance: Stance


Finding = Event | Need | Question


def find(sentence: Sentence, lexicon: Lexicon) -> list[Finding]:
    return _Walker(sentence, lexicon).findings()


class _Walker:
    def __init__(self, sentence: Sentence, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.sentence = sentence
        self.seen: set[Token] = set()

    def findings(self) -> list[Finding]:
        found: list[Finding] = []
        found += self._question() if self.sentence.question else in_fragment(self.sentence.doc)
        for verb in self._outermost_first():
            if verb not in self.seen and not _is_set_aside(verb) and (is_verb(verb) or _is_mistagged(verb)):
                found += self._clause(verb, self._outer_stance(verb))
        return found

    def _outermost_first(self) -> list[Token]:
        return sorted(self.sentence.doc, key=lambda token: sum(1 for _ in token.ancestors))

    def _question(self) -> Sequence[Finding]:
        doc = self.sentence.doc
        root = doc[:].root
        if doc[0].lower_ in ("i", "we") and (need := need_of(root, stance_of(root, Stance()))):
            self.seen.add(root)
            return [need]
        if needs := permission_to_have(doc):
            self.seen.add(needs[0].cue)
            return needs
        if (request := request_in_question(doc)) and not _is_feared(request[0], self.lexicon):
            found = list(self._clause(*request))
            if any(not isinstance(item, Event) or _can_be_requested(item) for item in found):
                return found
        questions = asked_for(doc)
        # What is asked about is not also reported: "Did you get it?" promises no gain.
        self.seen.update(token for question in questions for token in question.tokens if not _is_presupposed(token))
        return questions

    def _outer_stance(self, verb: Token) -> Stance:
        bare_wish = verb.head.dep_ == "ROOT" and verb.head.pos_ == "ADJ" and verb.head.lower_ in w.WISHES
        if bare_wish and verb.dep_ == "xcomp":  # "Happy to check"
            return Stance(person="I")
        if is_polite(verb) or (not self.sentence.question and _is_main(verb)):
            return Stance()
        # A subordinate verb without a subject takes that of the nearest clause that has one.
        above = next((subject_of(head) for head in verb.ancestors if subject_of(head) is not None), None)
        if verb.dep_ in ("acl", "relcl"):
            above = verb.head
        elif verb.dep_ == "xcomp" and child(verb.head, "dobj") is not None:
            above = child(verb.head, "dobj")
        person = "you" if above is None else owner_of(above) if above.pos_ == "PRON" else "they"
        return Stance(above, person, rule="subordinate", subordinate=True)

    def _clause(self, verb: Token, outer: Stance) -> Iterator[Finding]:
        self.seen.add(verb)
        stance = stance_of(verb, outer)
        if outer.request == "let's":
            stance = outer
        elif outer.rule == "definition" and verb.dep_ == "relcl":
            stance = replace(stance, subject=outer.subject, person=outer.person)
        if need := need_of(verb, stance):
            yield need
        elif (inner := unwrap(verb, stance)) and inner[0] not in self.seen:
            yield from self._clause(*inner)
        else:
            yield Event(verb, stance)
            if stance.request:
                for step in steps_of(verb):
                    yield from self._clause(step, replace(stance, request="means", negated=False))
        for other in children(verb, "conj"):
            if other not in self.seen and is_verb(other):
                yield from self._clause(other, _coordinated(verb, other, outer, stance))


def _is_main(verb: Token) -> bool:
    """A clause that stands on its own. The parser hangs the first of two run-on clauses under the second."""
    if marker_of(verb) not in (None, "so") or "to" in auxiliaries(verb):
        return False
    if verb.dep_ == "ROOT":
        return True
    finite = subject_of(verb) is not None and (verb.tag_ not in ("VB", "VBG", "VBN") or bool(auxiliaries(verb)))
    if verb.dep_ == "conj":
        return finite or verb.head.dep_ == "ROOT"
    if verb.dep_ not in ("ccomp", "parataxis", "advcl", "dep") or has_wh_word(verb) or not _is_main(verb.head):
        return False
    if marker_of(verb) == "so":
        return finite and not auxiliaries(verb) & {"can", "could", "may"}
    return finite or (verb.i <= 1 and verb.tag_ == "VB")


def _coordinated(first: Token, second: Token, outer: Stance, stance: Stance) -> Stance:
    """The second of two verbs shares the first's subject, and its negation after "or": "don't call or write"."""
    if subject_of(second) is not None:
        return Stance(subordinate=outer.subordinate, rule=outer.rule)
    joiner = child(first, "cc")
    same_form = second.tag_ == first.tag_ and not auxiliaries(second)
    negated = stance.negated and same_form and joiner is not None and joiner.lower_ in ("or", "nor")
    request = None if auxiliaries(second) - {"do"} else stance.request
    between = [token.lower_ for token in first.doc[first.i : second.i]]
    if not {"i", "we", "he", "she", "they"}.isdisjoint(between) and not w.MODALS.isdisjoint(between) and request:
        # In "send it so I can check it and call you", the parser joins "call" to "send".
        addressed = {"me", "us"} & {token.lower_ for token in second.doc[second.i : second.i + 4]}
        if not (addressed or is_polite(second)):
            return Stance(person="I", subordinate=True)
    bare = not (stance.negated or auxiliaries(second) or is_polite(second))
    if request == "imperative" and bare and lemma(second) in w.OUTCOMES and lemma(first) != "go":
        request = "second imperative"  # "Sign up and get $5" is a promise, and "Pay or lose it" a threat
    return replace(stance, negated=negated, request=request)


def steps_of(verb: Token) -> Iterator[Token]:
    """What is asked along with a request: "help by *sending* $5" and "click here to *confirm*"."""
    for token in verb.rights:
        if token.lower_ == "by":
            yield from (inner for inner in children(token, "pcomp") if inner.tag_ == "VBG")
        elif token.dep_ in ("advcl", "xcomp") and lemma(verb) in w.GATEWAYS and "to" in auxiliaries(token):
            yield token


def _can_be_requested(event: Event) -> bool:
    """ "Would you sign?" is a request, while "Would you agree?" only asks."""
    verb = event.verb
    stative = lemma(verb) in w.STATIVES or sense_of(verb) in w.WISHES
    if verb.tag_ == "VBG" and auxiliaries(verb) == {"will", "be"}:  # "Will you be coming?"
        return False
    chosen = lemma(verb) in ("see", "have", "consider") and verb.dep_ == "xcomp"
    return (event.stance.request is not None or event.stance.rule == "offer") and (not stative or chosen)


def _is_feared(verb: Token, lexicon: Lexicon) -> bool:
    """Nobody asks to be harmed: "Will you steal my money?" is a question, and "Can you kill the job?" a request."""
    classes = lexicon.classes_of(lemma(verb), verb.lower_)
    harms = any(one.type == "LOSE" and one.when == "always" for one in classes)
    ours = any(token.lower_ in ("me", "us", "my", "our") for token in verb.doc[verb.i + 1 : verb.i + 4])
    return harms and ours and not (is_polite(verb) or is_negated(verb))


def _is_presupposed(token: Token) -> bool:
    """The clause after "did you know that" is told rather than asked."""
    return any(head.dep_ == "ccomp" and lemma(head.head) == "know" for head in (token, *token.ancestors))


def _is_set_aside(verb: Token) -> bool:
    """ "instead of *winning*" names what does not happen, and "the money *received*" only says which money."""
    if verb.dep_ == "pcomp":
        return verb.head.lower_ in ("without", "than") or verb.head.left_edge.lower_ == "instead"
    return verb.dep_ == "acl" and verb.tag_ == "VBN" and not auxiliaries(verb)


def _is_mistagged(token: Token) -> bool:
    """What stands between "please" and an object is a verb: "Please *forward* the contract"."""
    heads_sentence = token.dep_ == "ROOT" and token.pos_ in ("NOUN", "PROPN", "ADJ")
    return token.is_alpha and is_polite(token) and (heads_sentence or precedes_object(token))

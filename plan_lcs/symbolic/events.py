"""Finds what in a sentence becomes a frame: the verbs, each with its stance, and whatever is asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Token

from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.mood import Stance, is_polite, stance_of
from plan_lcs.symbolic.parsing import Sentence
from plan_lcs.symbolic.questions import Question, asked_for, request_in_question
from plan_lcs.symbolic.syntax import (
    auxiliaries,
    child,
    children,
    has_wh_word,
    is_content,
    is_money,
    is_passive,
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


@dataclass(frozen=True)
class Need:
    """A thing that the speaker asks for with no verb of giving: "I need your address"."""

    cue: Token
    noun: Token
    rule: str
    subject: str | None = None


Finding = Event | Need | Question


def find(sentence: Sentence) -> list[Finding]:
    return _Walker(sentence).findings()


class _Walker:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.seen: set[Token] = set()

    def findings(self) -> list[Finding]:
        found = list(self._question()) if self.sentence.question else list(self._fragment())
        for verb in self._outermost_first():
            if verb not in self.seen and not _is_set_aside(verb) and (is_verb(verb) or _is_mistagged(verb)):
                found += self._clause(verb, self._outer_stance(verb))
        return found

    def _outermost_first(self) -> list[Token]:
        return sorted(self.sentence.doc, key=lambda token: sum(1 for _ in token.ancestors))

    def _question(self) -> Sequence[Finding]:
        doc = self.sentence.doc
        root = doc[:].root
        if doc[0].lower_ in ("i", "we") and (need := _need(root, stance_of(root, Stance()))):
            self.seen.add(root)
            return [need]
        if need := _permission_to_have(root):
            self.seen.add(need.cue)
            return [need]
        if request := request_in_question(doc):
            found = list(self._clause(*request))
            if any(not isinstance(item, Event) or _can_be_requested(item) for item in found):
                return found
        questions = asked_for(doc)
        # What is asked about is not also reported: "Did you get it?" promises no gain.
        self.seen.update(token for question in questions for token in question.tokens if not _is_presupposed(token))
        return questions

    def _fragment(self) -> Iterator[Need]:
        """ "Your card number, please" asks for a thing, and a bare "50 cents" offers one."""
        doc = self.sentence.doc
        nouns = [token for token in doc if token.pos_ in ("NOUN", "PROPN", "NUM") and token.lower_ != "please"]
        if not nouns or any(map(is_verb, doc)):
            return
        noun = min(nouns, key=lambda token: sum(1 for _ in token.ancestors))
        if doc[-2].lower_ == "please":
            yield Need(noun, noun, "noun with please")
        elif money := next((token for token in doc if is_money(token)), None):
            yield Need(money, money.head if money.is_currency and money.head.like_num else money, "amount", subject="I")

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
        if (inner := unwrap(verb, stance)) and inner[0] not in self.seen:
            yield from self._clause(*inner)
        elif need := _need(verb, stance):
            yield need
        else:
            yield Event(verb, stance)
            if stance.request:
                for step in _steps(verb):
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
    if (
        request == "imperative"
        and not (stance.negated or auxiliaries(second) or is_polite(second))
        and lemma(second) in w.OUTCOMES
    ):
        request = "second imperative"  # "Sign up and get $5" is a promise, and "Pay or lose it" a threat
    return replace(stance, negated=negated, request=request)


def _steps(verb: Token) -> Iterator[Token]:
    """What is asked along with a request: "help by *sending* $5" and "click here to *confirm*"."""
    for token in verb.rights:
        if token.lower_ == "by":
            yield from (inner for inner in children(token, "pcomp") if inner.tag_ == "VBG")
        elif token.dep_ in ("advcl", "xcomp") and lemma(verb) in w.GATEWAYS and "to" in auxiliaries(token):
            yield token


def _need(verb: Token, stance: Stance) -> Need | None:
    """ "I'll need your address", "I would like a refund" and "Your signature is required"."""
    if (
        stance.negated
        or verb.tag_ == "VBD"
        or (stance.subordinate and marker_of(verb) not in ("because", "since", "so"))
    ):
        return None
    base = lemma(verb)
    if is_passive(verb) and base in ("need", "require") and stance.subject is not None:
        return Need(verb, stance.subject, "need") if owner_of(stance.subject) == "you" else None
    noun = child(verb, "dobj")
    if base == "ask" and verb.tag_ != "VBN":
        noun = next((child(prep, "pobj") for prep in verb.rights if prep.lower_ == "for"), None)
    elif noun is None and base in w.DESIRES and verb.nbor().lower_ == "your":
        noun = verb.nbor().head  # the parser took it for the subject of a clause
    if noun is None or ((noun.pos_ == "PRON" or not any(map(is_content, noun.subtree))) and noun.lower_ != "more"):
        return None
    if stance.person not in ("I", "we"):
        return (
            Need(verb, noun, "need")
            if base == "need" and stance.person == "they" and noun.left_edge.lower_ == "your"
            else None
        )
    wished = base in ("like", "love", "appreciate", "prefer") and "would" in auxiliaries(verb)
    fetched = (
        base in ("get", "have", "know") and verb.dep_ == "xcomp" and lemma(verb.head) in w.DESIRES | {"like", "love"}
    )
    fetched &= base == "know" or owner_of(noun) == "you"
    return Need(verb, noun, "need") if base in w.DESIRES or base == "ask" or wished or fetched else None


def _permission_to_have(verb: Token) -> Need | None:
    """ "Could I have your name?"."""
    doc = verb.doc
    if len(doc) < 4 or doc[0].lower_ not in ("can", "could", "may", "might") or doc[1].lower_ not in ("i", "we"):
        return None
    verb = next((token for token in doc[2:5] if token.lower_ in w.RECEIVING_VERBS), verb)
    objects = [token for token in verb.rights if token.dep_ in ("dobj", "npadvmod") and token.lower_ != "you"]
    objects += [noun for prep in verb.rights if prep.lower_ == "for" for noun in children(prep, "pobj")]
    return Need(verb, objects[0], "may I have") if verb.lower_ in w.RECEIVING_VERBS and objects else None


def _can_be_requested(event: Event) -> bool:
    """ "Would you sign?" is a request, while "Would you agree?" only asks."""
    verb = event.verb
    stative = lemma(verb) in w.STATIVES or sense_of(verb) in w.WISHES
    chosen = lemma(verb) in ("see", "hear", "know", "have", "consider") and verb.dep_ == "xcomp"
    return (event.stance.request is not None or event.stance.rule == "offer") and (not stative or chosen)


def _is_presupposed(token: Token) -> bool:
    """The clause after "did you know that" is told rather than asked."""
    return any(head.dep_ == "ccomp" and lemma(head.head) == "know" for head in (token, *token.ancestors))


def _is_set_aside(verb: Token) -> bool:
    """ "instead of *winning*" and "without *losing*" name what does not happen."""
    return verb.dep_ == "pcomp" and (verb.head.lower_ in ("without", "than") or verb.head.left_edge.lower_ == "instead")


def _is_mistagged(token: Token) -> bool:
    """What stands between "please" and an object is a verb: "Please *forward* the contract"."""
    return (
        is_polite(token)
        and token.is_alpha
        and ((token.dep_ == "ROOT" and token.pos_ in ("NOUN", "PROPN", "ADJ")) or precedes_object(token))
    )

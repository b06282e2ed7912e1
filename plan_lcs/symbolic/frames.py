"""Turns to plans: split, parse, find, label roles in one call, and write the frames."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain

from plan_lcs.plans import FRAMING, RESPOND, Frame, Plan
from plan_lcs.symbolic import words as w
from plan_lcs.symbolic.actions import Action, action_of
from plan_lcs.symbolic.events import Event, find
from plan_lcs.symbolic.lexicon import Lexicon
from plan_lcs.symbolic.needs import Need
from plan_lcs.symbolic.parsing import Sentence, parse_runs
from plan_lcs.symbolic.patterns import Line
from plan_lcs.symbolic.phrases import conjuncts, noun_phrase, with_tender
from plan_lcs.symbolic.pronouns import MAX_SENTENCES_BACK, resolve
from plan_lcs.symbolic.questions import Question
from plan_lcs.symbolic.splitting import MAX_RUN_WORDS, Formula, Run, split_turn
from plan_lcs.symbolic.targets import NEXT_WORDS, RoleSpans, candidates, head_of
from plan_lcs.symbolic.tokens import tokenize

#: A sentence's words, and the position of a verb among them.
VerbKey = tuple[tuple[str, ...], int]
Label = Callable[[list[VerbKey]], Sequence[RoleSpans]]

# The labeller reads a run once for each of its verbs. Past this many words in a turn, the parse alone gives targets.
MAX_LABELLED_WORDS = 6000
_EMPTY_QUESTION = w.SUBJECT_PRONOUNS | w.AUXILIARIES | w.NEGATORS | w.ANAPHORS.keys() | {"yourself", "yours"}


@dataclass
class ParsedText:
    formulas: list[Formula] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)


def plan_turns(
    texts: Sequence[str], previous: Sequence[str | None], lexicon: Lexicon, spacy_model: str, label: Label | None
) -> list[Plan]:
    turns = _read([*texts, *filter(None, previous)], lexicon, spacy_model)
    found = {
        text: [find_frames(sentence, lexicon) for sentence in turns[text].sentences] for text in dict.fromkeys(texts)
    }
    wanted = {text: _to_label(items) if label else [] for text, items in found.items()}
    keys = list(dict.fromkeys(chain.from_iterable(wanted.values())))
    roles = dict(zip(keys, label(keys), strict=True)) if label and keys else {}
    own = {text: {key: roles[key] for key in wanted[text]} for text in wanted}
    return [
        write_plan(turns[text], found[text], own[text], turns[before].sentences if before else [], lexicon)
        for text, before in zip(texts, previous, strict=True)
    ]


def _read(texts: Sequence[str], lexicon: Lexicon, spacy_model: str) -> dict[str, ParsedText]:
    """Splits and parses each distinct text once."""
    turns = {text: ParsedText() for text in texts}
    owners: list[str] = []
    runs: list[Run] = []
    for text, turn in turns.items():
        words = tokenize(text, lexicon.names, lexicon.verbs)
        for piece in split_turn(words, lexicon.verbs):
            if isinstance(piece, Formula):
                turn.formulas.append(piece)
            else:
                owners.append(text)
                runs.append(piece)
    for text, (run, doc) in zip(owners, parse_runs(runs, lexicon.verbs, spacy_model), strict=True):
        rule = run.request and run.request[0]
        turns[text].sentences.append(Sentence(doc, run.words, text, run.question, rule, run.threat))
    return turns


def find_frames(sentence: Sentence, lexicon: Lexicon) -> list[Action | Need | Question]:
    items = (
        action_of(item, lexicon, sentence.threat) if isinstance(item, Event) else item
        for item in find(sentence, lexicon)
    )
    return [item for item in items if item is not None]


def _to_label(found: Sequence[Sequence[Action | Need | Question]]) -> list[VerbKey]:
    keys = [_key(item) for item in chain.from_iterable(found) if isinstance(item, Action) and item.noun is None]
    costs = accumulate(len(words) for words, _ in keys)
    return [key for key, cost in zip(keys, costs, strict=True) if cost <= MAX_LABELLED_WORDS]


def _key(action: Action) -> VerbKey:
    return tuple(token.text for token in action.verb.doc), action.verb.i


def write_plan(
    turn: ParsedText,
    found: Sequence[Sequence[Action | Need | Question]],
    roles: dict[VerbKey, RoleSpans],
    previous: Sequence[Sentence],
    lexicon: Lexicon,
) -> Plan:
    placed = [
        (start, Frame(RESPOND, action, lemma=action, span=(start, end), rule="set phrase"))
        for action, start, end in turn.formulas
        if action
    ]
    for index, (sentence, items) in enumerate(zip(turn.sentences, found, strict=True)):
        recent = turn.sentences[max(0, index - MAX_SENTENCES_BACK) : index + 1]
        fees = list(_fee_frames(sentence))
        for item in items:
            if fees and item.rule == "amount":  # a sum that is demanded is no offer
                continue
            if isinstance(item, Action):
                frames = _action_frames(item, roles.get(_key(item), {}), recent, previous, lexicon)
                cue = item.event.verb
            else:
                frames = _giving_frames(item, sentence)
                cue = item.cue if isinstance(item, Need) else item.tokens[0]
            placed += [(sentence.words[cue.i].start, frame) for frame in frames]
        for frame in fees:
            if frame.span and not any(_covers(other, frame) for _, other in placed[-MAX_RUN_WORDS:]):
                placed.append((frame.span[0], frame))
    return Plan(_merge([frame for _, frame in sorted(placed, key=lambda item: item[0])]))


def _action_frames(
    action: Action,
    roles: RoleSpans,
    recent: Sequence[Sentence],
    previous: Sequence[Sentence],
    lexicon: Lexicon,
) -> Iterator[Frame]:
    """One frame for each conjunct of the first target that says something, or one frame without a target."""
    sentence, verb = recent[-1], action.event.verb
    own = [verb, action.verb] if action.noun is None else [verb, action.noun]
    own += [token for token in verb.rights if token.lower_ in action.words.split()[1:]]
    if action.event.stance.negated:
        negations = [token for token in verb.doc[: verb.i + 2] if {token.lower_, token.lemma_} & w.NEGATIONS]
        own += [verb.doc[max(0, token.i - (token.lower_ == "n't"))] for token in negations[-1:]]
    frame = Frame(
        action.type,
        action.words,
        subject=action.subject,
        kind=lexicon.types[action.type],
        lemma=action.lemma.split()[0],
        span=sentence.span(own),
        rule=sentence.rule if sentence.rule and action.rule == "imperative" else action.rule,
        verb_class=action.verb_class,
        affected=action.affected,
    )
    for targets in candidates(action, roles):
        informative = [target for target in targets if target.is_informative or target.role == NEXT_WORDS]
        for target in informative:
            text, head = sentence.quote(target.tokens), sentence.lemma(head_of(target.tokens))
            yield replace(frame, target=text, head=head, role=target.role, span=sentence.span([*own, *target.tokens]))
        if informative:
            return
        if targets[0].is_anaphor:
            *before, pronoun = targets[0].tokens
            if found := resolve(pronoun, verb, recent, previous, action.type == "GIVE"):
                if frame.kind == FRAMING and pronoun.i < verb.i and found.text.lower().startswith("your "):
                    frame = replace(frame, subject=None, affected="you")  # "Verify your account or it will be closed"
                text, role = f"{sentence.quote(before)} {found.text}", f"{targets[0].role}, pronoun"
                yield replace(frame, target=text, head=found.head, role=role, span=sentence.span([*own, pronoun]))
                return
    yield frame


def _giving_frames(item: Need | Question, sentence: Sentence) -> Iterator[Frame]:
    """`GIVE [give [...]]`, for a thing that is needed or asked about."""
    frame = Frame("GIVE", "give", lemma="give", rule=sentence.rule or item.rule)
    if isinstance(item, Need):
        frame = replace(frame, subject=item.subject, role="thing needed")
        phrases, cue, prefix = [with_tender(noun_phrase(noun)) for noun in conjuncts(item.noun)], item.cue, ""
    else:
        frame = replace(frame, role="thing asked")
        phrases, cue, prefix = [list(item.tokens)], sentence.doc[0], "whether " if item.polar else ""
    for tokens in phrases:
        span = sentence.span([cue, *tokens])
        if all(token.lower_ in _EMPTY_QUESTION for token in tokens):  # "And you?" and "Do you?" only echo
            yield replace(frame, role=None, span=span)
        else:
            yield replace(
                frame, target=prefix + sentence.quote(tokens), head=sentence.lemma(head_of(tokens)), span=span
            )


def _fee_frames(sentence: Sentence) -> Iterator[Frame]:
    """A fee that is named is asked for: "a fee of $90 applies"."""
    line = Line.of(sentence.doc)
    for start in range(len(sentence.doc)):
        for rule, end in line.matches("fees", start):
            tokens = list(sentence.doc[start:end])
            target, head = sentence.quote(tokens), sentence.lemma(head_of(tokens))
            yield Frame("GIVE", "pay", target, lemma="pay", head=head, span=sentence.span(tokens), rule=rule)


def _covers(frame: Frame, other: Frame) -> bool:
    alike = (frame.request, frame.affected) == (other.request, other.affected)
    return bool(alike and frame.span and other.span and frame.span[0] < other.span[1] <= frame.span[1])


def _merge(frames: list[Frame]) -> list[Frame]:
    """Drops a repeat, and a frame that another says with a target: "I'll donate. I'll donate $1"."""
    full = {(frame.type, frame.subject, frame.action) for frame in frames if frame.target}
    kept: dict[str, Frame] = {}
    for frame in frames:
        if frame.target or (frame.type, frame.subject, frame.action) not in full:
            kept.setdefault(str(frame).lower(), frame)
    return list(kept.values())

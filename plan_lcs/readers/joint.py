"""Instances for the joint model: windows of a dialogue, each with several replies of one speaker."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any, Optional

import numpy
import torch
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField, TensorField

from plan_lcs.english.sentences import whole_sentences
from plan_lcs.errors import PlanLcsError
from plan_lcs.plans import Plan
from plan_lcs.policies.screening import shows_private_details
from plan_lcs.readers.dialogue import PADDING, DialogueReader
from plan_lcs.readers.windows import runs_of_one_speaker, windows_of
from plan_lcs.rows import Row
from plan_lcs.tokens.chat import END_OF_MESSAGE, ChatFormat
from plan_lcs.tokens.packing import TRUNK, Part, Window
from plan_lcs.tokens.source import Source

LONG_REPLY = "reply over max_target_tokens"
LONG_SETTING = "setting over max_setting_tokens"
UNCLEAN_REPLY = "reply with markup or no final stop, under clean_replies"

_UNCLEAN = re.compile(r"[\[\]<>{}*]|https?:|www\.|[^.?!]$")
_GLUE = re.compile(
    r"(?<!\S)(?:an?|the|is|are|was|were|am|be|will|ha(?:s|ve)|at|of|its|(?:it|there)(?:'s)?|that's|they(?:'re)?)(?!\S)",
    re.IGNORECASE,
)
_FACT_FORMS = ("{Name}: {value}.", "The {name} is {value}.")
# Often none, so that the model does not come to need them.
_EARLIER_TURNS = (0, 0, 0, 1, 2, 4)


@DatasetReader.register("joint")
class JointReader(DialogueReader):
    """Also reads a row's `setting`, and adds its `facts` to that. Takes the parameters of `DialogueReader` too, but for
    `max_history_tokens`. `max_instances` counts replies.

    # Parameters

    base_model : a Llama whose tokenizer has ChatML's marks.
    max_setting_tokens : a row with a longer setting is not learned from. In replying, the model reads its opening.
    max_context_tokens : the setting and the turns together. The oldest turns are dropped to fit.
    max_window_tokens : a window that is longer is split, unless it has only one reply.
    context_dropout : the share of windows that lose `setting`, and (independently) `role`. It holds in every split.
    terse_share : the share of plans whose statements lose their small words, as a person would jot them down.
    clean_replies : learn only replies that end a sentence and have no markup or link, and mend their capitals.
    """

    end_of_text = END_OF_MESSAGE
    plan_is_optional = True
    reads_setting = True
    default_decoder = "best_of"
    history_turns = 40

    def __init__(
        self,
        base_model: str = "HuggingFaceTB/SmolLM2-360M-Instruct",
        notation: int = 2,
        max_setting_tokens: int = 400,
        max_context_tokens: int = 512,
        max_window_tokens: int = 1024,
        terse_share: float = 0.15,
        clean_replies: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(base_model=base_model, notation=notation, **kwargs)
        max_turn_tokens = self.source_format.max_utterance_tokens
        self.chat = ChatFormat(self.codec, max_turn_tokens, max_setting_tokens, max_context_tokens)
        self.max_window_tokens = max_window_tokens
        self.terse_share = terse_share
        self.clean_replies = clean_replies

    def opening_of(self, setting: Optional[str], role: Optional[str]) -> Optional[str]:
        # Tokens may merge differently where the two texts meet.
        room = self.chat.max_setting_tokens - len(self.chat.system(role, None)) - 2
        tokens = self.codec.words(setting or "")
        if len(tokens) <= max(room, 0):
            return setting
        return whole_sentences(self.codec.decode(tokens[: max(room, 0)]).strip().rstrip("\ufffd"))

    def plan_source(self, row: Row, utterance_plan: Plan) -> Source:
        return self._after_context(row, self.chat.before_plan(self.readable(utterance_plan)))

    def reply_source(self, row: Row, utterance_plan: Plan, plan: Optional[Plan]) -> Source:
        return self._after_context(row, self.chat.before_reply(self.readable(utterance_plan), plan))

    def context_of(self, row: Row) -> str:
        """The most that it may read. Each window is checked again for what it really holds."""
        return f"{row.get('role') or ''}\n{self.given(row)}"

    def reason_to_skip(self, row: Row) -> str | None:
        if reason := super().reason_to_skip(row):
            return reason
        if len(self.codec.words(self._own(row["reference"]))) > self.max_target_tokens:
            return LONG_REPLY
        if self.clean_replies and _UNCLEAN.search(self._own(row["reference"])):
            return UNCLEAN_REPLY
        try:
            # In the longer of the two forms.
            self.chat.system(row.get("role"), _setting_of([row], _FACT_FORMS[-1], Random(0)))
        except PlanLcsError:
            return LONG_SETTING
        return None

    def text_to_instance(self, row: Row) -> Instance:
        """A window of one reply, with all of its context. The row must be annotated."""
        window = Window(self.chat)
        window.add_context(self._after_context(row, []).tokens)
        window.add_reply(row["reference"], self._plan(row, "utterance_plan"), self._plan(row, "reference_plan"))
        return _instance(window, [row])

    def instances(self, rows: Iterable[Row]) -> Iterator[Instance]:
        for run in runs_of_one_speaker(rows):
            random = Random(repr([run[0].get(key) for key in ("utterance", "reference", "repeat_number")]))
            for window_rows in windows_of(run, random):
                yield from self._fitting(window_rows, random)

    def _fitting(self, rows: list[Row], random: Random) -> Iterator[Instance]:
        try:
            window = self._window(rows, random)
        except PlanLcsError:  # the facts of several replies can overfill a setting
            if len(rows) == 1:
                raise
            window = None
        if window is None or (len(rows) > 1 and len(window.tokens) > self.max_window_tokens):
            yield from self._fitting(rows[: len(rows) // 2], random)
            yield from self._fitting(rows[len(rows) // 2 :], random)
        elif any(window.parts):
            yield _instance(window, rows)

    def _window(self, rows: list[Row], random: Random) -> Window:
        setting, role = (
            part if random.random() >= self.context_dropout else None
            for part in (_setting_of(rows, random.choice(_FACT_FORMS), random), rows[0].get("role"))
        )
        latest_first = list(reversed(rows[0].get("history") or ()))[: random.choice(_EARLIER_TURNS)]
        history = [turn if age % 2 else self._own(turn) for age, turn in enumerate(latest_first)][::-1]
        window = Window(self.chat)
        window.add_context(self.chat.context(rows[0]["utterance"], history, role, setting).tokens)
        for row in rows:
            if row is not rows[0]:
                window.add_turn(row["utterance"])
            reply, plan = self._own(row["reference"]), self._plan(row, "reference_plan")
            if self.skip_private_details and self._is_learned_by_heart(row, window):
                window.add_turn(reply, is_own=True)
            else:
                shown = _terse(plan) if random.random() < self.terse_share else plan
                window.add_reply(reply, self._plan(row, "utterance_plan"), shown, learn_plan=shown == plan)
        return window

    def _is_learned_by_heart(self, row: Row, window: Window) -> bool:
        """The source of a detail may have been dropped from this window, or cut from a long turn."""
        trunk = [token for token, branch in zip(window.tokens, window.branches, strict=True) if branch == TRUNK]
        given, reply = self.codec.decode(trunk), self.replacer.without_kept(self._own(row["reference"]))
        return shows_private_details(reply, given) or self.personal_details.are_taught(row, given)

    def _after_context(self, row: Row, tokens: list[int]) -> Source:
        context = self.chat.context(row["utterance"], row.get("history") or (), row.get("role"), row.get("setting"))
        return context._replace(tokens=context.tokens + tokens)

    def _own(self, text: str) -> str:
        """A turn of the side that the model plays."""
        if not self.clean_replies:
            return text
        text = re.sub(r"\bi\b", "I", re.sub(r" +(?=[,.?!])", "", text.strip()))
        return re.sub(r"(?:^|(?<=[.?!] ))[a-z]", lambda letter: letter[0].upper(), text)


def _setting_of(rows: list[Row], form: str, random: Random) -> str:
    """The facts are shuffled, so that their order does not tell which reply needs which."""
    facts: list[str] = []
    for given in (row["facts"] for row in rows if row.get("facts")):
        pairs = list(given.items()) if isinstance(given, dict) else given if isinstance(given, list) else [given]
        facts += [_fact(pair, form) for pair in pairs]
    facts = list(dict.fromkeys(facts))
    random.shuffle(facts)
    return " ".join([rows[0].get("setting") or "", *facts]).strip()


def _fact(fact: Any, form: str) -> str:
    if not (isinstance(fact, list | tuple) and len(fact) == 2):
        return str(fact)
    name, value = map(str, fact)
    return form.format(Name=name.capitalize(), name=name, value=value.rstrip("."))


def _terse(plan: Plan) -> Plan:
    return Plan(
        replace(frame, target=_GLUE.sub("", frame.target or "").strip() or frame.target) if frame.statement else frame
        for frame in plan
    )


def _instance(window: Window, rows: list[Row]) -> Instance:
    names = ("tokens", "positions", "branches", "labels", "parts")
    fields = {name: TensorField(torch.tensor(getattr(window, name)), padding_value=PADDING) for name in names}
    # AllenNLP leaves an array on the CPU.
    learned = MetadataField(numpy.array(window.parts) > Part.GIVEN)
    return Instance({**fields, "learned": learned, "rows": MetadataField(rows)})

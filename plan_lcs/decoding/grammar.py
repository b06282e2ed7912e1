"""Keeps a learned planner within the notation, so that every plan parses."""

import math
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from more_itertools import map_reduce

from plan_lcs.decoding.biases import NO_BIASES, PLAN_END
from plan_lcs.decoding.constraints import Constraints
from plan_lcs.nn.guides import Edit, Guide
from plan_lcs.plans import RESPOND, SAY, SUBJECTS
from plan_lcs.tokens.codec import Codec

_MAX_ACTION_TOKENS = 8
# By notation. A statement has up to 14 words, and the joint model's base spells a number digit by digit.
_MAX_TARGET_TOKENS = {1: 24, 2: 36}
_ACTION_START = r" [a-z]+| I"
_ACTION_REST = r" ?[a-z]+|-"
_TARGET_START = r" [^\s\[\]\ufffd\x00-\x1f]+"
_TARGET_REST = r" ?[^\s\[\]\ufffd\x00-\x1f]+"
# The second is of notation 2.
_COMMON_OPENINGS = ("GIVE [give [", f"{RESPOND} [{SAY} [")
_DIGITS = r"[0-9]+"
_BEFORE_VERB = {"not", *(subject.lower() for subject in SUBJECTS)}


class PlanGrammar(Guide):
    """It also ends each part in time, so that a plan is whole within `max_tokens`."""

    # A plan's words are mostly new, so after one matching token nine guesses in ten are wrong.
    least_match = 2

    def __init__(
        self,
        codec: Codec,
        constraints: Constraints,
        max_frames: int,
        word_temperature: float = 1.0,
        type_top_p: float = 1.0,
        notation: int = 1,
        biases: Mapping[str, float] = NO_BIASES,
    ) -> None:
        self.codec = codec
        self.constraints = constraints
        self.max_frames = max_frames
        self.word_temperature = word_temperature
        self.type_top_p = type_top_p
        self.biases = biases
        self._prefix = codec.plan_tokens(constraints.prefix)
        openings = [(name, f"{name}[") for name in constraints.open_types]
        openings += [(RESPOND, f"{RESPOND}[{action}]") for action in constraints.responses]
        if notation > 1 and constraints.allows_statements:
            openings.append((RESPOND, f"{RESPOND}[{SAY}["))
        self._openings = [(name, codec.plan_tokens(text)) for name, text in openings]
        self._max_target_tokens = _MAX_TARGET_TOKENS[notation]
        # Some tokenizers write the space before a number as a token of its own.
        self._lone_space = codec.words("5")[:-1]
        self._empty_plan = [*codec.words(RESPOND), codec.end]
        opening_tokens = max(map(len, [self._empty_plan, *(tokens for _, tokens in self._openings)]))
        frame_tokens = opening_tokens + _MAX_ACTION_TOKENS + self._max_target_tokens + 3
        self.max_tokens = len(self._prefix) + max_frames * frame_tokens + 1
        self.likely = [token for opening in _COMMON_OPENINGS[:notation] for token in codec.plan_tokens(opening)]

    def edit(self, tokens: list[int]) -> Edit:
        if len(tokens) < len(self._prefix):
            return Edit([self._prefix[len(tokens)]])
        frames = tokens.count(self.codec.close)
        frame = tokens[len(tokens) - tokens[::-1].index(self.codec.close) :] if frames else tokens
        opens = [index for index, token in enumerate(frame) if token == self.codec.open]
        type_ = self.codec.decode(frame[: opens[0]]).strip() if opens else None
        if type_ is None or (type_ == RESPOND and len(opens) == 1):
            return self._in_opening(frame, frames)
        if len(opens) == 1:
            return self._in_action(type_, frame[opens[0] + 1 :])
        return self._in_target(frame[opens[1] + 1 :])

    def _in_opening(self, written: list[int], frames: int) -> Edit:
        """Types may share their first tokens. The bonuses along a type's tokens add up to its bias."""
        options = list(self._openings) if written or frames < self.max_frames else []
        if frames:
            options.append((PLAN_END, [self.codec.end]))
        elif self.constraints.allows_empty:
            options.append((RESPOND, self._empty_plan))
        ways = [(tokens[len(written)], name) for name, tokens in options if tokens[: len(written)] == written]
        bonuses = {}
        if self.biases:
            given = self._mean_bias([name for _, name in ways]) if written else 0.0
            means = map_reduce(ways, lambda way: way[0], lambda way: way[1], self._mean_bias)
            bonuses = {token: mean - given for token, mean in means.items()}
        return Edit([token for token, _ in ways], bonuses=bonuses, top_p=self.type_top_p)

    def _mean_bias(self, names: list[str]) -> float:
        return fmean(self.biases.get(name, 0.0) for name in names)

    def _in_action(self, type_: str, action: list[int]) -> Edit:
        words = tuple(self.codec.decode(action).lower().split())
        brackets = [self.codec.open, self.codec.close]
        if len(action) >= _MAX_ACTION_TOKENS:
            return self._allow(brackets)
        avoided = [kind for kind in self.constraints.avoided if kind.type == type_ and kind.words]
        if any(kind.is_subject and kind.words == words for kind in avoided):
            return self._allow(self.codec.words("not")[:1])
        endings = [kind for kind in avoided if kind.words[:-1] == words and not kind.is_subject]
        forms = [self.codec.words(form) for kind in endings for form in kind.last_forms()]
        edit = self._allow(brackets, _ACTION_REST) if set(words) - _BEFORE_VERB else self._allow([], _ACTION_START)
        return replace(edit, bonuses={form[0]: -math.inf for form in forms if len(form) == 1})

    def _in_target(self, target: list[int]) -> Edit:
        if target and target[-1:] == self._lone_space:
            return self._allow([], _DIGITS)
        if len(target) >= self._max_target_tokens:
            return self._allow([self.codec.close])
        if target:
            return self._allow([self.codec.close, *self._lone_space], _TARGET_REST)
        return self._allow(self._lone_space, _TARGET_START)

    def _allow(self, tokens: list[int], pattern: str | None = None) -> Edit:
        return Edit(tokens, self.codec.only(pattern) if pattern else None, temperature=self.word_temperature)

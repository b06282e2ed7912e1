"""A sequence that is being sampled, and what it asks of each step."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import NamedTuple

from plan_lcs.nn.guides import Edit, Guide
from plan_lcs.nn.speculation import Guesser


@dataclass
class Draw:
    """One sequence to sample. Sampling appends to `tokens`, and sets `ended` if the model chose to stop.

    A `greedy` one takes the likeliest token at each step.
    """

    source: list[int]
    random: Random
    guide: Guide | None = None
    greedy: bool = False
    tokens: list[int] = field(default_factory=list)
    ended: bool = False


class Choice(NamedTuple):
    """The choice of the token at this place among a draw's tokens."""

    place: int
    edit: Edit | None


@dataclass
class Progress:
    """A draw, and how much of its source, start and tokens the network has read."""

    draw: Draw
    start: int
    end: int
    max_tokens: int
    read: int
    _quantiles: list[float] = field(default_factory=list)
    _ahead: list[int] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return self.draw.ended or len(self.draw.tokens) >= self.max_tokens

    @property
    def text(self) -> list[int]:
        return [*self.draw.source, self.start, *self.draw.tokens]

    @property
    def guide(self) -> Guide | None:
        return self.draw.guide

    def quantile(self, place: int) -> float:
        """Each place has its own, however the steps fall. 0 is the likeliest token."""
        while len(self._quantiles) <= place:
            self._quantiles.append(0.0 if self.draw.greedy else self.draw.random.random())
        return self._quantiles[place]

    def take_forced(self) -> None:
        while self.guide and not self.is_over and (token := self.guide.edit(self.draw.tokens).only_token) is not None:
            self._take(token)

    def propose(self, guesses: int) -> tuple[list[int], list[Choice]]:
        """The tokens to feed, which end with some guesses, and the choices that their logits will settle."""
        ahead, choices = list(self.draw.tokens), []
        longest = min(len(ahead) + guesses, self.max_tokens - 1)
        while True:
            edit = self.guide.edit(ahead) if self.guide else None
            choices.append(Choice(len(ahead), edit))
            if len(ahead) >= longest or (token := self._guess(ahead, edit)) is None:
                break
            ahead.append(token)
        self._ahead = ahead
        return [*self.draw.source, self.start, *ahead][self.read :], choices

    def settle(self, chosen: list[int]) -> int:
        """Take the chosen tokens up to the first that was not guessed. Gives how many of those fed were wrong."""
        for token in chosen:
            right = len(self.draw.tokens)
            self._take(token)
            if self._ahead[right : right + 1] != [token]:
                break
        self.read = len(self.draw.source) + 1 + right
        return len(self._ahead) - right

    def _guess(self, tokens: list[int], edit: Edit | None) -> int | None:
        token = edit.only_token if edit and edit.only_token is not None else self._guesser([self.start, *tokens])
        return None if token is None or token == self.end or (edit and not edit.allows(token)) else token

    def _take(self, token: int) -> None:
        if token == self.end:
            self.draw.ended = True
        else:
            self.draw.tokens.append(token)

    @cached_property
    def _guesser(self) -> Guesser:
        guide = self.guide or Guide()
        return Guesser([*self.draw.source, *guide.likely], guide.least_match)

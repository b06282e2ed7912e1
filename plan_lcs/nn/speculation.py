"""Guesses a draw's next tokens from a text that it is apt to copy."""

from collections import defaultdict
from collections.abc import Sequence

_LONGEST_MATCH = 4


class Guesser:
    """What followed the longest match of the latest tokens. Of equal matches, the last in the text wins."""

    def __init__(self, text: Sequence[int], least_match: int = 1) -> None:
        self._least_match = least_match
        self._text = text
        self._after: dict[int, list[int]] = defaultdict(list)
        for place, token in enumerate(text[:-1], 1):
            self._after[token].append(place)

    def __call__(self, tokens: Sequence[int]) -> int | None:
        matches = ((self._match(tokens, place), place) for place in self._after.get(tokens[-1], ()))
        length, place = max(matches, default=(0, 0))
        return self._text[place] if length >= self._least_match else None

    def _match(self, tokens: Sequence[int], place: int) -> int:
        most = min(_LONGEST_MATCH, len(tokens), place)
        return next((back for back in range(1, most) if tokens[-1 - back] != self._text[place - 1 - back]), most)

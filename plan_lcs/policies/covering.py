"""The other sentences that a hush, such as "Keep this to yourself", covers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from plan_lcs.policies.hushing import Hush, Reach, telling_words

GOES_ON = re.compile(r"(?:he|she|his|her|they|their|it|its|this|that|because|also)\b", re.I)


class Covering:
    """For one passage. It may leave out what it gave for an earlier hush, which keeps the work linear."""

    def __init__(self, sentences: Sequence[str], texts: Sequence[str]) -> None:
        self._sentences = sentences
        self._words = [telling_words(text) for text in texts]
        self._places: dict[str, set[int]] = defaultdict(set)
        for place, words in enumerate(self._words):
            for word in words:
                self._places[word].add(place)
        self._naming: dict[frozenset[str], set[int]] = {}
        self._walked: set[tuple[Reach, bool, int]] = set()

    def of(self, hush: Hush, place: int) -> Iterator[int]:
        if hush.reach is Reach.NAMED:
            yield from self._named(hush.subject, place)
            return
        # A line such as "INTERNAL" serves as a heading.
        is_heading = hush.reach is Reach.BELOW and not self._sentences[place].rstrip().endswith(":")
        goes_back = hush.reach in (Reach.LAST, Reach.SEVERAL, Reach.ABOVE) and bool(place)
        for other in self._above(hush.reach, place) if goes_back else self._below(hush.reach, place, is_heading):
            if (step := (hush.reach, is_heading or goes_back, other)) in self._walked:
                return  # from here, the same walk has been made
            self._walked.add(step)
            yield other

    def _named(self, subject: frozenset[str], place: int) -> Iterator[int]:
        if subject and subject not in self._naming:
            self._naming[subject] = set.intersection(*sorted((self._places[word] for word in subject), key=len))
            yield from self._naming[subject]
        if all(other == place for other in self._naming.get(subject, ())):
            beside = (other for other in (place - 1, place + 1) if 0 <= other < len(self._words))
            yield from (other for other in beside if subject & self._words[other])

    def _above(self, reach: Reach, place: int) -> Iterator[int]:
        for other in reversed(range(place)):
            yield other
            is_whole = reach is Reach.LAST and not GOES_ON.match(self._sentences[other])
            if is_whole or self._sentences[other - 1].endswith("\n\n"):
                break

    def _below(self, reach: Reach, place: int, is_heading: bool) -> Iterator[int]:
        for other in range(place + 1, len(self._sentences)):
            if reach is Reach.LINE and self._sentences[other - 1].endswith("\n"):
                break
            yield other
            if self._sentences[other].endswith("\n\n") and not is_heading:
                break

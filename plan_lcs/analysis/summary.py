"""What is known of an input once all its turns have streamed past."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from plan_lcs.analysis.findings import REQUEST
from plan_lcs.analysis.ranking import Ranking
from plan_lcs.analysis.turns import AnalysedTurn
from plan_lcs.plans import FRAMING

FAILURES_SHOWN = 5

_LAST_LISTS = ("other framings", "categories", "channels")


class Tally:
    """Counts phrases without regard to case, and shows each as it was first written."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._wordings: dict[str, str] = {}

    def add(self, phrase: str) -> None:
        self._counts[self._wordings.setdefault(phrase.casefold(), phrase)] += 1

    @property
    def total(self) -> int:
        return self._counts.total()

    def commonest(self, top: int) -> list[tuple[str, int]]:
        return self._counts.most_common(top)


@dataclass
class Speaker:
    """What one speaker said. `framed` counts the requests that share their turn with a framing."""

    name: str
    turns: int = 0
    framed: int = 0
    tallies: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))

    @property
    def requests(self) -> Tally:
        return self.tallies["requests"]

    def add(self, turn: AnalysedTurn) -> None:
        self.turns += 1
        self.framed += len(turn.frames(REQUEST)) if turn.frames(FRAMING) else 0
        for title, phrase in turn.counted():
            self.tallies[title].add(phrase)

    def lists(self) -> dict[str, Tally]:
        """Each tally that holds something, by its title."""
        framings = sorted((title for title in self.tallies if title.endswith(" held out")), key=str.casefold)
        titles = ["requests", "targets", *framings, *_LAST_LISTS]
        return {title: self.tallies[title] for title in titles if self.tallies[title].total}


class Summary:
    """The gravest messages, the rows that failed, and each speaker's totals.

    `notes` gives what the reader skipped or doubted, once the turns are through. With `only_failures` nothing else
    is gathered, so that memory does not grow with the input.
    """

    def __init__(self, notes: Callable[[], list[str]] = list, only_failures: bool = False) -> None:
        self.notes = notes
        self._only_failures = only_failures
        self.ranking = Ranking()
        self.turns = 0
        self.failed = 0
        #: Where the first few failed rows are, and why they failed.
        self.failures: list[str] = []
        #: How many turns have a request of each category.
        self.categories: Counter[str] = Counter()
        self._speakers: dict[str, Speaker] = {}
        self._last_gist = ""

    def counting(self, turns: Iterable[AnalysedTurn]) -> Iterator[AnalysedTurn]:
        for turn in turns:
            if turn.error:
                self.failed += 1
                self.failures += [turn.failure] * (self.failed <= FAILURES_SHOWN)
            elif not self._only_failures:
                self.turns += 1
                self._last_gist = turn.gist
                self.ranking.add(turn)
                self.categories.update({frame.category: 1 for frame in turn.frames(REQUEST) if frame.category})
                if turn.speaker not in self._speakers:
                    self._speakers[turn.speaker] = Speaker(turn.speaker)
                self._speakers[turn.speaker].add(turn)
            yield turn

    @property
    def only_gist(self) -> str:
        """The gist of an input that is one message."""
        return self._last_gist if self.turns == 1 and not self.failed else ""

    @property
    def headline(self) -> str:
        """What must be said before the gravest messages. Nothing reassures while a row is unread."""
        if self.failed:
            rows, they = ("1 row", "it asks") if self.failed == 1 else (f"{self.failed:,} rows", "they ask")
            return f"{rows} could not be analysed, so what {they} for is not known."
        if self.turns > 1 and self.ranking.is_calm:
            return f"No request for money or a secret was found in these {self.turns:,} turns."
        return ""

    @property
    def speakers(self) -> list[Speaker]:
        """Those who ask most come first."""
        return sorted(self._speakers.values(), key=lambda speaker: -speaker.requests.total)

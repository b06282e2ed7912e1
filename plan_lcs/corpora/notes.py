"""What a user should know about how their files were read."""

from collections import Counter, defaultdict

from plan_lcs.printable import one_line

PLACES_SHOWN = 3
DOUBTS_SHOWN = 5
_WAYS_TO_KEEP = {
    "quotation": " To keep what is quoted, use --keep-quotes.",
    "sheet": " To read one, unhide it, or name its text with --text-column.",
}


class Notes:
    """`skipped` counts what gave no row, by a noun such as "notice". A doubt is a guess that may be wrong."""

    def __init__(self) -> None:
        self.skipped: Counter[str] = Counter()
        self._places: dict[str, list[str]] = defaultdict(list)
        self._doubts: list[str] = []
        self._other_doubts = 0
        self._replies = ""

    def skip(self, noun: str, place: str) -> None:
        self.skipped[noun] += 1
        if self.skipped[noun] <= PLACES_SHOWN:
            self._places[noun].append(one_line(place, 200))

    def doubt(self, message: str) -> None:
        if len(self._doubts) < DOUBTS_SHOWN:
            self._doubts.append(one_line(message))
        else:
            self._other_doubts += 1

    def leave_replies(self, file: str, column: str) -> None:
        if not self._replies:
            self._replies = one_line(
                f'Not analysed: the replies under "{column}" ({file}). Name it with --text-column to read them.'
            )

    def lines(self, for_analysis: bool = True) -> list[str]:
        """Replies are left out only of an analysis. Other commands learn from them, or are scored by them."""
        lines = [f"In doubt: {doubt}" for doubt in self._doubts]
        if self._other_doubts:
            lines.append(f"In doubt: {self._other_doubts:,} more like these.")
        for noun, count in self.skipped.most_common():
            places = "; ".join([*dict.fromkeys(self._places[noun]), *["…"] * (count > PLACES_SHOWN)])
            lines.append(f"Skipped {count:,} {noun}{'s' * (count > 1)} ({places}).{_WAYS_TO_KEEP.get(noun, '')}")
        return [*lines, self._replies] if for_analysis and self._replies else lines

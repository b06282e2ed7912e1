"""The count of what a reader leaves out of a source."""

from collections import Counter, defaultdict

from plan_lcs.corpora.formats.tables.columns import EmptyText
from plan_lcs.errors import PlanLcsError
from plan_lcs.printable import one_line
from plan_lcs.rows import Row, place_of

PRIVATE_DETAILS = "private details"
PLACEHOLDER = "placeholder"
OTHER_ROLE = "other role"
NO_REPLY = "no reply"
EMPTY_TURN = "empty turn"
BAD_ROW = "bad row"

PLACES_SHOWN = 3
#: So few bad rows never stop a run, however small their file.
ALWAYS_FEW = 10

_KEEP_PRIVATE = "dataset_reader.skip_private_details=false keeps them"
_SWITCHES = {
    PRIVATE_DETAILS: f"{_KEEP_PRIVATE}, and dataset_reader.keep_details names the public ones",
    PLACEHOLDER: _KEEP_PRIVATE,
    OTHER_ROLE: "dataset_reader.role=null keeps them",
}


class LeftOut:
    """`counts` and the first `places` by reason, and how many pairs were `kept`. It is false when there are none.

    A record that cannot be read has no split, and so counts in each split of its file.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.kept = 0
        self.counts: Counter[str] = Counter()
        self.places: dict[str, list[str]] = defaultdict(list)
        self._first_fault = ""

    def __bool__(self) -> bool:
        return bool(self.counts)

    def __str__(self) -> str:
        if not self:
            return f"kept all {self.kept:,} pairs"
        reasons = ". ".join(self._described(reason, count) for reason, count in self.counts.most_common())
        return f"kept {self.kept:,} pairs, left out {self.counts.total():,}. {reasons}."

    def add(self, reason: str, row: Row, number: int) -> None:
        self._count(reason, place_of(row, number))

    def withdraw(self, reason: str, row: Row, number: int) -> None:
        """For a pair that was counted as kept."""
        self.kept -= 1
        self.add(reason, row, number)

    def add_fault(self, error: PlanLcsError) -> None:
        """Only the first bad row is shown with its cause."""
        self._first_fault = self._first_fault or str(error)
        if error.source in (self.source, self.source.rpartition(":")[0]):
            error = error.but(source="")
        reason = EMPTY_TURN if isinstance(error, EmptyText) else BAD_ROW
        is_first = reason == BAD_ROW and BAD_ROW not in self.counts
        self._count(reason, error.where if error.where and not is_first else str(error.as_clause()))

    def refuse_if_unusable(self, records: int, max_bad_share: float) -> None:
        faults = self.counts[EMPTY_TURN] + self.counts[BAD_ROW]
        if faults > max(ALWAYS_FEW, max_bad_share * records):
            raise PlanLcsError(
                f"{self.source}: {faults:,} of {records:,} rows are empty or bad. Mend them, or raise"
                f" dataset_reader.max_bad_share above {max_bad_share:g}. The first is {self._first_fault}"
            )
        if self.kept:
            return
        if self._first_fault and faults == self.counts.total():
            raise PlanLcsError(f"{self.source}: no turn has a reply to learn from. See {self._first_fault}")
        if self.counts.keys() - {NO_REPLY}:
            raise PlanLcsError(f"{self.source}: nothing is left to learn from: {self}")
        raise PlanLcsError(f"{self.source}: no turn has a reply to learn from. Give conversations, or `reference`.")

    def _count(self, reason: str, place: str) -> None:
        self.counts[reason] += 1
        if len(self.places[reason]) < PLACES_SHOWN:
            # An id is the user's text, and must not break the line or drive the terminal.
            self.places[reason].append(one_line(place[:160]))

    def _described(self, reason: str, count: int) -> str:
        places = "; ".join(self.places[reason] + ["..."] * (count > PLACES_SHOWN))
        switch = f", {_SWITCHES[reason]}" if reason in _SWITCHES else ""
        return f"{reason[:1].upper()}{reason[1:]}: {count:,} ({places}){switch}"

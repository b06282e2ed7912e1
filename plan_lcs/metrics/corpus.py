"""The paper's Table 1, for annotated rows."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from plan_lcs.plans import RESPOND, Plan
from plan_lcs.rows import Row


class CorpusTable:
    """A column for each corpus. RESPOND counts the turns with no ask or framing."""

    def __init__(self, types: Mapping[str, str]) -> None:
        self.types = types
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._dialogues: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, row: Row) -> None:
        corpus = str(row["corpus"])
        counts = self._counts[corpus]
        counts.update(turns=1, words=len(row["utterance"].split()))
        counts.update([frame.type for frame in Plan.parse(row["utterance_plan"], self.types).bare()] or [RESPOND])
        if "dialogue_id" in row:
            self._dialogues[corpus].add(str(row["dialogue_id"]))

    def column(self, corpus: str) -> dict[str, str]:
        counts, dialogues = self._counts[corpus], len(self._dialogues[corpus])
        return {
            "Dialogues": str(dialogues),
            "Turns": str(counts["turns"]),
            "Avg. conversation length (pairs of turns)": f"{counts['turns'] / dialogues / 2:.2f}" if dialogues else "-",
            "Avg. utterance length (words)": f"{counts['words'] / counts['turns']:.2f}",
        } | {name: str(counts[name]) for name in (*self.types, RESPOND)}

    def __str__(self) -> str:
        columns = {corpus: self.column(corpus) for corpus in self._counts}
        if not columns:
            return "No turns."
        lines = [["", *columns]]
        lines += [[label, *(column[label] for column in columns.values())] for label in next(iter(columns.values()))]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        return "\n".join(
            "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for label, *cells in lines
        )

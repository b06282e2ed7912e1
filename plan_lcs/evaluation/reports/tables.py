"""A table of results, as text, CSV, LaTeX and HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from plan_lcs.evaluation.reports.wording import counted
from plan_lcs.files import atomic_write, write_csv
from plan_lcs.printable import one_line

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}"}
)


class Marked(str):
    """A cell that a page highlights as good."""


class Worse(Marked):
    """One that it highlights as bad."""


@dataclass(frozen=True)
class Table:
    """`name` is that of its files. Cells are printed as they are, so numbers come already rounded.

    A page shows only the caption of a `folded` table, until that is pressed.
    """

    name: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""
    folded: bool = False

    def write(self, folder: Path) -> None:
        with atomic_write(folder / f"{self.name}.csv") as file:
            write_csv(file, self.header, self.rows)
        with atomic_write(folder / f"{self.name}.tex") as file:
            file.write(self.latex())

    def latex(self) -> str:
        header, *rows = (" & ".join(cell.translate(_LATEX) for cell in line) + r" \\" for line in self._lines())
        columns = "".join("r" if numeric else "l" for numeric in self._numeric_columns())
        caption = one_line(f"{self.caption}. {self.note}").translate(_LATEX)
        tabular = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}"]
        return "\n".join(
            [r"\begin{table*}", r"\centering\small", *tabular, rf"\caption{{{caption}}}", "\\end{table*}\n"]
        )

    def html(self) -> str:
        kinds = [' class="number"' * numeric for numeric in self._numeric_columns()]

        def line(tag: str, cells: list[str]) -> str:
            tagged = (f"<{tag}{kind}>{_html(cell)}</{tag}>" for kind, cell in zip(kinds, cells, strict=True))
            return f"<tr>{''.join(tagged)}</tr>"

        header, *rows = self._lines()
        caption = escape(one_line(self.caption))
        # A <caption> would be as wide as its table, and so run off a phone's screen.
        table = (
            f'<div class="scroll" tabindex="0"><table aria-label="{caption}">'
            f"<thead>{line('th', header)}</thead><tbody>{''.join(line('td', row) for row in rows)}</tbody>"
            "</table></div>"
        ) + f'<p class="note">{escape(one_line(self.note))}</p>' * bool(self.note)
        if self.folded:
            return f"<details><summary>{caption} ({counted(len(rows), 'row')})</summary>{table}</details>"
        return f"<h3>{caption}</h3>{table}"

    def __str__(self) -> str:
        lines = self._lines()
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        aligners = [str.rjust if numeric else str.ljust for numeric in self._numeric_columns()]
        grid = (
            "  ".join(align(cell, width) for align, cell, width in zip(aligners, line, widths, strict=True)).rstrip()
            for line in lines
        )
        return "\n".join(filter(None, [one_line(self.caption), *grid, one_line(self.note)]))

    def _lines(self) -> list[list[str]]:
        lines = (self.header, *self.rows)
        return [[cell if isinstance(cell, Marked) else one_line(str(cell)) for cell in line] for line in lines]

    def _numeric_columns(self) -> list[bool]:
        return [
            any(cells[1:]) and not any(cell[:1].isalpha() and cell != "missing" for cell in cells[1:])
            for cells in zip(*self._lines(), strict=True)
        ]


def _html(cell: str) -> str:
    if isinstance(cell, Worse):
        return f'<mark class="worse">{escape(cell)}</mark>'
    return f"<mark>{escape(cell)}</mark>" if isinstance(cell, Marked) else escape(cell)

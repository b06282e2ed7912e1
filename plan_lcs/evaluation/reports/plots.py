"""Figures for reports. They are built without pyplot, which keeps state for the whole process.

A panel is a figure of its own, as wide as a phone, so that a page wraps its panels and never shrinks their text.
"""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.figure import Figure

#: A value, and the ends of its interval.
Estimate = tuple[float, float, float]

_COLOUR = "#2a5d9f"
_PANEL_INCHES = 3.5
_LINE_INCHES = 0.17
_LABEL_CHARACTERS = 20
_TITLE_CHARACTERS = 34
_PANEL_COLUMNS = 6


def heat_map(values: Any, row_labels: Sequence[str], column_labels: Sequence[str], title: str) -> Figure:
    """Each cell prints its percentage, and a NaN stays blank. Many columns make it wider than a panel."""
    values = numpy.asarray(values, dtype=float)
    width = _PANEL_INCHES + 0.6 * max(0, len(column_labels) - _PANEL_COLUMNS)
    figure, axes = _panel(title, row_labels, width, foot=0.06 * max(map(len, column_labels)))
    axes.imshow(values, cmap="Blues", vmin=0, vmax=100, aspect="auto")
    for (row, column), value in numpy.ndenumerate(values):
        if not numpy.isnan(value):
            axes.text(column, row, f"{value:.0f}", ha="center", va="center", color="white" if value > 60 else "black")
    axes.set_xticks(range(len(column_labels)), list(map(_plain, column_labels)), rotation=40, ha="right")
    return figure


def dot_panels(panels: Mapping[str, Mapping[str, Estimate]]) -> list[Figure]:
    """A panel for each measure, with a line for each system."""
    figures = []
    for measure, panel in panels.items():
        figure, axes = _panel(measure, list(panel))
        values, lows, highs = zip(*panel.values(), strict=True)
        axes.hlines(range(len(panel)), lows, highs, color=_COLOUR)
        axes.plot(values, range(len(panel)), "o", color=_COLOUR)
        axes.grid(axis="x", color="#dde1e7")
        axes.locator_params(axis="x", nbins=3)
        figures.append(figure)
    return figures


def bar_panels(panels: Mapping[str, Mapping[str, float]]) -> list[Figure]:
    """A panel for each category, with a bar for each system's share."""
    figures = []
    for category, shares in panels.items():
        figure, axes = _panel(category, list(shares), foot=0)
        bars = axes.barh(range(len(shares)), list(shares.values()), color=_COLOUR)
        axes.bar_label(bars, [f"{share:.0%}" for share in shares.values()], padding=2)
        axes.set(xlim=(0, 1.4), xticks=[])
        figures.append(figure)
    return figures


def _panel(title: str, rows: Sequence[str], width: float = _PANEL_INCHES, foot: float = 0.25) -> tuple[Figure, Axes]:
    labels = [_plain(fill(row, _LABEL_CHARACTERS)) for row in rows]
    lines = max(label.count("\n") + 1 for label in labels)
    figure = Figure(figsize=(width, 0.5 + foot + len(rows) * (0.1 + _LINE_INCHES * lines)), layout="constrained")
    figure.suptitle(_plain(fill(title, _TITLE_CHARACTERS)))
    axes = figure.subplots()
    axes.set_yticks(range(len(rows)), labels)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    return figure, axes


def _plain(label: str) -> str:
    """Matplotlib reads what stands between dollar signs as a formula."""
    return label.replace("$", r"\$")

"""Takes rows from the command line or a file, and prints their results as they come."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click
from more_itertools import peekable

from plan_lcs.cli.input_options import input_options
from plan_lcs.cli.options import together
from plan_lcs.printable import one_line
from plan_lcs.rows import Row

if TYPE_CHECKING:
    from plan_lcs.corpora.notes import Notes


row_options = together(
    click.argument("text", required=False),
    click.option("--input", "-i", "source", metavar="FILE", help="A file, folder or corpus; - is standard input."),
    click.option("--history", metavar="TURN", multiple=True, help="A turn before TEXT. Repeat it, oldest first."),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line."),
    input_options,
)


def source_of(text: str | None, source: str | None, history: tuple[str, ...]) -> str | None:
    """Where rows are read from, or None for TEXT."""
    if text is not None and source is not None:
        raise click.UsageError("give TEXT or --input, not both.")
    if history and text is None:
        raise click.UsageError("--history goes with TEXT. In a file, each row has its own.")
    if text is None and source is None:
        if sys.stdin.isatty():
            raise click.UsageError("give TEXT, or --input FILE.")
        return "-"
    return source


def input_rows(
    text: str | None,
    source: str | None,
    history: tuple[str, ...],
    read_options: dict[str, Any],
    notes: "Notes | None" = None,
) -> Iterator[Row]:
    from plan_lcs.corpora import ReadOptions
    from plan_lcs.corpora.sources import Reading

    if source is None:
        return iter([{"utterance": text} | ({"history": list(history)} if history else {})])
    rows = peekable(Reading(source, ReadOptions(**read_options), notes, tolerant=True))
    if not rows:  # this peeks, so a bad file is refused before any model loads
        click.echo(f"plan-lcs: {'standard input' if source == '-' else source} holds no utterance.", err=True)
    return rows


def print_results(results: Iterable[Row], describe: Callable[[Row], Iterable[tuple[str, Any]]] | None) -> None:
    """Print JSON, or the labelled lines that `describe` gives. Exits with 1 at the end if any row had an error."""
    from tqdm import tqdm

    failed = 0
    # On a terminal the results themselves show the progress.
    quiet = sys.stdout.isatty()
    with tqdm(results, unit=" rows", delay=5, mininterval=0.5 if sys.stderr.isatty() else 30, disable=quiet) as rows:
        for row in rows:
            failed += "error" in row
            click.echo(for_a_person(row, describe) if describe else json.dumps(row))
    if failed:
        click.echo(f"plan-lcs: {failed} of the rows could not be served.", err=True)
        sys.exit(1)


def for_a_person(row: Row, describe: Callable[[Row], Iterable[tuple[str, Any]]]) -> str:
    lines = [("utterance", row["utterance"])] if "utterance" in row else []
    lines += [("error", row["error"])] if "error" in row else describe(row)
    return labelled(lines) + "\n"


def labelled(lines: Iterable[tuple[str, Any]]) -> str:
    """Control characters are dropped, so that a user's text cannot drive the terminal."""
    return "\n".join(f"{f'{label}:' if label else '':<15} {one_line(str(text))}" for label, text in lines)

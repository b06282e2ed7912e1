"""`plan-lcs plan`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import click
from more_itertools import chunked

from plan_lcs.cli.options import load_symbolic, model_options, statements_option
from plan_lcs.cli.spreading import ModelWork, results_of, spread_options, start_spread
from plan_lcs.cli.streaming import input_rows, print_results, row_options, source_of
from plan_lcs.cluster.work import Serve
from plan_lcs.plans import Frame
from plan_lcs.rows import Row


@click.command()
@click.option("--explain", is_flag=True, help="Show the rule, verb class and role behind each frame.")
@click.option("--batch-size", type=click.IntRange(1), default=256, show_default=True, help="Rows planned at once.")
@statements_option
@model_options
@spread_options
@row_options
def plan(
    text: str | None,
    source: str | None,
    history: tuple[str, ...],
    as_json: bool,
    read_options: dict[str, Any],
    explain: bool,
    batch_size: int,
    **options: Any,
) -> None:
    """Show what utterances ask, offer and frame."""
    source = source_of(text, source, history)
    spread = start_spread(options)
    batches = chunked(input_rows(text, source, history, read_options), batch_size)
    print_results(results_of(spread, Planning(options, explain), batches, source), None if as_json else _describe)


@dataclass
class Planning(ModelWork):
    explain: bool

    def load(self) -> Serve:
        self.start_up()
        return load_symbolic(self.options, self.explain).predict_batch_json


def _describe(row: Row) -> Iterator[tuple[str, str]]:
    yield "plan", row["utterance_plan"]
    for frame in row["frames"]:
        if "rule" in frame:
            yield "frame", str(Frame(frame["type"], frame["action"], frame["target"], frame["subject"]))
            for key in ("rule", "verb_class", "role"):
                yield f"  {key.replace('_', ' ')}", frame[key] or "none"

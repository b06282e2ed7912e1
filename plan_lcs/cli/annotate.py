"""`plan-lcs annotate`."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from plan_lcs.cli.input_options import input_options
from plan_lcs.cli.options import model_options, planner_config, start_up
from plan_lcs.errors import PlanLcsError
from plan_lcs.files import atomic_write
from plan_lcs.plans import MAX_RESPONSE_FRAMES
from plan_lcs.rows import Row

_ERRORS = "errors"


@click.command()
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option("--output", "-o", metavar="DIR", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True, help="Processes that plan.")
@click.option("--max-frames", type=click.IntRange(1), default=MAX_RESPONSE_FRAMES, help="Frames in a reply's plan.")
@click.option("--no-cache", is_flag=True, help="Keep no plans on disk. An interrupted run then starts over.")
@model_options
@input_options
def annotate(
    corpora: tuple[str, ...],
    output: Path,
    workers: int,
    max_frames: int,
    no_cache: bool,
    lexicon: str | None,
    parse_only: bool,
    device: int,
    include_package: tuple[str, ...],
    read_options: dict[str, Any],
) -> None:
    """Write corpora as train, validation and test files with plans.

    A CORPUS is a file, a folder, or one of paper, antiscam and psg. Run it again to resume.
    """
    start_up(device, include_package)
    from tqdm import tqdm

    from plan_lcs.corpora import SPLITS, split_of
    from plan_lcs.metrics.corpus import CorpusTable
    from plan_lcs.predictors import SymbolicPlannerPredictor
    from plan_lcs.readers.annotator import Annotator
    from plan_lcs.readers.parallel import annotate_stream

    paths = {name: output / f"{name}.jsonl" for name in (*SPLITS, _ERRORS)}
    _refuse_overwriting(corpora, list(paths.values()))
    config = planner_config(lexicon, parse_only)
    planner = SymbolicPlannerPredictor.pretrained(device, symbolic_planner=config).symbolic_planner
    rows = annotate_stream(_rows(corpora, read_options), Annotator(planner, max_frames, not no_cache), workers)
    table = CorpusTable(planner.types)
    failed = 0
    with ExitStack() as stack:
        files = {name: stack.enter_context(atomic_write(path)) for name, path in paths.items()}
        for row in tqdm(rows, "planning", unit=" turns", delay=2, mininterval=0.5 if sys.stderr.isatty() else 30):
            if "error" in row:
                failed += 1
            else:
                row["split"] = split_of(row)
                table.add(row)
            files[_ERRORS if "error" in row else row["split"]].write(json.dumps(row) + "\n")
    click.echo(table)
    if failed:
        raise PlanLcsError(f"{failed} of the rows could not be annotated. They are in {paths[_ERRORS]}.")
    paths[_ERRORS].unlink()


def _rows(corpora: Sequence[str], read_options: dict[str, Any]) -> Iterator[Row]:
    from plan_lcs.corpora import ReadOptions, read_rows

    for corpus in corpora:
        for row in read_rows(corpus, ReadOptions(**read_options)):
            yield row if row.get("corpus") else row | {"corpus": Path(corpus).stem}


def _refuse_overwriting(corpora: Sequence[str], outputs: list[Path]) -> None:
    for corpus in corpora:
        for name in filter(None, {corpus, corpus.rpartition(":")[0]}):
            source = Path(name).expanduser().resolve()
            if source.exists() and any(path.resolve().is_relative_to(source) for path in outputs):
                raise PlanLcsError(f"{corpus}: the output would overwrite or join this input. Name another with -o.")

"""`plan-lcs annotate`."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from more_itertools import chunked

from plan_lcs.cli.input_options import input_options
from plan_lcs.cli.options import FOLDER, load_symbolic, model_options, statements_option
from plan_lcs.cli.sources import corpus_rows
from plan_lcs.cli.spreading import ModelWork, archive_files, results_of, spread_options, start_spread
from plan_lcs.cluster.work import Serve
from plan_lcs.errors import PlanLcsError
from plan_lcs.files import atomic_write, refuse_overwriting, sha256_of
from plan_lcs.pretrained import SYSTEMS, bundled
from plan_lcs.rows import Row, error_of
from plan_lcs.source_code import code_digest

if TYPE_CHECKING:
    from plan_lcs.symbolic.annotator import Annotator

_ERRORS = "errors"
_QUOTING = re.compile(r"""(?:: | \[|(?<!\w)['"]).*""", re.S)


@click.command()
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option("--output", "-o", metavar="DIR", required=True, type=FOLDER)
@click.option(
    "--max-frames", type=click.IntRange(1), help="Frames in a reply's plan.  [default: 3, or 4 with --statements]"
)
@click.option(
    "--system",
    type=click.Choice([name for name, system in SYSTEMS.items() if system.in_paper and system.has_plans]),
    help="Also write this planner's `response_plan`. symbolic is an oracle, and gives the true reply's.",
)
@click.option("--planner", "archive", metavar="ARCHIVE", help="The same with your own learned planner.")
@click.option("--seed", type=int, default=0, show_default=True, help="For a learned planner.")
@click.option("--replace-details", is_flag=True, help="Write made-up names, numbers and addresses for the real ones.")
@click.option("--keep-details", metavar="PHRASE", multiple=True, help="Do not replace this one.")
@statements_option
@model_options
@spread_options
@input_options
def annotate(
    corpora: tuple[str, ...],
    output: Path,
    max_frames: int | None,
    system: str | None,
    archive: str | None,
    seed: int,
    replace_details: bool,
    keep_details: tuple[str, ...],
    read_options: dict[str, Any],
    **options: Any,
) -> None:
    """Write corpora as train, validation and test files with plans.

    A CORPUS is a file, a folder, or a name such as paper, open or woz2. Run it again to resume.
    """
    if system == "symbolic" and archive:
        raise click.UsageError("--planner does not go with --system symbolic.")
    if keep_details and not replace_details:
        raise click.UsageError("--keep-details needs --replace-details.")
    spread = start_spread(options)
    from tqdm import tqdm

    from plan_lcs.corpora import SPLITS, split_of
    from plan_lcs.metrics.corpus import CorpusTable
    from plan_lcs.symbolic.annotator import CHUNK_ROWS

    paths = {name: output / f"{name}.jsonl" for name in (*SPLITS, _ERRORS)}
    refuse_overwriting(corpora, paths.values())
    work = Annotating(options, max_frames, spread.resumable, system, archive, seed)
    annotator = work.annotator()
    rows = corpus_rows(corpora, read_options)
    if replace_details:
        rows = _replaced(map(annotator.checked, rows), keep_details)
    rows = results_of(spread, work, chunked(rows, CHUNK_ROWS), corpora)
    table = CorpusTable(annotator.planner.types)
    failed = 0
    with ExitStack() as stack:
        files = {name: stack.enter_context(atomic_write(path)) for name, path in paths.items()}
        shown = tqdm(rows, "planning", unit=" turns", delay=2, mininterval=0.5 if sys.stderr.isatty() else 30)
        for number, row in enumerate(shown, 1):
            if "error" in row:
                failed += 1
                row = _without_text(row, number) if replace_details else row
            else:
                row["split"] = split_of(row)
                table.add(row)
            files[_ERRORS if "error" in row else row["split"]].write(json.dumps(row) + "\n")
    click.echo(table)
    if failed:
        raise PlanLcsError(f"{failed} of the rows could not be annotated. They are in {paths[_ERRORS]}.")
    paths[_ERRORS].unlink()


@dataclass
class Annotating(ModelWork):
    max_frames: int | None
    cache: bool
    system: str | None
    archive: str | None
    seed: int

    def annotator(self) -> "Annotator":
        """It loads no model until it plans."""
        from plan_lcs.symbolic.annotator import Annotator

        return Annotator(load_symbolic(self.options).symbolic_planner, self.max_frames, self.cache)

    def load(self) -> Serve:
        self.start_up()
        annotate = self.annotator()
        if self.system == "symbolic":
            return lambda rows: list(map(_with_oracle_plan, annotate(rows)))
        if not (self.system or self.archive):
            return annotate
        path = Path(self.archive) if self.archive else bundled(str(SYSTEMS[str(self.system)].planner))
        add_plans = _learned_planner(self.system or path.name, path, self.seed, self.options["device"], annotate)
        return lambda rows: add_plans(annotate(rows))

    def files(self) -> Sequence[str]:
        return [*super().files(), *archive_files(self.archive)]


def _replaced(rows: Iterable[Row], keep: tuple[str, ...]) -> Iterator[Row]:
    """Then says what was done, and which columns may still be private."""
    from plan_lcs.readers.replacing import REPLACED_KEYS, Replacer

    replacer = Replacer(keep=keep)
    keys: set[str] = set()
    for row in replacer(rows):
        keys.update(() if "error" in row else row)
        yield row
    copied = sorted(keys - {*REPLACED_KEYS, "turn", "split", "annotation_format", "error"})
    counts = ", ".join(f"{replacer.counts[kind]:,} {kind}" for kind in replacer.kinds)
    click.echo(f"Replaced {counts}. Copied as they are: {', '.join(map(repr, copied))}.", err=True)


def _without_text(row: Row, number: int) -> Row:
    """Where a bad row is and why it is bad. Nothing in it has been replaced, and its error may quote it."""
    error, message = error_of(row), str(row["error"])
    where = next(start for start in (f"{error.where}: ", f"{error.source}: ", "") if message.startswith(start))
    place = {key: row[key] for key in ("corpus", "dialogue_id", "turn") if key in row} | {"row": number}
    return place | {"error": where + _QUOTING.sub("", message.removeprefix(where)).removesuffix(" (at ")}


def _with_oracle_plan(row: Row) -> Row:
    if "error" in row or "reference_plan" not in row:
        return row
    return row | {"response_plan": row["reference_plan"], "system": "symbolic", "oracle": True}


def _learned_planner(system: str, archive: Path, seed: int, device: int, annotator: "Annotator") -> Serve:
    from plan_lcs.predictors import PlannerPredictor

    predictor = PlannerPredictor.pretrained(archive, device, seed=seed, symbolic_planner=annotator.planner)
    maker = [code_digest(type(predictor)), system, sha256_of(archive), seed, *annotator.planner_key()]

    def plan(new: list[Row]) -> list[Row]:
        return [
            {"error": row["error"]} if "error" in row else {"response_plan": row["response_plan"], "system": system}
            for row in predictor.predict_batch_json(new)
        ]

    def with_plans(rows: list[Row]) -> list[Row]:
        # A plan that the input holds would be forced.
        served = [row | {"response_plan": None} for row in rows if "error" not in row]
        plans = iter(annotator.store.results(maker, served, plan))
        return [row if "error" in row else row | next(plans) for row in rows]

    return with_plans

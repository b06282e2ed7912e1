"""`plan-lcs compare`."""

import functools
import json
import logging
from pathlib import Path
from typing import Any

import click

from plan_lcs.cli.options import FOLDER, device_option, precision_option, start_up
from plan_lcs.cli.system_options import FILE
from plan_lcs.files import atomic_write, refuse_overwriting

_PATH = click.Path(exists=True, path_type=Path)
_OUTPUTS = ("replies.jsonl", "comparison.json")


def _is_test(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".yaml", ".yml")


def _page_beside(questions: Path) -> Path:
    pages = [path for path in questions.parent.iterdir() if path.stem == questions.stem and path.name != questions.name]
    if len(pages) != 1:
        raise click.UsageError(f"{questions}: name the pages that answer these questions with --knowledge.")
    return pages[0]


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_PATH)
@click.option(
    "--knowledge", metavar="PATH", type=_PATH, help="For questions.  [default: NAME.md or the like beside each]"
)
@click.option("--model", metavar="ARCHIVE", type=FILE, help="Your own joint archive.")
@click.option("--output", "-o", metavar="DIR", type=FOLDER, help="Also write the figures and every reply.")
@click.option("--seed", default=0, show_default=True)
@precision_option
@device_option
@click.option("--include-package", metavar="MODULE", multiple=True, help="Import your own registered classes.")
def compare(
    files: tuple[Path, ...],
    knowledge: Path | None,
    model: Path | None,
    output: Path | None,
    seed: int,
    precision: str,
    device: int,
    include_package: tuple[str, ...],
) -> None:
    """Score planned against unplanned replies, from the same weights and the same facts.

    FILE is a bot's tests, as for `test`, or JSON Lines of questions, each with `utterance` and `facts`.
    """
    pages = {path: knowledge or _page_beside(path) for path in files if not _is_test(path)}
    if knowledge and not pages:
        raise click.UsageError("--knowledge goes with a file of questions. A bot names its own.")
    refuse_overwriting([*pages, *pages.values()], [output / name for name in _OUTPUTS] if output else [])
    start_up(device, include_package)
    from tqdm import tqdm

    from plan_lcs.bots.scripts import read_script
    from plan_lcs.evaluation.comparison.cases import answered, read_questions, rehearsed
    from plan_lcs.evaluation.comparison.judging import comparison_of, comparison_table, judged
    from plan_lcs.knowledge.answering import Knowledge
    from plan_lcs.predictors import load_system

    # A bad file is refused before any model runs.
    scripts = [read_script(path) for path in dict.fromkeys(files) if _is_test(path)]
    questions = [(read_questions(path), Knowledge(page)) for path, page in pages.items()]
    # A stand-in fails only because its test says so.
    logging.getLogger("plan_lcs.bots").setLevel(logging.CRITICAL)
    options: dict[str, Any] = {"model": model, "seed": seed, "precision": precision, "cuda_device": device}
    plain = functools.cache(lambda: load_system(**options))
    rows = []
    for script in scripts:
        rows += [judged(*each) for each in tqdm(rehearsed(script, **options), unit=" turns", delay=5, mininterval=10)]
    for cases, pages_read in questions:
        replied = tqdm(answered(cases, pages_read, plain()), total=len(cases), unit=" turns", delay=5, mininterval=10)
        rows += [judged(case, plain()) for case in replied]
    comparison = comparison_of(rows)
    click.echo(comparison_table(comparison))
    if output:
        with atomic_write(output / "replies.jsonl") as replies, atomic_write(output / "comparison.json") as figures:
            replies.writelines(json.dumps(row) + "\n" for row in rows)
            json.dump(comparison, figures, indent=1)

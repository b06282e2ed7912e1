"""Flags that `evaluate` and `calibrate` share: the turns, the systems' archives, and how they sample."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from plan_lcs.cli.options import Decorator, together
from plan_lcs.cli.sources import corpus_rows
from plan_lcs.evaluation.systems import PAPER_DECODING, archives_of
from plan_lcs.pretrained import ARCHIVES
from plan_lcs.printable import one_line
from plan_lcs.rows import Row

if TYPE_CHECKING:
    from plan_lcs.evaluation.runner import Runner

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_SHARE = click.FloatRange(0, 1, min_open=True)


def _sampling_option(key: str, kind: click.ParamType, meaning: str) -> Decorator:
    """Its value is None unless it is given, since a model's own decoder has its own defaults."""
    return click.option(f"--{key.replace('_', '-')}", type=kind, help=f"{meaning}  [default: {PAPER_DECODING[key]}]")


turn_options = together(
    click.option("--data", metavar="CORPUS", default="paper", show_default=True, help="A file, folder or corpus."),
    click.option("--role", "roles", metavar="NAME", multiple=True, help="Take only the replies of this role."),
    click.option("--limit", metavar="N", type=click.IntRange(1), help="Take a fixed sample of N turns."),
)
archive_options = together(
    click.option("--planner", metavar="ARCHIVE", type=FILE, help="Your own, for psa."),
    click.option("--ctx-planner", metavar="ARCHIVE", type=FILE, help="Your own, for ctx."),
    click.option("--realizer", metavar="ARCHIVE", type=FILE, help="Your own, for the paper's systems with a plan."),
    click.option("--no-plan-realizer", metavar="ARCHIVE", type=FILE, help="Your own, for no-plan."),
    click.option("--model", "joint", metavar="ARCHIVE", type=FILE, help="Your own, for joint and joint-no-plan."),
)
sampling_options = together(
    _sampling_option("top_p", _SHARE, "The nucleus for words."),
    _sampling_option("type_top_p", _SHARE, "The nucleus for a plan's types."),
    _sampling_option("temperature", click.FloatRange(0, min_open=True), "Divides the logits of words."),
)


def archives_in(options: Mapping[str, Any]) -> dict[str, Path]:
    return {name: options[name] for name in ARCHIVES if options.get(name)}


def decoding_in(options: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of a decoder's config that the user chose."""
    chosen = {key: options.get(key) for key in (*PAPER_DECODING, "drafts", "plan_weight")}
    return {key: value for key, value in (chosen | {"type": options["decoder"]}).items() if value is not None}


def turns_in(data: str, read_options: dict[str, Any], lexicon: str | None) -> list[Row]:
    """The plans that came with the data may know nothing of a `lexicon`, so with one they are made anew."""
    from plan_lcs.evaluation.items import without_plans

    rows = corpus_rows([data], read_options)
    return list(without_plans(rows) if lexicon else rows)


def roles_in(options: Mapping[str, Any], runner: "Runner", names: Sequence[str], rows: Sequence[Row]) -> list[str]:
    if not options["roles"] and (roles := runner.roles_for(names, rows)):
        click.echo(
            one_line(f"Taking only the replies of {' and '.join(roles)}, since a model learned no others."), err=True
        )
        return roles
    return list(options["roles"])


def refuse_unused(archives: Collection[str], names: Sequence[str]) -> None:
    """The figures would be taken for that archive's."""
    if unused := sorted(set(archives).difference(*(archives_of(name).values() for name in names))):
        flag = "model" if unused[0] == "joint" else unused[0].replace("_", "-")
        raise click.UsageError(f"--{flag}: no system that runs would use this archive. Check --system.")

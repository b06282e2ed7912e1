"""`plan-lcs calibrate`."""

from pathlib import Path
from typing import Any

import click

from plan_lcs.cli.input_options import input_options
from plan_lcs.cli.options import load_symbolic, model_options, precision_option, start_up
from plan_lcs.cli.system_options import (
    archive_options,
    archives_in,
    decoding_in,
    refuse_unused,
    roles_in,
    sampling_options,
    turn_options,
    turns_in,
)
from plan_lcs.evaluation.systems import CALIBRATED_DECODERS, CALIBRATED_SYSTEMS, PAPER_SYSTEMS, systems_for
from plan_lcs.files import cache_folder, refuse_overwriting

_SHOWN = {"plan_end": "frames in a plan", "reply_end": "tokens in a reply"}


@click.command()
@click.option("--output", "-o", metavar="FILE", required=True, type=click.Path(dir_okay=False, path_type=Path))
@turn_options
@click.option(
    "--system",
    "systems",
    type=click.Choice(CALIBRATED_SYSTEMS),
    multiple=True,
    help="Calibrate only these.  [default: the first three; the last two with --model]",
)
@archive_options
@click.option("--decoder", type=click.Choice(CALIBRATED_DECODERS), default="nucleus", show_default=True)
@sampling_options
@click.option("--drafts", metavar="N", type=click.IntRange(1), help="The samples for consensus.  [default: 8]")
@click.option("--plan-weight", type=click.FloatRange(0, 1), help="How far consensus goes by plans.  [default: 0]")
@click.option("--plans-only", is_flag=True, help="Fit no bias on ending a reply.")
@click.option("--no-cache", is_flag=True, help="Keep no plans or samples, and so do not resume.")
@precision_option
@model_options
@input_options
def calibrate(output: Path, data: str, systems: tuple[str, ...], read_options: dict[str, Any], **options: Any) -> None:
    """Fit decoders' biases on the validation split, so that plans and replies have true lengths and types."""
    archives, decoding = archives_in(options), decoding_in(options)
    implied = systems_for(archives) or PAPER_SYSTEMS
    names = list(dict.fromkeys(systems or [name for name in implied if name in CALIBRATED_SYSTEMS]))
    refuse_unused(archives, names)
    if decoding["type"] != "consensus" and decoding.keys() & {"drafts", "plan_weight"}:
        raise click.UsageError("--drafts and --plan-weight go with --decoder consensus.")
    refuse_overwriting([data, *archives.values()], [output])
    start_up(options["device"], options["include_package"])
    from plan_lcs.evaluation.calibrating import Calibrator
    from plan_lcs.evaluation.calibrations import Calibration, write_calibrations
    from plan_lcs.evaluation.fitting import profile_of
    from plan_lcs.evaluation.items import choose_items, readable_rows
    from plan_lcs.evaluation.reports.tables import Table
    from plan_lcs.evaluation.runner import Runner
    from plan_lcs.result_cache import Store
    from plan_lcs.symbolic.annotator import Annotator

    source, keeps = Path(data).name, not options["no_cache"]
    rows, _ = readable_rows(turns_in(data, read_options, options["lexicon"]), source)
    symbolic = load_symbolic(options).symbolic_planner
    store = Store(cache_folder() / "samples" if keeps else None)
    runner = Runner(symbolic, archives, decoding, options["precision"], options["device"], store)
    roles = roles_in(options, runner, names, rows)
    items = choose_items(rows, "validation", options["limit"], roles)
    fitted_on = {"source": source, "split": "validation", "roles": roles, "turns": len(items)}
    calibrations = []
    for name in names:
        calibrator = Calibrator(runner, name, items, Annotator(symbolic, cache=keeps))
        decoder, samples = calibrator.fit(runner.decoder_of(name), not options["plans_only"])
        calibrations.append(Calibration(name, decoder, runner.checksums(name), fitted_on))
        lines = [
            [
                _SHOWN.get(key, f"share of {key}"),
                f"{calibrator.true[key]:.3f}",
                f"{value:.3f}",
                decoder["biases"].get(key, ""),
            ]
            for key, value in profile_of(samples, calibrator.types).items()
        ]
        click.echo(f"{Table(name, name, ['', 'true', 'calibrated', 'bias'], lines)}\n")
    write_calibrations(output, calibrations)
    click.echo(f"Give it to `evaluate` as --calibration {output}.")

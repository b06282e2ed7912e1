"""The `plan-lcs` command. Each subcommand imports torch and AllenNLP only when it runs, so that --help is instant."""

import io
import os
import signal
import sys
import warnings

import click

from plan_lcs.cli.annotate import annotate
from plan_lcs.cli.asks import asks
from plan_lcs.cli.calibrate import calibrate
from plan_lcs.cli.chat import chat
from plan_lcs.cli.check import check
from plan_lcs.cli.compare import compare
from plan_lcs.cli.evaluate import evaluate
from plan_lcs.cli.new import new
from plan_lcs.cli.plan import plan
from plan_lcs.cli.respond import respond
from plan_lcs.cli.serve import serve
from plan_lcs.cli.setup import setup
from plan_lcs.cli.study import study
from plan_lcs.cli.test import run_tests
from plan_lcs.cli.training import configs, export, role_data, where
from plan_lcs.errors import PlanLcsError
from plan_lcs.printable import printable
from plan_lcs.version import VERSION


@click.group(
    commands=[
        setup,
        plan,
        respond,
        chat,
        new,
        run_tests,
        check,
        serve,
        asks,
        annotate,
        calibrate,
        evaluate,
        compare,
        study,
        configs,
        where,
        role_data,
        export,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(VERSION)
def cli() -> None:
    """Dialogue that plans first and speaks second."""


def main() -> None:
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    # AllenNLP's dependencies use deprecated parts of torch, which is nothing that a user can act on.
    warnings.simplefilter("ignore", FutureWarning)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # As an exception, so that unfinished files are removed and workers are stopped.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        cli(prog_name="plan-lcs")
    except PlanLcsError as error:
        sys.exit(printable(f"plan-lcs: {error}"))
    except OSError as error:
        sys.exit(printable(f"plan-lcs: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}."))
    except ModuleNotFoundError as error:
        if error.name not in ("allennlp", "allennlp_models", "fairscale"):
            raise
        sys.exit(f"plan-lcs: {error.name} is not installed yet. Run `plan-lcs setup`.")

"""The flags that spread a command's work over processes or machines, and what its work has in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from plan_lcs.cli.options import start_up, together
from plan_lcs.cluster.work import Work

if TYPE_CHECKING:
    from plan_lcs.cluster.spread import Spread

spread_options = together(
    click.option("--workers", metavar="N", type=click.IntRange(1), help="Work in N processes on this machine."),
    click.option("--cluster", metavar="ADDRESS", help="Work on the workers of this Dask scheduler."),
    click.option("--no-cache", is_flag=True, help="Keep no results on disk. An interrupted run then starts over."),
)


@dataclass
class ModelWork(Work):
    """`options` hold the flags of `model_options`."""

    options: dict[str, Any]

    def start_up(self) -> None:
        start_up(self.options["device"], self.packages())

    def packages(self) -> Sequence[str]:
        return self.options["include_package"]

    def files(self) -> Sequence[str]:
        return named_files(self.options["lexicon"])


def named_files(*names: str | Path | None) -> list[str]:
    return [str(name) for name in names if name]


def archive_files(*archives: str | Path | None) -> list[str]:
    """The archives, and the lexicons and archives that their configs name."""
    from plan_lcs.archives import config_of

    names = named_files(*archives)
    return names + [path for name in names for path in _paths_in(config_of(name))]


def _paths_in(config: dict[str, Any]) -> Iterator[str]:
    for key, value in config.items():
        if isinstance(value, dict):
            yield from _paths_in(value)
        elif key in ("lexicon", "archive") and isinstance(value, str):
            yield value


def start_spread(options: dict[str, Any]) -> "Spread":
    """Takes the flags of `spread_options` out of the options, and imports what this process needs."""
    workers, cluster, no_cache = (options.pop(name) for name in ("workers", "cluster", "no_cache"))
    if cluster is not None and workers:
        raise click.UsageError("give --workers or --cluster, not both. A cluster's workers are started with Dask.")
    if cluster is not None and not (cluster := cluster.strip()):
        raise click.UsageError("--cluster takes a scheduler's address, such as tcp://10.0.0.5:8786.")
    if cluster:
        from plan_lcs.cluster.dask_pool import check_address

        check_address(cluster)  # a wrong address is told before the slow imports
    # On a cluster the device is the workers'.
    start_up(-1 if cluster else options["device"], options["include_package"])
    import torch

    from plan_lcs.cluster.spread import Spread

    return Spread(workers or 0, cluster, not no_cache, torch.get_num_threads())


def results_of(spread: "Spread", work: Work, batches: Iterable[Any], source: object) -> Iterator[Any]:
    """The workers stop when the command does, also if an error or Ctrl-C leaves results unread."""
    return click.get_current_context().with_resource(closing(spread.results(work, batches, source)))

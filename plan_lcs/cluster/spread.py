"""Gives each batch's results in order, with few batches in memory, wherever they are made."""

import logging
import os
import pickle
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from plan_lcs.cluster.child import Order
from plan_lcs.cluster.dask_pool import DaskPool
from plan_lcs.cluster.journal import Journal
from plan_lcs.cluster.likeness import Needs
from plan_lcs.cluster.processes import LocalPool, Pending
from plan_lcs.cluster.work import Lost, Work, serve_guarded
from plan_lcs.errors import PlanLcsError
from plan_lcs.result_cache import digest

logger = logging.getLogger(__name__)

#: Closing it stops the workers.
Results = Generator[Any, None, None]


@dataclass(frozen=True)
class Spread:
    """Where the work is done: at the scheduler `cluster`, in `workers` processes that share `threads`, or here."""

    workers: int = 0
    cluster: str | None = None
    resumable: bool = True
    threads: int = 1

    def results(self, work: Work, batches: Iterable[list[Any]], source: object = None) -> Results:
        """One for each item. `source` names the input, so that runs on two inputs are resumed apart."""
        if self.workers or self.cluster:
            return self._from_workers(work, batches, source)
        serve = work.load()
        return (result for batch in batches for result in _mended(work, batch, serve_guarded(serve, batch)))

    def _from_workers(self, work: Work, batches: Iterable[list[Any]], source: object) -> Results:
        needs = Needs(work.files(), work.packages(), work.reads_the_clock())
        order = Order(pickle.dumps(work), os.getcwd(), needs, needs.as_found())
        journal = Journal(digest([type(work), vars(work), order.expected, source]) if self.resumable else None)
        warned: set[str] = set()

        def finished(batch: list[Any], key: str | None, pending: Pending) -> list[Any]:
            answers = pending()
            for warning in (warning for answer in answers for warning in answer.warnings):
                if warning not in warned:  # each worker says what it finds when it loads
                    warned.add(warning)
                    logger.warning("%s", warning)
            results = [result for answer in answers for result in pickle.loads(answer.results)]
            if key and not any(isinstance(result, Lost) for result in results) and work.may_keep(results):
                journal.put(key, answers)
            return _mended(work, batch, results)

        pool = DaskPool(order, self.cluster) if self.cluster else LocalPool(order, self.workers, self.threads)
        with closing(pool):
            waiting: deque[tuple[list[Any], str | None, Pending]] = deque()
            for number, batch in enumerate(batches):
                key = digest([number, repr(batch)])
                if kept := journal.get(key):
                    waiting.append((batch, None, partial(list, kept)))
                else:
                    waiting.append((batch, key, pool.submit(batch)))
                while len(waiting) > pool.batches_ahead():
                    yield from finished(*waiting.popleft())
            while waiting:
                yield from finished(*waiting.popleft())
        journal.remove()


def _mended(work: Work, batch: list[Any], results: list[Any]) -> list[Any]:
    return [
        work.failed(item, PlanLcsError(result.cause)) if isinstance(result, Lost) else result
        for item, result in zip(batch, results, strict=True)
    ]

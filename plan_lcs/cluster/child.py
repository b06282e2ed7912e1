"""The process that holds the models. It answers pickled batches on its standard input and output."""

import logging
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from logging.handlers import BufferingHandler
from queue import SimpleQueue
from typing import IO, Any

from plan_lcs.cluster.likeness import Needs
from plan_lcs.cluster.work import Serve, serve_guarded
from plan_lcs.errors import PlanLcsError


@dataclass(frozen=True)
class Order:
    """What a process is to load. `work` stays pickled until the process is known to have the same code."""

    work: bytes
    folder: str
    needs: Needs
    expected: dict[str, str]

    def load(self) -> Serve:
        # On a machine without that folder, a relative path starts where its worker was started.
        with suppress(OSError):
            os.chdir(self.folder)
        if self.needs.packages:
            sys.path.append("")
        self.needs.check(self.expected)
        return pickle.loads(self.work).load()


@dataclass(frozen=True)
class Answer:
    """`results` stay pickled on their way, so that a Dask worker need not import what they are made of."""

    results: bytes = pickle.dumps([])
    warnings: tuple[str, ...] = ()
    error: PlanLcsError | None = None


def main() -> None:
    # Whatever a library or a user's class prints goes to standard error, and cannot spoil an answer.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    log = BufferingHandler(sys.maxsize)
    log.setLevel(logging.WARNING)
    logging.getLogger("plan_lcs").addHandler(log)
    logging.getLogger("plan_lcs").propagate = False
    serve: Serve | None = None

    def take(request: bytes) -> list[Any]:
        """The first request is the order."""
        nonlocal serve
        if serve:
            return serve_guarded(serve, pickle.loads(request))
        serve = pickle.loads(request).load()
        return []

    while True:
        pickle.dump(_answer(partial(take, inbox.get()), log), answers)
        answers.flush()


def _answer(do: Callable[[], list[Any]], log: BufferingHandler) -> Answer:
    try:
        results = pickle.dumps(do())
    except PlanLcsError as error:
        return Answer(error=PlanLcsError(str(error)))
    except Exception as error:
        return Answer(error=PlanLcsError(f"{type(error).__name__}: {error}"))
    warnings = tuple(record.getMessage() for record in log.buffer)
    log.flush()
    return Answer(results, warnings)


def _listen(requests: IO[bytes], inbox: "SimpleQueue[bytes]") -> None:
    """The pipe closes even if the parent is killed, and then this process ends at once, in mid-batch too."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)

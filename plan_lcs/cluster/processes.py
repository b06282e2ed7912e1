"""Workers that outlive the processes in which their models run."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from typing import Any

from plan_lcs.cluster.child import Answer, Order
from plan_lcs.cluster.work import Lost
from plan_lcs.errors import PlanLcsError

#: Waits for the answers to a batch, whose results, joined, are one for each item.
Pending = Callable[[], list[Answer]]

# Not `multiprocessing`: a Dask worker is a daemon, to which it allows no children. The parent answers Ctrl-C.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from plan_lcs.cluster.child import main; main()"
)
_LOADS = 3
# The first death may be no fault of the rows.
_TRIES = 2
_HOPELESS_ROWS = 3


def lost_answer() -> Answer:
    return Answer(pickle.dumps([Lost("this row ended its worker each time that it was tried")]))


class Worker:
    """One child process at a time, which is started when it is needed, and again when it dies."""

    def __init__(self, order: Order, threads: int) -> None:
        self.order = order
        self.threads = threads
        self._child: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()
        self._closed = False
        self._has_served = False
        self._rows_lost = 0

    def serve(self, batch: list[Any]) -> list[Answer]:
        answers = []
        for _ in range(_TRIES):
            if not self._child:
                answers.append(self._load())
            if answer := self._ask(batch):
                self._has_served = True
                return [*answers, answer]
        if len(batch) > 1:
            # Halving would load the models again at each step.
            return answers + [answer for item in batch for answer in self.serve([item])]
        self._rows_lost += 1
        if self._rows_lost >= _HOPELESS_ROWS and not self._has_served:
            raise _keeps_dying("on every row")
        return [*answers, lost_answer()]

    def close(self) -> None:
        """May be called while another thread waits in `serve`."""
        with self._starting:
            self._closed = True
        self._end_child()

    def _load(self) -> Answer:
        threads = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"], str(self.threads))
        environment = {"TOKENIZERS_PARALLELISM": "false", "PYTHONWARNINGS": "ignore::FutureWarning"}
        environment |= dict(os.environ) | threads
        # Dask sets this for its own workers. It makes every large tensor a call to the system.
        environment.pop("MALLOC_TRIM_THRESHOLD_", None)
        command = [sys.executable, "-c", _START, *map(os.path.abspath, sys.path)]
        for _ in range(_LOADS):
            with self._starting:
                if self._closed:
                    raise PlanLcsError("the run was stopped.")
                self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
            if answer := self._ask(self.order):
                return answer
        raise _keeps_dying("while it loads the models")

    def _ask(self, request: Order | list[Any]) -> Answer | None:
        """None if the child dies."""
        if not (child := self._child):
            return None
        assert child.stdin and child.stdout
        try:
            pickle.dump(pickle.dumps(request), child.stdin)
            child.stdin.flush()
            answer: Answer = pickle.load(child.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self._end_child()
            return None
        if answer.error:
            self._end_child()
            raise answer.error
        return answer

    def _end_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with suppress(OSError), child:  # this closes its pipes, and waits for it
                pass


def _keeps_dying(when: str) -> PlanLcsError:
    return PlanLcsError(f"a worker dies {when}.", way_out="It may lack memory: try fewer workers on its machine.")


class LocalPool:
    """Workers on this machine, which share its cores. It opens no port."""

    def __init__(self, order: Order, count: int, threads: int) -> None:
        self._workers = [Worker(order, max(1, threads // count)) for _ in range(count)]
        # The last that was used comes first, so that a short input loads the models no more often than it must.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(count)

    def batches_ahead(self) -> int:
        return 2 * len(self._workers)

    def submit(self, batch: list[Any]) -> Pending:
        return self._threads.submit(self._serve, batch).result

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _serve(self, batch: list[Any]) -> list[Answer]:
        worker = self._idle.get()
        try:
            return worker.serve(batch)
        finally:
            self._idle.put(worker)

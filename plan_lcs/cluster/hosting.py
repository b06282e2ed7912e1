"""What runs inside a Dask worker. The models are in a child process, so no row can bring the cluster down."""

import pickle
import threading
from dataclasses import dataclass, field

from plan_lcs.cluster.child import Answer
from plan_lcs.cluster.processes import Worker
from plan_lcs.errors import PlanLcsError

#: A command that is killed cannot say that it has finished, so its models are dropped after so long without a batch.
IDLE_SECONDS = 600


@dataclass
class _Run:
    worker: Worker
    turn: threading.Lock = field(default_factory=threading.Lock)
    timer: threading.Timer | None = None


_runs: dict[str, _Run] = {}


def serve(name: str, order: bytes, batch: bytes, threads: int) -> bytes:
    """The pickled answers. Batches take turns, and each uses all the worker's threads."""
    run = _runs.setdefault(name, _Run(Worker(pickle.loads(order), threads)))
    with run.turn:
        if run.timer:
            run.timer.cancel()
        try:
            return pickle.dumps(run.worker.serve(pickle.loads(batch)))
        except PlanLcsError as error:
            return pickle.dumps([Answer(error=error)])
        finally:
            run.timer = threading.Timer(IDLE_SECONDS, finish, [name])
            run.timer.daemon = True
            run.timer.start()


def finish(name: str) -> None:
    if run := _runs.pop(name, None):
        run.worker.close()
        if run.timer:
            run.timer.cancel()

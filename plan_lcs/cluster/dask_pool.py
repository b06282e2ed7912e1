"""The workers of a Dask scheduler. Dask itself sends a dead worker's batches to another."""

import asyncio
import logging
import pickle
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from plan_lcs.cluster.child import Answer, Order
from plan_lcs.cluster.processes import Pending, lost_answer
from plan_lcs.errors import PlanLcsError

logger = logging.getLogger(__name__)

CONNECT_SECONDS = 5
# With a scheduler that has answered once.
_PATIENCE_SECONDS = 15
_COUNT_EVERY_SECONDS = 2
# Results are given in order, so fast workers need batches to go on with while a slow one is waited for.
_BATCHES_A_WORKER = 4


def check_address(address: str) -> None:
    """A `Client` would wait for ever on a port that accepts the connection and says nothing."""
    try:
        from distributed import Security, rpc
    except ModuleNotFoundError:
        raise PlanLcsError("--cluster needs Dask. Run `pip install 'plan-lcs[cluster]'`.") from None
    # Its tracebacks would only repeat our errors.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)

    async def kind() -> str:
        async with rpc(address, connection_args=Security().get_connection_args("client")) as server:
            return (await asyncio.wait_for(server.identity(), CONNECT_SECONDS))["type"]

    try:
        if asyncio.run(kind()) == "Scheduler":
            return
    except (ValueError, TypeError, AssertionError) as error:
        way_out = "An address looks like tcp://10.0.0.5:8786."
        raise PlanLcsError(f"it cannot be used ({error}).", source=f"--cluster {address}", way_out=way_out) from None
    except Exception:  # what another kind of server says can break the handshake in any way
        pass
    way_out = "Give the address that `dask scheduler` printed."
    raise PlanLcsError("no Dask scheduler answers there.", source=f"--cluster {address}", way_out=way_out)


class DaskPool:
    def __init__(self, order: Order, address: str) -> None:
        check_address(address)
        from distributed import Client

        self._source = f"--cluster {address}"
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Mismatched versions")  # each worker is checked for what matters
            self._client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        self._unfinished: set[Any] = set()
        self._name = uuid.uuid4().hex
        self._order = pickle.dumps(order)
        self._serve, self._finish = _remote_functions()
        self._counted_at, self._count = float("-inf"), -1

    def batches_ahead(self) -> int:
        return _BATCHES_A_WORKER * max(1, self._workers())

    def submit(self, batch: list[Any]) -> Pending:
        # As bytes, or Dask would search the rows for its own keys and tasks.
        arguments = (self._name, self._order, pickle.dumps(batch))
        with self._naming_a_lost_scheduler():
            future = self._client.submit(self._serve, *arguments, key=f"plan_lcs-{uuid.uuid4().hex}")
        self._unfinished.add(future)
        return partial(self._answers, future, batch)

    def close(self) -> None:
        with suppress(Exception):  # workers that cannot be told drop the models by themselves
            if self._client.status == "running":
                self._client.cancel(list(self._unfinished))
                self._client.run(self._finish, self._name, on_error="ignore", callback_timeout=CONNECT_SECONDS)
        with suppress(Exception):
            self._client.close(CONNECT_SECONDS)

    def _answers(self, future: Any, batch: list[Any]) -> list[Answer]:
        from distributed import KilledWorker, TimeoutError

        try:
            with self._naming_a_lost_scheduler():
                while not future.done():
                    with suppress(TimeoutError):
                        future.exception(_COUNT_EVERY_SECONDS)
                    self._workers()
                self._unfinished.discard(future)
                worker, outcome = future.result()
        except KilledWorker:
            if len(batch) == 1:
                return [lost_answer()]
            return [answer for item in batch for answer in self.submit([item])()]
        if isinstance(outcome, str):
            way_out = "Install the same plan-lcs there as here."
            raise PlanLcsError(f"it cannot run plan-lcs ({outcome}).", source=f"worker {worker}", way_out=way_out)
        answers: list[Answer] = pickle.loads(outcome)
        if error := answers[0].error:
            raise PlanLcsError(str(error), source=f"worker {worker}")
        return answers

    def _workers(self) -> int:
        if time.monotonic() - self._counted_at > _COUNT_EVERY_SECONDS:
            with self._naming_a_lost_scheduler():
                count = len(self._client.nthreads())
            if self._count and not count:
                logger.warning("The cluster has no worker. Waiting for one.")
            self._counted_at, self._count = time.monotonic(), count
        return self._count

    @contextmanager
    def _naming_a_lost_scheduler(self) -> Iterator[None]:
        try:
            yield
        except PlanLcsError:
            raise
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            way_out = "Start it again, and run the same command to go on."
            raise PlanLcsError("the scheduler is gone.", source=self._source, way_out=way_out) from error


def _remote_functions() -> tuple[Callable[..., tuple[str, bytes | str]], Callable[[str], None]]:
    """Inner functions are sent whole. So the scheduler needs no plan-lcs, and a worker without it can say so."""

    def serve(name: str, order: bytes, batch: bytes) -> tuple[str, bytes | str]:
        from distributed import get_worker

        worker = get_worker()
        try:
            from plan_lcs.cluster import hosting

            return worker.address, hosting.serve(name, order, batch, worker.state.nthreads)
        except Exception as error:
            return worker.address, f"{type(error).__name__}: {error}"

    def finish(name: str) -> None:
        from plan_lcs.cluster import hosting

        hosting.finish(name)

    return serve, finish

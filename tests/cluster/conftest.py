import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

HERE = Path(__file__).parent

# Started by hand, since Dask's own commands also listen for HTTP on a fixed port.
SCHEDULER = """
import asyncio, distributed
async def main():
    async with distributed.Scheduler(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0") as it:
        print(it.address, flush=True)
        await it.finished()
asyncio.run(main())
"""
WORKER = """
import asyncio, distributed, sys
async def main():
    async with distributed.Worker(sys.argv[1], host="127.0.0.1", nthreads=1, dashboard_address="127.0.0.1:0") as it:
        print(it.address, flush=True)
        await it.finished()
asyncio.run(main())
"""


class Cluster(ExitStack):
    """A real scheduler and workers, each in a process of its own, on loopback alone."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.scheduler = self._start(SCHEDULER)
        self.address = self.scheduler.stdout.readline().strip()

    def add_workers(self, count):
        workers = [self._start(WORKER, self.address) for _ in range(count)]
        assert all(worker.stdout.readline() for worker in workers)
        return workers

    def _start(self, code, *arguments):
        paths = os.pathsep.join(map(str, [HERE.parents[1], HERE]))
        environment = os.environ | {"PYTHONPATH": paths, "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        environment["DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED"] = "False"  # it costs CPU all the time
        command = [sys.executable, "-c", code, *arguments]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, cwd=self.folder)
        self.enter_context(process)
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    pytest.importorskip("distributed")
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.workers = cluster.add_workers(2)
        yield cluster


@pytest.fixture
def empty_cluster(tmp_path):
    pytest.importorskip("distributed")
    with Cluster(tmp_path) as cluster:
        yield cluster


@pytest.fixture
def toy(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(HERE)
    from toy_work import Toy

    return Toy(str(tmp_path / "log"))


@pytest.fixture
def until():
    def wait(condition):
        for _ in range(600):
            if condition():
                return
            time.sleep(0.1)
        pytest.fail("it never happened")

    return wait

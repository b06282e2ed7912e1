import threading

import pytest

from plan_lcs.web.worker import Worker


@pytest.fixture
def held():
    """A worker that is kept busy until the event is set."""
    worker, started, release = Worker(), threading.Event(), threading.Event()
    worker.submit(lambda _: [started.set(), release.wait()], [])
    started.wait()
    return worker, release


def test_waiting_jobs_share_a_batch(held):
    worker, release = held
    batches = []

    def double(items):
        batches.append(items)
        return [2 * item for item in items]

    jobs = [worker.submit(double, [1, 2]), worker.submit(list, [7]), worker.submit(double, [3])]
    release.set()
    assert [job.result() for job in jobs] == [[2, 4], [7], [6]]
    assert batches == [[1, 2, 3]]


def test_a_failure_spares_the_rest_of_its_batch(held):
    worker, release = held

    def invert(items):
        return [1 / item for item in items]

    bad, good = worker.submit(invert, [0]), worker.submit(invert, [2])
    release.set()
    assert isinstance(bad.exception(), ZeroDivisionError)
    assert good.result() == [0.5]

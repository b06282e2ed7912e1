import os
import socket
import sys
from dataclasses import replace
from itertools import count, islice

import psutil
import pytest
from more_itertools import chunked

from plan_lcs import PlanLcsError
from plan_lcs.cluster import dask_pool, likeness
from plan_lcs.cluster.spread import Spread
from plan_lcs.files import cache_folder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

ENDED = "this row ended its worker each time that it was tried"


@pytest.fixture(params=["workers", "cluster"])
def spread(request):
    return Spread(2) if request.param == "workers" else Spread(cluster=request.getfixturevalue("cluster").address)


def batches(total, **harms):
    harm_of = {number: harm.replace("_", " ") for harm, number in harms.items()}
    return chunked(({"n": number, "do": harm_of.get(number, "")} for number in range(total)), 3)


def outcomes(results):
    return [row.get("error", row.get("square")) for row in results]


def squares(total):
    return [number**2 for number in range(total)]


def test_rows_come_in_order_from_workers_that_load_once_and_then_end(spread, toy, caplog, until):
    assert outcomes(spread.results(toy, batches(90, print=4))) == squares(90)
    assert len(toy.noted("load")) == 2
    assert sorted(toy.noted("row")) == list(range(90))
    assert caplog.messages.count("I have loaded.") == 1
    until(lambda: not any(map(psutil.pid_exists, toy.noted("load"))))


def test_a_death_costs_no_row_and_a_bad_row_only_itself(spread, toy):
    expected = squares(12)
    expected[4], expected[10] = ENDED, "this row raised KeyError: 'oops'"
    assert outcomes(spread.results(toy, batches(12, die_once=0, die=4, **{"raise": 10}))) == expected


def test_a_row_that_raises_costs_only_itself_in_one_process_too(toy):
    assert outcomes(Spread().results(toy, batches(3, **{"raise": 1}))) == [0, "this row raised KeyError: 'oops'", 4]


def test_a_killed_dask_worker_costs_no_row(cluster, toy):
    results = outcomes(Spread(cluster=cluster.address).results(toy, batches(30, kill_the_worker_once=13)))
    cluster.workers = [worker for worker in cluster.workers if worker.poll() is None]
    assert (results, len(cluster.workers)) == (squares(30), 1)
    cluster.workers += cluster.add_workers(1)


def test_an_endless_input_is_read_only_a_little_ahead(spread, toy):
    numbers = count()
    results = spread.results(toy, ([{"n": number}] for number in numbers))
    assert outcomes(islice(results, 5)) == squares(5)
    results.close()
    assert next(numbers) <= 5 + 8


@pytest.mark.parametrize(("resumable", "first_redone"), [(True, 6), (False, 0)])
def test_an_interrupted_run_goes_on_and_then_keeps_nothing(toy, tmp_path, monkeypatch, resumable, first_redone):
    monkeypatch.setenv("PLAN_LCS_CACHE", str(tmp_path))
    spread = Spread(1, resumable=resumable)
    results = spread.results(toy, batches(12))
    assert len(list(islice(results, 6))) == 6
    results.close()
    os.remove(toy.log)
    assert outcomes(spread.results(toy, batches(12))) == squares(12)
    assert toy.noted("row") == list(range(first_redone, 12))
    assert not list(cache_folder().glob("runs/*"))


@pytest.mark.parametrize("change", ["damage", "file"])
def test_kept_results_are_not_used_once_damaged_or_outdated(toy, tmp_path, monkeypatch, change):
    monkeypatch.setenv("PLAN_LCS_CACHE", str(tmp_path))
    (lexicon := tmp_path / "lexicon.yaml").write_text("old")
    toy = replace(toy, needed=(str(lexicon),))
    results = Spread(1).results(toy, batches(3))
    next(results)
    results.close()
    changed = lexicon if change == "file" else next(tmp_path.glob("runs/*/*"))
    changed.write_bytes(changed.read_bytes()[:-1])
    assert outcomes(Spread(1).results(toy, batches(3))) == squares(3)
    assert toy.noted("row") == [0, 1, 2] * 2


@pytest.mark.parametrize(("harm", "message"), [("refuse", "no such model"), ("die", "dies while it loads")])
def test_a_worker_that_cannot_load_stops_the_run(toy, harm, message):
    with pytest.raises(PlanLcsError, match=message):
        list(Spread(1).results(replace(toy, on_load=harm), batches(3)))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("the path faq", r"the path faq is missing there and checksum \w+ here"),
        ("plan-lcs", r"plan-lcs is .*checksum.* there and checksum 0 here"),
    ],
)
def test_a_worker_that_differs_is_refused_by_name(cluster, toy, monkeypatch, name, message):
    as_found = likeness.Needs.as_found
    monkeypatch.setattr(likeness.Needs, "as_found", lambda needs: as_found(needs) | {name: "checksum 0"})
    with pytest.raises(PlanLcsError, match=rf"worker tcp://127.0.0.1:\d+: it would give other results: {message}"):
        list(Spread(cluster=cluster.address).results(replace(toy, needed=("faq",)), batches(3)))
    assert not toy.noted("load")


def test_a_folder_is_the_same_wherever_it_lies_until_a_page_changes(tmp_path, monkeypatch):
    found = []
    for place, page in enumerate(["Open daily.", "Open daily.", "Closed."]):
        (folder := tmp_path / str(place) / "faq").mkdir(parents=True)
        (folder / "hours.md").write_text(page)
        (folder / ".DS_Store").write_text(str(place))
        monkeypatch.chdir(folder.parent)
        found.append(likeness.Needs(["faq"], [], False).as_found())
    assert found[0] == found[1] != found[2]


def test_a_run_waits_for_a_worker_and_says_when_the_scheduler_is_gone(empty_cluster, toy, caplog):
    def rows():
        yield [{"n": 1}]
        empty_cluster.scheduler.kill()

    with pytest.raises(PlanLcsError, match="the scheduler is gone"):
        list(Spread(cluster=empty_cluster.address).results(toy, rows()))
    assert "The cluster has no worker. Waiting for one." in caplog.messages


@pytest.mark.parametrize(
    ("address", "listens", "message"),
    [
        ("tcp://127.0.0.1:{}", False, "no Dask scheduler answers"),
        ("127.0.0.1:{}", True, "no Dask scheduler answers"),
        ("http://127.0.0.1:{}", False, "An address looks like"),
    ],
)
def test_an_address_without_a_scheduler_is_named(monkeypatch, address, listens, message):
    pytest.importorskip("distributed")
    monkeypatch.setattr(dask_pool, "CONNECT_SECONDS", 0.3)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if listens:
            own.listen()
        with pytest.raises(PlanLcsError, match=message):
            dask_pool.check_address(address.format(own.getsockname()[1]))

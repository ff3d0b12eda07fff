import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from goanalysis.model.errors import InputError
from goanalysis.ui import jobs
from goanalysis.ui.footprint import footprint
from goanalysis.ui.visitors import is_shared


def test_views_weigh_what_they_keep_alive():
    whole = np.zeros(1000, np.uint8)
    assert sum(footprint([whole[:900], whole[:800], whole[:10]]).values()) == 1000
    assert sum(footprint(whole[:10]).values()) == 1000


def test_visitors_share_one_computation():
    calls, release = [], threading.Event()

    @jobs.job("Test")
    def slow(value, progress):
        calls.append(value)
        release.wait()
        return [value]

    with ThreadPoolExecutor(8) as pool:
        waiting = [pool.submit(slow, 1) for _ in range(8)]
        assert slow.peek(1) is None
        release.set()
    assert calls == [1]
    assert all(each.result() is slow.peek(1) for each in waiting)


@pytest.mark.parametrize("lasting", [True, False])
def test_work_that_the_page_left_stops_unless_it_is_lasting(lasting):
    class Rerun(Exception):
        pass

    def leave(*_):
        raise Rerun

    @jobs.job("Test", lasting=lasting)
    def slow(progress):
        for step in range(60):
            time.sleep(0.01)
            progress(step / 60)
        return "done"

    with pytest.raises(Rerun), jobs.page_running(leave):
        slow()
    assert slow.start().done.wait(60)
    assert slow.peek() == ("done" if lasting else None)
    assert slow() == "done"


def test_an_error_reaches_the_caller_and_is_not_kept():
    outcomes = [InputError("no"), None]

    @jobs.job("Test")
    def flaky(progress):
        if error := outcomes.pop(0):
            raise error
        return "yes"

    with pytest.raises(InputError):
        flaky()
    assert flaky() == "yes"


def test_old_results_go_when_memory_runs_out(monkeypatch):
    monkeypatch.setattr(jobs, "BUDGET", 30_000)
    large = jobs.job("Test")(lambda number, progress: np.zeros(1000, np.uint8))
    for number in range(60):
        large(number)
    with jobs._lock:
        assert [number for number in range(60) if large.peek(number) is not None] == list(
            range(30, 60)
        )


OWN = {"origin": "http://localhost:8501"}


@pytest.mark.parametrize(
    ("headers", "address", "shared"),
    [
        (OWN, "127.0.0.1", False),
        (OWN, "0.0.0.0", True),
        (OWN, None, True),
        (OWN | {"X-Forwarded-For": "127.0.0.1"}, "127.0.0.1", True),
        (OWN | {"Via": "1.1 proxy"}, "127.0.0.1", True),
        ({"origin": "http://localhost:8080"}, "127.0.0.1", True),
        ({"host": "localhost:8501"}, "127.0.0.1", True),
    ],
)
def test_only_a_direct_request_on_loopback_is_the_owner(headers, address, shared, monkeypatch):
    assert is_shared(headers, address, 8501) == shared
    monkeypatch.setenv("GOANALYSIS_PUBLIC_URL", "https://go.example.org")
    assert is_shared(headers, address, 8501)

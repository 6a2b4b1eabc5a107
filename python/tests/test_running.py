"""Threads, progress and Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import eulerscope
import numpy as np
import pytest

QUICK = {"points": 12, "dims": 2, "relabelings": 19}
# It would take hours, so a test that fails to stop it does not pass.
ENDLESS = {"points": 2000, "dims": 6, "relabelings": 9999}


@pytest.fixture
def large():
    return np.random.default_rng(0).normal(size=(4000, 6)), np.arange(4000) % 2


def test_calls_from_many_threads_with_any_number_of_their_own(layers, labels):
    with ThreadPoolExecutor() as pool:
        results = list(
            pool.map(lambda n: eulerscope.pairs(layers, labels, threads=n, **QUICK).to_dict(), [1, 2, 5, None])
        )
    assert all(result == results[0] for result in results)


@pytest.mark.skipif(sys.platform != "linux", reason="threads are counted in /proc")
def test_each_call_has_the_threads_that_it_asks_for(large):
    def started(threads):
        before = set(os.listdir("/proc/self/task"))

        def count(*_):
            raise InterruptedError(len(set(os.listdir("/proc/self/task")) - before))

        with pytest.raises(InterruptedError) as caught:
            eulerscope.pairs(*large, threads=threads, progress=count, **ENDLESS)
        return caught.value.args[0]

    assert started(6) - started(1) == 5


def test_python_runs_meanwhile_and_ctrl_c_stops_the_work(large, layers, labels):
    working = threading.Event()
    # This thread needs the GIL to send the signal.
    threading.Thread(target=lambda: working.wait() and os.kill(os.getpid(), signal.SIGINT), daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        eulerscope.pairs(*large, progress=lambda _, status: "activations" in status and working.set(), **ENDLESS)
    assert len(eulerscope.pairs(layers, labels, **QUICK).to_pandas()) == 18


def test_ctrl_c_needs_no_progress(large):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        eulerscope.pairs(*large, progress=False, **ENDLESS)


def test_the_lab_is_stopped_while_it_trains(large):
    def stop(_, status):
        if "Training" in status:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        eulerscope.lab(*large, steps=200_000, progress=stop)


def test_the_bar_is_drawn_on_request_and_cleared(layers, labels, capsys, monkeypatch):
    monkeypatch.setattr("eulerscope._progress._QUIET_SECONDS", 0)
    eulerscope.pairs(layers, labels, **QUICK)
    assert capsys.readouterr() == ("", "")
    eulerscope.pairs(layers, labels, progress=True, **QUICK)
    *_, last, blank, end = capsys.readouterr().err.split("\r")
    assert "head (3/3)" in last
    assert (blank, end) == (" " * len(last.rstrip()), "")


def test_a_forked_process_can_analyse():
    script = """
import multiprocessing, numpy as np, eulerscope
def run():
    return eulerscope.pairs(np.random.default_rng(0).normal(size=(40, 2)), np.arange(40) % 2).to_dict()
first = run()
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply_async(run).get(60) == first
"""
    subprocess.run([sys.executable, "-c", script], check=True)

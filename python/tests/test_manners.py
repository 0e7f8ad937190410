"""Threads, signals and forks."""

import multiprocessing
import signal
import threading

import gridford
import numpy as np
import pytest

HEIGHTS = np.random.default_rng(1).uniform(0, 9, (1200, 1200)).astype("f4")
WALK = {"walk": True, "cell_size": 10, "moves": 16}


class Alarm(Exception):
    pass


def ring(signal_number, frame):
    raise Alarm


@pytest.mark.parametrize("threads", [1, 2])
def test_a_signal_ends_a_solve_that_would_take_hours(threads):
    pairs = [((0, 0), (1199, 1199))] * 20_000
    before = signal.signal(signal.SIGALRM, ring)
    try:
        # It rings again, since Python drops what a handler raises during a callback of the garbage collector.
        signal.setitimer(signal.ITIMER_REAL, 0.5, 10)
        with pytest.raises(Alarm):
            gridford.cost(HEIGHTS, pairs=pairs, threads=threads, **WALK)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert gridford.cost([[1, 1]]).value == 1


def test_other_threads_run_during_a_solve(monkeypatch):
    is_solving, solve, turns = threading.Event(), gridford._native.solve, 0

    def watched(*arguments, **keywords):
        is_solving.set()
        try:
            return solve(*arguments, **keywords)
        finally:
            is_solving.clear()

    monkeypatch.setattr(gridford._native, "solve", watched)
    solver = threading.Thread(target=gridford.cost_field, args=(HEIGHTS,), kwargs={"start": (0, 0), **WALK})
    solver.start()
    while solver.is_alive():
        solver.join(0.001)
        turns += is_solving.is_set()
    # With the GIL held, this thread could have a turn only just before and just after.
    assert turns > 10


def values_of_pairs(row):
    return [
        route.value
        for route in gridford.cost(HEIGHTS[:40, :40], pairs=[(row, 0, 39, col) for col in range(9)])
    ]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_pool_works_after_threads_were_used():
    expected = [values_of_pairs(row) for row in range(4)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(values_of_pairs, range(4)).get(timeout=120) == expected

"""Fields that are kept between visits save work, take bounded room, and may be lost."""

import gc
import pickle
import weakref

import dask
import dask.array as da
import gridford
import numpy as np
import pytest
from dask.sizeof import sizeof
from gridford._chunks import kept, runner, search

FRICTION = 1 + 9 * np.random.default_rng(7).random((96, 96))


@pytest.fixture
def solves(monkeypatch):
    """For each solve of a window, whether it went on from a kept field."""
    found = []

    def solved(window, held, *more):
        found.append(bool(held and held.look_at("field")))
        return kept.solved(window, held, *more)

    monkeypatch.setattr(search, "solved", solved)
    return found


def test_each_chunk_is_solved_from_scratch_only_once(solves):
    field = gridford.cost_field(da.from_array(FRICTION, 32), moves="any")
    expected = gridford.cost_field(FRICTION, moves="any")
    np.testing.assert_array_equal(field.compute(), expected)
    assert solves.count(False) == 9 and solves.count(True) > 0
    np.testing.assert_array_equal(field.compute(), expected)
    assert solves.count(False) == 18


def test_a_result_that_is_changed_leaves_the_next_one_alone():
    field, nearest = gridford.cost_field(da.from_array(FRICTION, 96), nearest=True, verify=True)
    field.compute()[:], nearest.compute()[:] = 7, 7
    assert field.min().compute() == 0 and nearest.max().compute() == 0


def test_only_a_share_of_the_free_memory_is_kept(monkeypatch):
    one, held, take_in = 8 * 18 * 18, [], search.Search.take_in

    def watched(self, at, news):
        held.append(sum(map(sizeof, self.kept.values())))
        take_in(self, at, news)

    monkeypatch.setattr(runner._native, "is_free", lambda size: size <= 16 * one)
    monkeypatch.setattr(search.Search, "take_in", watched)
    field = gridford.cost_field(da.from_array(FRICTION, 16))
    # Four have room, and three more are being worked on.
    assert 3 * one < max(held) < 8 * one
    np.testing.assert_array_equal(field.compute(), gridford.cost_field(FRICTION))


def test_a_job_that_fails_keeps_nothing(monkeypatch):
    """With more threads, Dask itself holds on to the visits that were under way."""
    made, keep = [], search.keep

    def watched(*arguments):
        held = keep(*arguments)
        made.append(weakref.ref(held))
        return held

    monkeypatch.setattr(search, "keep", watched)
    friction = FRICTION.copy()
    friction[-1, -1] = -1
    gc.disable()
    try:
        with dask.config.set(num_workers=1), pytest.raises(ValueError, match="negative") as failure:
            gridford.cost_field(da.from_array(friction, 32))
        assert failure.tb and len(made) > 3 and not any(held() for held in made)
    finally:
        gc.enable()


def test_nothing_kept_is_spilled_or_sent():
    held = kept.Kept(10**6, field=FRICTION)
    assert sizeof(held) >= 10**6 > 100 * len(pickle.dumps(held))
    assert pickle.loads(pickle.dumps(held)).take("field") is None and held.take("field") is FRICTION


def test_a_cluster_may_lose_a_worker_before_the_result_is_computed(client):
    options = {"start": [(5, 5), (80, 60)], "nearest": True, "moves": "any"}
    maps = gridford.cost_field(da.from_array(FRICTION, 48), **options)
    holdings = client.has_what()
    client.restart_workers([max(holdings, key=lambda worker: len(holdings[worker]))])
    np.testing.assert_array_equal(da.compute(*maps), gridford.cost_field(FRICTION, **options))

"""Which chunks are read, when, and how often."""

import os
from collections import Counter

import dask
import dask.array as da
import gridford
import numpy as np
import pytest

RNG = np.random.default_rng(4)
HEIGHTS = RNG.random((40, 40)).astype("f4")
ONES = np.ones((40, 40))


@pytest.mark.parametrize("start", ["edge", (3, 4)])
def test_a_flood_is_lazy_and_reads_each_chunk_once_for_each_pass(watched, start):
    grid, reads = watched(HEIGHTS, 10)
    field = gridford.flood_field(grid, start=start)
    assert isinstance(field, da.Array) and field.chunks == grid.chunks and not reads
    np.testing.assert_array_equal(field.compute(), gridford.flood_field(HEIGHTS, start=start), strict=True)
    # No chunk is held between the passes.
    assert set(Counter(reads).values()) == {2} and len(set(reads[:16])) == 16


@pytest.mark.parametrize("verify", [False, True])
@pytest.mark.parametrize("call", [gridford.cost_field, gridford.jump_field])
def test_chunks_behind_nodata_are_never_read(watched, call, verify):
    walled = ONES.copy()
    walled[:, 14:18] = np.nan
    grid, reads = watched(walled, 10)
    np.testing.assert_array_equal(call(grid, verify=verify).compute(), call(walled))
    assert {col for _, col in reads} == {0, 1}


def test_chunks_beyond_max_are_never_read(watched):
    grid, reads = watched(ONES, 10)
    np.testing.assert_array_equal(
        gridford.cost_field(grid, max=11).compute(), gridford.cost_field(ONES, max=11)
    )
    assert set(reads) == {(0, 0), (0, 1), (1, 0)}

    island = np.zeros((40, 40), "u1")
    island[:8, :8] = 1
    grid, reads = watched(island, 10)
    assert (gridford.jump_field(grid, gap=5, max=0) == 0).sum().compute() == 64
    assert set(reads) == {(0, 0)}


@pytest.mark.parametrize("call", [gridford.cost, gridford.flood])
def test_a_route_reads_only_the_chunks_that_its_search_comes_to(watched, call):
    bowl = 1 + np.hypot(*np.ogrid[:40, :40]) ** 2
    grid, reads = watched(bowl, 10)
    with dask.config.set(num_workers=1):
        route = call(grid, start=(2, 2), goal=(1, 11))
    assert route.value == pytest.approx(call(bowl, start=(2, 2), goal=(1, 11)).value, rel=1e-9)
    assert set(reads) == {(0, 0), (0, 1), (1, 0)}


def test_a_chunk_whose_border_stays_is_not_solved_again(watched):
    grid, reads = watched(np.ones((10, 60)), 10)
    gridford.cost_field(grid, moves=4)
    # The first is also read to check the start.
    assert reads == [(0, 0), *((0, col) for col in range(6))]


@pytest.mark.parametrize("rule", ["flood", "cost"])
def test_a_worker_may_die_in_the_middle_of_a_job(client, tmp_path, rule):
    heights, death = HEIGHTS, tmp_path / "death"

    def read(block_id):
        if block_id == (2, 2) and not death.exists():
            death.touch()
            os._exit(1)
        return heights[block_id[0] * 10 :, block_id[1] * 10 :][:10, :10]

    call = getattr(gridford, f"{rule}_field")
    field = call(da.map_blocks(read, chunks=((10,) * 4,) * 2, meta=heights[:0, :0], dtype="f4")).compute()
    assert death.exists()
    np.testing.assert_array_equal(field, call(heights), strict=True)

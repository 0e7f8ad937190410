"""Which chunks are read, when, and how often."""

import os
from collections import Counter

import dask
import dask.array as da
import gridford
import numpy as np
import pytest
import rioxarray

RNG = np.random.default_rng(4)
HEIGHTS = RNG.random((40, 40)).astype("f4")
ONES = np.ones((40, 40))


@pytest.mark.parametrize("made", [lambda grid: grid, lambda grid: grid[None][0], lambda grid: grid.T.T + 0])
@pytest.mark.parametrize("start", ["edge", (3, 4)])
def test_a_flood_is_lazy_and_reads_each_chunk_once_for_each_pass(watched, start, made):
    grid, reads = watched(HEIGHTS, 10)
    grid = made(grid)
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


@pytest.mark.parametrize(
    "made", [lambda grid: grid / grid.max(), lambda grid: gridford.flood_field(grid, start="edge")]
)
def test_a_source_that_depends_on_every_chunk_is_not_worked_out_in_every_turn(watched, made):
    grid, reads = watched(HEIGHTS, 5)
    found = gridford.cost_field(made(grid))
    assert len(reads) < 8 * grid.npartitions
    np.testing.assert_array_equal(found.compute(), gridford.cost_field(made(HEIGHTS)))


def test_the_edge_is_found_once(watched):
    grid, reads = watched(ONES, 5)
    gridford.cost_field(grid, start="edge")
    assert len(reads) < 4 * grid.npartitions


def test_a_cluster_is_given_no_two_tasks_with_one_key(client, repository):
    def solved(heights):
        return gridford.cost_field(heights / heights.max(), start=["edge", heights < 420], verify=True)

    chunked = rioxarray.open_rasterio(repository / "examples/jacksboro.tif", chunks={"y": 16, "x": 16})
    whole = rioxarray.open_rasterio(repository / "examples/jacksboro.tif")
    assert solved(chunked[:, :64, :64]).compute().equals(solved(whole[:, :64, :64]))
    logs = client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.get_logs())
    assert not [message for _, message in logs if "run_spec" in message]


def test_a_grid_may_be_in_the_workers_memory(client):
    persisted = da.from_array(HEIGHTS, 10).persist()
    scattered = da.from_delayed(dask.delayed(client.scatter(HEIGHTS)), HEIGHTS.shape, HEIGHTS.dtype).rechunk(
        10
    )
    for grid in (persisted, scattered):
        for call in (gridford.flood_field, gridford.cost_field):
            for verify in (False, True):
                np.testing.assert_array_equal(call(grid, verify=verify).compute(), call(HEIGHTS))


def test_a_lazy_floods_layers_name_all_that_they_need():
    heights = da.from_array(HEIGHTS, 10)
    gridford.flood_field(heights / heights.max(), start="edge").dask.validate()

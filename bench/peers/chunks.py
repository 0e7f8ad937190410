"""Grids in chunks, on a cluster of two worker processes with one thread each."""

import logging
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import dask.array as da
import gridford
import numpy as np
import xarray
from distributed import Client, LocalCluster, wait

from . import agreement, tables
from .contenders import Array
from .grids import Grids
from .jobs import friction

SIDE, CHUNK = 8192, 2048
ROUNDS = 5
WORKER_MEMORY = 2**30
FILL: dict[str, Any] = {"start": "edge", "moves": 8}
COST: dict[str, Any] = {"start": (0, 0), "corners": "any"}
#: xarray-spatial keeps its chunks only under a limit that is less than a chunk's side at the least friction.
NEAR: dict[str, Any] = {**COST, "start": (SIDE // 2 - 100, SIDE // 2 - 100), "max": 2000}


@contextmanager
def two_workers(memory: int | str) -> Iterator[Any]:
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": logging.ERROR}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=memory, **options)
    with cluster, Client(cluster) as client:
        yield client


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def held(array: Any) -> Any:
    """Computed, and left in the workers' memory."""
    array = array.persist()
    wait(array)
    return array


def spread_out(grid: Array, scratch: Path) -> Any:
    """Each worker reads its own chunks."""
    path = scratch / "spread.npy"
    np.save(path, grid)
    blocks = da.core.normalize_chunks(CHUNK, grid.shape)
    read = partial(_read_block, path, time.time_ns())
    return held(da.map_blocks(read, chunks=blocks, dtype=grid.dtype, meta=grid[:0, :0]))


def _read_block(path: Path, _version: int, block_id: tuple[int, int]) -> Array:
    return np.array(np.load(path, "r")[block_id[0] * CHUNK :, block_id[1] * CHUNK :][:CHUNK, :CHUNK])


def xarray_spatial(chunked: Any, options: dict[str, Any]) -> Callable[[], Any]:
    from xrspatial import cost_distance

    def labelled(values: Any) -> xarray.DataArray:
        coordinates = {"y": np.arange(float(values.shape[0])), "x": np.arange(float(values.shape[1]))}
        return xarray.DataArray(values, coordinates, ("y", "x"), attrs={"res": (1.0, 1.0)})

    sources = da.zeros_like(chunked)
    sources[options["start"]] = 1
    sources = held(sources)
    # Numba compiles it on each worker.
    small = labelled(da.ones((64, 64), chunks=8, dtype="f4"))
    cost_distance(small, small, max_cost=2).compute()
    limit = options.get("max", np.inf)
    return lambda: held(cost_distance(labelled(sources), labelled(chunked), max_cost=limit).data)


def beside_memory(grids: Grids) -> str:
    lines = []
    with two_workers("auto"):
        for name in ("terrain", "noise"):
            heights = grids.get(name, SIDE)
            assert heights is not None
            lines.append(_race(grids, "fill", name, heights, gridford.flood_field, FILL, 4))
            lines.append(_race(grids, "cost", name, friction(heights), gridford.cost_field, COST, 6))
            if name == "terrain":
                lines.append(
                    _race(grids, "cost, up to 2000", name, friction(heights), gridford.cost_field, NEAR)
                )
    heading = ["job", "grid", "in memory, ms:", "in chunks, ms:", "times as long:", "must:"]
    return tables.table([*heading, "xarray-spatial on Dask, ms:", "ratio:"], lines)


def _race(
    grids: Grids,
    title: str,
    name: str,
    grid: Array,
    call: Any,
    options: dict[str, Any],
    must: float | None = None,
) -> list[str]:
    chunked = spread_out(grid, grids.scratch)
    whole = in_chunks = np.inf
    for _ in range(ROUNDS):
        expected = found = None
        seconds, expected = timed(lambda: call(grid, threads=1, **options))
        whole = min(whole, seconds)
        seconds, found = timed(lambda: held(call(chunked, **options)))
        in_chunks = min(in_chunks, seconds)
    assert expected is not None and found is not None
    if not agreement.equal(grid, expected, found.compute()):
        raise RuntimeError(f"{title}, {name}: the answer in chunks differs")

    peer = ["", ""]
    if call is gridford.cost_field and name == "terrain":
        seconds, theirs = timed(xarray_spatial(chunked, options))
        # Its sums are float32, so a cell at the limit may fall on either side.
        limit = options.get("max", np.inf) * (1 - 1e-4)
        ours, theirs = (np.where(expected < limit, field, np.nan) for field in (expected, theirs.compute()))
        differs = "" if agreement.same_costs(grid, ours, theirs) else " (differs)"
        peer = [tables.ms(seconds) + differs, tables.times(seconds / in_chunks)]
    verdict = f"{must}×{tables.MISSED if in_chunks > must * whole else ''}" if must else ""
    line = [
        title,
        name,
        tables.ms(whole),
        tables.ms(in_chunks),
        tables.times(in_chunks / whole),
        verdict,
        *peer,
    ]
    print(*line, sep=", ", file=sys.stderr)
    return line


def _hills(tile: Path, as_friction: bool, block_id: tuple[int, int]) -> Array:
    """Terrain, mirrored from chunk to chunk, on swells that run through several."""
    row, col = block_id
    rows, cols = (np.arange(CHUNK, dtype="f4") + CHUNK * number for number in block_id)
    swell = np.outer(np.sin(rows / 1700), np.sin(cols / 2300))
    heights: Array = 0.7 * np.load(tile)[:: (-1) ** row, :: (-1) ** col] + 150 * (1 + swell)
    return 1 + heights / 100 if as_friction else heights


def from_disk_to_disk(grids: Grids) -> str:
    terrain, tile = grids.get("terrain", CHUNK), grids.scratch / "tile.npy"
    assert terrain is not None
    np.save(tile, terrain)
    source, target = (str(grids.scratch / name) for name in ("source.zarr", "target.zarr"))

    def store(array: Any, path: str) -> None:
        shutil.rmtree(path, ignore_errors=True)
        da.to_zarr(array, path, compressors=None)

    def solve(call: Any, options: dict[str, Any]) -> None:
        store(call(da.from_zarr(source), **options), target)

    lines = []
    for title, side, call, options in [
        ("fill", 32768, gridford.flood_field, FILL),
        ("cost", 16384, gridford.cost_field, COST),
    ]:
        with two_workers(WORKER_MEMORY) as client:
            workers = set(client.nthreads())
            blocks, made = (
                da.core.normalize_chunks(CHUNK, (side, side)),
                partial(_hills, tile, title == "cost"),
            )
            store(da.map_blocks(made, chunks=blocks, dtype="f4", meta=terrain[:0, :0]), source)
            copy = timed(partial(solve, lambda grid: grid, {}))[0]
            plain, proven = (
                timed(partial(solve, call, {**options, "verify": verify}))[0] for verify in (False, True)
            )
            peaks = client.run(_peak_bytes)
            if set(peaks) != workers:
                raise RuntimeError(f"{title}: a worker ran out of memory")
        seconds = [f"{number:.1f}" for number in (copy, plain, proven)]
        peak = max(peaks.values())
        lines.append(
            [
                title,
                f"{side}²",
                *seconds,
                f"{peak / 2**20:.0f}{tables.MISSED if peak > WORKER_MEMORY else ''}",
            ]
        )
        print(*lines[-1], sep=", ", file=sys.stderr)
        for path in (source, target):
            shutil.rmtree(path)
    heading = [
        "job",
        "cells",
        "a bare copy, s:",
        "solved, s:",
        "solved and verified, s:",
        "a worker's peak, MiB:",
    ]
    return tables.table(heading, lines)


def _peak_bytes() -> int:
    """`getrusage` would count the peak of the process that started this one."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024

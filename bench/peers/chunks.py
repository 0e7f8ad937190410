"""Grids in chunks, on a cluster of two worker processes with one thread each."""

import logging
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import dask.array as da
import gridford
import numpy as np
from distributed import Client, LocalCluster, wait

from . import agreement
from .contenders import Array, labelled
from .figures import ONE, Figure, Reading, judge
from .jobs import friction
from .race import Timed, race
from .setting import Setting

WORKER_MIB = 1024
FILL: dict[str, Any] = {"start": "edge", "moves": 8}
COST: dict[str, Any] = {"start": (0, 0), "corners": "any"}


@contextmanager
def two_workers(memory: int | str) -> Iterator[Any]:
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": logging.ERROR}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=memory, **options)
    with cluster, Client(cluster) as client:
        yield client


def held(array: Any) -> Any:
    """Computed, and left in the workers' memory."""
    array = array.persist()
    wait(array)
    return array


def spread_out(grid: Array, setting: Setting) -> Any:
    """Each worker reads its own chunks."""
    path = setting.scratch / "spread.npy"
    np.save(path, grid)
    blocks = da.core.normalize_chunks(setting.side, grid.shape)
    read = partial(_read_block, path, setting.side, time.time_ns())
    return held(da.map_blocks(read, chunks=blocks, dtype=grid.dtype, meta=grid[:0, :0]))


def _read_block(path: Path, chunk: int, _version: int, block_id: tuple[int, int]) -> Array:
    return np.array(np.load(path, "r")[block_id[0] * chunk :, block_id[1] * chunk :][:chunk, :chunk])


def _in_chunks(call: Any, chunked: Any, options: dict[str, Any]) -> Timed:
    return Timed(lambda: held(call(chunked, **options)))


def xarray_spatial(chunked: Any, options: dict[str, Any]) -> Callable[[], Any]:
    from xrspatial import cost_distance

    sources = da.zeros_like(chunked)
    sources[options["start"]] = 1
    sources = held(sources)
    # Numba compiles it on each worker.
    small = labelled(da.ones((64, 64), chunks=8, dtype="f4"))
    cost_distance(small, small, max_cost=2).compute()
    limit = options.get("max", np.inf)
    return lambda: held(cost_distance(labelled(sources), labelled(chunked), max_cost=limit).data)


def beside_memory(setting: Setting) -> Iterator[Figure]:
    side = 4 * setting.side
    jobs: list[tuple[str, Callable[[Array], Array], Any, dict[str, Any], float]] = [
        ("fill", np.asarray, gridford.flood_field, FILL, 4),
        ("cost", friction, gridford.cost_field, COST, 3),
    ]
    with two_workers("auto"):
        for name, (title, prepare, call, options, must) in product(("terrain", "noise"), jobs):
            if not setting.wants(row := f"{title} on Dask, {name}, {side}²"):
                continue
            grid = prepare(setting.grid(name, side))
            whole = Timed(partial(call, grid, threads=1, **options))
            in_chunks = _in_chunks(call, spread_out(grid, setting), options)
            readings = race({"in memory": whole, "in chunks": in_chunks})
            agrees = agreement.equal(grid, whole.result, in_chunks.result.compute())
            yield judge(row, *readings, most=must, agrees=agrees)


def beside_xarray_spatial(setting: Setting) -> Iterator[Figure]:
    """It keeps its chunks only under a limit that is less than a chunk's side at the least friction."""
    side = 4 * setting.side
    near = {**COST, "start": (side // 2 - 100, side // 2 - 100), "max": setting.side - 48}
    grid = friction(setting.grid("terrain", side))
    with two_workers("auto"):
        chunked = spread_out(grid, setting)
        for title, options in [("cost", COST), (f"cost up to {near['max']}", near)]:
            if not setting.wants(row := f"{title} on Dask, terrain, {side}²"):
                continue
            ours = _in_chunks(gridford.cost_field, chunked, options)
            theirs = Timed(xarray_spatial(chunked, options))
            readings = race({ONE: ours, "xarray-spatial": theirs})
            # Its sums are float32, so a cell at the limit may fall on either side.
            fields = ours.result.compute(), theirs.result.compute()
            is_inside = fields[0] < options.get("max", np.inf) * (1 - 1e-4)
            agrees = agreement.same_costs(grid, *(np.where(is_inside, it, np.nan) for it in fields))
            yield judge(row, *readings, agrees=agrees)


def _hills(tile: Path, as_friction: bool, block_id: tuple[int, int]) -> Array:
    """Terrain, mirrored from chunk to chunk, on swells that run through several."""
    terrain, (row, col) = np.load(tile), block_id
    rows, cols = (np.arange(len(terrain), dtype="f4") + len(terrain) * number for number in block_id)
    swell = np.outer(np.sin(rows / 1700), np.sin(cols / 2300))
    heights: Array = 0.7 * terrain[:: (-1) ** row, :: (-1) ** col] + 150 * (1 + swell)
    return 1 + heights / 100 if as_friction else heights


def from_disk_to_disk(setting: Setting) -> Iterator[Figure]:
    """From one uncompressed Zarr store to another. These take minutes, so all have one round."""
    terrain, tile = setting.grid("terrain", setting.side), setting.scratch / "tile.npy"
    np.save(tile, terrain)
    source, target = (str(setting.scratch / name) for name in ("source.zarr", "target.zarr"))

    def store(array: Any, path: str) -> None:
        shutil.rmtree(path, ignore_errors=True)
        da.to_zarr(array, path, compressors=None)

    def solve(call: Any, **options: Any) -> Timed:
        return Timed(lambda: store(call(da.from_zarr(source), **options), target))

    for title, side, call, options in [
        ("fill", 16 * setting.side, gridford.flood_field, FILL),
        ("cost", 8 * setting.side, gridford.cost_field, COST),
    ]:
        if not setting.wants(row := f"{title} from disk to disk, {side}²"):
            continue
        with two_workers(WORKER_MIB * 2**20) as client:
            workers, blocks = set(client.nthreads()), da.core.normalize_chunks(setting.side, (side, side))
            hills = partial(_hills, tile, title == "cost")
            store(da.map_blocks(hills, chunks=blocks, dtype="f4", meta=terrain[:0, :0]), source)
            contenders = {
                "a bare copy": solve(lambda grid: grid),
                "solved": solve(call, **options),
                "solved and verified": solve(call, **options, verify=True),
            }
            copy, *solved = race(contenders, rounds=1)
            peaks = client.run(_peak_bytes)
            if set(peaks) != workers:
                raise RuntimeError(f"{title}: a worker ran out of memory")
        yield from (judge(row, copy, it) for it in solved)
        yield judge(row, Reading("a worker's peak", max(peaks.values()) / 2**20), unit="MiB", most=WORKER_MIB)
        for path in (source, target):
            shutil.rmtree(path)


def _peak_bytes() -> int:
    """`getrusage` would count the peak of the process that started this one."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024

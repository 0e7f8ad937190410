"""From one GeoTIFF to another, beside GDAL with Deflate at its quickest level."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gridford
import numpy as np
import rasterio

from . import agreement
from .contenders import RECIPES, Array
from .figures import ONE, OURS, TWO, Figure, Reading, beside_peers, judge
from .jobs import ANY_ANGLE, COST, FILL, REAL, Job
from .processes import command
from .race import Timed, race
from .setting import Setting

#: The first makes the smaller file. Which is the quicker depends on the numbers.
MODES: dict[str, dict[str, Any]] = {
    "GDAL": {"predictor": 3, "tiled": True},
    "GDAL, no predictor": {"blockysize": 16},
}
#: Each job, its flags, and the peer that is fastest at it on terrain.
RUNS = [
    (FILL, "flood --from edge --moves 8", "TopoToolbox"),
    (COST, "cost --from 0,0 --moves 8", "dijkstra3d"),
    (ANY_ANGLE, "cost --from 0,0", "eikonalfm"),
]


def _gdal_read(path: Path, threads: int = 1) -> Array:
    with rasterio.open(path, num_threads=threads) as file:
        return np.asarray(file.read(1))


def _gdal_write(path: Path, grid: Array, threads: int = 1, mode: str = "GDAL") -> None:
    """Cells are of 1 m, so that our costs are those of a peer that knows no map."""
    place = "EPSG:32612", rasterio.Affine(1, 0, 500_000, 0, -1, 4_000_000)
    options = {"compress": "deflate", "zlevel": 1, "num_threads": threads, **MODES[mode]}
    with rasterio.open(path, "w", "GTiff", *grid.shape[::-1], 1, *place, grid.dtype, **options) as file:
        file.write(grid[None])


def measure(setting: Setting) -> Iterator[Figure]:
    side, source = 2 * setting.side, setting.scratch / "source.tif"
    for job, flags, peer in RUNS:
        grid = job.prepare(setting.grid("terrain", side))
        _gdal_write(source, grid)
        if setting.wants(row := f"whole run, {job.title}, {side}²"):
            yield from _whole_run(setting, row, job, flags, peer, source)
        if job is not ANY_ANGLE and setting.wants(row := f"reading and writing, {job.title}, {side}²"):
            yield from _reading_and_writing(row, source, RECIPES[ONE](job.call, grid)[0]())
    yield from _fill_beside_the_old(setting)


def _fill_beside_the_old(setting: Setting) -> Iterator[Figure]:
    """The gain on TopoToolbox depends on the processor. This shows on any that fill is no slower, but for noise."""
    for name in filter(setting.has, REAL):
        if setting.wants(row := f"fill, whole process, two threads, {name}"):
            np.save(grid := setting.scratch / "grid.npy", setting.grid(name, setting.side))
            line = ["flood", str(grid), "--from", "edge", "--moves", "8", "--threads", "2"]
            programs = {TWO: setting.gridford, "0.1.0": setting.old}
            readings = race({who: command([it, *line]) for who, it in programs.items()}, repeats=5)
            yield judge(row, *readings, least=0.95)


def _whole_run(setting: Setting, row: str, job: Job, flags: str, peer: str, source: Path) -> Iterator[Figure]:
    targets = [source.with_stem(name) for name in ("one", "two", "theirs")]

    def theirs() -> float:
        """Neither Python's start nor its imports are timed, nor any change of form for the peer's sake.

        The field is written in each mode, and the quickest counts.
        """
        read = Timed(partial(_gdal_read, source, 2))
        seconds = read()
        call, as_array = RECIPES[peer](job.call, read.result)
        solve = Timed(call)
        seconds += solve()
        field = np.ascontiguousarray(as_array(solve.result)).reshape(read.result.shape)
        return seconds + min(Timed(partial(_gdal_write, targets[2], field, 2, mode))() for mode in MODES)

    contenders: dict[str, Callable[[], float]] = {
        name: command([setting.gridford, *flags.split(), source, "--field", target, "--threads", threads])
        for name, target, threads in zip(OURS, targets, "12", strict=False)
    }
    both = f"GDAL and {peer}"
    readings = race({**contenders, both: theirs})
    grid, (ours, *others) = _gdal_read(source), (_gdal_read(it).ravel() for it in targets)
    tests = zip((TWO, both), (agreement.equal, job.peers[peer]), others, strict=True)
    yield from beside_peers(
        row, readings, differing=[it for it, test, field in tests if not test(grid, ours, field)]
    )


def _reading_and_writing(row: str, source: Path, field: Array) -> Iterator[Figure]:
    targets = {name: source.with_stem(f"written-{at}") for at, name in enumerate([ONE, *MODES])}

    def ours() -> Array:
        raster = gridford.read(source, threads=1)
        gridford.write(targets[ONE], field, like=raster, threads=1)
        return raster.values

    def theirs(mode: str) -> Array:
        grid = _gdal_read(source)
        _gdal_write(targets[mode], field, mode=mode)
        return grid

    works: dict[str, Callable[[], Array]] = {ONE: ours, **{mode: partial(theirs, mode) for mode in MODES}}
    contenders = {name: Timed(work, time.process_time) for name, work in works.items()}
    our_time, *their_times = race(contenders)
    agrees = np.array_equal(contenders[ONE].result, contenders["GDAL"].result)
    agrees &= np.array_equal(_gdal_read(targets[ONE]), field, equal_nan=True)
    our_size, *their_sizes = (Reading(name, path.stat().st_size / 1e6) for name, path in targets.items())
    fastest, smallest = (min(found, key=lambda it: it.median) for found in (their_times, their_sizes))
    yield judge(f"{row}, processor time", fastest, our_time, most=1, agrees=agrees)
    yield judge(f"{row}, size", smallest, our_size, unit="MB", most=1.15)

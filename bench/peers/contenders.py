"""How each contender does each job, in its fastest mode.

A recipe is given the grid, and returns the call to time and a way to turn its result into an array. What a peer
needs done to the grid or the result is left out of its time. Imports are inside, since each has its own process.
"""

import itertools
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .figures import ONE, TWO

Array = NDArray[Any]
Ready = tuple[Callable[[], Any], Callable[[Any], Array]]

NODATA = -32768.0
#: The side of a walker's cells.
METRES = 80.0
SIDE_MOVES = (0, 1), (1, 0), (0, -1), (-1, 0)


def ends(grid: Array) -> tuple[tuple[int, int], tuple[int, int]]:
    """The first and the last cell that can be stood on."""
    rows = range(len(grid))

    def first_of(rows: range, which: int) -> tuple[int, int]:
        usable = (
            np.flatnonzero(grid[row] > 0 if grid.dtype == np.uint8 else ~np.isnan(grid[row])) for row in rows
        )
        return next((row, int(cols[which])) for row, cols in zip(rows, usable, strict=True) if cols.size)

    return first_of(rows, 0), first_of(rows[::-1], -1)


def four_moves(friction: Array) -> dict[tuple[int, int], Array]:
    """Each move has costs of its own: the grid, mirrored in one of four ways."""
    mirrored = friction, friction[::-1], friction[:, ::-1], friction[::-1, ::-1]
    return {move: np.array(costs, "f8") for move, costs in zip(SIDE_MOVES, mirrored, strict=True)}


def gridford(job: str, grid: Array, threads: int) -> Ready:
    """With eight moves, it is like the peers, and lets a diagonal step pass between two barriers."""
    import gridford

    start, goal = ends(grid)
    steps = four_moves(grid) if job == "custom" else {}
    walk: dict[str, Any] = {"start": start, "walk": True, "cell_size": METRES, "threads": threads}
    calls: dict[str, Callable[[], Any]] = {
        "any": lambda: gridford.cost_field(grid, start=start, moves="any", threads=threads),
        "walk8": lambda: gridford.cost_field(grid, moves=8, **walk),
        "walk16": lambda: gridford.cost_field(grid, moves=16, **walk),
        "walk": lambda: gridford.cost_field(grid, moves="any", **walk),
        "custom": lambda: gridford.custom_field(steps, start=start, threads=threads),
        "fill": lambda: gridford.flood_field(grid, start="edge", moves=8, threads=threads),
        "cost": lambda: gridford.cost_field(grid, start=start, corners="any", threads=threads),
        "tide": lambda: gridford.tide_field(grid, threads=threads),
        "jump2": lambda: gridford.jump_field(grid, gap=2, threads=threads),
        "jump9": lambda: gridford.jump_field(grid, gap=9, threads=threads),
        "route": lambda: gridford.cost(grid, start=start, goal=goal, corners="any", threads=threads).cells,
    }
    return calls[job], np.asarray


def topotoolbox(_job: str, grid: Array) -> Ready:
    import topotoolbox

    dem = topotoolbox.GridObject()
    dem.z = grid
    return dem.fillsinks, lambda filled: filled.z


def richdem(_job: str, grid: Array) -> Ready:
    import richdem

    dem = richdem.rdarray(np.nan_to_num(grid, nan=NODATA), no_data=NODATA, geotransform=[0, 1, 0, 0, 0, -1])
    return lambda: richdem.FillDepressions(dem), lambda filled: np.where(np.isnan(grid), np.nan, filled)


def scikit_image(job: str, grid: Array) -> Ready:
    from skimage.graph import MCP_Geometric
    from skimage.morphology import reconstruction

    if job == "cost":
        friction, start = np.nan_to_num(grid, nan=np.inf), ends(grid)[0]
        return lambda: MCP_Geometric(friction).find_costs([start])[0], np.asarray
    heights = np.nan_to_num(grid, nan=NODATA)
    seed = np.where(np.isnan(grid), heights, heights.max())
    seed[[0, -1]], seed[:, [0, -1]] = heights[[0, -1]], heights[:, [0, -1]]
    return (
        lambda: reconstruction(seed, heights, method="erosion"),
        lambda filled: np.where(np.isnan(grid), np.nan, filled),
    )


def dijkstra3d(job: str, grid: Array) -> Ready:
    import dijkstra3d

    friction, (start, goal) = np.asfortranarray(np.nan_to_num(grid, nan=np.inf)), ends(grid)
    if job == "cost":
        return lambda: dijkstra3d.distance_field(friction, start, connectivity=8), np.asarray
    return lambda: dijkstra3d.dijkstra(friction, start, goal, connectivity=8, bidirectional=True), np.asarray


def labelled(values: Any) -> Any:
    """With cells of 1, as xarray-spatial wants them."""
    import xarray

    coordinates = {"y": np.arange(float(values.shape[0])), "x": np.arange(float(values.shape[1]))}
    return xarray.DataArray(values, coordinates, ("y", "x"), attrs={"res": (1.0, 1.0)})


def xarray_spatial(_job: str, grid: Array) -> Ready:
    from xrspatial import cost_distance

    sources, friction = labelled(source_of(grid)), labelled(grid)
    cost_distance(labelled(np.ones((2, 2), "f4")), labelled(np.ones((2, 2), "f4")))  # Numba compiles it.
    return lambda: cost_distance(sources, friction), np.asarray


def whitebox(_job: str, grid: Array) -> Ready:
    import tifffile
    from whitebox_workflows import WbEnvironment

    tools = WbEnvironment()

    def in_memory(values: Array) -> Any:
        scale, origin, nodata = (
            (33550, "d", 3, (1, 1, 0)),
            (33922, "d", 6, (0,) * 6),
            (42113, "s", 0, str(NODATA)),
        )
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "grid.tif")
            tifffile.imwrite(path, np.nan_to_num(values, nan=NODATA), extratags=[scale, origin, nodata])
            return tools.read_raster(str(path), file_mode="m")

    sources, friction = in_memory(source_of(grid)), in_memory(grid)

    def as_array(costs: Any) -> Array:
        values = np.array(costs.to_numpy(), "f8").reshape(grid.shape)
        tools.clear_raster_memory()
        return np.where((values < 0) | np.isnan(grid), np.nan, values)

    return lambda: tools.cost_distance(sources, friction)[0], as_array


def scikit_fmm(_job: str, grid: Array, start: tuple[int, int] | None = None) -> Ready:
    import skfmm

    level, speed = np.ones(grid.shape), 1 / grid.astype("f8")
    level[start or ends(grid)[0]] = 0
    level = np.ma.masked_array(level, np.isnan(grid)) if np.isnan(grid).any() else level
    return lambda: skfmm.travel_time(level, speed, order=1), lambda times: np.ma.filled(times, np.nan)


def eikonalfm(_job: str, grid: Array, start: tuple[int, int] | None = None) -> Ready:
    import eikonalfm

    speed, source = np.nan_to_num(1 / grid.astype("f8"), nan=1e-9), start or ends(grid)[0]
    return lambda: eikonalfm.fast_marching(speed, source, (1.0, 1.0), 1), np.asarray


def scipy(job: str, grid: Array) -> Ready:
    """For a walk, its graph has eight moves at Tobler's speed, and none steeper than 45°. Making it is not timed."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import dijkstra

    cells, side, edges = np.arange(grid.size, dtype=np.int32).reshape(grid.shape), len(grid), []
    steps = four_moves(grid) if job == "custom" else {}
    for down, right in steps or set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}:
        here, there = (
            np.s_[
                max(0, sign * down) : side + min(0, sign * down),
                max(0, sign * right) : side + min(0, sign * right),
            ]
            for sign in (-1, 1)
        )
        if steps:
            edges.append((steps[down, right][here].ravel(), cells[here].ravel(), cells[there].ravel()))
            continue
        length = METRES * np.hypot(down, right)
        slope = (grid[there].astype("f8") - grid[here]) / length
        is_open = np.abs(slope) <= 1
        seconds = 0.6 * length * np.exp(3.5 * np.abs(slope[is_open] + 0.05))
        edges.append((seconds, cells[here][is_open], cells[there][is_open]))
    seconds, tails, heads = map(np.concatenate, zip(*edges, strict=True))
    graph, start = coo_array((seconds, (tails, heads)), shape=(grid.size,) * 2).tocsr(), cells[ends(grid)[0]]
    return lambda: dijkstra(graph, indices=start, min_only=True), np.asarray


def source_of(grid: Array) -> Array:
    sources = np.zeros_like(grid)
    sources[ends(grid)[0]] = 1
    return sources


RECIPES: dict[str, Callable[[str, Array], Ready]] = {
    ONE: lambda job, grid: gridford(job, grid, threads=1),
    TWO: lambda job, grid: gridford(job, grid, threads=2),
    "TopoToolbox": topotoolbox,
    "RichDEM": richdem,
    "scikit-image": scikit_image,
    "dijkstra3d": dijkstra3d,
    "xarray-spatial": xarray_spatial,
    "Whitebox": whitebox,
    "scikit-fmm": scikit_fmm,
    "eikonalfm": eikonalfm,
    "SciPy": scipy,
}

"""What is timed, beside whom, and the ratios that are required."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from . import agreement
from .contenders import Array
from .processes import TEXTBOOK

REAL = ("nrw_dom1.tif", "cairns.tif", "zion_srtm.tif")
#: Fill falls short of its ratio on snake and maze, as the manual says, and is not held to it there.
#: For `cost` and `tide`, the maze is one chain of steps, which neither vectors nor threads can share.
HEIGHTS = ("terrain", "noise", "snake", "maze", *REAL)


def friction(heights: Array) -> Array:
    low, high = np.nanmin(heights), np.nanmax(heights)
    return np.asarray(1 + 10 * (heights - low) / (high - low), np.float32)


def ground(grid: Array) -> Array:
    return grid.astype(np.uint8)


@dataclass(frozen=True)
class Job:
    title: str
    #: The name by which contenders know it.
    call: str
    grids: tuple[str, ...]
    #: Each peer, with the test of its answer.
    peers: dict[str, Callable[[Array, Array, Array], bool]]
    #: The least ratio to the fastest peer, on one thread, for each grid that has one.
    musts: dict[str, float] = field(default_factory=dict)
    prepare: Callable[[Array], Array] = np.asarray
    #: The same on two threads.
    musts_with_two: dict[str, float] = field(default_factory=dict)
    #: For a peer that is far from the fastest on some grids, the others, on which the usual run has it.
    only_on: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: The grids on which a second thread is held to a gain, at the largest side.
    must_scale: tuple[str, ...] = ()

    def close_peers(self, grid: str) -> list[str]:
        return [peer for peer in self.peers if grid in self.only_on.get(peer, self.grids)]


def _tide(title: str, grids: tuple[str, ...], prepare: Callable[[Array], Array]) -> Job:
    musts = {grid: 3.0 for grid in grids if grid != "maze"}
    return Job(title, "tide", grids, {TEXTBOOK: agreement.equal}, musts, prepare)


FILL = Job(
    "fill",
    "fill",
    HEIGHTS,
    dict.fromkeys(["TopoToolbox", "RichDEM", "scikit-image"], agreement.equal),
    dict.fromkeys(["terrain", "noise", *REAL], 3.0),
    musts_with_two=dict.fromkeys(REAL, 7.0),
    only_on={
        "TopoToolbox": ("terrain", "snake", "maze", *REAL),
        "RichDEM": ("terrain", "noise", *REAL),
        "scikit-image": (),
    },
    must_scale=HEIGHTS,
)
COST = Job(
    "cost",
    "cost",
    HEIGHTS,
    {
        "dijkstra3d": agreement.costs_within_bounds,
        **dict.fromkeys(["Whitebox", "xarray-spatial", "scikit-image"], agreement.same_costs),
    },
    {**dict.fromkeys(["terrain", *REAL], 5.0), "noise": 3.0},
    friction,
    only_on={"Whitebox": ("terrain",), "xarray-spatial": ("terrain", "maze"), "scikit-image": ()},
    must_scale=("terrain", "noise", "snake", *REAL),
)
JOBS = (
    FILL,
    COST,
    Job(
        "cost, corner to corner",
        "route",
        HEIGHTS,
        {"dijkstra3d": agreement.route_within_bounds},
        dict.fromkeys(HEIGHTS, 2.5),
        friction,
    ),
    _tide("tide", ("terrain", "noise", "snake", "maze"), np.asarray),
    _tide("tide, whole heights", ("terrain", "noise"), np.round),
    _tide("tide, heights × 20", ("terrain",), lambda heights: heights * 20),
    Job(
        "jump, gap 9",
        "jump9",
        ("islands", "stones"),
        {TEXTBOOK: agreement.equal},
        {"islands": 25, "stones": 25},
        ground,
    ),
    Job("jump, gap 2", "jump2", ("stones",), {TEXTBOOK: agreement.equal}, {"stones": 4}, ground),
)


def _walk(title: str, call: str, must: float) -> Job:
    grid = "zion_srtm.tif"
    return Job(title, call, (grid,), {"SciPy": agreement.like_a_walk_of_eight_moves}, {grid: must})


ANY_ANGLE = Job(
    "cost at any angle",
    "any",
    ("terrain", "noise", *REAL),
    dict.fromkeys(["scikit-fmm", "eikonalfm"], agreement.like_fast_marching),
    {**dict.fromkeys(["terrain", *REAL], 6.0), "noise": 2.0},
    friction,
)
#: These run at the usual side only.
ON_THE_GROUND = (
    ANY_ANGLE,
    _walk("walk, 8 moves", "walk8", 4.5),
    _walk("walk, 16 moves", "walk16", 2.5),
    _walk("walk at any angle", "walk", 1.0),
    Job(
        "custom, four moves",
        "custom",
        ("terrain", "noise"),
        {"SciPy": agreement.equal},
        {"terrain": 3.0, "noise": 3.0},
        friction,
    ),
)

"""Whether a contender's answer is the right one. Each test is given the grid, our answer and theirs."""

import gridford
import numpy as np

from .contenders import Array, ends

SQRT_2 = 2**0.5


def equal(_grid: Array, ours: Array, theirs: Array) -> bool:
    return np.array_equal(ours, theirs, equal_nan=True)


def _rounding(theirs: Array) -> float:
    """A sum in `float32` drifts over the millions of steps of a maze."""
    return 1e-9 if theirs.dtype == np.float64 else 2e-2


def same_costs(grid: Array, _ours: Array, theirs: Array) -> bool:
    """These peers let a diagonal step pass between any two barriers."""
    expected = gridford.cost_field(grid, start=ends(grid)[0], corners="any").ravel()
    theirs_or_nan = np.where(np.isinf(theirs), np.nan, theirs)
    return np.allclose(theirs_or_nan, expected, rtol=_rounding(theirs), atol=0, equal_nan=True)


def costs_within_bounds(grid: Array, _ours: Array, theirs: Array) -> bool:
    """dijkstra3d adds up the cells entered, with no lengths. So our sum is from 1 to √2 times that, but for the ends."""
    start = ends(grid)[0]
    expected = gridford.cost_field(grid, start=start, corners="any").ravel()
    reached = ~np.isnan(expected)
    least = (theirs + (grid[start] - grid.ravel()) / 2)[reached]
    slack = 1 + _rounding(theirs)
    is_within = (least <= expected[reached] * slack) & (expected[reached] <= least * SQRT_2 * slack)
    return bool(is_within.all() and (theirs[~reached] > 1e37).all())


def _cost_of(grid: Array, route: Array) -> float:
    cells = route.reshape(-1, 2).astype(np.int64)
    steps, friction = np.diff(cells, axis=0), grid[cells[:, 0], cells[:, 1]].astype(np.float64)
    if np.abs(steps).max() > 1 or {tuple(cells[0]), tuple(cells[-1])} != set(ends(grid)):
        return np.nan
    return float(((friction[1:] + friction[:-1]) / 2 * np.hypot(*steps.T)).sum())


def route_within_bounds(grid: Array, ours: Array, theirs: Array) -> bool:
    """For the same reason, dijkstra3d's route may cost up to √2 times ours, and never less."""
    return 1 - 1e-9 <= _cost_of(grid, theirs) / _cost_of(grid, ours) <= SQRT_2

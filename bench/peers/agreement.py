"""Whether a contender's answer is the right one. Each test is given the grid, our answer and theirs."""

import numpy as np

from .contenders import Array, ends

SQRT_2 = 2**0.5


def equal(_grid: Array, ours: Array, theirs: Array) -> bool:
    return np.array_equal(ours, theirs, equal_nan=True)


def _rounding(grid: Array, ours: Array, theirs: Array) -> float:
    """A sum in `float32` drifts with the number of its steps, which are millions in a maze."""
    most_steps = np.nanmax(ours) / np.nanmin(grid)
    return 1e-9 if theirs.dtype == np.float64 else float(np.clip(most_steps * 2**-24, 1e-5, 2e-2))


def same_costs(grid: Array, ours: Array, theirs: Array) -> bool:
    theirs_or_nan = np.where(np.isinf(theirs), np.nan, theirs)
    return np.allclose(theirs_or_nan, ours, rtol=_rounding(grid, ours, theirs), atol=0, equal_nan=True)


def costs_within_bounds(grid: Array, ours: Array, theirs: Array) -> bool:
    """dijkstra3d adds up the cells entered, with no lengths. Our sum is 1 to √2 times that, but for the ends."""
    reached = ~np.isnan(ours)
    least = (theirs + (grid[ends(grid)[0]] - grid.ravel()) / 2)[reached]
    slack = 1 + _rounding(grid, ours, theirs)
    is_within = (least <= ours[reached] * slack) & (ours[reached] <= least * SQRT_2 * slack)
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


def _usual_ratio(ours: Array, theirs: Array) -> float:
    is_reached = (ours > 0) & np.isfinite(theirs)
    return float(np.median(ours[is_reached] / theirs[is_reached]))


def like_fast_marching(grid: Array, ours: Array, theirs: Array) -> bool:
    """It takes the friction of the cell entered alone, so the two differ by as much as neighbours do."""
    roughness = np.nanmean(np.abs(np.diff(grid))) / np.nanmean(grid)
    return bool(abs(_usual_ratio(ours, theirs) - 1) <= 0.02 + roughness / 2)


def like_a_walk_of_eight_moves(_grid: Array, ours: Array, theirs: Array) -> bool:
    """Further directions save up to a tenth. Steep faces, which the graph does not know, add a little."""
    return 0.88 <= _usual_ratio(ours, theirs) <= 1.02

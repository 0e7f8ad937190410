"""A journey: a search that ends at the best goal, and its route, traced back one chunk at a time."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .exchange import borders_near, window_task
from .grid import ChunkedGrid
from .search import Search
from .window import Window

# What a walk tells of its slopes, and how that comes from what its parts tell.
_SLOPES: dict[str, Any] = {"steepest_slope": max, "ascent": sum, "descent": sum}


class Way(NamedTuple):
    value: float | None
    cells: NDArray[np.int64] = np.empty((0, 2), np.int64)
    values: NDArray[Any] = np.empty(0)
    steepest_slope: float | None = None
    ascent: float | None = None
    descent: float | None = None


def best(grid: ChunkedGrid, is_traced: bool) -> Way:
    search = Search(grid)
    search.run(to_a_goal=True)
    # Adding zero turns -0 into 0.
    value = search.goal[0] * search.sign + 0.0 if search.goal else None
    if value is None or not is_traced:
        return Way(value)
    if not grid.job.settled["has_levels"]:
        return Way(value, *_traced(search))
    search = Search(grid, level=value)
    search.run(to_a_goal=True)
    cells, levels, *_ = _traced(search)
    return Way(value, cells, np.maximum.accumulate(levels * grid.job.sign) * grid.job.sign + 0.0)


def slopes_of(parts: list[dict[str, Any]]) -> dict[str, float | None]:
    is_a_walk = parts[0].get("ascent") is not None
    return {
        name: join(part.get(name) for part in parts) if is_a_walk else None for name, join in _SLOPES.items()
    }


def _traced(search: Search) -> tuple[Any, ...]:
    """The cells, the running values of each leg, and a walk's steepest slope, ascent and descent."""
    assert search.goal, "a goal was reached"
    grid, (value, row, col) = search.grid, search.goal
    legs, slopes = [], []
    bound: tuple[float, float] | None = (value, math.inf)
    while bound:
        at = grid.layout.holder_of(row, col)
        task = window_task(grid, _leg, at, search.borders, search.level, row, col, *bound)
        cells, values, slope, bound = grid.runner.results([task], borders_near(grid, [at], search.borders))[0]
        slopes.append(slope)
        row, col = cells[0].tolist()
        # The leg before this one ends with the same cell.
        legs.append((cells[1:], values[1:]) if bound else (cells, values))
    cells, values = (np.concatenate(parts) for parts in zip(*legs[::-1], strict=True))
    return cells, values, *slopes_of(slopes).values()


def _leg(
    window: Window, level: float | None, row: int, col: int, value: float, stamp: float
) -> tuple[NDArray[np.int64], NDArray[Any], dict[str, Any], tuple[float, float] | None]:
    """The way to a cell, and unless it is from a start, the value and stamp of the border cell that it is from.

    It comes only from a lower value, or an equal one that was found earlier, so no legs form a circle.
    """
    values, stamps = window.on_halo("values"), window.on_halo("stamps")
    is_before = (values < value) | ((values == value) & (stamps < stamp))
    end = int(window.area.numbers_of(row, col))
    leg = window.kernels.leg(level, window.starts, window.seeds(is_before), end)
    cells, running, slope = leg["cells"], leg["values"], {name: leg.get(name) for name in _SLOPES}
    first = np.flatnonzero(window.halo == int(cells[0, 0] * window.area.shape[1] + cells[0, 1]))
    cells += (window.area.top, window.area.left)
    cells[:, 1] %= window.piece.job.shape[1]
    return cells, running, slope, (float(values[first[0]]), float(stamps[first[0]])) if first.size else None

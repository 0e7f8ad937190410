"""Lines and polygons, as a mask in chunks. The engine has laid them over the whole grid, as runs of cells in a row."""

from typing import Any

import dask.array as da
import numpy as np
from dask.task_spec import Task
from numpy.typing import NDArray

from .. import _native
from .graphs import new_name
from .layout import At, Layout
from .piece import aligned


def painted(runs: NDArray[Any], chunks: tuple[tuple[int, ...], ...]) -> tuple[Any, list[At]]:
    """An array with the position of each cell's site, counted from 1, and the chunks in which it marks any.

    Each run has its first cell, its end and its site's position. Later ones win.
    """
    layout, name, tasks, holders = Layout(chunks, (0, 0), False), new_name("shapes"), [], []
    firsts, ends, positions = runs.astype(np.int64).T
    rows, lefts = np.divmod(firsts, layout.cols[-1])
    rights = lefts + ends - firsts
    for at in layout:
        area = layout.area(at)
        if at[1] == 0:
            band = np.flatnonzero((area.top <= rows) & (rows < area.bottom))
        own = band[(lefts[band] < area.right) & (area.left < rights[band])]
        bounds = (
            area.numbers_of(rows[own], cols[own].clip(area.left, area.right)) for cols in (lefts, rights)
        )
        numbers = positions[own].astype(np.int32) + 1
        tasks.append(Task((name, *at), _painted, area.shape, *bounds, numbers))
        holders += [at] * bool(own.size)
    graph = {task.key: task for task in tasks}
    return da.Array(graph, name, chunks, meta=np.empty((0, 0), np.int32)), holders


def _painted(shape: tuple[int, int], *runs: NDArray[Any]) -> NDArray[np.int32]:
    return _native.painted(shape[0] * shape[1], *map(aligned, runs)).reshape(shape)

"""The edge of a grid in chunks, and the shores of its NoData, as masks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.task_spec import Task
from numpy.typing import NDArray

from .. import _native
from .._arrays import Coding
from . import flags
from .graphs import futures_among, new_name
from .layout import NO_CELLS, Cells, Layout
from .piece import SIDES, Job
from .runner import Runner

_META = np.empty((0, 0), bool)
_OF_A_MAP = ("crs", "cell_size", "has_no_marks")


def lazy(array: Any, job: Job, layout: Layout) -> Any:
    return _with_neighbours(partial(_edge, job), [array], layout)


def with_shore(array: Any, mask: Any, coding: Coding, job: Job, layout: Layout) -> Any:
    return _with_neighbours(partial(_with_shore, job, coding), [array, mask], layout)


def _with_neighbours(work: Callable[..., Any], arrays: list[Any], layout: Layout) -> Any:
    boundary = {0: "none", 1: "periodic" if layout.wraps else "none"}
    return da.map_overlap(work, *arrays, depth=1, boundary=boundary, meta=_META, allow_rechunk=False)


def remembered(edge: Any, layout: Layout) -> Any:
    """The same, found once and for all, since each chunk of it takes nine to work out."""
    runner, name = Runner([edge]), new_name("edge")
    tasks = [Task(new_name("pack"), flags.packed, *runner.chunks(at)) for at in layout]
    kept = runner.keep(tasks, [task.key for task in tasks])
    tasks = [
        Task((name, *at), flags.unpacked, it, layout.area(at).shape)
        for at, it in zip(layout, kept, strict=True)
    ]
    return da.Array(
        {**futures_among(kept), **{task.key: task for task in tasks}}, name, layout.chunks, meta=_META
    )


def _edge(job: Job, block: NDArray[Any]) -> NDArray[np.bool_]:
    return _as_mask(_kernels(job, block).edge([True] * len(SIDES)), block.shape)


def _with_shore(job: Job, coding: Coding, block: NDArray[Any], mask: NDArray[Any]) -> NDArray[np.bool_]:
    return _as_mask(_kernels(job, block).with_shore(coding.source(np.asanyarray(mask), "mask")), block.shape)


def _as_mask(cells: Cells, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    mask = np.zeros(shape, bool)
    mask.flat[cells.astype(np.intp)] = True
    return mask


def _kernels(job: Job, block: NDArray[Any]) -> _native.Kernels:
    grid = job.layers[0][1].source(np.asanyarray(block), "grid")._replace(part=((0, 0), block.shape))
    # A knight's moves make no edge.
    keywords = {"moves": min(int(job.keywords["moves"]), 8)}
    if job.rule.has_heights(job.keywords):
        # Among the heights of a map, a void such as -9999 is NoData too.
        grid = grid._replace(placement=job.placement)
        keywords |= {name: job.keywords[name] for name in _OF_A_MAP if name in job.keywords}
    return _native.Kernels("flood", keywords, grid, None, NO_CELLS)

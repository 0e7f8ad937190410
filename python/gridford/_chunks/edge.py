"""The edge of a grid in chunks, and the shores of its NoData, as masks."""

from collections.abc import Sequence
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
from .layout import NO_CELLS, Layout
from .piece import Job
from .runner import Runner

_META = np.empty((0, 0), bool)
_OF_A_MAP = ("crs", "cell_size", "nodata")


def marked(
    job: Job, layout: Layout, is_lazy: bool, arrays: Sequence[Any], coding: Coding | None = None
) -> Any:
    """The edge of the first array; or with the `coding` of a second, that mask and its shore."""
    boundary = {0: "none", 1: "periodic" if layout.wraps else "none"}
    work = partial(_marked_in, job, coding)
    mask = da.map_overlap(work, *arrays, depth=1, boundary=boundary, meta=_META, allow_rechunk=False)
    return mask if is_lazy else _remembered(mask, layout)


def _remembered(edge: Any, layout: Layout) -> Any:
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


def _marked_in(
    job: Job, coding: Coding | None, block: NDArray[Any], *masks: NDArray[Any]
) -> NDArray[np.bool_]:
    grid = job.layers[0][1].source(np.asanyarray(block), "grid")._replace(whole=block.shape)
    # A knight's moves make no edge.
    keywords = {"moves": 4 if job.settled["moves"] == 4 else 8}
    if job.settled["has_heights"]:
        # Among the heights of a map, a void such as -9999 is NoData too.
        grid = grid._replace(placement=job.placement)
        keywords |= {name: job.keywords[name] for name in _OF_A_MAP}
    kernels, found = _native.Kernels("flood", grid, keywords, NO_CELLS), np.zeros(block.shape, bool)
    mask = coding and coding.source(np.asanyarray(masks[0]), "mask")
    cells = kernels.with_shore(mask) if mask else kernels.edge([True] * 4)
    found.flat[cells.astype(np.intp)] = True
    return found

"""The edge of a grid in chunks, and the shores of its NoData, as masks."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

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

_OF_A_MAP = ("crs", "cell_size", "nodata")


class Shore(NamedTuple):
    """How a mask of starts or goals is to be given its shore."""

    coding: Coding
    keeps_values: bool
    # Otherwise each value is a site of its own, whose shore may reach into another.
    is_one_site: bool


def marked(job: Job, layout: Layout, is_lazy: bool, arrays: Sequence[Any], shore: Shore | None = None) -> Any:
    """The edge of the first array; or with a `shore`, the second one and its shore."""
    boundary = {0: "none", 1: "periodic" if layout.wraps else "none"}
    meta = np.empty((0, 0), float if shore and shore.keeps_values else bool)
    work = partial(_marked_in, job, shore, meta.dtype)
    mask = da.map_overlap(work, *arrays, depth=1, boundary=boundary, meta=meta, allow_rechunk=False)
    return mask if is_lazy else _remembered(mask, layout)


def _remembered(edge: Any, layout: Layout) -> Any:
    """The same, found once and for all, since each chunk of it takes nine to work out."""
    runner, name = Runner([edge]), new_name("edge")
    tasks = [Task(new_name("pack"), flags.packed, *runner.chunks(at)) for at in layout]
    kept = runner.keep(tasks, [task.key for task in tasks])
    tasks = [
        Task((name, *at), flags.unpacked, it, layout.area(at).shape, edge.dtype)
        for at, it in zip(layout, kept, strict=True)
    ]
    graph = {**futures_among(kept), **{task.key: task for task in tasks}}
    return da.Array(graph, name, layout.chunks, meta=np.empty((0, 0), edge.dtype))


def _marked_in(
    job: Job, shore: Shore | None, dtype: Any, block: NDArray[Any], *masks: NDArray[Any]
) -> NDArray[Any]:
    grid = job.layers[0][1].source(np.asanyarray(block), "grid")._replace(whole=block.shape)
    # A knight's moves make no edge.
    keywords: dict[str, Any] = {"moves": 4 if job.settled["moves"] == 4 else 8}
    if job.settled["has_heights"]:
        # Among the heights of a map, a void such as -9999 is NoData too.
        grid = grid._replace(placement=job.placement)
        keywords |= {name: job.keywords.get(name) for name in _OF_A_MAP}
    kernels, found = _native.Kernels("flood", grid, keywords, NO_CELLS), np.zeros(block.shape, dtype)
    if not shore:
        found.flat[kernels.edge([True] * 4).astype(np.intp)] = True
        return found
    mask = shore.coding.source(np.asanyarray(masks[0]), "mask")
    if shore.keeps_values and not shore.is_one_site:
        # A site's shore is that of its cells at sea, and the lowest number has each cell.
        cells = _native.marked(mask)
        on_land = cells[kernels.obstacles(cells) == 0].astype(np.intp)
        found.flat[on_land] = mask.numbers.flat[on_land]
        mask = mask._replace(numbers=np.where(found == 0, mask.numbers, 0))
    marks = kernels.with_shore(mask)
    cells, values = marks["cells"].astype(np.intp), marks["values"]
    earlier = found.flat[cells]
    found.flat[cells] = np.where(earlier == 0, values, np.minimum(earlier, values))
    return found

"""The edge of a grid in chunks, as a mask."""

from __future__ import annotations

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
from .piece import SIDES
from .runner import Runner

_META = np.empty((0, 0), bool)


def lazy(array: Any, coding: Coding, layout: Layout, moves: int) -> Any:
    boundary = {0: "none", 1: "periodic" if layout.wraps else "none"}
    return array.map_overlap(_edge, 1, boundary, meta=_META, allow_rechunk=False, coding=coding, moves=moves)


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


def _edge(block: NDArray[Any], coding: Coding, moves: int) -> NDArray[np.bool_]:
    grid = coding.source(np.asanyarray(block), "grid")._replace(part=((0, 0), block.shape))
    edge = np.zeros(block.shape, bool)
    # A knight's moves make no edge.
    cells = _native.Kernels("flood", {"moves": min(moves, 8)}, grid, None, NO_CELLS).edge([True] * len(SIDES))
    edge.flat[cells.astype(np.intp)] = True
    return edge

"""A flood in two passes over the chunks: their outlines are joined in levels, and each is then finished alone."""

from __future__ import annotations

from operator import getitem
from typing import Any, NamedTuple

import numpy as np
from dask.delayed import Delayed
from dask.graph_manipulation import bind
from dask.highlevelgraph import HighLevelGraph
from dask.task_spec import List, Task, TaskRef
from numpy.typing import NDArray

from .. import _native
from . import ends
from .grid import ChunkedGrid
from .layout import At
from .piece import CellSet, Job, Piece, aligned
from .runner import new_name

# A join takes this many outlines each way, so none holds more than this many times the rim of its rectangle.
JOINED = 4


class Outline(NamedTuple):
    numbers: NDArray[Any]
    # For each set of starts, whether it has a usable cell here.
    has_usable: list[bool]


def lazy_field(grid: ChunkedGrid, is_depth: bool) -> Any:
    tasks, rims, root = _first_pass(grid)
    graph = HighLevelGraph.from_collections(
        root, {task.key: task for task in tasks}, dependencies=grid.arrays
    )
    # Without a copy of the arrays that waits for the join, Dask would hold every chunk between the passes.
    again = bind(grid.arrays, Delayed(root, graph))
    name = new_name("flood")
    finished = [
        grid.task(_finish, at, TaskRef(rims[at]), is_depth, key=(name, *at), arrays=again) for at in rims
    ]
    return grid.array(name, finished, again)


def joined_field(grid: ChunkedGrid) -> Any:
    """The first pass is made now."""
    tasks, rims, _ = _first_pass(grid)
    kept, name = grid.runner.keep(tasks, list(rims.values())), new_name("flood")
    finished = [
        grid.task(_finish, at, rim, False, key=(name, *at)) for at, rim in zip(rims, kept, strict=True)
    ]
    return grid.array(name, finished, grid.arrays, kept)


def _first_pass(grid: ChunkedGrid) -> tuple[list[Task], dict[At, Any], str]:
    """Its tasks, the key of the levels on each chunk's rim, and the key of the topmost join."""
    name, root = new_name("outline"), new_name("levels")
    tasks = [grid.task(_outline, at, key=(name, *at)) for at in grid.layout]

    def rims_of(outlines: str, rows: int, cols: int) -> dict[At, Any]:
        is_top = rows <= JOINED and cols <= JOINED
        joined, levels, rim = new_name("join"), new_name("levels"), new_name("rim")
        counts = -(-rows // JOINED), -(-cols // JOINED)
        outer = {} if is_top else rims_of(joined, *counts)
        rims = {}
        for row, col in np.ndindex(counts):
            across = range(cols)[col * JOINED :][:JOINED]
            members = [(down, right) for down in range(rows)[row * JOINED :][:JOINED] for right in across]
            group = grid.job, len(across), List(*(TaskRef((outlines, *at)) for at in members))
            if is_top:
                found = Task(root, _levels_of_all, *group)
            else:
                tasks.append(Task((joined, row, col), _join, *group))
                found = Task((levels, row, col), _levels, *group, TaskRef(outer[row, col]))
            tasks.append(found)
            tasks.extend(Task((rim, *at), getitem, found.ref(), number) for number, at in enumerate(members))
            rims.update({at: (rim, *at) for at in members})
        return rims

    return tasks, rims_of(name, *grid.layout.counts), root


def _outline(piece: Piece) -> Outline:
    for (row, col), obstacle in ends.obstacles_in(piece).items():
        raise ValueError(f"grid: start {row},{col} {obstacle}; snap=True starts at the nearest usable cell")
    sets = [piece.cells_of(cells) for cells in piece.job.sets["start"]]
    has_usable = [bool(len(cells) and piece.kernels.usable(cells).any()) for cells in sets]
    return Outline(piece.kernels.outline(piece.cells("start")), has_usable)


def _joiner(job: Job, across: int) -> _native.Join:
    return _native.Join(across, int(job.keywords["moves"]) == 8, CellSet("edge") in job.sets["start"])


def _any_usable(parts: list[Outline]) -> list[bool]:
    return [any(flags) for flags in zip(*(part.has_usable for part in parts), strict=True)]


def _join(job: Job, across: int, parts: list[Outline]) -> Outline:
    return Outline(
        _joiner(job, across).outline([aligned(part.numbers) for part in parts]), _any_usable(parts)
    )


def _levels(job: Job, across: int, parts: list[Outline], on_rim: NDArray[Any]) -> list[NDArray[Any]]:
    return _joiner(job, across).levels([aligned(part.numbers) for part in parts], aligned(on_rim))


def _levels_of_all(job: Job, across: int, parts: list[Outline]) -> list[NDArray[Any]]:
    outlines = [aligned(part.numbers) for part in parts]
    levels, meets_edge = _joiner(job, across).levels_of_all(outlines, bool(job.keywords["wrap"]))
    for cells, has_usable in zip(job.sets["start"], _any_usable(parts), strict=True):
        if not (has_usable or (meets_edge and cells == CellSet("edge"))):
            raise ends.no_usable_cell("start", cells)
    return levels


def _finish(piece: Piece, on_rim: NDArray[Any], is_depth: bool) -> NDArray[Any]:
    return piece.kernels.finish(piece.cells("start"), aligned(on_rim), is_depth)

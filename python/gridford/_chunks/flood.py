"""A flood in two passes over the chunks: their outlines are joined in levels, and each is then finished alone."""

import warnings
from collections.abc import Callable
from operator import getitem
from typing import Any, NamedTuple

import numpy as np
from dask.task_spec import List, Task, TaskRef
from numpy.typing import NDArray

from .. import _native
from .graphs import Copy, futures_among, new_name
from .grid import ChunkedGrid
from .layout import NO_CELLS, At
from .piece import Job, Piece, aligned
from .window import Border

# A join takes this many outlines each way, so none holds more than this many times the perimeter of its rectangle.
JOINED = 4


class Outline(NamedTuple):
    numbers: NDArray[Any]
    # For each set of starts, whether it has a usable cell here.
    has_usable: list[bool]
    notes: set[str]


def lazy_field(grid: ChunkedGrid, is_depth: bool) -> Any:
    tasks, perimeters, root = _first_pass(grid, grid.chunks)
    # Without a copy of the arrays that waits for the join, Dask would hold every chunk between the passes.
    again = Copy(grid.arrays, after=root)
    name = new_name("flood")
    finished = [
        grid.task(_finish, at, TaskRef(perimeters[at]), is_depth, key=(name, *at), chunks=again.chunks)
        for at in perimeters
    ]
    return grid.array(name, tasks + finished, again.graph)


class JoinedFlood:
    """The first pass is made at once."""

    def __init__(self, grid: ChunkedGrid) -> None:
        tasks, perimeters, _ = _first_pass(grid, grid.runner.chunks)
        self._grid = grid
        self._levels = dict(zip(perimeters, grid.runner.keep(tasks, list(perimeters.values())), strict=True))

    def field(self, is_depth: bool = False) -> Any:
        grid, name = self._grid, new_name("flood")
        finished = [
            grid.task(_finish, at, levels, is_depth, key=(name, *at), chunks=grid.chunks)
            for at, levels in self._levels.items()
        ]
        return grid.array(name, finished, futures_among(self._levels.values()))

    def borders(self) -> dict[At, Any]:
        tasks = [self._grid.task(_border, at, levels) for at, levels in self._levels.items()]
        found = self._grid.runner.keep(tasks, [task.key for task in tasks], self._levels.values())
        return dict(zip(self._levels, found, strict=True))


def _first_pass(
    grid: ChunkedGrid, chunks: Callable[[At], list[Any]]
) -> tuple[list[Task], dict[At, Any], str]:
    """Its tasks, the key of the levels on each chunk's perimeter, and the key of the topmost join."""
    name, root = new_name("outline"), new_name("levels")
    tasks = [grid.task(_outline, at, key=(name, *at), chunks=chunks) for at in grid.layout]

    def perimeters_of(outlines: str, rows: int, cols: int) -> dict[At, Any]:
        is_top = rows <= JOINED and cols <= JOINED
        joined, levels, perimeter = new_name("join"), new_name("levels"), new_name("perimeter")
        counts = -(-rows // JOINED), -(-cols // JOINED)
        outer = {} if is_top else perimeters_of(joined, *counts)
        perimeters = {}
        for row, col in np.ndindex(counts):
            across = range(cols)[col * JOINED :][:JOINED]
            members = [(down, right) for down in range(rows)[row * JOINED :][:JOINED] for right in across]
            group = grid.job, len(across), List(*(TaskRef((outlines, *at)) for at in members))
            if is_top:
                found = Task(root, _levels_of_all, *group, frozenset(grid.notes))
            else:
                tasks.append(Task((joined, row, col), _join, *group))
                found = Task((levels, row, col), _levels, *group, TaskRef(outer[row, col]))
            tasks.append(found)
            tasks.extend(
                Task((perimeter, *at), getitem, found.ref(), number) for number, at in enumerate(members)
            )
            perimeters.update({at: (perimeter, *at) for at in members})
        return perimeters

    return tasks, perimeters_of(name, *grid.layout.counts), root


def _outline(piece: Piece) -> Outline:
    points = piece.points.get("start", NO_CELLS)
    if points.size and (unusable := points[piece.kernels.obstacles(points) > 0]).size:
        (row, col), obstacle = piece.area.positions_of(unusable.min()), piece.kernels.obstacle(unusable.min())
        raise ValueError(f"grid: start {row},{col} {obstacle}; snap=True starts at the nearest usable cell")
    sets = [piece.cells_of(cells) for cells in piece.job.sets["start"]]
    has_usable = [bool(len(cells) and not piece.kernels.obstacles(cells).all()) for cells in sets]
    starts = np.concatenate([points, *sets])
    return Outline(piece.kernels.outline(starts), has_usable, piece.kernels.notes)


def _joiner(job: Job, across: int, parts: list[Outline]) -> _native.Join:
    from_edge = any(cells.is_unmarked_edge for cells in job.sets["start"])
    return _native.Join(
        [aligned(part.numbers) for part in parts], across, job.settled["moves"] == 8, from_edge
    )


def _any_usable(parts: list[Outline]) -> list[bool]:
    return [any(flags) for flags in zip(*(part.has_usable for part in parts), strict=True)]


def _all_notes(parts: list[Outline]) -> set[str]:
    return {note for part in parts for note in part.notes}


def _join(job: Job, across: int, parts: list[Outline]) -> Outline:
    return Outline(_joiner(job, across, parts).outline(), _any_usable(parts), _all_notes(parts))


def _levels(job: Job, across: int, parts: list[Outline], on_perimeter: NDArray[Any]) -> list[NDArray[Any]]:
    return _joiner(job, across, parts).levels(aligned(on_perimeter))


def _levels_of_all(job: Job, across: int, parts: list[Outline], told: frozenset[str]) -> list[NDArray[Any]]:
    # Only here has every chunk been seen, and the call may long have returned.
    for note in sorted(_all_notes(parts) - told):
        warnings.warn(note, stacklevel=1)
    levels, meets_edge = _joiner(job, across, parts).levels_of_all(job.settled["wrap"])
    for cells, has_usable in zip(job.sets["start"], _any_usable(parts), strict=True):
        if not (has_usable or (meets_edge and cells.is_unmarked_edge)):
            raise ValueError(cells.refusal)
    return levels


def _finish(piece: Piece, on_perimeter: NDArray[Any], is_depth: bool) -> NDArray[Any]:
    return piece.kernels.finish(piece.cells("start"), aligned(on_perimeter), is_depth)


def _border(piece: Piece, on_perimeter: NDArray[Any]) -> Border:
    return Border(piece, _finish(piece, on_perimeter, False))

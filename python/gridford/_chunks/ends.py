"""Checks that starts and goals can be stood on, and snaps those that cannot, reading as few chunks as it can."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .. import _native
from . import flags
from .exchange import on_windows
from .grid import ChunkedGrid, Point
from .piece import CellSet, Job
from .window import Window

_ENDS = ("start", "goal")


def are_inside(grid: ChunkedGrid) -> bool:
    return all(grid.layout.holds(*point.cell) for points in grid.points.values() for point in points)


def settle(grid: ChunkedGrid) -> None:
    for point in grid.points["avoid"]:
        if not grid.layout.holds(*point.cell):
            raise _native.refusal(grid.job.stand_in(), "avoid", point, None, None)
    holders = sorted(
        {grid.layout.holder_of(*point.cell) for point in _ends(grid) if grid.layout.holds(*point.cell)}
    )
    obstacles = {}
    for found in on_windows(grid, obstacles_in, holders):
        obstacles.update(found)

    settled, snaps = dict(grid.points), []
    for keyword in _ENDS:
        given = grid.points[keyword]
        settled[keyword] = [_usable(grid, keyword, point, obstacles.get(point.cell)) for point in given]
        snaps += [
            (keyword, point, used.cell)
            for point, used in zip(given, settled[keyword], strict=True)
            if used is not point
        ]
        for cells in grid.job.sets[keyword]:
            # An edge without a layer is checked as the flood is joined.
            if cells != CellSet("edge") and not _has_usable(grid, cells):
                raise no_usable_cell(grid.job, keyword, cells)
    grid.notes += _native.notes_on_snaps(grid.job.stand_in(), grid.job.keywords, snaps)
    grid.put(settled)


def no_usable_cell(job: Job, keyword: str, cells: CellSet) -> Exception:
    return _native.refusal(job.stand_in(), keyword, (cells.name, None, False, None), None, None)


def obstacles_in(window: Window) -> dict[tuple[int, int], str]:
    """Why each start or goal that is one cell cannot be stood on, if it cannot."""
    piece, obstacles = window.piece, {}
    for cells in (piece.points[keyword] for keyword in _ENDS if keyword in piece.points):
        rows, cols = piece.area.positions_of(cells)
        found = zip(
            rows.tolist(), cols.tolist(), window.kernels.obstacles(window.from_own(cells)), strict=True
        )
        obstacles.update({(row, col): obstacle for row, col, obstacle in found if obstacle})
    return obstacles


def _ends(grid: ChunkedGrid) -> list[Point]:
    return grid.points["start"] + grid.points["goal"]


def _has_usable(grid: ChunkedGrid, cells: CellSet) -> bool:
    holders, width = grid.holders_of(cells), grid.runner.width
    batches = (holders[first : first + width] for first in range(0, len(holders), width))
    return any(any(on_windows(grid, _has_usable_in, batch, cells)) for batch in batches)


def _has_usable_in(window: Window, cells: CellSet) -> bool:
    return bool(window.kernels.usable(window.from_own(window.piece.cells_of(cells))).any())


def _usable(grid: ChunkedGrid, keyword: str, point: Point, obstacle: str | None) -> Point:
    if obstacle is None and grid.layout.holds(*point.cell):
        return point
    nearest = _nearest_usable(grid, point.cell)
    if nearest and grid.job.keywords["snap"]:
        return point._replace(cell=nearest)
    raise _native.refusal(grid.job.stand_in(), keyword, point, obstacle, nearest)


def _nearest_usable(grid: ChunkedGrid, cell: tuple[int, int]) -> tuple[int, int] | None:
    """On the ground. Of equals, the first in reading order."""
    ruler, layout = _native.Ruler(grid.job.stand_in(), grid.job.keywords, grid.job.shape), grid.layout
    bounds = [(bound, at) for at in layout if (bound := ruler.nearest(cell, layout.area(at), None))]
    best = None
    for bound, at in sorted(bounds):
        if best and best < bound:
            break
        usable = flags.unpacked(on_windows(grid, _usable_in, [at])[0], layout.area(at).shape)
        best = min(filter(None, [best, ruler.nearest(cell, layout.area(at), usable)]), default=None)
    return best and best[1:]


def _usable_in(window: Window) -> NDArray[np.uint8]:
    return flags.packed(window.kernels.usable(window.piece.area.cells_in(window.area)))

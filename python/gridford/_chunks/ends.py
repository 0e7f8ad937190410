"""Checks that starts and goals can be stood on, and snaps those that cannot, reading as few chunks as it can."""

from __future__ import annotations

import numpy as np

from .. import _native
from .grid import ChunkedGrid, Point
from .layout import Area
from .piece import CellSet, Job, Piece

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
    for found in grid.runner.results([grid.task(obstacles_in, at) for at in holders]):
        obstacles.update(found)

    settled, snaps = dict(grid.points), []
    for keyword in _ENDS:
        given = grid.points[keyword]
        settled[keyword] = [_usable(grid, keyword, point, obstacles.get(point.cell)) for point in given]
        snaps += [
            (keyword, point, used.cell)
            for point, used in zip(given, settled[keyword], strict=True)
            if point.is_coordinates and used is not point
        ]
        for cells in grid.job.sets[keyword]:
            # An edge without a layer is checked as the flood is joined.
            if cells != CellSet("edge") and not _has_usable(grid, cells):
                raise no_usable_cell(grid.job, keyword, cells)
    grid.notes += _native.notes_on_snaps(grid.job.stand_in(), grid.job.keywords, snaps)
    grid.put(settled)


def no_usable_cell(job: Job, keyword: str, cells: CellSet) -> Exception:
    return _native.refusal(job.stand_in(), keyword, (cells.name, None, False, None), None, None)


def obstacles_in(piece: Piece) -> dict[tuple[int, int], str]:
    """Why each start or goal that is one cell cannot be stood on, if it cannot."""
    obstacles = {}
    for cells in (piece.points[keyword] for keyword in _ENDS if keyword in piece.points):
        rows, cols = piece.area.positions_of(cells)
        found = zip(rows.tolist(), cols.tolist(), piece.kernels.obstacles(cells), strict=True)
        obstacles.update({(row, col): obstacle for row, col, obstacle in found if obstacle})
    return obstacles


def _ends(grid: ChunkedGrid) -> list[Point]:
    return grid.points["start"] + grid.points["goal"]


def _has_usable(grid: ChunkedGrid, cells: CellSet) -> bool:
    holders, width = grid.holders_of(cells), grid.runner.width
    batches = (holders[first : first + width] for first in range(0, len(holders), width))
    return any(
        any(grid.runner.results([grid.task(Piece.has_usable, at, cells) for at in batch]))
        for batch in batches
    )


def _usable(grid: ChunkedGrid, keyword: str, point: Point, obstacle: str | None) -> Point:
    if obstacle is None and grid.layout.holds(*point.cell):
        return point
    nearest = _nearest_usable(grid, point.cell)
    if nearest and grid.job.keywords["snap"]:
        return point._replace(cell=nearest)
    raise _native.refusal(grid.job.stand_in(), keyword, point, obstacle, nearest)


def _nearest_usable(grid: ChunkedGrid, cell: tuple[int, int]) -> tuple[int, int] | None:
    """Of equals, the first in reading order."""
    best = None
    for distance, at in sorted((_squared_distance(cell, grid.layout.area(at)), at) for at in grid.layout):
        if best and best[0] < distance:
            break
        found = grid.runner.results([grid.task(_nearest_in, at, *cell)])[0]
        best = min(filter(None, [best, found]), default=None)
    return best and best[1:]


def _squared_distance(cell: tuple[int, int], area: Area) -> int:
    row, col = cell
    return (
        max(area.top - row, 0, row - area.bottom + 1) ** 2
        + max(area.left - col, 0, col - area.right + 1) ** 2
    )


def _nearest_in(piece: Piece, row: int, col: int) -> tuple[int, int, int] | None:
    """The square of its distance, its row and its column."""
    area = piece.area
    usable = piece.kernels.usable(area.cells_in(area)).reshape(area.shape)
    # A cell may be so far outside that only Python's integers hold its distance.
    order = np.argsort(
        abs(np.arange(area.left, area.right) - min(max(col, area.left), area.right)), kind="stable"
    )
    rows = np.flatnonzero(usable.any(axis=1))
    cols = order[usable[:, order].argmax(axis=1)[rows]]
    found = zip((rows + area.top).tolist(), (cols + area.left).tolist(), strict=True)
    return min((((down - row) ** 2 + (right - col) ** 2, down, right) for down, right in found), default=None)

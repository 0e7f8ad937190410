"""Checks that starts and goals can be stood on, and snaps those that cannot, reading as few chunks as it can."""

from __future__ import annotations

import math

import numpy as np

from .grid import ChunkedGrid, Point
from .layout import Area
from .piece import CellSet, Piece

_OUTSIDE = "is outside the grid"
_VERBS = {"start": "starts", "goal": "ends"}


def are_inside(grid: ChunkedGrid) -> bool:
    return all(grid.layout.holds(*point.cell) for points in grid.points.values() for point in points)


def settle(grid: ChunkedGrid) -> None:
    for point in grid.points["avoid"]:
        if not grid.layout.holds(*point.cell):
            raise IndexError(_refusal("avoid", point, _OUTSIDE))
    holders = sorted(
        {grid.layout.holder_of(*point.cell) for point in _ends(grid) if grid.layout.holds(*point.cell)}
    )
    obstacles = {}
    for found in grid.runner.results([grid.task(obstacles_in, at) for at in holders]):
        obstacles.update(found)

    settled = dict(grid.points)
    for keyword in _VERBS:
        settled[keyword] = [
            _usable(
                grid,
                keyword,
                point,
                obstacles.get(point.cell) if grid.layout.holds(*point.cell) else _OUTSIDE,
            )
            for point in grid.points[keyword]
        ]
        for cells in grid.job.sets[keyword]:
            # An edge without a layer is checked as the flood is joined.
            if cells != CellSet("edge") and not _has_usable(grid, cells):
                raise no_usable_cell(keyword, cells)
    grid.put(settled)


def no_usable_cell(keyword: str, cells: CellSet) -> ValueError:
    return ValueError(f"grid: {keyword} {cells.name} has no usable cell")


def obstacles_in(piece: Piece) -> dict[tuple[int, int], str]:
    """Why each start or goal that is one cell cannot be stood on, if it cannot."""
    obstacles = {}
    for cells in (piece.points[keyword] for keyword in _VERBS if keyword in piece.points):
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


def _refusal(keyword: str, point: Point, obstacle: str) -> str:
    return f"grid: {keyword} {point.name} {obstacle}" + (f"; {point.advice}" if point.advice else "")


def _usable(grid: ChunkedGrid, keyword: str, point: Point, obstacle: str | None) -> Point:
    if obstacle is None:
        return point
    nearest = _nearest_usable(grid, point.cell)
    if nearest and grid.job.keywords["snap"]:
        if point.is_coordinates:
            cells = math.dist(point.cell, nearest)
            advice = f"; {point.advice}" if point.advice else ""
            grid.notes.append(
                f"{keyword} {point.name} was moved {cells:.1f} cells to {nearest[0]},{nearest[1]}{advice}"
            )
        return point._replace(cell=nearest)
    if nearest:
        advice = f"; the nearest usable cell is {nearest[0]},{nearest[1]} (snap=True {_VERBS[keyword]} there)"
    elif obstacle == "is not ground":
        advice = ", and no other cell is (ground says which are)"
    else:
        advice = ", and the grid has no usable cell"
    raise (IndexError if obstacle == _OUTSIDE else ValueError)(_refusal(keyword, point, obstacle) + advice)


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

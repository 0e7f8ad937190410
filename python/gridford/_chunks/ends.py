"""Reads as few chunks as it can, for the engine to accept, snap or refuse the starts and goals."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import flags
from .exchange import on_windows
from .grid import ChunkedGrid
from .layout import NO_CELLS
from .piece import CellSet
from .window import Window


def are_inside(grid: ChunkedGrid) -> bool:
    return all(grid.layout.holds(*cell) for cell in grid.points["start"])


def settle(grid: ChunkedGrid) -> None:
    layout, points = grid.layout, grid.points["start"] + grid.points["goal"]
    holders = sorted({layout.holder_of(*cell) for cell in points if layout.holds(*cell)})
    obstacles = {cell: code for found in on_windows(grid, _obstacles_in, holders) for cell, code in found}

    def usable_in(number: int) -> NDArray[np.bool_]:
        at = divmod(number, layout.counts[1])
        return flags.unpacked(on_windows(grid, _usable_in, [at])[0], layout.area(at).shape)

    _check_sets(grid, "start")
    standing = grid.whole.stand(obstacles, [layout.rows, layout.cols], usable_in)
    _check_sets(grid, "goal")
    grid.notes += standing.pop("notes")
    grid.put(grid.points | standing)


def _check_sets(grid: ChunkedGrid, keyword: str) -> None:
    # An edge without a layer is checked as the flood is joined.
    for cells in (cells for cells in grid.job.sets[keyword] if not cells.is_unmarked_edge):
        holders, width = grid.holders_of(cells), grid.runner.width
        batches = (holders[first : first + width] for first in range(0, len(holders), width))
        if not any(any(on_windows(grid, _has_usable_in, batch, cells)) for batch in batches):
            raise ValueError(cells.refusal)


def _obstacles_in(window: Window) -> list[Any]:
    piece = window.piece
    cells = np.concatenate([piece.points.get(keyword, NO_CELLS) for keyword in ("start", "goal")])
    positions = zip(*(axis.tolist() for axis in piece.area.positions_of(cells)), strict=True)
    return list(zip(positions, window.kernels.obstacles(window.from_own(cells)).tolist(), strict=True))


def _has_usable_in(window: Window, cells: CellSet) -> bool:
    return not window.kernels.obstacles(window.from_own(window.piece.cells_of(cells))).all()


def _usable_in(window: Window) -> NDArray[np.uint8]:
    return flags.packed(window.kernels.obstacles(window.piece.area.cells_in(window.area)) == 0)

"""Pulls a route taut or straightens it, one stretch at a time, on as much of the grid as lies around that."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arrays import Source
from .grid import ChunkedGrid
from .layout import Area
from .piece import Piece
from .routes import Way, slopes_of

# The most cells around one stretch. A longer route has a corner where each stretch ends.
MOST_CELLS = 2048**2
# How far a line may move from the cells that it is made of.
_ROOM = 32
# On a grid that wraps and has fewer columns, several moves join the same two cells.
_NARROWEST_WRAP = 5


def taut(grid: ChunkedGrid, cells: NDArray[np.int64]) -> dict[str, Any]:
    """Fields of a `Route`. The definition has priced each stretch, and found it legal."""
    route = _joined([_pulled(grid, stretch) for stretch in _stretches(_unrolled(grid, cells, 1))])
    route["cells"][:, 1] %= grid.job.shape[1]
    return route


def straight(grid: ChunkedGrid, way: Way) -> Way:
    """Of the routes by `cost` that equal this one, a straight one."""
    job, parts, value = grid.job, [], 0.0
    if len(way.cells) < 3 or (job.settled["wrap"] and job.shape[1] < _NARROWEST_WRAP):
        return way
    for cells in _stretches(_unrolled(grid, way.cells, 2)):
        area, kernels = _around(grid, cells, 0)
        parts.append(kernels.straight(area.numbers_of(*cells.T), value))
        parts[-1]["cells"] += area.top, area.left
        value = parts[-1]["value"]
    if job.max is not None and value > job.max:
        return way
    cells, values = (_chained([part[name] for part in parts]) for name in ("cells", "values"))
    cells[:, 1] %= job.shape[1]
    return Way(value, cells, values, **slopes_of(parts))


def _unrolled(grid: ChunkedGrid, cells: NDArray[np.int64], reach: int) -> NDArray[np.int64]:
    """With the columns counted on past the seam, which any step of more than `reach` columns crosses."""
    across = np.diff(cells[:, 1], prepend=cells[0, 1])
    return cells - np.outer(np.cumsum(np.sign(across) * (np.abs(across) > reach)), (0, grid.job.shape[1]))


def _stretches(cells: NDArray[np.int64]) -> Iterator[NDArray[np.int64]]:
    """Each begins with the last cell of the one before."""
    while True:
        sides = np.maximum.accumulate(cells) - np.minimum.accumulate(cells) + 1 + 2 * _ROOM
        count = max(2, int(np.searchsorted(sides.prod(axis=1), MOST_CELLS, "right")))
        yield cells[:count]
        if count >= len(cells):
            return
        cells = cells[count - 1 :]


def _pulled(grid: ChunkedGrid, cells: NDArray[np.int64]) -> dict[str, Any]:
    area, kernels = _around(grid, cells, _ROOM)
    route = kernels.taut(area.numbers_of(*cells.T))
    route["cells"] += area.top, area.left
    route["line"] = np.round(route["line"] + (area.top, area.left), 3)
    return route


def _around(grid: ChunkedGrid, cells: NDArray[np.int64], room: int) -> tuple[Area, _native.Kernels]:
    layout, margin = grid.layout, grid.job.margin
    inner = Area(*cells.min(axis=0).tolist(), *(cells.max(axis=0) + 1).tolist()).grown(room, room)
    inner, area = layout.clipped(inner), layout.clipped(inner.grown(margin, margin))
    chunks = [(chunk, part) for chunk in layout.under(area) if (part := area.meet(chunk.area))]
    cut = grid.runner.results([grid.task(_cut, chunk.at, part.moved(-chunk.shift)) for chunk, part in chunks])

    def whole(planes: list[NDArray[Any]]) -> NDArray[Any]:
        plane = np.empty(area.shape, np.result_type(*planes))
        for (_, part), numbers in zip(chunks, planes, strict=True):
            plane[part.slices_in(area)] = numbers
        return plane

    layers = zip(*(grids for grids, _ in cut), strict=True)
    grids = [parts[0]._replace(numbers=whole([part.numbers for part in parts])) for parts in layers]
    # The margin only lends its numbers.
    avoided, own = np.ones(area.shape, bool), inner.slices_in(area)
    avoided[own] = whole([flags for _, flags in cut])[own]
    return area, grid.job.kernels(area, grids, np.flatnonzero(avoided).astype(np.uintp))


def _cut(piece: Piece, part: Area) -> tuple[list[Source], NDArray[np.bool_]]:
    where = part.slices_in(piece.area)
    grids = [grid._replace(numbers=grid.numbers[where].copy()) for grid in piece.grids]
    return grids, piece.is_avoided()[where].copy()


def _chained(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    return np.concatenate([arrays[0], *(array[1:] for array in arrays[1:])])


def _joined(parts: list[dict[str, Any]]) -> dict[str, Any]:
    before = np.cumsum([0.0, *(part["value"] for part in parts)])

    def running(records: list[dict[str, Any]]) -> NDArray[Any]:
        return _chained([record["values"] + value for record, value in zip(records, before, strict=False)])

    along = [part["_along_line"] for part in parts]
    return {
        "value": float(before[-1]),
        "cells": _chained([part["cells"] for part in parts]),
        "values": running(parts),
        "line": _chained([part["line"] for part in parts]),
        **slopes_of(parts),
        "_along_line": {
            "values": running(along),
            "heights": _chained([record["heights"] for record in along]),
            "length": sum(record["length"] for record in along),
        },
    }

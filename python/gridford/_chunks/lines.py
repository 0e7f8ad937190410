"""Pulls a route taut, one stretch at a time, on as much of the grid as lies around that stretch."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Source
from .grid import ChunkedGrid
from .layout import Area
from .piece import Piece

# The most cells around one stretch. A longer route has a corner where each stretch ends.
MOST_CELLS = 2048**2
# How far a line may move from the cells that it is made of.
_ROOM = 32


def taut(grid: ChunkedGrid, cells: NDArray[np.int64]) -> dict[str, Any]:
    """Fields of a `Route`. The definition has priced each stretch, and found it legal."""
    width = grid.job.shape[1]
    # No move spans two columns, so such a step crosses the seam.
    across = np.diff(cells[:, 1], prepend=cells[0, 1])
    cells = cells - np.outer(np.cumsum(np.sign(across) * (np.abs(across) > 1)), (0, width))
    route = _joined([_pulled(grid, stretch) for stretch in _stretches(cells)])
    route["cells"][:, 1] %= width
    return route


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
    layout, margin = grid.layout, grid.job.margin
    inner = Area(*cells.min(axis=0).tolist(), *(cells.max(axis=0) + 1).tolist()).grown(_ROOM, _ROOM)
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
    kernels = grid.job.kernels(area, grids, np.flatnonzero(avoided).astype(np.uintp))
    route = kernels.taut(area.numbers_of(*cells.T))
    route["cells"] += area.top, area.left
    route["line"] = np.round(route["line"] + (area.top, area.left), 3)
    return route


def _cut(piece: Piece, part: Area) -> tuple[list[Source], NDArray[np.bool_]]:
    where = part.slices_in(piece.area)
    grids = [grid._replace(numbers=grid.numbers[where].copy()) for grid in piece.grids]
    return grids, piece.is_avoided()[where].copy()


def _joined(parts: list[dict[str, Any]]) -> dict[str, Any]:
    before = np.cumsum([0.0, *(part["value"] for part in parts)])

    def chained(arrays: list[NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([arrays[0], *(array[1:] for array in arrays[1:])])

    def running(records: list[dict[str, Any]]) -> NDArray[Any]:
        return chained([record["values"] + value for record, value in zip(records, before, strict=False)])

    along = [part["_along_line"] for part in parts]
    slopes = [part["steepest_slope"] for part in parts if part["steepest_slope"] is not None]
    return {
        "value": float(before[-1]),
        "cells": chained([part["cells"] for part in parts]),
        "values": running(parts),
        "line": chained([part["line"] for part in parts]),
        "steepest_slope": max(slopes, default=None),
        "_along_line": {
            "values": running(along),
            "heights": chained([record["heights"] for record in along]),
            "length": sum(record["length"] for record in along),
        },
    }

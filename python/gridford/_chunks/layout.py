"""Where chunks lie, and which are neighbours."""

from __future__ import annotations

import itertools
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

At: TypeAlias = tuple[int, int]
"""A chunk's row and column among the chunks."""
Cells: TypeAlias = NDArray[np.uintp]
"""Cells of an area, numbered row after row."""

NO_CELLS: Cells = np.empty(0, np.uintp)


class Area(NamedTuple):
    """A rectangle of the grid. Where that wraps, its columns may run past either side."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    def grown(self, rows: int, cols: int) -> Area:
        return Area(self.top - rows, self.left - cols, self.bottom + rows, self.right + cols)

    def moved(self, cols: int) -> Area:
        return Area(self.top, self.left + cols, self.bottom, self.right + cols)

    def meet(self, other: Area) -> Area | None:
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom, right = min(self.bottom, other.bottom), min(self.right, other.right)
        return Area(top, left, bottom, right) if top < bottom and left < right else None

    def slices_in(self, outer: Area) -> tuple[slice, slice]:
        rows = slice(self.top - outer.top, self.bottom - outer.top)
        return rows, slice(self.left - outer.left, self.right - outer.left)

    def cells_in(self, outer: Area) -> Cells:
        rows, cols = np.ogrid[self.top : self.bottom, self.left : self.right]
        return outer.numbers_of(rows, cols).ravel()

    def numbers_of(self, rows: Any, cols: Any) -> Cells:
        return np.asarray((rows - self.top) * self.shape[1] + (cols - self.left), np.uintp)

    def positions_of(self, cells: Any) -> tuple[Any, Any]:
        rows, cols = np.divmod(np.asarray(cells, np.int64), self.shape[1])
        return rows + self.top, cols + self.left

    def perimeter(self, rows: int, cols: int) -> list[Area]:
        """Strips that cover all that is so near to a side."""
        inner = self.grown(-rows, -cols)
        if min(inner.shape) <= 0:
            return [self]
        beside = self._replace(top=inner.top, bottom=inner.bottom)
        across = [self._replace(bottom=inner.top), self._replace(top=inner.bottom)]
        return [*across, beside._replace(right=inner.left), beside._replace(left=inner.right)]


class Neighbour(NamedTuple):
    """A chunk in another's window. Where the grid wraps, that may be itself, and on several sides."""

    at: At
    area: Area
    # The columns by which it was moved to lie there.
    shift: int


class Layout:
    def __init__(self, chunks: tuple[tuple[int, ...], ...], depth: tuple[int, int], wraps: bool) -> None:
        self.chunks, self.depth, self.wraps = chunks, depth, wraps
        self.rows, self.cols = ([0, *itertools.accumulate(sizes)] for sizes in chunks)
        self.counts = len(chunks[0]), len(chunks[1])

    def __iter__(self) -> Iterator[At]:
        return itertools.product(range(self.counts[0]), range(self.counts[1]))

    def area(self, at: At) -> Area:
        return Area(self.rows[at[0]], self.cols[at[1]], self.rows[at[0] + 1], self.cols[at[1] + 1])

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows[-1] and 0 <= col < self.cols[-1]

    def holder_of(self, row: int, col: int) -> At:
        return bisect_right(self.rows, row) - 1, bisect_right(self.cols, col) - 1

    def window(self, at: At) -> Area:
        """A chunk, and all that is within the depth of a border from it."""
        return self.clipped(self.area(at).grown(*self.depth))

    def clipped(self, area: Area) -> Area:
        top, left, bottom, right = area
        if not self.wraps:
            left, right = max(left, 0), min(right, self.cols[-1])
        return Area(max(top, 0), left, min(bottom, self.rows[-1]), right)

    def around(self, at: At) -> list[Neighbour]:
        return [other for other in self.under(self.window(at)) if other.shift or other.at != at]

    def under(self, window: Area) -> list[Neighbour]:
        width, found = self.cols[-1], []
        for shift in range(window.left // width * width, window.right, width):
            first = self.holder_of(window.top, max(window.left - shift, 0))
            last = self.holder_of(window.bottom - 1, min(window.right - shift, width) - 1)
            others = itertools.product(range(first[0], last[0] + 1), range(first[1], last[1] + 1))
            found += [Neighbour(it, self.area(it).moved(shift), shift) for it in others]
        return found

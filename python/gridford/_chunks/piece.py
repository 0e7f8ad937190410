"""One chunk as a task sees it: its numbers, the places in it, and the engine's kernels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arrays import Coding, Source
from .._keywords import Keywords
from .layout import NO_CELLS, Area, Cells


class CellSet(NamedTuple):
    """A side, a mask, the lines and polygons of a layer, or else the edge."""

    # What to say if none of its cells can be stood on.
    refusal: str
    # Its place among `Job.outer_sides`.
    side: int | None
    # The number of the array that marks its cells, if one does.
    layer: int | None
    # Its position among the places. It is `None` if its array holds that of each cell's site, counted from 1.
    position: int | None
    is_mask: bool

    @property
    def is_unmarked_edge(self) -> bool:
        return self.side is None and self.layer is None


class Job(NamedTuple):
    """What the tasks of one call share."""

    rule: str
    # What the rule's values are, and its moves.
    settled: dict[str, Any]
    keywords: Keywords
    shape: tuple[int, int]
    placement: _native.Placement | None
    # The name and coding of each array. The first is the grid.
    layers: list[tuple[str, Coding]]
    # How many of them are the grid and the rule's own layers. The rest mark places.
    grids: int
    sets: dict[str, list[CellSet]]
    # The rows and columns that a step may span, and those of a border, which are no fewer.
    reach: tuple[int, int]
    depth: tuple[int, int]
    max: float | None
    # How far beyond a step the cells decide if it is too steep, or has a toll. A border is that much deeper.
    margin: int
    # The value of each place that is burnt.
    burns: NDArray[np.float64]

    @property
    def sign(self) -> int:
        """Times this, a lower value is better."""
        return -1 if self.keywords.get("ridge") else 1

    @property
    def has_rays(self) -> bool:
        """Whether one travels at any angle."""
        return bool(self.settled["moves"] == "any")

    def kernels(self, area: Area, grids: list[Source], avoided: Cells) -> _native.Kernels:
        """The `grids` are as those of a `Piece`."""
        burnt = (grids[-1], aligned(self.burns)) if self.burns.size else None
        corner = area.top, area.left % self.shape[1]
        grid, *layers = (grid._replace(corner=corner, whole=self.shape) for grid in grids[: self.grids])
        keywords = self.keywords | {name: it for (name, _), it in zip(self.layers[1:], layers, strict=False)}
        return _native.Kernels(self.rule, grid._replace(placement=self.placement), keywords, avoided, burnt)

    def outer_sides(self, area: Area) -> list[bool]:
        """Which of the top, bottom, left and right of an area are the grid's own."""
        return [area.top == 0, area.bottom == self.shape[0], area.left == 0, area.right == self.shape[1]]


class Piece:
    def __init__(
        self, job: Job, area: Area, points: dict[str, NDArray[Any]], blocks: list[NDArray[Any]]
    ) -> None:
        """For each keyword, `points` has a row of cells, and one of their positions among the places."""
        self.job, self.area = job, area
        self.points = {keyword: aligned(rows[0]) for keyword, rows in points.items()}
        self._positions = {keyword: rows[1] for keyword, rows in points.items()}
        self._layers = []
        for block, (name, coding) in zip(blocks, job.layers, strict=True):
            name = f"{name} (the chunk at {area.top},{area.left})"
            if block.shape != area.shape:
                raise ValueError(f"{name}: its shape is {block.shape}, but Dask was told {area.shape}")
            self._layers.append(coding.source(np.asanyarray(block), name))
        self.grids = self._layers[: job.grids]
        if job.burns.size:
            self.grids.append(Source(self._burnt(), (), None))
        self.avoided = self.cells("avoid")
        self.kernels = job.kernels(area, self.grids, self.avoided)

    def cells(self, keyword: str) -> Cells:
        """Those of the starts, goals or places to avoid, whether or not they can be stood on."""
        sets = map(self.cells_of, self.job.sets.get(keyword, []))
        return np.concatenate([self.points.get(keyword, NO_CELLS), *sets])

    def numbered_starts(self, obstacles: Callable[[Cells], NDArray[Any]]) -> tuple[Cells, NDArray[np.int32]]:
        """Each has its position among the places, or its value in a mask. One with an obstacle may hold any value."""
        cells, numbers = self._numbered("start", by_value=True)
        with np.errstate(invalid="ignore"):
            whole = numbers.astype(np.int32)
        is_odd = (whole != numbers) | (whole < 0)
        if is_odd.any() and (odd := np.flatnonzero(is_odd)[obstacles(cells[is_odd]) == 0]).size:
            row, col = self.area.positions_of(cells[odd[0]])
            value = np.format_float_positional(numbers[odd[0]], trim="-")
            need = f"needs whole numbers from 1 to {2**31 - 1}"
            raise ValueError(f"nearest {need}, but cell {row},{col} of mask holds {value}")
        return cells[~is_odd], whole[~is_odd]

    def _numbered(self, keyword: str, by_value: bool) -> tuple[Cells, NDArray[np.float64]]:
        cells, numbers = [self.points.get(keyword, NO_CELLS)], [self._positions.get(keyword, NO_CELLS)]
        for some in self.job.sets[keyword]:
            cells.append(self.cells_of(some))
            if some.layer is not None and (some.position is None or (by_value and some.is_mask)):
                held = self._layers[some.layer].numbers.ravel()[cells[-1]]
                numbers.append(held - (some.position is None))
            else:
                numbers.append(np.full(cells[-1].shape, some.position))
        return np.concatenate(cells), np.concatenate(numbers, dtype=np.float64)

    def _burnt(self) -> NDArray[np.int32]:
        """For each cell, the last place that burns it, counted from 1."""
        cells, positions = self._numbered("burn", by_value=False)
        numbers = np.zeros(self.area.shape, np.int32)
        np.maximum.at(numbers.ravel(), cells.astype(np.intp), positions.astype(np.int32) + 1)
        return numbers

    def is_avoided(self) -> NDArray[np.bool_]:
        flags = np.zeros(self.area.shape, bool)
        flags.flat[self.avoided.astype(np.intp)] = True
        return flags

    def cells_of(self, cells: CellSet) -> Cells:
        """Without a layer, the edge lacks the cells whose NoData lies in another chunk."""
        if cells.layer is not None:
            return _native.marked(self._layers[cells.layer])
        is_outer = self.job.outer_sides(self.area)
        if cells.side is None:
            return self.kernels.edge([*is_outer[:2], False, False] if self.job.keywords["wrap"] else is_outer)
        top, left, bottom, right = self.area
        cut = [{"bottom": top + 1}, {"top": bottom - 1}, {"right": left + 1}, {"left": right - 1}]
        return self.area._replace(**cut[cells.side]).cells_in(self.area) if is_outer[cells.side] else NO_CELLS

    def best_goal(self, values: NDArray[Any], sign: int) -> tuple[float, int, int] | None:
        """Its value times `sign`, its row and its column."""
        goals = self.cells("goal")
        rows, cols = self.area.positions_of(goals)
        found = values[rows - self.area.top, cols - self.area.left] * sign
        if np.isnan(found).all():
            return None
        best = np.nanargmin(found)
        return float(found[best]), int(rows[best]), int(cols[best])


@dataclass(repr=False, eq=False)
class OnPiece:
    """The function of a task that calls `work` with a chunk's `Piece`."""

    key: Any
    work: Callable[..., Any]
    job: Job
    area: Area
    points: dict[str, NDArray[Any]]

    def __call__(self, blocks: list[NDArray[Any]], *arguments: Any) -> Any:
        return self.work(Piece(self.job, self.area, self.points, blocks), *arguments)

    def __dask_tokenize__(self) -> Any:
        """No other task has its key. Dask would else spend longer on hashing it than on sending it."""
        return self.key


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """One that has come from another process may lie anywhere in its message, but the kernels need whole words."""
    return np.require(array, requirements=["C", "A"])


def as_floats(field: NDArray[Any]) -> NDArray[np.float64]:
    """With NaN where it is unreached."""
    if field.dtype.kind == "i":
        return np.where(field == -1, np.nan, field)
    return np.ascontiguousarray(field, np.float64)

"""Borders, which are all that chunks know of each other, and a chunk with its neighbours' around it."""

import copy
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .layout import NO_CELLS, Area, Cells, Neighbour
from .piece import Piece, as_floats

Values: TypeAlias = NDArray[Any] | _native.HeldField


class Border:
    """The cells along a chunk's sides, as strips of its grids, its field, and any further planes."""

    def __init__(self, piece: Piece, field: Values, within: Area | None = None) -> None:
        """The field is that of the chunk, or of a larger area that it lies `within`."""
        self.area = piece.area
        self.strips = piece.area.perimeter(*piece.job.depth)
        self.planes: dict[int | str, list[NDArray[Any]]] = {}
        for number, grid in enumerate(piece.grids):
            self.cut(number, grid.numbers)
        self.cut("avoided", piece.is_avoided())
        parts = (field[strip.slices_in(within or self.area)] for strip in self.strips)
        self.planes["values"] = [as_floats(part.copy()) for part in parts]

    def copy(self) -> "Border":
        """One that may be given other planes. A task's result must stay as it is."""
        border = copy.copy(self)
        border.planes = self.planes.copy()
        return border

    def stamp(self, before: "Border | None", visit: int) -> None:
        """Notes the visit in which each value last changed, by which a route finds its way off a plateau."""
        stamps = self.planes["stamps"] = [np.full(strip.shape, visit, np.uint32) for strip in self.strips]
        for number, values in enumerate(self.planes["values"] if before else []):
            assert before
            is_old = values == before.planes["values"][number]
            np.copyto(stamps[number], before.planes["stamps"][number], where=is_old)

    def cut(self, name: int | str, plane: NDArray[Any]) -> None:
        self.planes[name] = [plane[strip.slices_in(self.area)].copy() for strip in self.strips]

    def flat(self, name: str) -> NDArray[Any]:
        return np.concatenate([strip.ravel() for strip in self.planes[name]])

    def seeds(self) -> tuple[Cells, NDArray[Any]]:
        cells, values = (
            np.concatenate([strip.cells_in(self.area) for strip in self.strips]),
            self.flat("values"),
        )
        return cells[~np.isnan(values)], values[~np.isnan(values)]

    def __sizeof__(self) -> int:
        """Dask spills by this."""
        return sum(strip.nbytes for strips in self.planes.values() for strip in strips)


class Window:
    """No one stands on the cells of a neighbour that has no border yet."""

    def __init__(
        self, piece: Piece, area: Area, around: list[Neighbour], borders: list[Border | None]
    ) -> None:
        self.piece, self.area, self.around = piece, area, around
        self.own = piece.area.slices_in(area)
        self.unknown = [
            neighbour for neighbour, border in zip(around, borders, strict=True) if border is None
        ]
        # Each strip that lies here: whose it is, what of the window it covers, its number, and which part of it.
        self._strips = [
            (neighbour, border, covered, number, covered.slices_in(strip.moved(neighbour.shift)))
            for neighbour, border in zip(around, borders, strict=True)
            for number, strip in enumerate(border.strips if border else [])
            if border and (covered := area.meet(strip.moved(neighbour.shift)))
        ]

    @cached_property
    def halo(self) -> Cells:
        return np.concatenate([NO_CELLS, *(strip[2].cells_in(self.area) for strip in self._strips)])

    @cached_property
    def starts(self) -> Cells:
        return self.from_own(self.piece.cells("start"))

    @cached_property
    def is_known(self) -> NDArray[np.bool_]:
        """For each cell of `halo`, whether all that its steps depend on is in the window."""
        return self.lies_inside(self.piece.job.margin)

    @cached_property
    def kernels(self) -> _native.Kernels:
        piece = self.piece
        grids = [
            grid._replace(numbers=self.plane(number, grid.numbers)) for number, grid in enumerate(piece.grids)
        ]
        is_closed = self.on_halo("avoided").astype(bool) | ~self.is_known
        avoided = [self.from_own(piece.avoided), self.halo[is_closed]]
        if grids[0].numbers.dtype.kind != "f" or piece.job.burns.size:
            avoided += [covered.cells_in(self.area) for covered in self._unknown_areas()]
        return piece.job.kernels(self.area, grids, np.concatenate(avoided))

    def numbered_starts(self) -> tuple[Cells, NDArray[np.int32]]:
        cells, numbers = self.piece.numbered_starts(
            lambda cells: self.kernels.obstacles(self.from_own(cells))
        )
        return self.from_own(cells), numbers

    def from_own(self, cells: Cells) -> Cells:
        return self.area.numbers_of(*self.piece.area.positions_of(cells))

    def strips(
        self, name: int | str, missing: Any = None
    ) -> Iterator[tuple[Neighbour, tuple[slice, slice], NDArray[Any]]]:
        """Where a border has no such plane, they hold what is `missing`."""
        for neighbour, border, covered, number, part in self._strips:
            is_missing = missing is not None and name not in border.planes
            strip = np.full(covered.shape, missing) if is_missing else border.planes[name][number][part]
            yield neighbour, covered.slices_in(self.area), strip

    def on_halo(self, name: str) -> NDArray[Any]:
        """What a plane of the borders holds at each cell of `halo`."""
        return np.concatenate([np.empty(0), *(strip.ravel() for _, _, strip in self.strips(name))])

    def seeds(self, is_wanted: Any = True) -> tuple[Cells, NDArray[Any]]:
        values = self.on_halo("values")
        is_seed = ~np.isnan(values) & self.is_known & is_wanted
        return self.halo[is_seed], values[is_seed]

    def plane(self, name: int | str, own: NDArray[Any]) -> NDArray[Any]:
        """Unknown cells are NaN, or else hold some number that the chunk has."""
        strips = list(self.strips(name))
        plane = np.empty(self.area.shape, np.result_type(own.dtype, *{strip.dtype for _, _, strip in strips}))
        plane[self.own] = own
        for _, where, strip in strips:
            plane[where] = strip
        for covered in self._unknown_areas():
            plane[covered.slices_in(self.area)] = np.nan if plane.dtype.kind == "f" else own[0, 0]
        return plane

    def cells_near(self, neighbours: list[Neighbour]) -> Cells:
        """Those from which a step may end in one of them, or pass by it."""
        areas = (self.area.meet(neighbour.area.grown(*self.piece.job.reach)) for neighbour in neighbours)
        return np.concatenate([NO_CELLS, *(area.cells_in(self.area) for area in areas if area)])

    def near(self, neighbour: Neighbour, field: Values, reach: tuple[int, int]) -> NDArray[Any]:
        """The values of the reached cells that lie so near to a neighbour."""
        covered = self.area.meet(neighbour.area.grown(*reach))
        values = as_floats(field[covered.slices_in(self.area)]) if covered else np.empty(0)
        return values[~np.isnan(values)]

    def stepping_to(self, neighbour: Neighbour, field: Values) -> NDArray[Any]:
        """The values of the cells from which a step may end in a neighbour."""
        job = self.piece.job
        values = self.near(neighbour, field, job.reach)
        if job.settled["counts"] and job.max is not None:
            return np.concatenate([values[values + 1 <= job.max], self.near(neighbour, field, (1, 1))])
        return values

    def lies_inside(self, distance: int) -> NDArray[np.bool_]:
        """For each cell of `halo`, whether it is so far from each side of the window at which the grid goes on."""
        job, (top, left, bottom, right) = self.piece.job, self.area
        is_outer = job.outer_sides(self.area)
        if job.keywords["wrap"]:
            is_outer[2:] = False, False
        gaps = [0 if outer else distance for outer in is_outer]
        inner = Area(top + gaps[0], left + gaps[2], bottom - gaps[1], right - gaps[3])
        flags = [np.zeros(strip[2].shape, bool) for strip in self._strips]
        for inside, (_, _, covered, _, _) in zip(flags, self._strips, strict=True):
            if part := covered.meet(inner):
                inside[part.slices_in(covered)] = True
        return np.concatenate([np.empty(0, bool), *(inside.ravel() for inside in flags)])

    def _unknown_areas(self) -> list[Area]:
        return [covered for neighbour in self.unknown if (covered := self.area.meet(neighbour.area))]

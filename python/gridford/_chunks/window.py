"""Borders, which are all that chunks know of each other, and a chunk with its neighbours' around it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .layout import NO_CELLS, Area, Cells, Neighbour
from .piece import Piece, as_floats


class Border:
    """The cells along a chunk's sides, as strips of its grids, its field, and any further planes."""

    def __init__(self, piece: Piece, field: NDArray[Any]) -> None:
        self.area = piece.area
        self.strips = piece.area.perimeter(*piece.job.depth)
        self.planes: dict[int | str, list[NDArray[Any]]] = {}
        for number, grid in enumerate(piece.grids):
            self.cut(number, grid.numbers)
        self.cut("avoided", piece.is_avoided())
        self.planes["values"] = [as_floats(field[strip.slices_in(self.area)].copy()) for strip in self.strips]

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
        self.piece, self.area = piece, area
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
        self.halo = np.concatenate([NO_CELLS, *(strip[2].cells_in(area) for strip in self._strips)])
        self.starts = self.from_own(piece.cells("start"))

        grids = [
            grid._replace(numbers=self.plane(number, grid.numbers)) for number, grid in enumerate(piece.grids)
        ]
        avoided = [self.from_own(piece.avoided), self.halo[self.on_halo("avoided").astype(bool)]]
        self._is_known = self._has_known_surroundings(self.halo)
        avoided.append(self.halo[~self._is_known])
        if grids[0].numbers.dtype.kind != "f":
            avoided += [covered.cells_in(area) for covered in self._unknown_areas()]
        self.kernels = piece.job.kernels(area, grids, np.concatenate(avoided))

    def from_own(self, cells: Cells) -> Cells:
        return self.area.numbers_of(*self.piece.area.positions_of(cells))

    def strips(self, name: int | str) -> Iterator[tuple[Neighbour, tuple[slice, slice], NDArray[Any]]]:
        for neighbour, border, covered, number, part in self._strips:
            yield neighbour, covered.slices_in(self.area), border.planes[name][number][part]

    def on_halo(self, name: str) -> NDArray[Any]:
        """What a plane of the borders holds at each cell of `halo`."""
        return np.concatenate([np.empty(0), *(strip.ravel() for _, _, strip in self.strips(name))])

    def seeds(self, is_wanted: Any = True) -> tuple[Cells, NDArray[Any]]:
        values = self.on_halo("values")
        is_seed = ~np.isnan(values) & self._is_known & is_wanted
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

    def near(self, neighbour: Neighbour, field: NDArray[Any], reach: tuple[int, int]) -> NDArray[Any]:
        """The values of the reached cells that lie so near to a neighbour."""
        covered = self.area.meet(neighbour.area.grown(*reach))
        values = as_floats(field[covered.slices_in(self.area)]) if covered else np.empty(0)
        return values[~np.isnan(values)]

    def stepping_to(self, neighbour: Neighbour, field: NDArray[Any]) -> NDArray[Any]:
        """The values of the cells from which a step may end in a neighbour."""
        job = self.piece.job
        values = self.near(neighbour, field, job.reach)
        if job.settled["counts"] and job.max is not None:
            return np.concatenate([values[values + 1 <= job.max], self.near(neighbour, field, (1, 1))])
        return values

    def _has_known_surroundings(self, cells: Cells) -> NDArray[np.bool_]:
        """The window's margin only lends its heights, but for where the grid itself ends."""
        job, (rows, cols) = self.piece.job, self.area.positions_of(cells)
        is_outer = job.outer_sides(self.area)
        if job.keywords["wrap"]:
            is_outer[2:] = False, False
        top, left, bottom, right = self.area
        inside = [rows - top, bottom - 1 - rows, cols - left, right - 1 - cols]
        far_enough = [outer | (cells >= job.margin) for outer, cells in zip(is_outer, inside, strict=True)]
        return np.asarray(np.all(far_enough, axis=0))

    def _unknown_areas(self) -> list[Area]:
        return [covered for neighbour in self.unknown if (covered := self.area.meet(neighbour.area))]

"""Any kind of grid, as the engine takes it, and fields of the same kind."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _coordinates, _keywords, _labelled
from ._arrays import Source
from ._raster import Raster, read_for
from ._types import Transform


class Taken(NamedTuple):
    source: Source
    transform: Transform | None
    original: Any

    def like(self, field: NDArray[Any], name: str) -> Any:
        """A field as the kind of array that the grid was, with its band axis if it had one."""
        if _labelled.is_labelled(self.original):
            return _labelled.like(self.original, field, name)
        return field.reshape(self.original.shape) if len(self.original.shape) > 2 else field


def take(grid: Any, name: str, nodata: Any = None, rule: str | None = None, threads: Any = None) -> Taken:
    """Messages call the grid `name`."""
    # The usual case comes first, since small grids are solved in microseconds.
    if type(grid) is np.ndarray and grid.ndim == 2 and nodata is None:
        return Taken(Source(_arrays.stored(grid, (), name)[0], (), None), None, grid)
    if isinstance(grid, str | os.PathLike):
        grid, nodata = read_for(rule, grid, nodata, threads), None
    further, keeps_own = ((), True) if nodata is None else _keywords.nodata(nodata)
    placement, scale, offset = None, 1.0, 0.0
    transform: Transform | None = None
    own: tuple[float, ...] = ()
    if isinstance(grid, Raster):
        array, own, placement, transform = grid.values, grid.nodata, grid._placement, grid.transform
    elif _labelled.is_labelled(grid):
        plane = _labelled.plane(grid, name)
        array, own, (scale, offset) = _labelled.cells(plane)
        placement, transform = _coordinates.placement(plane)
    else:
        grid = _arrays.as_array(grid, name)
        array = _arrays.two_axes(grid, name)

    numbers, marks = _arrays.stored(array, own + further if keeps_own else further, name)
    if scale != 1 or offset != 0:
        numbers, marks = _scaled(numbers, marks, scale, offset), ()
    return Taken(Source(numbers, marks, placement), transform and tuple(transform), grid)


def _scaled(numbers: NDArray[Any], nodata: tuple[float, ...], scale: float, offset: float) -> NDArray[Any]:
    scaled: NDArray[Any] = numbers.astype(np.float64) * scale + offset
    with np.errstate(over="ignore"):
        scaled[np.isin(numbers, np.array(nodata, numbers.dtype if numbers.dtype.kind == "f" else float))] = (
            np.nan
        )
    return scaled


def beside(second: Any, name: str, grid: Taken) -> Source:
    """A second grid. Where both have named axes, it gets them in the first one's order."""
    if _labelled.is_labelled(second) and _labelled.is_labelled(grid.original):
        second = second.transpose(..., *grid.original.dims, missing_dims="ignore")
        # The engine compares even coordinates itself, and allows for their rounding.
        if grid.transform is None:
            _labelled.check_labels(second, name, grid.original)
    return take(second, name).source

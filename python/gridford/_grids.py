"""Any kind of grid, as the engine takes it, and fields of the same kind."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

import numpy as np

from . import _arrays, _coordinates, _keywords, _labelled
from ._arrays import Coding, Source
from ._raster import Raster
from ._read import read_for
from ._types import Transform


class Taken(NamedTuple):
    source: Source
    transform: Transform | None
    original: Any

    def like(self, field: Any, name: str) -> Any:
        """A field as the kind of array that the grid was, with its band axis if it had one."""
        if _labelled.is_labelled(self.original):
            return _labelled.like(self.original, field, name)
        return field.reshape(self.original.shape) if len(self.original.shape) > 2 else field


def take(grid: Any, name: str, nodata: Any = None, rule: str | None = None, threads: Any = None) -> Taken:
    """Messages call the grid `name`. One in chunks is left unread."""
    # The usual case comes first, since small grids are solved in microseconds.
    if type(grid) is np.ndarray and grid.ndim == 2 and nodata is None:
        return Taken(Source(_arrays.stored(grid, (), name)[0], (), None, None, None), None, grid)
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
        grid = grid if _arrays.is_chunked(grid) else _arrays.as_array(grid, name)
        array = _arrays.two_axes(grid, name)

    coding = Coding(own + further if keeps_own else further, scale, offset)
    if _arrays.is_chunked(array) and np.isnan(array.size):
        raise ValueError(f"{name}: the sizes of its chunks are unknown; call compute_chunk_sizes() on it")
    if _arrays.is_chunked(array) and array.size:
        source = coding._replace(is_masked=np.ma.isMaskedArray(getattr(array, "_meta", None))).stand_in(
            array, placement
        )
    else:
        source = coding.source(np.asanyarray(array), name, placement)
    return Taken(source, transform and tuple(transform), grid)


def beside(second: Any, name: str, grid: Taken) -> Source:
    """A second grid, read only if the first is. Where both have named axes, it gets them in the first one's order."""
    if _labelled.is_labelled(second) and _labelled.is_labelled(grid.original):
        second = second.transpose(..., *grid.original.dims, missing_dims="ignore")
        # The engine compares even coordinates itself, and allows for their rounding.
        if grid.transform is None:
            _labelled.check_labels(second, name, grid.original)
    if grid.source.unread and isinstance(second, str | os.PathLike):
        raise ValueError(f"beside a grid in chunks, {name} must be an array; open it as the grid was")
    source = take(second, name).source
    if grid.source.unread and not source.unread:
        return Coding(source.nodata).stand_in(source.numbers, source.placement)
    if source.unread and not grid.source.unread and source.shape == grid.source.shape:
        array, coding = source.unread
        return coding.source(array.compute(), name, source.placement)
    return source

"""Any kind of grid, as the engine takes it, and fields of the same kind."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _arrays, _attributes, _frames, _labelled, _native
from ._arrays import Coding, Source
from ._keywords import Keywords, NoData
from ._raster import Raster
from ._read import are_rows, read_as
from ._types import Transform
from ._usage import Usage


@dataclass(slots=True)
class InputGrid:
    source: Source
    transform: Transform | None
    original: Any
    # Those of its call.
    keywords: Keywords
    # The layers and masks that have been laid over it.
    further: tuple[Source, ...] = ()

    def like(self, field: Any, name: str, has_levels: bool = False) -> Any:
        """A field as the kind of array that the grid was, with its band axis if it had one."""
        if _labelled.is_labelled(self.original):
            return _labelled.like(self.original, field, name, has_levels)
        return field.reshape(self.original.shape) if len(self.original.shape) > 2 else field


def take(
    grid: Any,
    name: str,
    usage: Usage,
    keywords: Keywords,
    nodata: NoData | None = None,
    rule: str | None = None,
) -> InputGrid:
    """Messages call the grid `name`. One in chunks is left unread. With no `rule`, a file is a layer."""
    # The usual case comes first, since short journeys are solved in microseconds.
    if type(grid) is np.ndarray and grid.ndim == 2 and nodata is None and grid.dtype.kind in "fiu":
        return InputGrid(Source(_arrays.stored(grid, (), name)[0], (), None), None, grid, keywords)
    if isinstance(grid, str | os.PathLike) or are_rows(grid):
        reading = {option: keywords.get(option) for option in ("encoding", "threads")}
        grid, nodata = read_as(grid, reading, nodata or NoData(), rule, is_layer=rule is None), None
    further, keeps_own = nodata or NoData()
    placement, coding = None, Coding()
    transform: Transform | None = None
    if isinstance(grid, Raster):
        array, placement, transform = grid.values, grid._placement, grid.transform
        coding = Coding(grid.nodata if keeps_own else ())
    elif _labelled.is_labelled(grid):
        plane = _labelled.plane(grid, name)
        array, coding = _attributes.cells(plane, name, usage, keeps_own)
        placement, transform = _labelled.placement(plane, name, usage, keywords.get("crs") is not None)
    else:
        whole = grid if _arrays.is_chunked(grid) else _arrays.as_array(grid, name)
        array, grid = _arrays.two_axes(whole, name), grid if _frames.is_frame(grid) else whole

    if usage.no_booleans and _arrays.holds_booleans(array):
        raise ValueError(f"{name}: booleans are no {usage.no_booleans}")
    coding = coding._replace(nodata=coding.nodata + further) if further else coding
    return InputGrid(_source(array, coding, name, placement), transform and tuple(transform), grid, keywords)


def layer(given: Any, name: str, usage: Usage, grid: InputGrid, nodata: NoData | None = None) -> Source:
    """A further grid, read only if the first is. Where both have named axes, it gets them in the first one's order."""
    if grid.source.unread and isinstance(given, str | os.PathLike):
        raise ValueError(f"beside a grid in chunks, {name} must be an array; open it as the grid was")
    are_labelled = _labelled.is_labelled(given) and _labelled.is_labelled(grid.original)
    if are_labelled:
        given = given.transpose(..., *grid.original.dims, missing_dims="ignore")
    # The call's system is that of its first grid.
    taken = take(given, name, usage, grid.keywords | {"crs": None}, nodata)
    source, transform = taken.source, taken.transform
    # The engine compares even coordinates itself, and resamples a layer whose coordinates differ.
    if are_labelled and not (transform and grid.transform):
        _labelled.check_labels(given, name, grid.original)
    if _frames.is_frame(given) and _frames.is_frame(grid.original):
        _frames.check_labels(given, name, grid.original)
    if grid.source.unread and not source.unread:
        return Coding(source.nodata).stand_in(source.numbers, source.placement)
    can_lie_over = source.shape == grid.source.shape or (transform and grid.transform)
    if source.unread and not grid.source.unread and can_lie_over:
        array, coding = source.unread
        source = coding._replace(declared=None).source(array.compute(), name, source.placement)
    grid.further += (source,)
    return source


def _source(array: Any, coding: Coding, name: str, placement: _native.Placement | None) -> Source:
    if not (_arrays.is_chunked(array) and array.size):
        return coding.source(np.asanyarray(array), name, placement)
    if np.isnan(array.size):
        raise ValueError(f"{name}: the sizes of its chunks are unknown; call compute_chunk_sizes() on it")
    from dask.array.utils import meta_from_array

    is_masked = np.ma.isMaskedArray(meta_from_array(array))
    return coding._replace(is_masked=is_masked, declared=array.dtype).stand_in(array, placement)

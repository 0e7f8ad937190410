"""Fields into files."""

from __future__ import annotations

import os
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _grids, _keywords, _labelled, _native, _usage
from ._inputs import files_among
from ._types import Crs, Grid, Path, Values


def write(
    path: Path,
    field: Grid,
    *,
    like: Grid | None = None,
    nodata: Values | None = None,
    crs: Crs | None = None,
    compress: Literal["deflate", "zstd", "none"] | None = None,
    threads: SupportsIndex | None = None,
) -> None:
    """Writes a field, whole or not at all, and never over the file that it or `like` came from.

    Args:
        path: Its ending picks the format: .tif, .asc, .csv or .npy. A .png draws the field over `like`.
        field: What a field function returned, or any other grid.
        like: The grid over which it lies: a `Raster`, a DataArray or a file. A DataArray needs none.
        nodata: A further value that is NoData, or several. In a bare array of int32 the default is -1, as
            in a field of counts; "none" keeps those cells.
        crs: The coordinate system, where the grid has none or a wrong one.
        compress: How to compress a .tif file. The default is "deflate".
        threads: The most threads to use. No byte depends on it.

    >>> import gridford, tempfile
    >>> dem = gridford.read("examples/jacksboro.tif")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     gridford.write(f"{folder}/filled.tif", gridford.flood_field(dem, start="edge"), like=dem)
    ...     gridford.read(f"{folder}/filled.tif")
    <Raster of 344 by 403 float32, EPSG:4326>
    """
    inputs = files_among({"field": field, "like": like})
    if nodata is None and type(field) is np.ndarray and field.dtype == np.int32:
        nodata = -1
    keywords = {"crs": _keywords.crs(crs), "compress": compress, "threads": threads}
    grid = None if like is None else _grids.take(like, "like", _usage.BACKDROP, keywords)
    if grid is not None and _labelled.is_labelled(field) and _labelled.is_labelled(like):
        field = field.transpose(..., *like.dims, missing_dims="ignore")
    own = _grids.take(field, "field", _usage.NUMBERS, keywords, _keywords.nodata(nodata))
    if own.source.unread:
        raise ValueError(
            "a field in chunks is not written by gridford; use its to_zarr or rio.to_raster, or compute() it"
        )
    grid = grid or own
    if grid.source.unread and grid.source.shape == own.source.shape:
        grid = _grids.take(grid.original.compute(), "like", _usage.BACKDROP, keywords)
    if crs is not None and grid.transform is None:
        raise ValueError("crs needs a grid that says where it lies; give one as like")
    written = own.source._replace(numbers=_as_field(own.source), nodata=())
    _native.write_field(os.fspath(path), inputs, written, grid.source, keywords)


def _as_field(source: _arrays.Source) -> NDArray[Any]:
    """As int32 with -1 for NoData, or as floats with NaN. A field that is so already is not copied."""
    numbers, marks = source.numbers, [mark for mark in source.nodata if not np.isnan(float(mark))]
    if numbers.dtype.kind == "f":
        missing = _arrays.among(numbers, tuple(marks)) if marks else np.False_
        return _arrays.with_nan(numbers, missing) if missing.any() else numbers
    if marks == [-1] or not (marks or numbers.min(initial=0) < 0):
        return numbers.astype(np.int32, copy=False)
    return _arrays.with_nan(numbers, np.isin(numbers, marks))

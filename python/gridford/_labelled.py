"""DataArrays in, and DataArrays out. Neither xarray nor rioxarray is imported for that."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from . import _arrays, _coordinates, _keywords

if TYPE_CHECKING:
    from xarray import DataArray


def is_labelled(grid: object) -> TypeGuard[DataArray]:
    xarray = sys.modules.get("xarray")
    return xarray is not None and isinstance(grid, xarray.DataArray)


def plane(grid: DataArray, name: str) -> DataArray:
    """Drops axes of length 1 until two are left, and x and y last of all."""
    single = [dim for dim in grid.dims if grid.sizes[dim] == 1]
    single.sort(key=lambda dim: _coordinates.axis(grid, dim) is not None)
    flat = grid.isel(dict.fromkeys(single[: max(grid.ndim - 2, 0)], 0))
    if flat.ndim != 2:
        raise ValueError(f"{name} must have two axes, but its sizes are {dict(grid.sizes)}; pick one band")
    return flat


def cells(grid: DataArray) -> tuple[Any, tuple[float, ...], tuple[float, float]]:
    """The numbers, those that are NoData, and the scale and offset that are still to be applied.

    What is in `encoding` has been applied already.
    """
    numbers: Any = grid.data if _arrays.is_chunked(grid.data) else grid.values
    # A comparison keeps the attributes of the numbers that it compared.
    attrs = {} if numbers.dtype.kind == "b" else grid.attrs
    marks = [attrs.get(key) for key in ("_FillValue", "missing_value", "fill_value", "nodata", "nodatavals")]
    nodata = tuple(
        value for mark in marks for value in np.ravel(np.array(mark)).tolist() if value is not None
    )
    nodata = _keywords.nodata(nodata)[0]
    if numbers.dtype.kind == "i" and str(attrs.get("_Unsigned")).lower() == "true":
        numbers = numbers.view(numbers.dtype.str.replace("i", "u"))
        nodata = tuple(value % 256**numbers.itemsize for value in nodata)
    return numbers, nodata, (float(attrs.get("scale_factor", 1)), float(attrs.get("add_offset", 0)))


def check_labels(second: DataArray, name: str, grid: DataArray) -> None:
    """Refuses a second grid whose cells have other labels than the first one's."""
    for dim in plane(grid, "grid").dims:
        if (
            dim in grid.indexes
            and dim in second.indexes
            and not grid.indexes[dim].equals(second.indexes[dim])
        ):
            raise ValueError(f"{name} is not aligned with grid: its {dim} differs; use reindex_like")


def like(grid: DataArray, field: Any, name: str) -> DataArray:
    """A field with the grid's coordinates and system, and its own NoData."""
    # Levels and depths are heights, so they keep their unit.
    kept = ("crs", "grid_mapping", "units") if name in ("flood", "depth") else ("crs", "grid_mapping")
    attrs = {key: grid.attrs[key] for key in kept if key in grid.attrs}
    attrs["_FillValue"] = field.dtype.type(-1 if field.dtype.kind == "i" else np.nan)
    result = type(grid)(field.reshape(grid.shape), coords=grid.coords, dims=grid.dims, name=name, attrs=attrs)
    result.encoding = {key: value for key, value in grid.encoding.items() if key == "grid_mapping"}
    return result

"""DataArrays in, and DataArrays out. Neither xarray nor rioxarray is imported for that."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from . import _attributes, _axes, _coordinates, _grid_mapping, _native
from ._types import Transform
from ._usage import Usage

if TYPE_CHECKING:
    from xarray import DataArray


def is_labelled(grid: object) -> TypeGuard[DataArray]:
    xarray = sys.modules.get("xarray")
    return xarray is not None and isinstance(grid, xarray.DataArray)


def plane(grid: DataArray, name: str) -> DataArray:
    """Drops axes of length 1 until two are left, and x and y last of all."""
    single = [dim for dim in grid.dims if grid.sizes[dim] == 1]
    single.sort(key=lambda dim: _axes.direction(grid, dim) is not None)
    flat = grid.isel(dict.fromkeys(single[: grid.ndim - 2], 0)) if grid.ndim > 2 else grid
    if flat.ndim != 2:
        raise ValueError(f"{name} must have two axes, but its sizes are {dict(grid.sizes)}; pick one band")
    return flat


def placement(
    grid: DataArray, name: str, usage: Usage, has_crs: bool
) -> tuple[_native.Placement, Transform | None]:
    transform, system, doubt, axis_metres = _coordinates.locate(grid, has_crs)
    # Where it places nothing, a system may still say what the heights are.
    system = system if transform else _grid_mapping.text(grid)
    heights = _attributes.height_unit(grid), _attributes.positive_down(grid, name, usage)
    has_nodata = _attributes.declares_nodata(grid)
    return _native.Placement(transform, system, *heights, doubt, axis_metres, has_nodata), transform


def check_labels(layer: DataArray, name: str, grid: DataArray) -> None:
    """Refuses a layer whose cells have other labels than the grid's."""
    for dim in plane(grid, "grid").dims:
        if dim in grid.indexes and dim in layer.indexes and not grid.indexes[dim].equals(layer.indexes[dim]):
            raise ValueError(f"{name} is not aligned with grid: its {dim} differs; use reindex_like")


def like(grid: DataArray, field: Any, name: str, has_levels: bool) -> DataArray:
    """A field with the grid's coordinates and system, and its own NoData."""
    attrs = {key: grid.attrs[key] for key in ("crs", "grid_mapping", "AREA_OR_POINT") if key in grid.attrs}
    # Levels and depths keep the unit of the heights.
    if has_levels and "units" in grid.attrs:
        attrs["units"] = _attributes.height_unit(grid)
    # The system that comes with the coordinates may be one of depths, but no field is read so.
    if _attributes.says_down(grid):
        attrs["positive"] = "up"
    attrs["_FillValue"] = field.dtype.type(-1 if field.dtype.kind == "i" else np.nan)
    result = type(grid)(field.reshape(grid.shape), coords=grid.coords, dims=grid.dims, name=name, attrs=attrs)
    result.encoding = {key: value for key, value in grid.encoding.items() if key == "grid_mapping"}
    # Arithmetic drops this, which shows that the attributes may no longer hold.
    result.encoding["dtype"] = field.dtype
    return result

"""DataArrays, by the conventions of rioxarray and CF. Neither xarray nor rioxarray is imported for that."""

from __future__ import annotations

import sys
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._types import Transform

if TYPE_CHECKING:
    from xarray import DataArray

# What a dimension, or its `axis` or `standard_name`, may be called.
_X = {"x", "easting", "projection_x_coordinate", "lon", "long", "longitude"}
_Y = {"y", "northing", "projection_y_coordinate", "lat", "latitude"}
_LATITUDE = {"lat", "latitude", "degrees_north", "degree_north"}
# Only a system's unit bears on lengths, so any local projection can carry it.
_UNITS = {"km": "km", "kilometre": "km", "kilometer": "km", "ft": "ft", "feet": "ft", "foot": "ft"}
# Coordinates are even if none is off by more than this share of a cell, beside their own rounding.
_SLACK = 0.01


def is_labelled(grid: object) -> TypeGuard[DataArray]:
    xarray = sys.modules.get("xarray")
    return xarray is not None and isinstance(grid, xarray.DataArray)


def plane(grid: DataArray, name: str) -> DataArray:
    """Drops axes of length 1 until two are left, and x and y last of all."""
    single = [dim for dim in grid.dims if grid.sizes[dim] == 1]
    single.sort(key=lambda dim: _axis(grid, dim) is not None)
    flat = grid.isel(dict.fromkeys(single[: max(grid.ndim - 2, 0)], 0))
    if flat.ndim != 2:
        raise ValueError(f"{name} must have two axes, but its sizes are {dict(grid.sizes)}; pick one band")
    return flat


def nodata(grid: DataArray) -> tuple[float, ...]:
    """A value in `encoding` does not count, since its cells are NaN already."""
    for key in ("_FillValue", "missing_value", "fill_value", "nodata", "nodatavals"):
        if grid.attrs.get(key) is not None:
            return tuple(value for value in np.ravel(grid.attrs[key]).tolist() if value is not None)
    return ()


def scaling(grid: DataArray) -> tuple[float, float]:
    """The scale and offset that are still to be applied."""
    return float(grid.attrs.get("scale_factor", 1)), float(grid.attrs.get("add_offset", 0))


def placement(grid: DataArray) -> tuple[_native.Placement | None, Transform | None]:
    mapping = _grid_mapping(grid)
    stored = [float(number) for number in str(mapping.get("GeoTransform", "")).split()]
    axes = [_axis(grid, dim) for dim in grid.dims]
    has_coordinates = all(dim in grid.coords and grid[dim].dtype.kind in "iuf" for dim in grid.dims)
    transform: Transform | None
    if has_coordinates and axes in (["y", "x"], ["x", "y"]) and grid.size:
        transform = _upright(grid, stored, is_turned=axes[0] == "x")
    elif (
        all(key in grid.coords and grid[key].dims == grid.dims for key in ("xc", "yc"))
        and min(grid.shape) > 1
    ):
        transform = _rotated(grid["xc"].values, grid["yc"].values, stored)
    elif len(stored) == 6:
        transform = stored
    else:
        return None, None
    system = (
        mapping.get("spatial_ref") or mapping.get("crs_wkt") or grid.attrs.get("crs") or _implied_system(grid)
    )
    return _native.Placement(transform, system and str(system), str(grid.attrs.get("units", ""))), transform


def like(grid: DataArray, field: NDArray[Any], name: str) -> DataArray:
    """A field with the grid's coordinates and system, and its own NoData."""
    attrs = {key: grid.attrs[key] for key in ("crs", "grid_mapping") if key in grid.attrs}
    attrs["_FillValue"] = field.dtype.type(-1 if field.dtype.kind == "i" else np.nan)
    result = type(grid)(field.reshape(grid.shape), coords=grid.coords, dims=grid.dims, name=name, attrs=attrs)
    result.encoding = {key: value for key, value in grid.encoding.items() if key == "grid_mapping"}
    return result


def _labels(grid: DataArray, dim: Hashable) -> set[str]:
    attrs = grid[dim].attrs if dim in grid.coords else {}
    return {
        str(label).lower() for label in (dim, *(attrs.get(key) for key in ("axis", "standard_name", "units")))
    }


def _axis(grid: DataArray, dim: Hashable) -> str | None:
    labels = _labels(grid, dim)
    return "x" if labels & _X else "y" if labels & _Y else None


def _grid_mapping(grid: DataArray) -> dict[Any, Any]:
    name = grid.encoding.get("grid_mapping") or grid.attrs.get("grid_mapping") or "spatial_ref"
    return grid.coords[name].attrs if name in grid.coords else {}


def _implied_system(grid: DataArray) -> str | None:
    labels = _labels(grid, grid.dims[0]) | _labels(grid, grid.dims[1])
    if labels & _LATITUDE:
        return "EPSG:4326"
    return next((f"+proj=tmerc +units={_UNITS[label]}" for label in labels if label in _UNITS), None)


def _upright(grid: DataArray, stored: list[float], is_turned: bool) -> Transform | None:
    y_dim, x_dim = grid.dims[::-1] if is_turned else grid.dims
    x = _edge_and_step(grid[x_dim].values, *(stored[0:2] if len(stored) == 6 else ()))
    y = _edge_and_step(grid[y_dim].values, *(stored[3::2] if len(stored) == 6 else ()))
    if x is None or y is None:
        return None
    # An axis of one cell has no step of its own, so its cell is taken to be square.
    x_step, y_step = x[1] or abs(y[1]) or 1.0, y[1] or -abs(x[1]) or -1.0
    left, top = x[0] if x[1] else x[0] - x_step / 2, y[0] if y[1] else y[0] - y_step / 2
    return [left, 0, x_step, top, y_step, 0] if is_turned else [left, x_step, 0, top, 0, y_step]


def _edge_and_step(
    centres: NDArray[Any], edge: float = np.nan, step: float = 0.0
) -> tuple[float, float] | None:
    """The stored edge and step are exact, so they are kept unless the array was cut or thinned since."""
    rounding = 2 * float(np.spacing(abs(centres).max())) if centres.dtype.kind == "f" else 0.0
    centres, count = centres.astype(np.float64), np.arange(len(centres))

    def fits(first: float, step: float, slack: float) -> bool:
        return bool(abs(first + step * count - centres).max() <= slack * abs(step) + rounding)

    if not fits(centres[0], step, 1e-6):
        step = float(centres[-1] - centres[0]) / max(len(centres) - 1, 1)
    if not fits(edge + step / 2, step, 1e-6):
        edge = float(centres[0] - step / 2)
    return (edge, step) if fits(centres[0], step, _SLACK) else None


def _rotated(x: NDArray[Any], y: NDArray[Any], stored: list[float]) -> Transform | None:
    transform: list[float] = []
    rows, cols = np.ogrid[: x.shape[0], : x.shape[1]]
    for centres in (x, y):
        first = float(centres[0, 0])
        per_col, per_row = (
            (centres[0, -1] - first) / (x.shape[1] - 1),
            (centres[-1, 0] - first) / (x.shape[0] - 1),
        )
        if not abs(first + per_col * cols + per_row * rows - centres).max() <= _SLACK * np.hypot(
            per_col, per_row
        ):
            return None
        transform += [first - (per_col + per_row) / 2, per_col, per_row]
    is_as_stored = len(stored) == 6 and np.allclose(transform, stored, rtol=1e-9, atol=0)
    return stored if is_as_stored else transform

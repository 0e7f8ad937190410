"""Where a DataArray of two axes lies, by the conventions of rioxarray and CF."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._types import Transform

if TYPE_CHECKING:
    from xarray import DataArray

# What a dimension may be called, or its coordinate, or that one's `axis`, `standard_name` or `units`.
_X = {"x", "easting", "projection_x_coordinate", "lon", "long", "longitude", "degrees_east", "degrees_e"}
_LATITUDE = {
    "lat",
    "latitude",
    "degrees_north",
    "degree_north",
    "degrees_n",
    "degree_n",
    "degreen",
    "degreesn",
}
_Y = {"y", "northing", "projection_y_coordinate", *_LATITUDE}
_KILOMETRES = {"km", "kilometre", "kilometres", "kilometer", "kilometers"}
_FEET = {"ft", "foot", "feet"}
_LOCAL = 'LOCAL_CS["unknown",UNIT["{}",{}]]'
# Coordinates are even if none is off by more than this share of a cell, beside their own rounding.
_SLACK = 0.01


def placement(grid: DataArray) -> tuple[_native.Placement | None, Transform | None]:
    mapping = _grid_mapping(grid)
    stored = [float(number) for number in str(mapping.get("GeoTransform", "")).split()]
    stored = stored if len(stored) == 6 else []
    axes = [axis(grid, dim) for dim in grid.dims]
    centres = [found.values for dim in grid.dims if (found := _coordinate(grid, dim)) is not None]
    has_centres = len(centres) == 2 and grid.size > 0
    transform: Transform | None
    if (
        all(key in grid.coords and set(grid[key].dims) == set(grid.dims) for key in ("xc", "yc"))
        and grid.size
    ):
        transform = _rotated(
            grid["xc"].transpose(*grid.dims).data, grid["yc"].transpose(*grid.dims).data, stored
        )
    elif has_centres and axes in (["y", "x"], ["x", "y"]):
        transform = _upright(centres, stored, is_turned=axes[0] == "x")
    elif has_centres and stored:
        # Axes of other names may hold anything, so they count only if they are the stored ones, or thinned.
        transform = _upright(centres, stored, is_turned=False)
        strides = np.divide(transform[1::4], stored[1::4]) if transform and all(stored[1::4]) else np.nan
        transform = transform if np.allclose(strides, np.round(strides), atol=0) else None
    elif stored:
        transform = stored
    else:
        return None, None
    return _native.Placement(transform, _system(grid, mapping), str(grid.attrs.get("units", ""))), transform


def _coordinate(grid: DataArray, dim: Hashable) -> DataArray | None:
    """The dimension's own, or else the only one along it, if that holds numbers."""
    along = (
        [grid[dim]]
        if dim in grid.coords
        else [found for found in grid.coords.values() if found.dims == (dim,)]
    )
    return along[0] if len(along) == 1 and along[0].dtype.kind in "iuf" else None


def _labels(grid: DataArray, dim: Hashable) -> set[str]:
    found = _coordinate(grid, dim)
    labels = [] if found is None else [found.name, *map(found.attrs.get, ("axis", "standard_name", "units"))]
    return {str(label).lower() for label in (dim, *labels)}


def axis(grid: DataArray, dim: Hashable) -> str | None:
    labels = _labels(grid, dim)
    return "x" if labels & _X else "y" if labels & _Y else None


def _grid_mapping(grid: DataArray) -> dict[Any, Any]:
    name = grid.encoding.get("grid_mapping") or grid.attrs.get("grid_mapping") or "spatial_ref"
    if name in grid.coords:
        return dict(grid.coords[name].attrs)
    # Arithmetic drops the name, but keeps the coordinate.
    found = [coordinate.attrs for coordinate in grid.coords.values() if "crs_wkt" in coordinate.attrs]
    return found[0] if len(found) == 1 else {}


def _system(grid: DataArray, mapping: dict[Any, Any]) -> str | None:
    labels = _labels(grid, grid.dims[0]) | _labels(grid, grid.dims[1])
    # A local system has a unit, which is all that lengths need, and claims no place on the Earth.
    if labels & _KILOMETRES:
        return _LOCAL.format("kilometre", 1000)
    if named := mapping.get("spatial_ref") or mapping.get("crs_wkt") or grid.attrs.get("crs"):
        return str(named)
    return "EPSG:4326" if labels & _LATITUDE else _LOCAL.format("foot", 0.3048) if labels & _FEET else None


def _upright(centres: list[NDArray[Any]], stored: list[float], is_turned: bool) -> Transform | None:
    y_centres, x_centres = centres[::-1] if is_turned else centres
    x, y = _edge_and_step(x_centres, *stored[0:2]), _edge_and_step(y_centres, *stored[3::2])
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
    rounding = float(np.spacing(abs(centres).max())) if centres.dtype.kind == "f" else 0.0
    centres, count = centres.astype(np.float64), np.arange(len(centres))

    def fits(first: float, step: float, slack: float) -> bool:
        return bool(abs(first + step * count - centres).max() <= slack * abs(step) + rounding)

    if not fits(centres[0], step, 1e-6):
        step = float(centres[-1] - centres[0]) / max(len(centres) - 1, 1)
    if not fits(edge + step / 2, step, 1e-6):
        edge = float(centres[0] - step / 2)
    return (edge, step) if fits(centres[0], step, _SLACK) else None


def _rotated(x: Any, y: Any, stored: list[float]) -> Transform | None:
    """The coordinates may be on Dask, where they are checked chunk by chunk."""
    transform: list[float] = []
    rows, cols = np.ogrid[: x.shape[0], : x.shape[1]]
    for centres, (_, per_col, per_row) in ((x, stored[:3] or [0, 0, 0]), (y, stored[3:] or [0, 0, 0])):
        first = float(centres[0, 0])
        if cols.size > 1:
            per_col = float(centres[0, -1] - first) / (cols.size - 1)
        if rows.size > 1:
            per_row = float(centres[-1, 0] - first) / (rows.size - 1)
        if not abs(centres - first - per_col * cols - per_row * rows).max() <= _SLACK * np.hypot(
            per_col, per_row
        ):
            return None
        transform += [first - (per_col + per_row) / 2, per_col, per_row]
    return stored if stored and np.allclose(transform, stored, rtol=1e-9, atol=0) else transform

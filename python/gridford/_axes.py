"""What a DataArray's coordinates are, by their names and attributes."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from xarray import DataArray

# What a dimension may be called, or its coordinate, or that one's `axis`, `standard_name` or `units`.
_DEGREES = ("degree", "degrees", "degree_", "degrees_")
_LONGITUDE = {"lon", "long", "longitude", *(unit + way for unit in _DEGREES for way in ("e", "east"))}
_LATITUDE = {"lat", "latitude", *(unit + way for unit in _DEGREES for way in ("n", "north"))}
_X = {"x", "easting", "projection_x_coordinate", "rlon", "grid_longitude", *_LONGITUDE}
_Y = {"y", "northing", "projection_y_coordinate", "rlat", "grid_latitude", *_LATITUDE}

_NO_UNIT = {"", "1", "none", "unknown", "count", "index", "pixel", "pixels"}
_METRES_IN = {
    spelling: metres
    for metres, spellings in [
        (0.001, "mm millimetre millimeter"),
        (0.01, "cm centimetre centimeter"),
        (1.0, "m metre meter"),
        (1000.0, "km kilometre kilometer"),
        (0.3048, "ft foot feet"),
        (1200 / 3937, "usft ussurveyfoot ussurveyfeet"),
        (1609.344, "mi mile"),
        (1852.0, "nmi nauticalmile"),
    ]
    for spelling in spellings.split()
}


def coordinate(grid: DataArray, dim: Hashable) -> DataArray | None:
    """The dimension's own, or else the only one along it, if that holds numbers."""
    along = (
        [grid[dim]]
        if dim in grid.coords
        else [found for found in grid.coords.values() if found.dims == (dim,)]
    )
    return along[0] if len(along) == 1 and along[0].dtype.kind in "iuf" else None


def direction(grid: DataArray, dim: Hashable) -> str | None:
    labels = _labels(coordinate(grid, dim)) | {str(dim).lower()}
    return "x" if labels & _X else "y" if labels & _Y else None


def has_latitude(grid: DataArray) -> bool:
    """Whether an axis is one. That of a rotated pole is not."""
    labels = {label for dim in grid.dims for label in (str(dim).lower(), *_labels(coordinate(grid, dim)))}
    return bool(labels & _LATITUDE) and labels.isdisjoint(["rlat", "grid_latitude"])


def lonlat(grid: DataArray) -> tuple[DataArray, DataArray] | None:
    """Those of every cell, as a model's output or a swath has them."""
    planes = [found for found in grid.coords.values() if found.ndim == 2 and found.dtype.kind in "iuf"]
    lon, lat = ([found for found in planes if _labels(found) & names] for names in (_LONGITUDE, _LATITUDE))
    return (lon[0], lat[0]) if lon and lat else None


def units(axes: list[DataArray]) -> list[str]:
    """Those that the axes name."""
    named = (str(axis.attrs.get("units", "")).strip() for axis in axes)
    return [unit for unit in named if unit.lower() not in _NO_UNIT]


def metres_in(unit: str) -> float | None:
    """A unit may have a factor, as in "100 km"."""
    parts = re.fullmatch(r"(\d+\.?\d*)?([a-z]+?)s?", re.sub(r"[\s_-]", "", unit.lower()))
    return float(parts[1] or 1) * _METRES_IN[parts[2]] if parts and parts[2] in _METRES_IN else None


def is_index(axis: DataArray) -> bool:
    """Whether it only counts cells. A slice of integers does so from any number."""
    counts = axis.values.astype(np.float64)
    if units([axis]) or _labels(axis) & (_LONGITUDE | _LATITUDE) or (abs(np.diff(counts)) != 1).any():
        return False
    return bool(counts.min() in (0, 1) or (axis.dtype.kind in "iu" and counts.min() > 0))


def _labels(found: DataArray | None) -> set[str]:
    labels = [] if found is None else [found.name, *map(found.attrs.get, ("axis", "standard_name", "units"))]
    return {str(label).lower() for label in labels}

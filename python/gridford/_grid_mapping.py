"""A DataArray's grid mapping: the coordinate whose attributes hold its system."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from xarray import DataArray, Variable

_WKT = ("spatial_ref", "crs_wkt")
_LATITUDE = {"latitude_of_projection_origin": "lat_0"}
_LONGITUDE = {"longitude_of_projection_origin": "lon_0"}
_MERIDIAN = {"longitude_of_central_meridian": "lon_0"}
# From CF's appendix F: each mapping's name in PROJ, and the attributes that it cannot do without.
_PROJECTIONS = {
    "albers_conical_equal_area": ("aea", _LATITUDE | _MERIDIAN),
    "azimuthal_equidistant": ("aeqd", _LATITUDE | _LONGITUDE),
    "lambert_azimuthal_equal_area": ("laea", _LATITUDE | _LONGITUDE),
    "lambert_conformal_conic": ("lcc", _MERIDIAN),
    "lambert_cylindrical_equal_area": ("cea", _MERIDIAN),
    "latitude_longitude": ("longlat", {}),
    "mercator": ("merc", _LONGITUDE),
    "orthographic": ("ortho", _LATITUDE | _LONGITUDE),
    "polar_stereographic": ("stere", {"straight_vertical_longitude_from_pole": "lon_0"}),
    "sinusoidal": ("sinu", _LONGITUDE),
    "stereographic": ("stere", _LATITUDE | _LONGITUDE),
    "transverse_mercator": ("tmerc", _LATITUDE | _MERIDIAN),
}
_OPTIONAL = {
    "scale_factor_at_projection_origin": "k_0",
    "scale_factor_at_central_meridian": "k_0",
    "longitude_of_prime_meridian": "pm",
}
# Files use these for one another.
_CENTRES = (*_LONGITUDE, *_MERIDIAN, "straight_vertical_longitude_from_pole")


class Unreadable(Exception):
    """Its text is a clause on why a grid's system is in doubt."""


def attributes(grid: DataArray) -> dict[Any, Any]:
    """Those of the grid mapping, or none."""
    name = _name(grid) or "spatial_ref"
    found = [grid.coords.variables[name]] if name in grid.coords else _candidates(grid)
    return dict(found[0].attrs) if len(found) == 1 else {}


def points_down(grid: DataArray) -> bool:
    """Whether the system has an axis of depths."""
    return bool(re.search(r",\s*down\s*[,\]]", text(grid) or "", re.IGNORECASE))


def text(grid: DataArray) -> str | None:
    """The system as WKT, a code or a PROJ string, if it is spelled out so."""
    return next(map(str, filter(None, [*map(attributes(grid).get, _WKT), grid.attrs.get("crs")])), None)


def is_geographic(grid: DataArray) -> bool:
    return str(attributes(grid).get("grid_mapping_name")).strip() == "latitude_longitude"


def as_proj(grid: DataArray, metres: float) -> str | None:
    """The system that CF's attributes describe, for axes whose unit is so many metres. A grid may have none."""
    mapping, name = attributes(grid), _name(grid)
    if "grid_mapping_name" in mapping:
        return _described(mapping, metres)
    if mapping.keys() - {"GeoTransform"}:
        raise Unreadable("its grid mapping has neither crs_wkt nor grid_mapping_name")
    if name and name not in grid.coords:
        raise Unreadable(
            f"its grid mapping {name!r} is not among its coordinates "
            "(open_dataset keeps it there with decode_coords='all')"
        )
    if not mapping and len(_candidates(grid)) > 1:
        raise Unreadable("it has several grid mappings, and no attribute grid_mapping says which is its own")
    return None


def _name(grid: DataArray) -> str | None:
    """Of several, as in "osgb: x y wgs84: lat lon", the one that is for the axes."""
    named = str(grid.encoding.get("grid_mapping") or grid.attrs.get("grid_mapping") or "")
    for name, axes in re.findall(r"(\S+):((?:\s+[^\s:]+(?!\S))+)", named):
        if set(axes.split()) & set(grid.dims):
            return str(name)
    return named.partition(":")[0] or None


def _candidates(grid: DataArray) -> list[Variable]:
    """Arithmetic drops the name of a grid mapping, but keeps the coordinate."""
    return [
        found for found in grid.coords.variables.values() if found.attrs.keys() & {*_WKT, "grid_mapping_name"}
    ]


def _described(mapping: dict[Any, Any], metres: float) -> str:
    kind = str(mapping["grid_mapping_name"]).strip()
    if kind not in _PROJECTIONS:
        raise Unreadable(f"its grid mapping is {kind!r}, which gridford cannot follow")
    name, needed = _PROJECTIONS[kind]
    centres = [mapping[key] for key in _CENTRES if key in mapping]
    mapping = {**dict.fromkeys(_CENTRES, centres[0]), **mapping} if centres else mapping
    terms: dict[str, object] = {"proj": name}
    terms |= {term: _number(mapping, key) for key, term in needed.items()}
    terms |= {term: _number(mapping, key) for key, term in _OPTIONAL.items() if key in mapping}
    if name != "longlat":
        terms |= _parallels(mapping, name, has_scale="k_0" in terms)
        for key, term in (("false_easting", "x_0"), ("false_northing", "y_0")):
            terms[term] = _number(mapping, key) * metres if key in mapping else 0
        terms["to_meter"] = metres
    return " ".join(f"+{term}={value}" for term, value in (terms | _earth(mapping)).items())


def _parallels(mapping: dict[Any, Any], name: str, has_scale: bool) -> dict[str, float]:
    """Where the scale is true."""
    if name in ("aea", "lcc"):
        first, last = (_number(mapping, "standard_parallel", index) for index in (0, -1))
        is_tangent = first == last and not mapping.keys() & _LATITUDE
        origin = first if is_tangent else _number(mapping, "latitude_of_projection_origin")
        return {"lat_0": origin, "lat_1": first, "lat_2": last}
    is_polar = mapping["grid_mapping_name"] == "polar_stereographic"
    if not (is_polar or name in ("cea", "merc")):
        return {}
    parallel = _number(mapping, "standard_parallel") if "standard_parallel" in mapping or not has_scale else 0
    # Beside a scale, writers give the equator as a default.
    terms = {"lat_ts": parallel} if parallel else {}
    if is_polar:
        terms["lat_0"] = math.copysign(90, parallel or _number(mapping, "latitude_of_projection_origin"))
    return terms


def _earth(mapping: dict[Any, Any]) -> dict[str, object]:
    """Its figure, and its shift from WGS 84. Without a figure it is WGS 84, as for GDAL and PROJ."""
    terms: dict[str, object] = {"datum": "WGS84"}
    if "earth_radius" in mapping:
        terms = {"R": _number(mapping, "earth_radius")}
    elif "semi_major_axis" in mapping:
        major = _number(mapping, "semi_major_axis")
        flattening = _number(mapping, "inverse_flattening") if "inverse_flattening" in mapping else 0
        minor = _number(mapping, "semi_minor_axis") if "semi_minor_axis" in mapping else major
        terms = {"a": major, "b": major - major / flattening if flattening else minor}
    if "towgs84" in mapping and "datum" not in terms:
        shift = (_number(mapping, "towgs84", index) for index in range(np.size(mapping["towgs84"])))
        terms["towgs84"] = ",".join(map(str, shift))
    return terms


def _number(mapping: dict[Any, Any], key: str, index: int = 0) -> float:
    try:
        return float(np.ravel(mapping[key])[index])
    except (LookupError, TypeError, ValueError):
        raise Unreadable(f"its grid mapping has no number for {key}") from None

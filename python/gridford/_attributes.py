"""What a DataArray's attributes say of its numbers, by the conventions of CF and rioxarray.

xarray keeps attributes through arithmetic, so they may describe numbers that are gone. It drops the `encoding`
of an array that it has read, and so that tells the two apart.
"""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _grid_mapping, _keywords
from ._arrays import Coding, Span, ValidRange
from ._usage import Usage

if TYPE_CHECKING:
    from xarray import DataArray

_NODATA = ("_FillValue", "missing_value", "fill_value", "nodata", "nodatavals")
_LEFT_BY_READERS = frozenset(["source", "dtype", "rasterio_dtype"])
_METRES = re.compile(r"\s*(m|met(er|re)s?|mam?sl)\b|\s*$", re.IGNORECASE)
_EVERYTHING = (-math.inf, math.inf)
# A NoData value nearer to 0 than this lies among true heights, wherever it is moved.
_LEAST_MARK = 999
_COMPUTED = "it has been computed on since it was read"


def cells(grid: DataArray, name: str, usage: Usage, keeps_nodata: bool) -> tuple[Any, Coding]:
    """The numbers, and what they stand for. What is in `encoding` has been applied to them already."""
    numbers: Any = grid.data if _arrays.is_chunked(grid.data) else grid.values
    # A comparison keeps the attributes of the numbers that it compared.
    if numbers.dtype.kind == "b":
        return numbers, Coding()
    nodata = _keywords.nodata(_marks(grid.attrs)).further
    if numbers.dtype.kind == "i" and _is_unsigned(grid.attrs):
        numbers = numbers.view(numbers.dtype.str.replace("i", "u"))
        nodata = tuple(value % 256**numbers.itemsize for value in nodata)
    coding = Coding(nodata if keeps_nodata else (), *_packing(grid.attrs))
    if usage.reads == "nothing":
        return numbers, coding
    _check_bands(grid, name)
    keeps_signs = coding.scale > 0 and coding.offset == 0
    if not (keeps_signs and (coding.scale == 1 or usage.reads == "sign")):
        if _may_be_unpacked(grid, coding.scale, coding.offset):
            raise _arrays.scaled_twice(name)
        coding = coding._replace(is_whole=_stored_type(grid).kind in "iu")
    if not keeps_nodata:
        return numbers, coding
    valid = _valid_range(grid, name)
    if usage.has_voids:
        valid = valid or _without_packed_voids(grid)
        marks = (mark for mark in nodata if _LEAST_MARK <= abs(mark) < math.inf and _is_computed(grid))
        coding = coding._replace(moved=next(marks, None))
    return numbers, coding._replace(valid=valid)


def declares_nodata(grid: DataArray) -> bool:
    """Also where its reader has made NaN of it. The `fill_value` in Zarr's encoding only pads chunks."""
    return bool(_marks(grid.attrs) or _marks({**grid.encoding, "fill_value": None}))


def height_unit(grid: DataArray) -> str:
    """One that arithmetic may have changed is worded so. No such unit is known, so `height_unit` is asked for."""
    # rioxarray lists one for each band.
    unit = " or ".join(dict.fromkeys(str(unit or "") for unit in np.ravel(grid.attrs.get("units", ""))))
    return f"(before arithmetic) {unit}" if _is_computed(grid) and not _METRES.match(unit) else unit


def positive_down(grid: DataArray, name: str, usage: Usage) -> bool | None:
    """Whether the numbers are depths, or None if nothing says."""
    if grid.dtype.kind == "b":
        return False
    is_down = says_down(grid)
    if not (is_down and _is_computed(grid)):
        return is_down
    if usage.is_height:
        raise ValueError(
            f"{name}: it is marked as depths, but {_COMPUTED}, which may have made heights of them; "
            "negate it if it still holds depths, and then mark it with assign_attrs(positive='up')"
        )
    return False


def says_down(grid: DataArray) -> bool | None:
    positive = str(grid.attrs.get("positive")).strip().lower()
    if positive in ("up", "down"):
        return positive == "down"
    is_depth = str(grid.attrs.get("standard_name")).startswith("sea_floor_depth")
    return True if is_depth or _grid_mapping.points_down(grid) else None


def _is_computed(grid: DataArray) -> bool:
    """Whether it came from a file, by its coordinates or by GDAL's tag, and has lost its reader's encoding."""
    if not _LEFT_BY_READERS.isdisjoint(grid.encoding):
        return False
    encodings = (coordinate.encoding for coordinate in grid.coords.variables.values())
    return "AREA_OR_POINT" in grid.attrs or not all(map(_LEFT_BY_READERS.isdisjoint, encodings))


def _marks(attrs: dict[Any, Any]) -> list[Any]:
    return [mark for key in _NODATA for mark in np.ravel(attrs.get(key, ())).tolist() if mark is not None]


def _is_unsigned(attrs: dict[Any, Any]) -> bool:
    return str(attrs.get("_Unsigned")).lower() == "true"


def _packing(attrs: dict[Any, Any]) -> tuple[float, float]:
    scale, offset = np.ravel(attrs.get("scale_factor", 1)), np.ravel(attrs.get("add_offset", 0))
    return float(scale[0]), float(offset[0])


def _check_bands(grid: DataArray, name: str) -> None:
    """rioxarray lists the scales of a file's bands if they differ, and the list stays whole when one is picked."""
    if any(len(set(np.ravel(grid.attrs.get(key, ())))) > 1 for key in ("scales", "offsets")):
        raise ValueError(f"{name}: its file's bands have different scales; open it with mask_and_scale=True")


def _stored_type(grid: DataArray) -> np.dtype[Any]:
    """That of the file's numbers."""
    stored: np.dtype[Any] = np.dtype(
        grid.encoding.get("rasterio_dtype", grid.encoding.get("dtype", grid.dtype))
    )
    return stored


def _may_be_unpacked(grid: DataArray, scale: float, offset: float) -> bool:
    if _packing(grid.encoding) != (1, 0) or _is_computed(grid):
        return True
    if not _LEFT_BY_READERS.isdisjoint(grid.encoding):
        return False
    # It was made by hand. Unpacking would have made floats, unless it is by whole numbers.
    return grid.dtype.kind not in "iu" or (scale.is_integer() and offset.is_integer())


def _valid_range(grid: DataArray, name: str) -> ValidRange | None:
    keys = [key for key in ("valid_range", "valid_min", "valid_max") if key in grid.attrs]
    if not keys:
        return None
    span, is_of_integers = _bounds(grid, keys, name)
    named = " and ".join(keys)
    remedy = f"mask the cells that are not valid with where(), and delete {named} from its attrs"
    if _is_computed(grid):
        doubt = f"{_COMPUTED}, so its {named} may no longer hold; {remedy}"
        # The bounds are then those of a packing that is lost, so no cell can be told to be within them.
        if is_of_integers and grid.dtype.kind == "f":
            raise ValueError(f"{name}: {doubt}")
        return ValidRange((span, _EVERYTHING), doubt)
    doubt = f"its {named} could count before or after its scale and offset; {remedy}"
    return ValidRange(_readings(grid, span, is_of_integers), doubt)


def _without_packed_voids(grid: DataArray) -> ValidRange | None:
    """The engine knows -32767 and -32768 as voids, but it sees an array only once that is unpacked."""
    is_packed = (_packing(grid.encoding), _packing(grid.attrs)) != ((1, 0), (1, 0))
    if not is_packed or _stored_type(grid) != np.int16 or declares_nodata(grid) or _is_unsigned(grid.attrs):
        return None
    return None if _is_unsigned(grid.encoding) else ValidRange(_readings(grid, (-32766, 32767), True), "")


def _bounds(grid: DataArray, keys: list[str], name: str) -> tuple[Span, bool]:
    """The least and the greatest valid number, and whether they are given as integers."""
    try:
        given = {key: _numbers(grid.attrs[key]) for key in keys}
        low, high = map(float, given.get("valid_range", _EVERYTHING))
        (low,), (high,) = given.get("valid_min", [low]), given.get("valid_max", [high])
    except (TypeError, ValueError):
        low = high = math.nan
    if _is_unsigned(grid.attrs) or _is_unsigned(grid.encoding):
        count = 256 ** _stored_type(grid).itemsize
        low, high = (bound + count if bound < 0 else bound for bound in (float(low), float(high)))
    if not low <= high:
        found = ", ".join(f"{key}={grid.attrs[key]!r}" for key in keys)
        raise ValueError(f"{name}: its attributes {found} make no range; mend or delete them")
    return (float(low), float(high)), all(bounds.dtype.kind in "iu" for bounds in given.values())


def _numbers(attribute: Any) -> NDArray[Any]:
    """GDAL hands some on as text, as in "0, 500"."""
    if isinstance(attribute, str):
        return np.array(re.findall(r"[^\s,{}\[\]]+", attribute), float)
    return np.ravel(attribute)


def _readings(grid: DataArray, span: Span, is_of_integers: bool) -> tuple[Span, ...]:
    """What the bounds may be among the array's own numbers.

    By CF they are packed numbers, of the stored type. But many files that store integers give them unpacked, as
    floats, and rioxarray makes floats of either kind.
    """
    (scale, offset), (due_scale, due_offset) = _packing(grid.encoding), _packing(grid.attrs)
    if (scale, offset) == (due_scale, due_offset) == (1, 0) or due_scale == 0:
        return (span,)
    stores_integers = _stored_type(grid).kind in "iu"
    # Unpacking rounds, so a bound is moved halfway to the next packed number.
    slack = 0.5 if stores_integers else 1e-6 * max(abs(bound) for bound in (*span, 0) if math.isfinite(bound))
    packed = _span((span[0] - slack) * scale + offset, (span[1] + slack) * scale + offset)
    if is_of_integers or not stores_integers:
        return (packed,)
    low, high = _span(*((bound - due_offset) / due_scale for bound in span))
    unpacked = (low - slack * abs(scale), high + slack * abs(scale))
    could_be_packed = all(bound.is_integer() or math.isinf(bound) for bound in span)
    return (packed, unpacked) if could_be_packed else (unpacked,)


def _span(one: float, other: float) -> Span:
    return min(one, other), max(one, other)

"""Tide tables and zones, as the bindings take them. Neither pandas nor xarray is imported for that."""

import datetime
import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _labelled

_FORMS = "a path, a pair (times, levels), or a pandas Series"
_SECOND = np.timedelta64(1, "s")
# As text these names are refused, being in doubt. As zones they are links to these.
_LINKS = {
    "CET": "Europe/Brussels",
    "MET": "Europe/Brussels",
    "EET": "Europe/Athens",
    "WET": "Europe/Lisbon",
    "EST": "America/Panama",
    "MST": "America/Phoenix",
    "HST": "Pacific/Honolulu",
    "UCT": "UTC",
}


class Rows(NamedTuple):
    # NaN is a missing one. Dates count from 1970: in UTC if they are aware, and else on their own clock.
    seconds: NDArray[np.float64]
    are_dates: bool = False
    are_aware: bool = False
    # That of aware dates, if they share one.
    zone: datetime.tzinfo | None = None
    levels: NDArray[np.float64] | None = None


def translate(keywords: dict[str, Any]) -> None:
    table, zone = keywords.get("table"), keywords.get("time_zone")
    if isinstance(table, str | os.PathLike):
        # A missing file is an OSError in Python.
        os.stat(table)
        keywords["table"] = os.fspath(table)
    elif table is not None:
        times, levels = _columns(table)
        rows = _times(times)
        keywords["table"] = rows._replace(levels=_levels(levels, len(rows.seconds)))
        zone = rows.zone if zone is None else zone
    if isinstance(zone, datetime.tzinfo):
        keywords["time_zone"] = _name_of(zone)


def _columns(table: Any) -> tuple[Any, Any]:
    if _labelled.is_labelled(table) and table.ndim == 1 and table.dims[0] in table.indexes:
        return table.indexes[table.dims[0]], table.values
    if hasattr(table, "iloc") and table.ndim == 1:
        return table.index, table
    if isinstance(table, tuple | list) and len(table) == 2:
        return table[0], table[1]
    raise TypeError(f"table must be {_FORMS}, not {type(table).__name__}")


def _times(times: Any) -> Rows:
    zone = getattr(getattr(times, "dtype", None), "tz", None)
    # pandas gives UTC for times that have a zone.
    array = np.asarray(times, "datetime64[us]" if zone else None)
    if array.ndim != 1 or np.ma.is_masked(times):
        raise ValueError("the table's times must have one axis, and none may be masked")
    if array.dtype == object and any(time is None or str(time) in ("NaT", "<NA>") for time in array):
        raise ValueError("table: a row has no time; give it one, or leave it out")
    if array.dtype == object and array.size and all(isinstance(time, datetime.datetime) for time in array):
        aware = [time.utcoffset() is not None for time in array]
        if all(aware):
            return Rows(np.array([time.timestamp() for time in array]), True, True, _shared_zone(array))
        if any(aware):
            raise ValueError("some of the table's times have a zone, and some have none")
        array = array.astype("datetime64[us]")
    if array.dtype.kind == "M":
        since_1970 = array.astype("datetime64[us]") - np.datetime64(0, "us")
        return Rows(since_1970 / _SECOND, True, zone is not None, zone)
    if array.dtype.kind == "m":
        return Rows(array / _SECOND)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"the table's times must be numbers of seconds or datetimes, not {array.dtype}")
    return Rows(array.astype(np.float64))


def _shared_zone(times: NDArray[Any]) -> datetime.tzinfo | None:
    """The zone of all the times, or else their offset, if they have only one."""
    zone: datetime.tzinfo = times[0].tzinfo
    # pytz has an object for each of a zone's offsets.
    if all(time.tzinfo == zone or (_key(zone) and _key(time.tzinfo) == _key(zone)) for time in times):
        return zone
    offsets = {time.utcoffset() for time in times}
    return datetime.timezone(offsets.pop()) if len(offsets) == 1 else None


def _levels(levels: Any, count: int) -> NDArray[np.float64]:
    if hasattr(levels, "iloc"):
        levels = levels.to_numpy(np.float64, na_value=np.nan)
    array = np.ma.asarray(levels)
    if array.dtype.kind not in "iufO":
        raise TypeError(f"the table's levels must be numbers, not {array.dtype}")
    if array.shape != (count,):
        raise ValueError(f"the table has {count} times, but its levels have the shape {array.shape}")
    filled: NDArray[np.float64] = np.ma.filled(array.astype(np.float64), np.nan)
    return filled


def _key(zone: datetime.tzinfo) -> str | None:
    """zoneinfo has a zone's name as `key`, and pytz as `zone`."""
    return getattr(zone, "key", None) or getattr(zone, "zone", None)


def _name_of(zone: datetime.tzinfo) -> str:
    if name := _key(zone):
        return _LINKS.get(name, name)
    offset = zone.utcoffset(None)
    if offset is None:
        raise ValueError(f"the zone {zone!r} has no name; give it, as in time_zone='Pacific/Honolulu'")
    minutes = round(offset.total_seconds() / 60)
    return (
        f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}" if minutes else "UTC"
    )

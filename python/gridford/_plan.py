"""What a tide table adds to a route."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeAlias

Time: TypeAlias = datetime | float
"""A datetime, which is aware if the table's zone is known. It is a number if the table has no dates."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Wait:
    """A stop in one cell, until the way ahead opens.

    >>> import gridford
    >>> tide = {"table": ([0, 100], [0, 10]), "table_unit": "m", "depart": 0, "speed": 1}
    >>> gridford.tide([[-5, 4, -5]], **tide).plan.waits
    (Wait(cell=(0, 0), since=0.0, until=49.0, seconds=49.0),)
    """

    cell: tuple[int, int]
    since: Time
    until: Time
    seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Clearance:
    """Water under the keel, or wading depth to spare, in the unit of the grid's heights.

    >>> import gridford
    >>> tide = {"table": ([0, 100], [0, 10]), "table_unit": "m", "depart": 0, "speed": 1}
    >>> gridford.tide([[-5, 3.5, -5]], margin=0.5, **tide).plan.least_clearance
    Clearance(depth=0.5, cell=(0, 1), at=50.0)
    """

    depth: float
    cell: tuple[int, int]
    at: Time


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """A passage under a tide table. A wait at the start is the first of its waits.

    >>> import gridford
    >>> tide = {"table": ([0, 100], [0, 10]), "table_unit": "m", "depart": 0, "speed": 1}
    >>> plan = gridford.tide([[-5, 4, -5]], **tide).plan
    >>> plan.leaves, plan.arrives
    (49.0, 51.0)
    """

    leaves: Time
    arrives: Time
    waits: tuple[Wait, ...]
    least_clearance: Clearance | None


def plan_of(parts: dict[str, Any] | None) -> Plan | None:
    """From dicts that have the names of its fields, and of theirs."""
    if parts is None:
        return None
    waits, least = tuple(Wait(**wait) for wait in parts["waits"]), parts["least_clearance"]
    fields: dict[str, Any] = {"waits": waits, "least_clearance": least and Clearance(**least)}
    return Plan(**parts | fields)


def of_tide(record: dict[str, Any], needs: dict[str, Any] | None) -> dict[str, Any]:
    """A route's fields, from the keys of the command line's JSON."""
    record = _with_times(record)
    windows = [(it["since"], it["until"]) for it in record["windows"]] if "windows" in record else None
    plan = plan_of(record.get("plan"))
    return {"plan": plan, "windows": windows, "table": record["table"], "needs": _with_times(needs)}


def _with_times(part: Any, key: str = "") -> Any:
    """The same record, with a `Time` for each moment."""
    if isinstance(part, list):
        return [*map(_with_times, part)]
    if isinstance(part, dict):
        found = {key: _with_times(value, key) for key, value in part.items()}
        return found.get("time", found)
    is_date = isinstance(part, str) and key in ("time", "depart", "arrive_by")
    # Python 3.10 does not read a Z.
    return datetime.fromisoformat(part.replace("Z", "+00:00")) if is_date else part

"""What a tide table adds to a route."""

from __future__ import annotations

import json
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
    return Plan(
        leaves=parts["leaves"],
        arrives=parts["arrives"],
        waits=waits,
        least_clearance=least and Clearance(**least),
    )


def unpack(text: str) -> tuple[Plan | None, list[tuple[Time, Time]] | None, dict[str, Any]]:
    """The plan, the windows and the assumptions, from the keys of the command line's JSON."""
    record = json.loads(text)
    plan = _plan(record["plan"]) if "plan" in record else None
    windows = [_ends(window) for window in record["windows"]] if "windows" in record else None
    return plan, windows, {**record["table"], "depart": time_of(record["table"]["depart"])}


def _plan(plan: dict[str, Any]) -> Plan:
    return Plan(
        leaves=time_of(plan["leaves"]["time"]),
        arrives=time_of(plan["arrives"]["time"]),
        waits=tuple(map(_wait, plan["waits"])),
        least_clearance=plan["least_clearance"] and _clearance(plan["least_clearance"]),
    )


def _wait(wait: dict[str, Any]) -> Wait:
    since, until = _ends(wait)
    return Wait(cell=tuple(wait["cell"]), since=since, until=until, seconds=wait["seconds"])


def _clearance(least: dict[str, Any]) -> Clearance:
    return Clearance(depth=least["depth"], cell=tuple(least["cell"]), at=time_of(least["at"]["time"]))


def _ends(span: dict[str, Any]) -> tuple[Time, Time]:
    return time_of(span["since"]["time"]), time_of(span["until"]["time"])


def time_of(time: str | float) -> Time:
    # Python 3.10 does not read a Z.
    return datetime.fromisoformat(time.replace("Z", "+00:00")) if isinstance(time, str) else time

"""The schema of pickles. Users store them, so each must open in every later release.

The state of a `Route` or a `Raster` is one dict with a "version". It holds only named plain data: None, booleans,
numbers, text, datetimes, NumPy's arrays, and lists, tuples and dicts of those. The two functions for each class below
are its definition, and "placement" is defined in `raster/stored.rs` of `gridford-io`.

To change it, raise `VERSION`, turn the last version's dicts into the new one's in `_migration.py`, and add a pickle to
`tests/stored/kinds`.
"""

import functools
from typing import Any, TypeAlias

from . import _native, _plan

VERSION = 1

State: TypeAlias = dict[str, Any]

# The attributes that are stored as they are, under their own names.
_OF_A_ROUTE = (
    *("rule", "value", "cells", "values", "pass_cell", "needs", "verified", "error"),
    *("windows", "table", "moves", "steepest_slope"),
)
# Likewise, but only if the route has them.
_OF_SOME = ("ascent", "descent", "line", "_along_line", "name", "by_link", "start_name", "goal_name")
# These have an underscore before theirs. For each cell, "stamps" has its "time", "utc", "wait" and
# "utc_after_wait" as a file shows them.
_PRIVATE = ("heights", "stamps", "has_length", "transform", "columns")
_OF_A_RASTER = ("values", "nodata", "transform", "epsg")
# The keywords that say where a route lies, how high, and how long it is.
MEASURES = ("crs", "cell_size", "height_unit", "wrap")


def of_route(route: Any) -> State:
    """It leaves the grid's cells behind, which would dwarf the route. It is never written over one of its "files"."""
    return {
        "version": VERSION,
        **{name: getattr(route, name) for name in _OF_A_ROUTE},
        **{name.lstrip("_"): it for name in _OF_SOME if (it := getattr(route, name)) is not None},
        "plan": of_plan(route.plan),
        **{name: getattr(route, f"_{name}") for name in _PRIVATE},
        "rows": route._rows,
        "placement": of_placement(route._placement),
        **{name: route._measures[name] for name in MEASURES},
        "files": route._inputs.names(),
    }


def route_fields(state: State) -> dict[str, Any]:
    return {
        **{name: state[name] for name in _OF_A_ROUTE},
        **{name: state.get(name.lstrip("_")) for name in _OF_SOME},
        "plan": _plan.plan_of(state["plan"]),
        **{f"_{name}": state[name] for name in _PRIVATE},
        "_rows": state.get("rows"),
        "_placement": state["placement"] and _native.Placement.restored(state["placement"]),
        "_measures": {name: state[name] for name in MEASURES},
    }


def of_raster(raster: Any) -> State:
    own = {name: getattr(raster, name) for name in _OF_A_RASTER}
    return {"version": VERSION, **own, "placement": raster._placement.stored()}


def raster_fields(state: State) -> dict[str, Any]:
    own = {name: state[name] for name in _OF_A_RASTER}
    return {**own, "_placement": _native.Placement.restored(state["placement"])}


def of_plan(plan: _plan.Plan | None) -> State | None:
    return _plan.parts_of(plan) if plan else None


# The routes of one call then share one dict, which a pickle holds once.
@functools.lru_cache(maxsize=1)
def of_placement(placement: _native.Placement | None) -> State | None:
    """Without a level's walls, gaps and portals, which a route does not need."""
    return {key: it for key, it in placement.stored().items() if key != "marks"} if placement else None

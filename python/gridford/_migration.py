"""Older pickles, as the state that `_stored.py` defines.

Those of 0.1 have no version, and name private things, which must stay where they look for them:

| it names                     | and                                                           |
|------------------------------|---------------------------------------------------------------|
| `_route.Route`               | calls it with 16 fields by position, or later with 19         |
| `_raster.Raster`             | gives it a dict of its fields                                 |
| `_arrays.Source`             | makes it of five parts: the first is an array with no rows    |
| `_plan.Plan` and its parts   | gives each its fields by position, so new ones must come last |
| `_native.Placement.unpack`   | calls it with JSON                                            |
"""

import json
import struct
from typing import Any

from . import _native, _stored
from ._stored import State

_ROUTE_FIELDS = (
    *("rule", "value", "cells", "values", "pass_cell", "needs", "verified", "error", "transform", "call"),
    *("index", "plan", "windows", "table", "stamps", "heights", "fingerprint", "moves", "steepest_slope"),
)
_KEPT = ("name", "format", "height_unit", "cell_size", "doubt", "is_uneven", "points_down")


def current(state: State) -> State:
    if "version" not in state:
        return _raster(**state)
    if state["version"] > _stored.VERSION:
        raise ValueError(f"this pickle is of a later gridford than {_native.VERSION}; upgrade to open it")
    return state


def route(*fields: Any) -> State:
    old: State = dict.fromkeys(_ROUTE_FIELDS) | dict(zip(_ROUTE_FIELDS, fields, strict=False))
    (no_cells, _, placement, *_), keywords, arguments = old.pop("call")
    del old["index"], old["fingerprint"]
    speed = keywords["speed"]
    return old | {
        "version": 1,
        "plan": _stored.of_plan(old["plan"]),
        "stamps": old["stamps"] and json.loads(old["stamps"]),
        "has_length": old["rule"] == "cost" or speed is not None,
        "placement": _stored.of_placement(placement),
        "columns": no_cells.shape[1],
        **{name: keywords[name] for name in ("crs", "cell_size", "height_unit", "wrap")},
        "files": arguments["files"],
    }


def _raster(_placement: _native.Placement, **fields: Any) -> State:
    return {"version": 1, **fields, "placement": _stored.of_placement(_placement)}


def _placement(text: str) -> _native.Placement:
    old = json.loads(text)
    meaning = old.get("meaning", {})
    transform, epsg = old["place"] or (None, None)
    scale, offset = map(_float, meaning["scaling"]) if meaning.get("scaling") else (1.0, 0.0)
    state = {
        **{name: old[name] for name in _KEPT},
        **{name: meaning.get(name) for name in ("datum", "unknown_unit")},
        "ambiguity": meaning.get("ambiguity") and _with_keywords(meaning["ambiguity"]),
        **{
            name: meaning.get(name, False)
            for name in ("has_own_direction", "declares_nodata", "has_no_marks")
        },
        "starts": old["starts_and_goals"][0],
        "goals": old["starts_and_goals"][1],
        "transform": transform and [*map(_float, transform)],
        "epsg": epsg,
        "system": old["system"] and _system(old["system"]),
        "crs": old["spelling"] and _crs(old["spelling"]),
        "axis_metres": old.get("axis_metres") and _float(old["axis_metres"]),
        "scale": scale,
        "offset": offset,
    }
    return _native.Placement.restored(state)


def _system(old: State) -> State:
    [(kind, numbers)] = old.items()
    projection = numbers.pop("projection", {})
    return {kind.lower(): numbers | projection}


def _crs(old: State) -> State:
    [(kind, crs)] = old.items()
    if kind == "Keys":
        return {"geokeys": crs | {"doubles": [*map(_float, crs["doubles"])]}}
    return {"epsg" if kind == "Code" else kind.lower(): crs}


def _with_keywords(words: str) -> str:
    return words.replace("--nodata none", "nodata='none'").replace(" --", " ")


def _float(bits: int) -> float:
    return float(struct.unpack("<d", struct.pack("<Q", bits))[0])


_native.Placement.unpack = _placement

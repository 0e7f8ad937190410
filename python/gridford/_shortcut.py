"""A short way to the field of a bare array.

A small grid is solved in microseconds, which is less than it takes to look at every keyword of a call.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from . import _arrays, _call, _native

Function = TypeVar("Function", bound=Callable[..., Any])

# The keywords that reach the engine as they are given, and leave the result one array.
_AS_GIVEN = {
    *("threads", "moves", "corners", "snap", "verify", "wrap"),
    *("gap", "reach", "leads", "ridge", "walk", "reverse", "height_unit", "max_slope"),
    *("level", "rise", "speed", "draft", "on_foot", "wade", "margin", "positive_down"),
}


def for_bare_arrays(rule: str) -> Callable[[Function], Function]:
    def decorate(general: Function) -> Function:
        usual = general.__kwdefaults__ or {}
        plain = frozenset(_AS_GIVEN & usual.keys()) | {"start"}
        # The long way refuses booleans as friction or as a bed.
        kinds = "fiu" if rule in ("cost", "tide") else "fiub"
        # To the engine, a switch that is absent is off.
        defaults = {name: value for name, value in usual.items() if value is not None and value is not False}

        @functools.wraps(general)
        def call(*arguments: Any, **given: Any) -> Any:
            grid = arguments[0] if len(arguments) == 1 else None
            if (
                type(grid) is not np.ndarray
                or grid.ndim != 2
                or grid.dtype.kind not in kinds
                or not plain.issuperset(given)
            ):
                return general(*arguments, **given)
            keywords = defaults | given
            if (start := given.get("start")) is not None:
                if not (type(start) is str or _is_a_small_cell(start)):
                    return general(grid, **given)
                keywords["start"] = [start]
            numbers, nodata = _arrays.stored(grid, (), "grid")
            _, fields, notes, _ = _native.solve(rule, True, (numbers, nodata, None, None), keywords)
            if notes:
                _call.warn(notes)
            return fields[0]

        return cast(Function, call)

    return decorate


def _is_a_small_cell(place: Any) -> bool:
    return (
        type(place) is tuple and len(place) == 2 and all(type(at) is int and 0 <= at < 2**32 for at in place)
    )

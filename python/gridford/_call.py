"""The way of every call: arguments into plain forms, the solve, and its results into Python's.

Each public function hands over its `locals()`, so that none of its keywords can be forgotten.
"""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from . import _grids, _keywords, _native, _places
from ._route import Route

_COUNTING = ("jump", "teleport")
# From `_warn` up to the user's own line.
_USERS_FRAME = 4


def journey(rule: str, arguments: dict[str, Any]) -> Route | list[Route]:
    is_many = arguments["pairs"] is not None
    if is_many and not (arguments["start"] is None and arguments["goal"] is None):
        raise ValueError("pairs has its own starts and goals, so it takes no start or goal")
    grid, keywords = _prepare(rule, arguments)
    found, _, notes = _native.solve(rule, False, grid.source, keywords)
    _warn(notes)
    call = (grid.source, keywords, arguments)
    routes = [Route(rule, *parts, grid.transform, call, index) for index, parts in enumerate(found)]
    if rule in _COUNTING:
        for route in routes:
            route.value = None if route.value is None else int(route.value)
            route.values = route.values.astype(np.int32)
    return routes if is_many else routes[0]


def field(rule: str, arguments: dict[str, Any]) -> Any:
    """The field alone, or with the other maps that were asked for."""
    if arguments.get("goal") is not None and not arguments["corridor"]:
        raise ValueError("a field has a goal only with corridor=True")
    grid, keywords = _prepare(rule, arguments)
    _, fields, notes = _native.solve(rule, True, grid.source, keywords)
    _warn(notes)
    if len(fields) == 1:
        return grid.like(fields[0], "depth" if "depth" in keywords else rule)
    names = [rule, *(name for name in ("nearest", "corridor") if keywords.get(name))]
    return tuple(map(grid.like, fields, names))


def _prepare(rule: str, arguments: dict[str, Any]) -> tuple[_grids.Taken, dict[str, Any]]:
    keywords = dict(arguments)
    grid = _grids.take(keywords.pop("grid"), "grid", keywords.pop("nodata"), rule, keywords["threads"])
    _keywords.simplify(keywords)
    for name in ("start", "goal", "avoid"):
        if keywords.get(name) is not None:
            keywords[name] = _places.places(keywords[name], name, grid)
    if keywords.get("slowdown") is not None:
        keywords["slowdown"] = _grids.beside(keywords["slowdown"], "slowdown", grid)
    if keywords.get("pairs") is not None:
        keywords["pairs"] = _places.pairs(keywords["pairs"])
    return grid, keywords


def _warn(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=_USERS_FRAME)

"""The way of every call: arguments into plain forms, the solve, and its results into Python's.

Each public function hands over its `locals()`, so that none of its keywords can be forgotten.
"""

from __future__ import annotations

import inspect
import json
import warnings
from typing import Any

import numpy as np

from . import _grids, _keywords, _native, _places, _plan, _stored, _usage
from ._keywords import PLACES, Keywords
from ._route import Route, Search
from ._rule import Rule


def journey(rule: Rule, arguments: Keywords) -> Route | list[Route]:
    is_many = arguments["pairs"] is not None
    if is_many and not (arguments["start"] is None and arguments["goal"] is None):
        raise ValueError("pairs has its own starts and goals, so it takes no start or goal")
    grid, keywords = _prepare(rule, arguments)
    source = grid.source
    if source.unread:
        from . import _chunks

        found, notes, settled = _chunks.journey(rule, source, keywords)
    else:
        found, _, notes, settled = _native.solve(rule.name, False, source, keywords)
    warn(notes)
    keywords |= settled
    shared: Keywords = {
        "rule": rule.name,
        "moves": settled["moves"],
        "_has_length": rule.has_length(keywords),
        "_transform": grid.transform,
        "_placement": source.placement,
        "_columns": source.shape[1],
        "_measures": {name: keywords.get(name) for name in _stored.MEASURES},
        "_arguments": tuple(arguments.values()),
        "_search": None if source.unread else Search(source, keywords, rule.layers),
    }
    names = "value", "cells", "values", "pass_cell", "needs", "verified", "error"
    own: list[Keywords] = [dict(zip(names, parts, strict=False)) for parts in found]
    routes = [Route(**shared, **parts, _index=index) for index, parts in enumerate(own)]
    has_heights = rule.has_heights(keywords) and not source.unread
    for route, parts in zip(routes, found, strict=True):
        if has_heights:
            route._heights = source.numbers[route.cells[:, 0], route.cells[:, 1]]
        route.steepest_slope = parts[8]
        if parts[7]:
            route._stamps = json.loads(parts[7][1])
            route.plan, route.windows, route.table = _plan.unpack(parts[7][0])
        for key in ("arrive_by", "depart"):
            if route.needs and key in route.needs:
                route.needs[key] = _plan.time_of(route.needs[key])
        if rule.counts:
            route.value = None if route.value is None else int(route.value)
            route.values = route.values.astype(np.int32)
    return routes if is_many else routes[0]


def field(rule: Rule, arguments: Keywords) -> Any:
    """The field alone, or with the other maps that were asked for."""
    if arguments.get("goal") is not None and not arguments[rule.goal_switch]:
        raise ValueError(f"a field has a goal only with {rule.goal_switch}=True")
    if arguments.get("last_safe") and arguments["start"] is not None:
        raise ValueError("last_safe=True is for every cell, so it takes no start")
    grid, keywords = _prepare(rule, arguments)
    if grid.source.unread:
        from . import _chunks

        fields, notes = _chunks.field(rule, grid.source, keywords)
    else:
        _, fields, notes, _ = _native.solve(rule.name, True, grid.source, keywords)
    if notes:
        warn(notes)
    if len(fields) == 1 and grid.original is grid.source.numbers:
        return fields[0]
    main = grid.like(fields[0], rule.field_name(keywords), rule.has_levels)
    further = [name for name in ("nearest", "corridor") if keywords.get(name)]
    return (main, *map(grid.like, fields[1:], further)) if further else main


def _prepare(rule: Rule, arguments: Keywords) -> tuple[_grids.InputGrid, Keywords]:
    keywords = arguments.copy()
    given, nodata, usage = keywords.pop("grid"), keywords.pop("nodata"), rule.usage("grid", keywords)
    grid = _grids.take(
        given, "grid", usage, nodata, rule.name, keywords["threads"], keywords["crs"] is not None
    )
    if nodata is not None:
        keywords["has_no_marks"] = not _keywords.nodata(nodata)[1]
    _keywords.translate(keywords)
    rule.translate(keywords)
    for name in PLACES:
        if keywords.get(name) is not None:
            # The values of a mask number the starts for the map of the nearest.
            usage = _usage.NUMBERS if name == "start" and keywords.get("nearest") else _usage.MARKS
            keywords[name] = _places.places(keywords[name], name, grid, usage)
    for name in rule.layers:
        if keywords[name] is not None:
            keywords[name] = _grids.layer(keywords[name], name, rule.usage(name, keywords), grid)
    if keywords.get("pairs") is not None:
        keywords["pairs"] = _places.pairs(keywords["pairs"])
    return grid, keywords


def warn(notes: list[str]) -> None:
    """Each warning points at the user's own line."""
    for note in notes:
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(note, stacklevel=level)

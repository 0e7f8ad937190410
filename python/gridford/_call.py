"""The way of every call: arguments into plain forms, the solve, and its results into Python's.

`arguments` are those that were given, and `keywords` are their plain forms.
"""

import os
from typing import Any

import numpy as np

from . import _grids, _keywords, _models, _native, _notes, _places, _plan, _steps, _stored, _tables, _usage
from ._arrays import Source
from ._connections import Matrix, Network
from ._inputs import InputFiles, files_among
from ._keywords import Keywords
from ._layer import Layer
from ._route import KeptCall, Route
from ._rule import Rule
from ._types import Path


def journey(rule: Rule, arguments: Keywords) -> Route | list[Route]:
    grid, keywords = _prepare(rule, arguments)
    source, solved = grid.source, _solve(rule, grid.source, keywords, False)
    settled = solved["settled"]
    shared: Keywords = {
        "rule": rule.name,
        "moves": settled["moves"],
        "_has_length": settled["has_length"],
        "_transform": grid.transform,
        "_placement": source.placement,
        "_rows": source.shape[0],
        "_columns": source.shape[1],
        "_measures": {name: keywords.get(name) for name in _stored.MEASURES} | {"wrap": settled["wrap"]},
        "_inputs": InputFiles(arguments),
        "_kept_call": None if source.unread else KeptCall(grid),
    }
    routes = []
    for index, parts in enumerate(solved["routes"]):
        if tide := parts.pop("tide", None):
            parts |= _plan.of_tide(tide, parts.get("needs"))
        parts |= shared
        parts["_index"] = index
        route = Route._of(parts)
        if settled["has_heights"] and not source.unread and route.line is None:
            route._heights = source.numbers[route.cells[:, 0], route.cells[:, 1]]
        if settled["counts"]:
            route.value = None if route.value is None else int(route.value)
            route.values = route.values.astype(np.int32)
        routes.append(route)
    return routes[0] if arguments.get("pairs") is None else routes


def field(rule: Rule, arguments: Keywords) -> Any:
    """The field alone, or with the other maps that were asked for."""
    # Small grids are solved in microseconds, so a call that needs no translation is spared it.
    if rule.to_translate.isdisjoint(arguments) and (
        found := _native.solve_untranslated(rule.name, arguments)
    ):
        arrays, notes = found
        if notes:
            _notes.warn(notes)
        return arrays[0] if len(arrays) == 1 else arrays
    if arguments.get("goal") is not None and not arguments.get(rule.goal_switch):
        raise ValueError(f"a field has a goal only with {rule.goal_switch}=True")
    if arguments.get("last_safe") and arguments.get("start") is not None:
        raise ValueError("last_safe=True is for every cell, so it takes no start")
    grid, keywords = _prepare(rule, arguments)
    solved = _solve(rule, grid.source, keywords, True)
    maps = solved["maps"]
    if grid.original is not grid.source.numbers:
        has_levels = solved["settled"]["has_levels"]
        for name in maps:
            maps[name] = grid.like(maps[name], name, has_levels)
            # Only the first is the rule's own.
            has_levels = False
    return maps.popitem()[1] if len(maps) == 1 else tuple(maps.values())


def areas(rule: Rule, arguments: Keywords, output: str) -> Layer:
    """`output` is "contours", "patches" or "gaps"."""
    grid, keywords = _prepare(rule, arguments | {output: True})
    _refuse_chunks(grid, f"{rule.name}_{output}")
    solved = _native.solve_areas(rule.name, grid.source, keywords)
    _notes.warn(solved["notes"])
    placement = _stored.of_placement(grid.source.placement)
    return Layer(solved["layer"], placement, keywords.get("crs"), files_among(arguments))


def picture(rule: Rule, arguments: Keywords, path: Path) -> None:
    grid, keywords = _prepare(rule, arguments | {"picture": True})
    _refuse_chunks(grid, f"{rule.name}_picture")
    png = _solve(rule, grid.source, keywords, False)["picture"]
    _native.write_picture(os.fspath(path), files_among(arguments), bytes(png))


def _refuse_chunks(grid: _grids.InputGrid, function: str) -> None:
    if grid.source.unread:
        raise ValueError(
            f"{function} cannot run on a grid in chunks; cut out the part that you need, and compute() it first"
        )


def matrix(rule: Rule, arguments: Keywords) -> Matrix:
    grid, keywords = _prepare(rule, arguments | {"matrix": True})
    found = _solve(rule, grid.source, keywords, False)["connections"]
    return Matrix(**found["matrix"], _files=files_among(arguments))


def network(rule: Rule, arguments: Keywords, links: object, density: bool) -> Network:
    has_pairs = arguments.get("pairs") is not None
    if has_pairs and arguments.get("no_route"):
        raise ValueError(f"pairs with no_route=True have no lines; {rule.name}() gives their values")
    links = "tree" if links is None and not has_pairs else links
    asked = {"network": links, "density": density, "route": not arguments.get("no_route")}
    grid, keywords = _prepare(rule, arguments | asked)
    found, files = _solve(rule, grid.source, keywords, False)["connections"], files_among(arguments)
    return Network(
        found["links"],
        _stored.of_placement(grid.source.placement),
        keywords.get("crs"),
        files,
        matrix=found["matrix"] and Matrix(**found["matrix"], _files=files),
        density=grid.like(found["density"], "density") if density else None,
    )


def _prepare(rule: Rule, arguments: Keywords) -> tuple[_grids.InputGrid, Keywords]:
    keywords = arguments.copy()
    nodata = None if keywords.get("nodata") is None else _keywords.nodata(keywords.pop("nodata"))
    if "steps" in keywords:
        grid = _steps.take(keywords, nodata)
    else:
        usage = rule.usage("grid", keywords)
        grid = _grids.take(keywords.pop("grid"), "grid", usage, keywords, nodata, rule.name)
    # The grid has the further values by now. The rule must still know whether any value may mark a void.
    if nodata and not nodata.keeps_own:
        keywords["nodata"] = ["none"]
    if "table" in keywords or "time_zone" in keywords:
        _tables.translate(keywords)
    for name, given in arguments.items():
        if name in rule.kinds and given is not None:
            keywords[name] = _plain(rule, name, given, grid)
    return grid, keywords


def _plain(rule: Rule, name: str, given: Any, grid: _grids.InputGrid) -> object:
    """The one form of a keyword's value that the bindings take."""
    match rule.kinds[name]:
        case "places":
            return _places.places(given, name, grid, _usage_of_mask(name, grid.keywords))
        case "layers":
            return _grids.layer(given, name, rule.usage(name, grid.keywords), grid)
        case "numbers":
            return _keywords.numbers(given, name)
        case "classes":
            return _keywords.classes(given, name)
        case "crs":
            return _keywords.crs(given)
        case "model":
            return _models.plain(given)
        case "burn":
            return _places.burns(given, grid)
        case kind:
            return _places.table(given, _places.pairs if kind == "pairs" else _places.links)


def _usage_of_mask(name: str, keywords: Keywords) -> _usage.Usage:
    """Its values tell many sites apart, and number the starts for the map of the nearest."""
    if keywords.get("matrix") or keywords.get("network") is not None:
        return _usage.NUMBERS if name in ("start", "goal") else _usage.MARKS
    return _usage.NUMBERS if name == "start" and keywords.get("nearest") else _usage.MARKS


def _solve(rule: Rule, source: Source, keywords: Keywords, wants_field: bool) -> dict[str, Any]:
    if source.unread:
        from . import _chunks

        solved = _chunks.solve(rule, source, keywords, wants_field)
    else:
        solved = _native.solve(rule.name, source, keywords, wants_field=wants_field)
    if notes := solved["notes"]:
        _notes.warn(notes)
    return solved

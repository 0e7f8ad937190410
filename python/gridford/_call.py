"""The way of every call: arguments into plain forms, the solve, and its results into Python's.

Each public function hands over its `locals()`, so that none of its keywords can be forgotten.
"""

import os
from typing import Any

import numpy as np

from . import _grids, _keywords, _models, _native, _notes, _places, _plan, _steps, _stored, _tables, _usage
from ._arrays import Source
from ._connections import Matrix, Network
from ._keywords import Keywords
from ._layer import Layer, layer_of
from ._route import Route, Search
from ._rule import Rule
from ._types import Path
from ._write import files_among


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
        "_arguments": tuple(arguments.values()),
        "_search": None if source.unread else Search(rule, source, keywords),
    }
    routes = []
    for index, parts in enumerate(solved["routes"]):
        if tide := parts.pop("tide", None):
            parts |= _plan.of_tide(tide, parts["needs"])
        route = Route(**shared, **parts, _index=index)
        if settled["has_heights"] and not source.unread and route.line is None:
            route._heights = source.numbers[route.cells[:, 0], route.cells[:, 1]]
        if settled["counts"]:
            route.value = None if route.value is None else int(route.value)
            route.values = route.values.astype(np.int32)
        routes.append(route)
    return routes[0] if arguments["pairs"] is None else routes


def field(rule: Rule, arguments: Keywords) -> Any:
    """The field alone, or with the other maps that were asked for."""
    if arguments.get("goal") is not None and not arguments[rule.goal_switch]:
        raise ValueError(f"a field has a goal only with {rule.goal_switch}=True")
    if arguments.get("last_safe") and arguments["start"] is not None:
        raise ValueError("last_safe=True is for every cell, so it takes no start")
    grid, keywords = _prepare(rule, arguments)
    solved = _solve(rule, grid.source, keywords, True)
    (name, main), *further = solved["maps"].items()
    if grid.original is not grid.source.numbers:
        main = grid.like(main, name, solved["settled"]["has_levels"])
    return (main, *(grid.like(it, name) for name, it in further)) if further else main


def areas(rule: Rule, arguments: Keywords, output: str) -> Layer:
    """`output` is "contours", "patches" or "gaps"."""
    grid, keywords = _prepare(rule, {**arguments, output: True})
    _refuse_chunks(grid, f"{rule.name}_{output}")
    solved = _native.solve_areas(rule.name, grid.source, keywords)
    _notes.warn(solved["notes"])
    return layer_of(solved["layer"], grid.source.placement, keywords["crs"], arguments.values())


def picture(rule: Rule, arguments: Keywords, path: Path) -> None:
    grid, keywords = _prepare(rule, arguments | {"picture": True})
    _refuse_chunks(grid, f"{rule.name}_picture")
    png = _solve(rule, grid.source, keywords, False)["picture"]
    _native.write_picture(os.fspath(path), files_among(arguments.values()), bytes(png))


def _refuse_chunks(grid: _grids.InputGrid, function: str) -> None:
    if grid.source.unread:
        raise ValueError(
            f"{function} cannot run on a grid in chunks; cut out the part that you need, and compute() it first"
        )


def matrix(rule: Rule, arguments: Keywords) -> Matrix:
    grid, keywords = _prepare(rule, arguments | {"matrix": True})
    found = _solve(rule, grid.source, keywords, False)["connections"]
    return Matrix(**found["matrix"], _files=files_among(arguments.values()))


def network(rule: Rule, arguments: Keywords, links: object, density: bool) -> Network:
    has_pairs = arguments["pairs"] is not None
    if has_pairs and arguments["no_route"]:
        raise ValueError(f"pairs with no_route=True have no lines; {rule.name}() gives their values")
    links = "tree" if links is None and not has_pairs else links
    asked = {"network": links, "density": density, "route": not arguments["no_route"]}
    grid, keywords = _prepare(rule, arguments | asked)
    found, files = _solve(rule, grid.source, keywords, False)["connections"], files_among(arguments.values())
    return Network(
        found["links"],
        _stored.of_placement(grid.source.placement),
        keywords["crs"],
        files,
        matrix=found["matrix"] and Matrix(**found["matrix"], _files=files),
        density=grid.like(found["density"], "density") if density else None,
    )


def _prepare(rule: Rule, arguments: Keywords) -> tuple[_grids.InputGrid, Keywords]:
    keywords = arguments.copy()
    nodata = None if keywords["nodata"] is None else _keywords.nodata(keywords["nodata"])
    if "steps" in keywords:
        grid = _steps.take(keywords, nodata)
    else:
        usage = rule.usage("grid", keywords)
        grid = _grids.take(keywords.pop("grid"), "grid", usage, keywords, nodata, rule.name)
    # The grid has the further values by now. The rule must still know whether any value may mark a void.
    keywords["nodata"] = ["none"] if nodata and not nodata.keeps_own else None
    _keywords.translate(keywords, rule.numbers, rule.classes)
    if "table" in keywords:
        _tables.translate(keywords)
    if keywords.get("model") is not None:
        keywords["model"] = _models.plain(keywords["model"])
    is_between_sites = keywords.get("matrix") or keywords.get("network") is not None
    for name in rule.places:
        if keywords.get(name) is not None:
            # The values of a mask number the starts for the map of the nearest, and tell many sites apart.
            has_numbers = (
                name in ("start", "goal") if is_between_sites else name == "start" and keywords.get("nearest")
            )
            usage = _usage.NUMBERS if has_numbers else _usage.MARKS
            keywords[name] = _places.places(keywords[name], name, grid, usage)
    if keywords.get("burn") is not None:
        keywords["burn"] = _places.burns(keywords["burn"], grid)
    for name in rule.layers:
        if keywords.get(name) is not None:
            keywords[name] = _grids.layer(keywords[name], name, rule.usage(name, keywords), grid)
    for name, listed in (("pairs", _places.pairs), ("links", _places.links)):
        if keywords.get(name) is not None:
            keywords[name] = _places.table(keywords[name], listed)
    return grid, keywords


def _solve(rule: Rule, source: Source, keywords: Keywords, wants_field: bool) -> dict[str, Any]:
    if source.unread:
        from . import _chunks

        solved = _chunks.solve(rule, source, keywords, wants_field)
    else:
        solved = _native.solve(rule.name, source, keywords, wants_field=wants_field)
    _notes.warn(solved["notes"])
    return solved

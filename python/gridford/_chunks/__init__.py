"""Fields and routes of a grid that Dask holds in chunks. It is imported only for such a grid."""

import copy
import math
import sys
import traceback
from typing import Any

import dask.array
import numpy as np
from numpy.typing import NDArray

from .._arrays import Source
from .._keywords import Keywords
from .._rule import Rule
from . import ends, flood, lines, proof, routes
from .grid import ChunkedGrid
from .nearest import Allocation
from .search import Search

_REMEDY = "cut out the part that you need, and compute() it first"
_IN_MEMORY_ONLY = {
    "pairs": "pairs",
    "matrix": "a matrix",
    "network": "a network",
    "directions": "directions=True",
    "clearance": "clearance",
    "walls": "walls",
    "heights": "heights",
    "links": "links",
}


def solve(rule: Rule, source: Source, keywords: Keywords, wants_field: bool) -> dict[str, Any]:
    """As `_native.solve`, but the field is a lazy array."""
    _refuse(rule, wants_field, keywords)
    grid = ChunkedGrid(rule, source, keywords, has_goal=not wants_field or bool(keywords.get("corridor")))
    try:
        found = {"maps": _maps(grid)} if wants_field else {"routes": [_route(grid)]}
    except BaseException as error:
        # Its frames hold the fields that are kept, which may be a quarter of the memory.
        traceback.clear_frames(error.__traceback__)
        raise
    return {**found, "settled": grid.job.settled, "notes": grid.notes}


def _maps(grid: ChunkedGrid) -> dict[str, Any]:
    keywords = grid.job.keywords
    if keywords.get("depth") and (grid.job.max is None or not np.isfinite(grid.job.max)):
        raise ValueError("max must give the water's level, for there to be a depth")
    if not grid.is_lazy or keywords.get("snap") or not ends.are_inside(grid):
        ends.settle(grid)
    return _maps_of_a_flood(grid) if grid.job.settled["has_levels"] else _maps_of_a_search(grid)


def _maps_of_a_flood(grid: ChunkedGrid) -> dict[str, Any]:
    keywords, among = grid.job.keywords, set(grid.layout)
    is_depth = bool(keywords.get("depth"))
    name = "depth" if is_depth else grid.job.rule
    if grid.is_lazy:
        return {name: flood.lazy_field(grid, is_depth)}
    joined = flood.JoinedFlood(grid)
    if keywords.get("verify"):
        proof.prove(grid, joined.field(), among)
    maps = {name: joined.field(is_depth)}
    if keywords.get("nearest"):
        allocation = Allocation(grid, joined.borders(), among)
        if keywords.get("verify"):
            proof.prove(grid, joined.field(), among, claims=allocation.claims(is_lent=True))
        maps["nearest"] = allocation.numbers()
    return maps


def _maps_of_a_search(grid: ChunkedGrid) -> dict[str, Any]:
    keywords, search, further = grid.job.keywords, _searched(grid), {}
    if keywords.get("nearest"):
        allocation = Allocation(grid, search.borders, search.reached, search)
        if keywords.get("verify"):
            claims = allocation.claims(is_lent=True)
            proof.prove(grid, search.field(is_lent=True), set(search.borders), claims=claims)
        further["nearest"] = allocation.numbers()
    field = search.field()
    if keywords.get("corridor"):
        back = _searched(grid.turned_round())
        limit = math.inf if back.grid.job.max is None else back.grid.job.max
        best = search.goal[0] if search.goal else math.nan
        further["corridor"] = dask.array.map_blocks(
            _detours, field, back.field(), best, min(limit, sys.float_info.max), meta=np.empty((0, 0))
        )
    return {grid.job.rule: field, **further}


def _searched(grid: ChunkedGrid, way: routes.Way | None = None) -> Search:
    """The whole field, which is proven if that is asked for, and the journey with it."""
    search = Search(grid)
    search.run()
    if grid.job.keywords.get("verify"):
        proof.prove(grid, search.field(is_lent=True), set(search.borders), way)
    return search


def _detours(out: NDArray[Any], back: NDArray[Any], best: float, limit: float) -> NDArray[Any]:
    with np.errstate(over="ignore"):
        total = out + back
    return np.where(total <= limit, np.maximum(total - best, 0), np.nan)


def _route(grid: ChunkedGrid) -> dict[str, Any]:
    keywords = grid.job.keywords
    ends.settle(grid)
    way = routes.best(grid, is_traced=grid.job.has_rays or not keywords.get("no_route"))
    if grid.job.settled["sums"] and not grid.job.has_rays:
        way = lines.straight(grid, way)
    if keywords.get("verify") and grid.job.settled["has_levels"]:
        proof.prove(grid, flood.JoinedFlood(grid).field(), set(grid.layout), way)
    elif keywords.get("verify"):
        _searched(grid, way)
    if grid.job.has_rays and way.value is not None:
        return _line(grid, way) | {"verified": bool(keywords.get("verify"))}
    passes = way.cells[way.values == way.value].tolist() if grid.job.settled["has_levels"] else []
    pass_cell = tuple(passes[0]) if passes else None
    return way._asdict() | {"pass_cell": pass_cell, "verified": bool(keywords.get("verify"))}


def _line(grid: ChunkedGrid, traced: routes.Way) -> dict[str, Any]:
    """As in memory, the route of eight moves is tried too."""
    by_eight = copy.copy(grid)
    by_eight.job = grid.job._replace(
        keywords=grid.job.keywords | {"moves": 8, "max": None},
        settled=grid.job.settled | {"moves": 8},
        max=None,
    )
    ways = traced, lines.straight(by_eight, routes.best(by_eight, is_traced=True))
    route = min((lines.taut(grid, way.cells) for way in ways), key=lambda route: route["value"])
    return routes.Way(route["value"])._asdict() if grid.job.keywords.get("no_route") else route


def _refuse(rule: Rule, wants_field: bool, keywords: Keywords) -> None:
    # Such arrays are expressions, and cannot be made from a graph of tasks.
    if dask.array.array_expr_enabled():
        raise ValueError(
            "a grid in chunks cannot be solved while Dask's array.query-planning is on; set that to False "
            f"before dask.array is imported, or {_REMEDY}"
        )
    can_run = rule.has_fields_in_chunks if wants_field else rule.has_routes_in_chunks
    refused = [] if can_run else [f"{rule.name}_field" if wants_field else rule.name]
    refused += [words for name, words in _IN_MEMORY_ONLY.items() if keywords.get(name) not in (None, False)]
    refused += ['charge="entered"'] * (keywords.get("charge") == "entered")
    if refused:
        raise ValueError(f"{refused[0]} cannot run on a grid in chunks; {_REMEDY}")

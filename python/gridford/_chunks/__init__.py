"""Fields and routes of a grid that Dask holds in chunks. It is imported only for such a grid."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import dask.array
import numpy as np

from .._arrays import Source
from .._keywords import Keywords
from .._rule import Rule
from . import ends, exchange, flood, proof, routes
from .grid import ChunkedGrid
from .layout import At

if TYPE_CHECKING:
    from .._native import _RouteParts

_REMEDY = "cut out the part that you need, and compute() it first"
_IN_MEMORY_ONLY = {"pairs": "pairs", "nearest": "nearest=True", "corridor": "corridor=True"}


def field(rule: Rule, source: Source, keywords: Keywords) -> tuple[list[Any], list[str]]:
    """A lazy array, and what to warn of."""
    _refuse(f"{rule.name}_field", rule.in_chunks.has_fields, keywords)
    is_depth = bool(keywords.get("depth"))
    is_lazy = rule.has_levels and not keywords["verify"]
    grid = ChunkedGrid.of(rule, source, keywords, has_goal=False, is_lazy=is_lazy)
    if is_depth and (grid.job.max is None or not np.isfinite(grid.job.max)):
        raise ValueError("max must give the water's level, for there to be a depth")
    if not is_lazy or keywords["snap"] or not ends.are_inside(grid):
        ends.settle(grid)
    if is_lazy:
        return [flood.lazy_field(grid, is_depth)], grid.notes
    if is_depth:
        fields = flood.joined_fields(grid)
        proof.prove(grid, fields(False), set(grid.layout))
        return [fields(True)], grid.notes
    found, among = _solved(grid)
    if keywords["verify"]:
        proof.prove(grid, found, among)
    return [found], grid.notes


def journey(
    rule: Rule, source: Source, keywords: Keywords
) -> tuple[list[_RouteParts], list[str], dict[str, Any]]:
    """The parts of a route, what to warn of, and the keywords that the grid settled."""
    _refuse(rule.name, rule.in_chunks.has_routes, keywords)
    grid = ChunkedGrid.of(rule, source, keywords, has_goal=True)
    ends.settle(grid)
    way = routes.best(grid, is_traced=not keywords["no_route"])
    if keywords["verify"]:
        proof.prove(grid, *_solved(grid), way)
    at_value = way.cells[way.values == way.value].tolist() if rule.has_levels else []
    pass_cell = tuple(at_value[0]) if at_value else None
    found = way.value, way.cells, way.values, pass_cell
    settled = {name: grid.job.keywords[name] for name in ("moves", "wrap")}
    return [(*found, None, bool(keywords["verify"]), None, None, way.steepest_slope)], grid.notes, settled


def _solved(grid: ChunkedGrid) -> tuple[Any, set[At]]:
    """The field with only the finishing of each chunk left to do, and the chunks that it may reach."""
    if grid.job.rule.has_levels:
        return flood.joined_fields(grid)(False), set(grid.layout)
    search = exchange.Search(grid)
    search.run()
    return search.field(), set(search.borders)


def _refuse(call: str, can_run: bool, keywords: Keywords) -> None:
    # Such arrays are expressions, and cannot be made from a graph of tasks.
    if dask.array.array_expr_enabled():
        raise ValueError(
            "a grid in chunks cannot be solved while Dask's array.query-planning is on; set that to False "
            f"before dask.array is imported, or {_REMEDY}"
        )
    refused = [] if can_run else [call]
    refused += [words for name, words in _IN_MEMORY_ONLY.items() if keywords.get(name) not in (None, False)]
    if refused:
        raise ValueError(f"{refused[0]} cannot run on a grid in chunks; {_REMEDY}")

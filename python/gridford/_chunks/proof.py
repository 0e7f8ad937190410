"""Proves a field in chunks, and a journey against it, with the checker's kernels alone.

One pass cuts each chunk's border from the field. A second checks every step, with those borders around each chunk.
That leaves *doubts*: cells on plateaus that may be joined to a start through another chunk. Chunks with doubts are
visited again whenever a neighbour's border loses some. Any doubt that is then left is a value that is too good.

The claims of nearest starts are proven in the same way, once their field is.
"""

import copy
import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import flags
from .exchange import borders_near, window_task
from .grid import ChunkedGrid
from .layout import At
from .piece import Piece, as_floats
from .routes import Way
from .runner import Runner
from .window import Border, Window


class Verdict(NamedTuple):
    # The first cell in doubt, and its value.
    doubt: tuple[int, int, float] | None
    has_freed_border: bool


def prove(grid: ChunkedGrid, field: Any, among: set[At], way: Way | None = None, claims: Any = None) -> None:
    """Chunks that are not `among` those given are not read, and must be unreached in `field`.

    With `claims`, it proves those, and takes the field for proven.
    """
    if not among.issuperset(grid.holders("start")):
        raise _unproven("a chunk with a start was passed over")
    grid, chunks = copy.copy(grid), sorted(among)
    runner = grid.runner = Runner([*grid.arrays, field, *([] if claims is None else [claims])])
    blocks = {at: runner.chunks(at)[len(grid.arrays) :] for at in chunks}

    found = runner.keep_and_tell([grid.task(_cut, at, *blocks[at]) for at in chunks])
    borders = {at: border for at, (border, _) in zip(chunks, found, strict=True)}
    steps = {} if way is None else _steps_of(grid, way, among, [goal for _, goal in found])

    verdicts: dict[At, Verdict] = {}
    tasks = [window_task(grid, _check, at, borders, borders[at], steps.get(at), *blocks[at]) for at in chunks]
    while tasks:
        found = runner.keep_and_tell(tasks, borders_near(grid, chunks, borders))
        for at, (border, verdict) in zip(chunks, found, strict=True):
            borders[at], verdicts[at] = border, verdict
        near = {
            other.at for at in chunks if verdicts[at].has_freed_border for other in grid.layout.around(at)
        }
        chunks = sorted(at for at in near & among if verdicts[at].doubt)
        tasks = [window_task(grid, _dispel, at, borders, borders[at], *blocks[at]) for at in chunks]

    if doubts := [verdict.doubt for verdict in verdicts.values() if verdict.doubt]:
        row, col, value = min(doubts)
        given = f"{value:.17g}" if claims is None else "a start"
        raise _unproven(
            f"cell {row},{col} is given {given}, but no chain of steps from a start reaches it with that"
        )


def _unproven(flaw: str) -> RuntimeError:
    return RuntimeError(
        f"grid: the answer failed its proof: {flaw}. This is a bug in gridford; please report it"
    )


def _steps_of(grid: ChunkedGrid, way: Way, among: set[At], goals: list[Any]) -> dict[At, list[Any]]:
    """Checks the journey's value. Returns the stops before and after each step, by the chunk in which it ends."""
    best = min(filter(None, goals), default=None)
    best = best and best[0] * grid.job.sign
    # Sums along equally good routes may differ, as their steps round.
    slack = 1e-9 if grid.job.settled["sums"] else 0
    if best != way.value and not (best and way.value and math.isclose(best, way.value, rel_tol=slack)):
        raise _unproven(f"the journey is given {way.value}, but the field has {best} for its best goal")
    stops = [(*cell, value) for cell, value in zip(way.cells.tolist(), way.values.tolist(), strict=True)]
    if stops and stops[-1][2] != way.value:
        raise _unproven("the route does not end with the journey's value")
    steps: dict[At, list[Any]] = {}
    for before, stop in itertools.pairwise([None, *stops, None] if stops else []):
        steps.setdefault(grid.layout.holder_of(*(stop or stops[-1])[:2]), []).append((before, stop))
    if not among.issuperset(steps):
        raise _unproven("the route leaves the cells that are reached")
    return steps


def _cut(piece: Piece, field: NDArray[Any], claims: NDArray[Any] | None = None) -> tuple[Border, Any]:
    border = Border(piece, field)
    if claims is not None:
        border.cut("claims", claims)
    return border, piece.best_goal(field, piece.job.sign)


def _check(
    window: Window,
    border: Border,
    steps: list[Any] | None,
    field: NDArray[Any],
    claims: NDArray[Any] | None = None,
) -> tuple[Border, Verdict]:
    values = window.plane("values", as_floats(field))
    if any(window.stepping_to(neighbour, values).size for neighbour in window.unknown):
        raise _unproven("a chunk within a step of a reached cell was passed over")
    if steps:
        _follow(window, steps)
    if claims is None:
        doubts = window.kernels.doubts(window.starts, values.ravel())
    else:
        claims = window.plane("claims", claims).ravel()
        doubts = window.kernels.doubted_claims(window.numbered_starts(), values.ravel(), claims)
    return _judged(window, border, values, doubts, ~np.isnan(border.flat("values")))


def _dispel(
    window: Window, border: Border, field: NDArray[Any], claims: NDArray[Any] | None = None
) -> tuple[Border, Verdict]:
    values = window.plane("values", as_floats(field))
    claims = None if claims is None else window.plane("claims", claims).ravel()
    own = flags.unpacked(border.planes["packed doubts"][0], field.shape)
    doubts = window.kernels.dispel(values.ravel(), claims, window.halo, window.plane("doubts", own).ravel())
    return _judged(window, border, values, doubts, border.flat("doubts"))


def _judged(
    window: Window, border: Border, values: NDArray[Any], doubts: NDArray[Any], on_border_before: NDArray[Any]
) -> tuple[Border, Verdict]:
    own = doubts.reshape(values.shape)[window.own]
    border = border.copy()
    border.planes["packed doubts"] = [flags.packed(own)]
    border.cut("doubts", own)
    first = None
    if own.any():
        row, col = map(int, window.piece.area.positions_of(own.argmax()))
        first = row, col, float(values[row - window.area.top, col - window.area.left])
    return border, Verdict(first, bool((on_border_before != border.flat("doubts")).any()))


def _follow(window: Window, steps: list[Any]) -> None:
    """The first step has no stop before it, and the last none after."""
    area, width = window.area, window.piece.job.shape[1]

    def number(row: int, col: int) -> int:
        return (row - area.top) * area.shape[1] + col - area.left

    for before, stop in steps:
        if before is None and number(*stop[:2]) not in window.starts:
            raise _unproven(f"the route does not begin at a start, but at {stop[0]},{stop[1]}")
        if stop is None and number(*before[:2]) not in window.from_own(window.piece.cells("goal")):
            raise _unproven(f"the route does not end at a goal, but at {before[0]},{before[1]}")

    # Such steps only guide a line, which is checked as it is priced.
    if window.piece.job.has_rays:
        return
    # Where a grid wraps, the cell before may lie in the window more than once.
    stops, tried = [stop for _, stop in steps if stop], []
    for before, stop in (step for step in steps if step[1]):
        ends: list[Any] = [None]
        if before:
            cols = range(area.left + (before[1] - area.left) % width, area.right, width)
            ends = [
                (number(before[0], col), before[2]) for col in cols if area.top <= before[0] < area.bottom
            ]
        tried.append([(end, (number(*stop[:2]), stop[2])) for end in ends])
    allowed = iter(window.kernels.allows([step for ways in tried for step in ways]))
    for (row, col, value), ways in zip(stops, tried, strict=True):
        if not sum(itertools.islice(allowed, len(ways))):
            raise _unproven(f"no step of the route leads to {row},{col} with the value {value}")

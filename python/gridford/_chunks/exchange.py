"""Chunks are solved from their neighbours' borders, best first, until none can improve another.

A *visit* solves a chunk anew from its starts and all borders that are known. It *calls* each neighbour whose border
it improves, and each unread one that a step may end in. Values only ever fall, and each is that of a real route. When
no call is left, no step improves any cell, and that end is the same in any order, to the last bit.
"""

import heapq
import logging
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from dask.task_spec import List, Task
from numpy.typing import NDArray

from .graphs import futures_among, new_name
from .grid import ChunkedGrid
from .layout import Area, At, Neighbour
from .piece import Piece, as_floats
from .window import Border, Window

_log = logging.getLogger("gridford")


class Visit(NamedTuple):
    """What a visit tells. Its values are multiplied by the job's sign."""

    # The best value that each neighbour is offered.
    calls: dict[At, float]
    is_reached: bool
    goal: tuple[float, int, int] | None
    notes: set[str]
    # The least value that it has changed on its own border.
    lowered: float


def window_task(
    grid: ChunkedGrid,
    work: Callable[..., Any],
    at: At,
    borders: dict[At, Any],
    *arguments: Any,
    **options: Any,
) -> Task:
    """It calls `work` with the chunk's `Window` and the arguments. The options are those of `grid.task`."""
    around = grid.layout.around(at)
    known = List(*(borders.get(neighbour.at) for neighbour in around))
    options = {"key": new_name(work.__name__), **options}
    return grid.task(_in_window, at, work, grid.layout.window(at), around, known, *arguments, **options)


def borders_near(grid: ChunkedGrid, chunks: list[At], borders: dict[At, Any]) -> list[Any]:
    near = {*chunks, *(neighbour.at for at in chunks for neighbour in grid.layout.around(at))}
    return [borders[at] for at in near if at in borders]


def read_around(grid: ChunkedGrid, chunks: list[At], borders: dict[At, Any]) -> None:
    """Where steps depend on the cells around them, gives each neighbour a border, though nothing is reached there."""
    around = {other.at for at in chunks for other in grid.layout.around(at)} if grid.job.margin else set()
    if unread := sorted(around.difference(borders)):
        tasks = [grid.task(_unreached, at) for at in unread]
        borders.update(zip(unread, grid.runner.keep(tasks, [task.key for task in tasks]), strict=True))


def on_windows(grid: ChunkedGrid, work: Callable[..., Any], chunks: list[At], *arguments: Any) -> list[Any]:
    """The results of `work` on windows that are just wide enough to tell which cells can be stood on."""
    if not grid.job.margin:
        alone = [grid.task(_in_window, at, work, grid.layout.area(at), [], [], *arguments) for at in chunks]
        return grid.runner.results(alone)
    borders: dict[At, Any] = {}
    read_around(grid, chunks, borders)
    tasks = [window_task(grid, work, at, borders, *arguments) for at in chunks]
    return grid.runner.results(tasks, borders.values())


def _unreached(piece: Piece) -> Border:
    border = Border(piece, np.broadcast_to(np.nan, piece.area.shape))
    _stamp(border, None, 0)
    return border


def _in_window(
    piece: Piece,
    work: Callable[..., Any],
    area: Area,
    around: list[Neighbour],
    known: list[Border | None],
    *more: Any,
) -> Any:
    return work(Window(piece, area, around, known), *more)


class Search:
    """By the grid's rule, or with a `level`, for the fewest steps below it."""

    def __init__(self, grid: ChunkedGrid, level: float | None = None) -> None:
        self.grid, self.level = grid, level
        self.sign = grid.job.sign if level is None else 1
        self.borders: dict[At, Any] = {}
        self.goal: tuple[float, int, int] | None = None
        self._reached: set[At] = set()

    def run(self, to_a_goal: bool = False) -> None:
        grid, turn, visits = self.grid, 0, 0
        calls = dict.fromkeys(grid.holders("start"), -math.inf)
        while calls:
            batch = heapq.nsmallest(grid.runner.width, calls, key=calls.__getitem__)
            turn, visits = turn + 1, visits + len(batch)
            read_around(grid, batch, self.borders)
            options = self.level, self.sign, turn, to_a_goal
            tasks = [
                window_task(grid, _visit, at, self.borders, self.borders.get(at), *options) for at in batch
            ]
            near = borders_near(grid, batch, self.borders)
            grid.runner.spare_repeats(tasks, near)
            found = grid.runner.keep_and_tell(tasks, near)
            for at in batch:
                del calls[at]
            for at, (border, visit) in zip(batch, found, strict=True):
                self.borders[at] = border
                self._take_in(at, visit, calls)
            if grid.job.has_rays:
                self._recall({at: visit.lowered for at, (_, visit) in zip(batch, found, strict=True)}, calls)
            if self.goal:
                calls = {at: value for at, value in calls.items() if value < self.goal[0]}
            _log.info("%d chunks read, in %d visits; %d waiting", len(self.borders), visits, len(calls))

    def field(self) -> Any:
        grid, name = self.grid, new_name(self.grid.job.rule)
        unreached = -1 if grid.field_type.kind == "i" else np.nan
        tasks = [
            self._finishing(at, key=(name, *at), chunks=grid.chunks)
            if at in self._reached
            else Task((name, *at), np.full, grid.layout.area(at).shape, unreached, grid.field_type)
            for at in grid.layout
        ]
        return grid.array(name, tasks, futures_among(self.borders.values()))

    def _finishing(self, at: At, **options: Any) -> Task:
        if self.grid.job.margin:
            return window_task(self.grid, _finish_among_neighbours, at, self.borders, **options)
        return self.grid.task(_finish, at, self.borders[at], **options)

    def _recall(self, lowered: dict[At, float], calls: dict[At, float]) -> None:
        """A ray comes from two cells. If neighbours have just lowered one each, neither has seen both."""
        for at, own in lowered.items():
            others = (other.at for other in self.grid.layout.around(at) if other.at >= at)
            value = max(own, min((lowered.get(other, math.inf) for other in others), default=math.inf))
            if value < calls.get(at, math.inf):
                calls[at] = value

    def _take_in(self, at: At, visit: Visit, calls: dict[At, float]) -> None:
        if visit.is_reached:
            self._reached.add(at)
        for other, value in visit.calls.items():
            calls[other] = min(value, calls.get(other, value))
        self.goal = min(filter(None, [self.goal, visit.goal]), default=None)
        self.grid.notes += sorted(visit.notes.difference(self.grid.notes))


def _visit(
    window: Window, before: Border | None, level: float | None, sign: int, turn: int, to_a_goal: bool
) -> tuple[Border, Visit]:
    piece = window.piece
    field = window.kernels.field(level, window.starts, window.seeds())
    own = field[window.own]
    border = Border(piece, own)
    if to_a_goal:
        _stamp(border, before, turn)

    offers = [(neighbour.at, window.stepping_to(neighbour, field) * sign) for neighbour in window.unknown]
    for neighbour, where, known in window.strips("values"):
        values = as_floats(field[where]) * sign
        offers.append((neighbour.at, values[~(np.isnan(values) | (known * sign <= values))]))
    calls: dict[At, float] = {}
    for at, values in offers:
        if values.size:
            calls[at] = min(float(values.min()), calls.get(at, math.inf))

    is_reached = bool(window.starts.size or border.seeds()[0].size)
    goal = piece.best_goal(own, sign) if to_a_goal else None
    now = border.flat("values")
    lowered = np.fmin.reduce(now[now != before.flat("values")] if before else now, initial=math.inf)
    return border, Visit(calls, is_reached, goal, window.kernels.notes, float(lowered))


def _stamp(border: Border, before: Border | None, turn: int) -> None:
    """Notes the turn in which each value last changed, by which a route finds its way off a plateau."""
    stamps = border.planes["stamps"] = [np.full(strip.shape, turn, np.uint32) for strip in border.strips]
    if before:
        for number, values in enumerate(border.planes["values"]):
            np.copyto(
                stamps[number],
                before.planes["stamps"][number],
                where=values == before.planes["values"][number],
            )


def _finish(piece: Piece, border: Border) -> NDArray[Any]:
    return piece.kernels.field(None, piece.cells("start"), border.seeds())


def _finish_among_neighbours(window: Window) -> NDArray[Any]:
    return window.kernels.field(None, window.starts, window.seeds())[window.own].copy()

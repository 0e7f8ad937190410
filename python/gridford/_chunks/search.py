"""A field in chunks, or as much of it as a journey needs.

A *visit* solves a chunk from its starts and all borders that are known, and goes on from its last field if that is
kept. It *calls* each neighbour whose border it improves, and each unread one that a step may end in. Values only ever
fall, and each is that of a real route. When no call is left, no step improves any cell, and that end is the same in any
order, to the last bit.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from dask.task_spec import Task
from numpy.typing import NDArray

from .exchange import Exchange, window_task
from .graphs import futures_among, new_name
from .grid import ChunkedGrid
from .kept import Kept, keep, own_values, solved
from .layout import At
from .piece import Piece, as_floats
from .window import Border, Window


class Visit(NamedTuple):
    """What a visit tells. Its values are multiplied by the job's sign."""

    # The best value that each neighbour is offered.
    calls: dict[At, float]
    is_reached: bool
    goal: tuple[float, int, int] | None
    notes: set[str]
    # The least value that it has changed on its own border.
    lowered: float


class Search(Exchange):
    """By the grid's rule, or with a `level`, for the fewest steps below it."""

    def __init__(self, grid: ChunkedGrid, level: float | None = None) -> None:
        super().__init__(grid, {})
        self.level, self.sign = level, grid.job.sign if level is None else 1
        self.goal: tuple[float, int, int] | None = None
        self.reached: set[At] = set()
        self._to_a_goal = False
        # For each visit under way, the least value that its neighbours have lowered since it began.
        self._missed: dict[At, float] = {}

    def run(self, to_a_goal: bool = False) -> None:
        self._to_a_goal = to_a_goal
        self.calls = dict.fromkeys(self.grid.holders("start"), -math.inf)
        # Which of several equal routes is traced depends on the order of the visits.
        self.exchange(is_in_step=to_a_goal)

    def task(self, at: At) -> Task:
        options = self.level, self.sign, self.visits if self._to_a_goal else None
        return window_task(
            self.grid, _visit, at, self.borders, self.borders.get(at), self.kept.get(at), *options
        )

    def take_in(self, at: At, news: Visit) -> None:
        if news.is_reached:
            self.reached.add(at)
        for other, value in news.calls.items():
            self.call(other, value)
        if self.grid.job.has_rays:
            self._recall(at, news.lowered)
        self.goal = min(filter(None, [self.goal, news.goal]), default=None)
        if self.goal and self._to_a_goal:
            self.calls = {at: value for at, value in self.calls.items() if value < self.goal[0]}
        self.grid.notes += sorted(news.notes.difference(self.grid.notes))

    def _recall(self, at: At, lowered: float) -> None:
        """A ray comes from two cells. If neighbours have lowered one each at the same time, neither has seen both."""
        for other in (other.at for other in self.grid.layout.around(at)):
            if other in self.running or other == at:
                self._missed[other] = min(lowered, self._missed.get(other, math.inf))
        if (value := max(lowered, self._missed.pop(at, math.inf))) < math.inf:
            self.call(at, value)

    def field(self, is_lent: bool = False) -> Any:
        """Its first computation takes over the fields that are kept, unless they are only lent to it."""
        grid, name = self.grid, new_name(self.grid.job.rule)
        unreached = -1 if grid.field_type.kind == "i" else np.nan
        tasks = [
            self._finishing(at, is_lent, key=(name, *at), chunks=grid.chunks)
            if at in self.reached
            else Task((name, *at), np.full, grid.layout.area(at).shape, unreached, grid.field_type)
            for at in grid.layout
        ]
        return grid.array(name, tasks, futures_among([*self.borders.values(), *self.kept.values()]))

    def _finishing(self, at: At, is_lent: bool, **options: Any) -> Task:
        kept = self.kept.get(at), is_lent
        if self.grid.job.margin:
            return window_task(self.grid, _finish_among_neighbours, at, self.borders, *kept, **options)
        return self.grid.task(_finish, at, self.borders[at], *kept, **options)


def _visit(
    window: Window,
    before: Border | None,
    kept: Kept | None,
    level: float | None,
    sign: int,
    stamp: int | None,
) -> tuple[Border, Kept, Visit]:
    piece, field = window.piece, solved(window, kept, level)
    border = Border(piece, field, window.area)
    if stamp is not None:
        border.stamp(before, stamp)

    offers = [(neighbour.at, window.stepping_to(neighbour, field) * sign) for neighbour in window.unknown]
    for neighbour, where, known in window.strips("values"):
        values = as_floats(field[where]) * sign
        offers.append((neighbour.at, values[~(np.isnan(values) | (known * sign <= values))]))
    calls: dict[At, float] = {}
    for at, values in offers:
        if values.size:
            calls[at] = min(float(values.min()), calls.get(at, math.inf))

    now = border.flat("values")
    is_reached = bool(window.starts.size or not np.isnan(now).all())
    goal = piece.best_goal(field[window.own], sign) if piece.cells("goal").size else None
    lowered = np.fmin.reduce(now[now != before.flat("values")] if before else now, initial=math.inf)
    return border, keep(window, field), Visit(calls, is_reached, goal, window.kernels.notes, float(lowered))


def _finish(piece: Piece, border: Border, kept: Kept | None, is_lent: bool) -> NDArray[Any]:
    values = own_values(kept, is_lent)
    return (
        piece.kernels.field(None, piece.cells("start"), border.seeds()).release()
        if values is None
        else values
    )


def _finish_among_neighbours(window: Window, kept: Kept | None, is_lent: bool) -> NDArray[Any]:
    values = own_values(kept, is_lent)
    return solved(window, None).release()[window.own] if values is None else values

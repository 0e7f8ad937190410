"""Chunks are visited with their neighbours' borders around them, best first, until none calls another."""

import logging
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from dask.task_spec import List, Task

from .graphs import new_name
from .grid import ChunkedGrid
from .layout import Area, At, Neighbour
from .piece import Piece
from .window import Border, Window

_log = logging.getLogger("gridford")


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
    return grid.task(
        partial(_in_window, work, grid.layout.window(at), around), at, known, *arguments, **options
    )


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
        alone = [
            grid.task(
                partial(_in_window, work, grid.layout.area(at), []),
                at,
                [],
                *arguments,
                key=new_name(work.__name__),
            )
            for at in chunks
        ]
        return grid.runner.results(alone)
    borders: dict[At, Any] = {}
    read_around(grid, chunks, borders)
    tasks = [window_task(grid, work, at, borders, *arguments) for at in chunks]
    return grid.runner.results(tasks, borders.values())


def _unreached(piece: Piece) -> Border:
    border = Border(piece, np.broadcast_to(np.nan, piece.area.shape))
    border.stamp(None, 0)
    return border


def _in_window(
    work: Callable[..., Any],
    area: Area,
    around: list[Neighbour],
    piece: Piece,
    known: list[Border | None],
    *more: Any,
) -> Any:
    return work(Window(piece, area, around, known), *more)


class Exchange:
    """A visit is a task that returns its chunk's new `Border`, what is `Kept` of its work, and some news."""

    def __init__(self, grid: ChunkedGrid, borders: dict[At, Any], earlier: "Exchange | None" = None) -> None:
        """It takes over what an `earlier` one has kept, and keeps that up to date."""
        self.grid, self.borders = grid, borders
        # The oldest comes first.
        self.kept: dict[At, Any] = earlier.kept if earlier else {}
        # The worker to which each chunk was last sent.
        self._homes: dict[At, str | None] = earlier._homes if earlier else {}
        # The best value that each waiting chunk is offered.
        self.calls: dict[At, float] = {}
        self.running: dict[At, list[Any]] = {}
        # How many visits have been begun.
        self.visits = 0

    def task(self, at: At) -> Task:
        raise NotImplementedError

    def take_in(self, at: At, news: Any) -> None:
        raise NotImplementedError

    def call(self, at: At, value: float) -> None:
        self.calls[at] = min(value, self.calls.get(at, value))

    def exchange(self, is_in_step: bool) -> None:
        """In step, all visits of a turn end before the next begins, so that the order is the same in every run."""
        runner, layout = self.grid.runner, self.grid.layout
        count = layout.counts[0] * layout.counts[1]
        room = {worker: runner.room_for(self.grid.kept_bytes, count, worker) for worker in runner.threads}
        while self.calls or self.running:
            for worker, batch in self._due().items():
                self._start(batch, worker)
            awaited = {at: parts[-1] for at, parts in self.running.items()}
            for at, news in runner.arrivals(awaited, is_in_step).items():
                self.borders[at], self.kept[at], _ = self.running.pop(at)
                self.take_in(at, news)
                self._make_room(self._homes[at], room[self._homes[at]])
            _log.info(
                "%d chunks read, in %d visits; %d waiting", len(self.borders), self.visits, len(self.calls)
            )

    def _make_room(self, worker: str | None, room: int) -> None:
        """The oldest go first, but not while they are called."""
        held = sorted((at for at in self.kept if self._homes[at] == worker), key=self.calls.__contains__)
        for at in held[: max(len(held) - room, 0)]:
            del self.kept[at]

    def _due(self) -> dict[str | None, list[At]]:
        """The best calls for the threads that are free. A chunk waits for the worker that keeps its field."""
        free = Counter(self.grid.runner.threads)
        free.subtract(self._homes[at] for at in self.running)
        due: dict[str | None, list[At]] = {}
        for at in sorted(self.calls, key=self.calls.__getitem__):
            if not free.total():
                break
            worker = self._homes[at] if at in self.kept else max(free, key=free.__getitem__)
            if free[worker] and at not in self.running:
                free[worker] -= 1
                due.setdefault(worker, []).append(at)
        return due

    def _start(self, batch: list[At], worker: str | None) -> None:
        grid, tasks = self.grid, []
        read_around(grid, batch, self.borders)
        for at in batch:
            self.visits += 1
            tasks.append(self.task(at))
            self._homes[at] = worker
            del self.calls[at]
        needed = borders_near(grid, batch, self.borders) + [self.kept.pop(at, None) for at in batch]
        grid.runner.spare_repeats(tasks, needed)
        self.running.update(zip(batch, grid.runner.start(tasks, 3, needed, worker), strict=True))

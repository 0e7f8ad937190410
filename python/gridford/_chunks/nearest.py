"""Nearest starts, by a second exchange over a field that is final.

Each cell has a *claim*, whose high half is the number of its start. Exact steps hand claims on, and a cell takes the
lowest that it is brought. Without rays, claims only ever fall, so the end is the same in any order.

A ray takes a mean of two claims, and guesses while one is unknown, so at any angle a claim may also rise. Each depends on
lower values alone, so they come right from the starts outwards. The exception is a plateau of free steps that spans
chunks, where a claim that has been withdrawn could go round for ever. So whenever other claims come to enter a plateau,
all that have been told of its value are *void*, until their chunks have been visited again.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from dask.task_spec import Task
from numpy.typing import NDArray

from .exchange import Exchange, window_task
from .graphs import futures_among, new_name
from .grid import ChunkedGrid
from .kept import Kept, keep, solved
from .layout import At, Cells
from .window import Border, Window

UNCLAIMED = np.uint64(2**64 - 1)


class Claimed(NamedTuple):
    """What a visit tells."""

    # For each neighbour, the best value, times the job's sign, of a cell in its window whose claim has changed.
    calls: dict[At, float]
    # The value of each plateau on the border, and a digest of the claims that enter it.
    plateaus: dict[float, int]


class Allocation(Exchange):
    """It adds claims to the `borders` of a field, and to what its `search` has kept."""

    def __init__(
        self, grid: ChunkedGrid, borders: dict[At, Any], reached: set[At], search: Exchange | None = None
    ) -> None:
        super().__init__(grid, borders, search)
        self._reached = reached
        self._plateaus: dict[At, dict[float, int]] = {}
        # The numbers of the visit that each chunk was last given, and of the one that made its border.
        self._begun: dict[At, int] = {}
        self._told: dict[At, int] = {}
        # For a plateau's value, the last visit whose claims are void there.
        self._voided: dict[float, int] = {}
        self.calls = dict.fromkeys(reached.intersection(grid.holders("start")), -math.inf)
        self.exchange(is_in_step=False)

    def task(self, at: At) -> Task:
        self._begun[at] = self.visits
        voids = [(other.at, self._voids(other.at)) for other in self.grid.layout.around(at)]
        own = self.borders[at], self.kept.get(at), self._voids(at)
        return window_task(self.grid, _claim, at, self.borders, *own, [void for void in voids if void[1]])

    def take_in(self, at: At, news: Claimed | None) -> None:
        if news is None:
            # Its border is the old one, which holds as before.
            return
        before, self._plateaus[at], self._told[at] = self._plateaus.get(at), news.plateaus, self._begun[at]
        changed = {value for value, digest in (before or {}).items() if news.plateaus[value] != digest}
        self._voided |= dict.fromkeys(changed, self.visits)
        for other in self._plateaus if changed else [at]:
            if voids := self._voids(other):
                self.call(other, min(voids))
        for other in self._reached.intersection(news.calls):
            self.call(other, news.calls[other])

    def _voids(self, at: At) -> list[float]:
        return [value for value in self._plateaus.get(at, {}) if self._voided.get(value, 0) >= self._told[at]]

    def claims(self, is_lent: bool = False) -> Any:
        grid, name = self.grid, new_name("claims")
        tasks = [
            window_task(
                grid,
                _finish,
                at,
                self.borders,
                self.kept.get(at),
                is_lent,
                key=(name, *at),
                chunks=grid.chunks,
            )
            if at in self._reached
            else Task((name, *at), np.full, grid.layout.area(at).shape, UNCLAIMED)
            for at in grid.layout
        ]
        return grid.array(
            name, tasks, futures_among([*self.borders.values(), *self.kept.values()]), UNCLAIMED.dtype
        )

    def numbers(self) -> Any:
        return self.claims().map_blocks(_numbers, meta=np.empty((0, 0), np.int32), name=new_name("nearest"))


def _given(window: Window, voids: dict[At, list[float]]) -> tuple[Cells, NDArray[np.uint64]]:
    """The cells of the halo whose claims are taken from their own chunks, and those claims."""
    strips = zip(window.strips("claims", UNCLAIMED), window.strips("values"), strict=True)
    parts = [
        np.where(np.isin(values, voids.get(neighbour.at, [])), UNCLAIMED, claims).ravel()
        for (neighbour, _, claims), (_, _, values) in strips
    ]
    values, job = window.on_halo("values"), window.piece.job
    is_given = window.is_known & ~np.isnan(values)
    if job.has_rays:
        # The rest are worked out here too, which spares a visit for each time that rays weave across the cut.
        is_given &= ~window.lies_inside(job.margin + 1) | (values == 0)
    return window.halo[is_given], np.concatenate([np.empty(0, np.uint64), *parts])[is_given]


def _claim(
    window: Window,
    before: Border,
    kept: Kept | None,
    own_voids: list[float],
    voids: list[tuple[At, list[float]]],
) -> tuple[Border, Kept | None, Claimed | None]:
    job, (cells, given) = window.piece.job, _given(window, dict(voids))
    if "seen" in before.planes and not own_voids:
        seen, are_used = before.planes["seen"]
        if not (given != seen if job.has_rays else given < seen)[are_used].any():
            return before, kept, None

    field = solved(window, kept)
    found = window.kernels.claims(field, window.numbered_starts(), (cells, given))
    border, claims = before.copy(), found["claims"]
    border.cut("claims", claims[window.own])
    border.planes["seen"] = [given if job.has_rays else claims.ravel()[cells], found["are_used"]]

    calls: dict[At, float] = {}
    for number, strip in enumerate(border.strips):
        values = border.planes["values"][number]
        old = before.planes["claims"][number] if "claims" in before.planes else UNCLAIMED
        is_new = (border.planes["claims"][number] != old) | np.isin(values, own_voids)
        for neighbour in window.around:
            if seen_by_it := strip.meet(neighbour.area.grown(*job.depth)):
                part = seen_by_it.slices_in(strip)
                if (changed := values[part][is_new[part]] * job.sign).size:
                    calls[neighbour.at] = min(float(changed.min()), calls.get(neighbour.at, math.inf))
    is_on_border = np.isin(found["levels"], border.flat("values"))
    plateaus = zip(*(found[name][is_on_border].tolist() for name in ("levels", "digests")), strict=True)
    return border, keep(window, field, claims), Claimed(calls, dict(plateaus))


def _finish(window: Window, kept: Kept | None, is_lent: bool) -> NDArray[np.uint64]:
    claims = (kept.look_at if is_lent else kept.take)("claims") if kept else None
    if claims is None:
        claims = window.kernels.claims(solved(window, None), window.numbered_starts(), _given(window, {}))[
            "claims"
        ]
    own: NDArray[np.uint64] = claims[window.own]
    return own


def _numbers(claims: NDArray[np.uint64]) -> NDArray[np.int32]:
    return np.right_shift(claims, 32, out=np.empty(claims.shape, np.int32), casting="unsafe")

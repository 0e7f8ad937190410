"""Runs the contenders in turn, and compares their answers."""

import sys
import time
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from .contenders import Array
from .doubt import EXTRA_SECONDS, is_clearly_above
from .grids import Grids
from .jobs import SIDE, Job
from .processes import Contender

OURS = ("gridford", "gridford, two threads")
ROUNDS = 9
#: A contender that has used so many seconds on a row sits its other rounds out, but for the first few.
PATIENCE = 2.0


@dataclass(frozen=True)
class Row:
    job: Job
    grid: str
    side: int
    #: Each contender's best time.
    seconds: dict[str, float]
    #: The peers whose answers were not right.
    differing: list[str]

    @property
    def peers(self) -> list[str]:
        """The fastest first. One that gave another answer is still a peer to beat."""
        return sorted((name for name in self.seconds if name in self.job.peers), key=self.seconds.__getitem__)

    def ratio(self, ours: str) -> float:
        return self.seconds[self.peers[0]] / self.seconds[ours]


def race_all(grids: Grids, all_jobs: tuple[Job, ...], sides: list[int], only: str) -> list[Row]:
    """Above the usual side, a row has only the peer that was fastest there."""
    rows: list[Row] = []
    pool: dict[str, Contender] = {}
    fastest: dict[tuple[str, str], list[str]] = {}
    for side in sorted(sides):
        jobs_on = defaultdict(list)
        for job in all_jobs:
            for name in (name for name in job.grids if only in f"{job.title}, {name}"):
                jobs_on[name].append(job)
        for name, jobs in jobs_on.items():
            if (grid := grids.get(name, side)) is None:
                print(
                    f"skipped: {name}, since the folder of public data is absent (see --data)",
                    file=sys.stderr,
                )
                continue
            for job in jobs:
                peers = fastest.get((job.title, name), list(job.peers)) if side > SIDE else list(job.peers)
                names = [*OURS, *peers] if job.peers else [job.call]
                pool.update({name: Contender(name) for name in names if name not in pool})
                must = job.musts.get(name) if side == SIDE else None
                contenders = [pool[name] for name in names]
                row = Row(job, name, side, *race(grids, job, job.prepare(grid), contenders, must))
                times = ", ".join(f"{name} {seconds * 1e3:.1f}" for name, seconds in row.seconds.items())
                print(f"{job.title}, {name}, {side}², ms: {times}", *row.differing, file=sys.stderr)
                rows.append(row)
                fastest[job.title, name] = row.peers[:1]
    for contender in pool.values():
        contender.close()
    return rows


def race(
    grids: Grids, job: Job, grid: Array, contenders: list[Contender], must: float | None
) -> tuple[dict[str, float], list[str]]:
    shared = grids.shared(grid)
    times: dict[str, list[float]] = {contender.name: [] for contender in contenders}
    for contender in contenders:
        contender.load(job.call, *shared)
    # A call of many seconds gains nothing from a warm start.
    least_rounds = 2 if len(grid) <= SIDE else 1
    for round_ in range(ROUNDS):
        for contender in contenders:
            if (
                round_ < (3 if contender.name in OURS else least_rounds)
                or sum(times[contender.name]) < PATIENCE
            ):
                times[contender.name].append(contender.seconds())

    deadline = time.monotonic() + EXTRA_SECONDS / 4
    while must and time.monotonic() < deadline:
        peer = min(contenders[len(OURS) :], key=lambda peer: min(times[peer.name]))
        if is_clearly_above(min(times[peer.name]) / min(times[OURS[0]]), must):
            break
        for contender in (contenders[0], peer):
            times[contender.name].append(contender.seconds())

    results = (contender.result(grids.scratch / "result") for contender in contenders)
    ours, differing = next(results), []
    for contender, theirs in zip(contenders[1:], results, strict=True):
        if contender.name in OURS and not np.array_equal(ours, theirs, equal_nan=True):
            raise RuntimeError(f"{job.title}: the answer depends on the threads")
        if contender.name in job.peers and not job.peers[contender.name](grid, ours, theirs):
            differing.append(contender.name)
    return {name: min(seconds) for name, seconds in times.items()}, differing

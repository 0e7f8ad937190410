"""How gridford's time grows with the grid, and falls with a second thread.

The machine's speed drifts from minute to minute, so the three calls of a row take turns.
"""

import sys
import time
from collections.abc import Iterator

from . import tables
from .doubt import EXTRA_SECONDS, is_clearly_above
from .grids import Grids
from .jobs import JOBS, SIDE, SIDES
from .processes import Contender
from .race import OURS

ROUNDS = 5
SECOND_THREAD = 1.4
GROWTH = 1.5
LARGE = SIDES[-1]


def measure(grids: Grids, only: str) -> str:
    contenders = [Contender(name) for name in (OURS[0], *OURS)]
    lines = sorted(_lines(grids, only, contenders))
    for contender in contenders:
        contender.close()
    heading = ["job", "grid", f"time per cell, over {SIDE}²:", "gain of a second thread:", "must:"]
    return tables.table(heading, (line for _, line in lines))


def _lines(
    grids: Grids, only: str, contenders: list[Contender]
) -> Iterator[tuple[tuple[int, int], list[str]]]:
    for name in dict.fromkeys(name for job in JOBS for name in job.grids):
        jobs = [job for job in JOBS if job.peers and name in job.grids and only in f"{job.title}, {name}"]
        usual, large = (grids.get(name, side) if jobs else None for side in (SIDE, LARGE))
        if usual is None or large is None:
            continue
        for job in jobs:
            contenders[0].load(job.call, *grids.shared(job.prepare(usual)))
            shared = grids.shared(job.prepare(large))
            for contender in contenders[1:]:
                contender.load(job.call, *shared)
            growth, gain = _growth_and_gain(contenders, name in job.must_scale)
            must = (
                f"{SECOND_THREAD}×{tables.MISSED * (gain < SECOND_THREAD)}" if name in job.must_scale else ""
            )
            line = [
                job.title,
                name,
                tables.times(growth) + tables.MISSED * (growth > GROWTH),
                tables.times(gain),
                must,
            ]
            print(*line, sep=", ", file=sys.stderr)
            yield (JOBS.index(job), job.grids.index(name)), line


def _growth_and_gain(contenders: list[Contender], must_scale: bool) -> tuple[float, float]:
    rounds = [[contender.seconds() for contender in contenders] for _ in range(ROUNDS)]
    deadline = time.monotonic() + EXTRA_SECONDS
    while True:
        small, one, two = map(min, zip(*rounds, strict=True))
        growth, gain = one / small * (SIDE / LARGE) ** 2, one / two
        is_settled = is_clearly_above(GROWTH, growth) and (
            not must_scale or is_clearly_above(gain, SECOND_THREAD)
        )
        if is_settled or time.monotonic() > deadline:
            return growth, gain
        rounds.append([contender.seconds() for contender in contenders])

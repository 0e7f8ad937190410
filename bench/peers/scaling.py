"""How gridford's time grows with the grid, and falls with a second thread."""

from collections.abc import Iterator
from contextlib import ExitStack, closing

from .figures import ONE, TWO, Figure, judge
from .jobs import JOBS
from .processes import Contender
from .race import race
from .setting import Setting

SECOND_THREAD = 1.4
GROWTH = 1.5


def measure(setting: Setting) -> Iterator[Figure]:
    sides = setting.side, 4 * setting.side
    with ExitStack() as processes:
        small, large, on_two = (
            processes.enter_context(closing(Contender(name, setting.bench))) for name in (ONE, ONE, TWO)
        )
        for name in dict.fromkeys(name for job in JOBS for name in job.grids):
            jobs = [job for job in JOBS if name in job.grids and setting.wants(f"{job.title}, {name}")]
            grids = [setting.grid(name, side) for side in sides] if jobs and setting.has(name) else []
            for job in jobs if grids else []:
                small.load(job.call, *setting.shared(job.prepare(grids[0])))
                shared = setting.shared(job.prepare(grids[1]))
                large.load(job.call, *shared)
                contenders = {f"{sides[0]}²": small.seconds, f"{sides[1]}²": large.seconds}
                if job.must_scale:
                    on_two.load(job.call, *shared)
                    contenders[f"{sides[1]}², two threads"] = on_two.seconds
                readings, row = race(contenders), f"{job.title}, {name}"
                for_a_cell = [it.per(side**2 / 1e6) for it, side in zip(readings, sides, strict=False)]
                yield judge(f"{row}, time for a cell", *for_a_cell, unit="ns", most=GROWTH)
                if job.must_scale:
                    must = SECOND_THREAD if name in job.must_scale else None
                    yield judge(f"{row}, gain of a second thread", readings[2], readings[1], least=must)

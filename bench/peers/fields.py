"""Calls from Python beside the peers, from array to array. Each contender has a process of its own."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import cache

from . import agreement
from .figures import OURS, TWO, Figure, beside_peers
from .jobs import JOBS, ON_THE_GROUND, Job
from .processes import Contender
from .race import race
from .setting import Setting


def usual(setting: Setting) -> Iterator[Figure]:
    return _race_all(setting, JOBS, setting.side, Job.close_peers, has_musts=True)


def on_the_ground(setting: Setting) -> Iterator[Figure]:
    return _race_all(setting, ON_THE_GROUND, setting.side, Job.close_peers, has_musts=True)


def slow_peers(setting: Setting) -> Iterator[Figure]:
    return _race_all(
        setting,
        JOBS,
        setting.side,
        lambda job, grid: [it for it in job.peers if it not in job.close_peers(grid)],
    )


def other_sides(setting: Setting) -> Iterator[Figure]:
    yield from _race_all(setting, JOBS, setting.side // 8, lambda job, _: list(job.peers))
    yield from _race_all(setting, JOBS, setting.side * 4, lambda job, grid: job.close_peers(grid)[:1])


def _race_all(
    setting: Setting,
    jobs: Iterable[Job],
    side: int,
    peers_of: Callable[[Job, str], list[str]],
    has_musts: bool = False,
) -> Iterator[Figure]:
    with ExitStack() as processes:
        started = cache(lambda name: processes.enter_context(closing(Contender(name, setting.bench))))
        for job, name in ((it, grid) for it in jobs for grid in it.grids):
            row, peers = f"{job.title}, {name}, {side}²", peers_of(job, name)
            if not (peers and setting.wants(row) and setting.has(name)):
                continue
            grid = job.prepare(setting.grid(name, side))
            shared, contenders = setting.shared(grid), [started(it) for it in (*OURS, *peers)]
            for contender in contenders:
                contender.load(job.call, *shared)
            readings = race({it.name: it.seconds for it in contenders})

            tests, scratch = {TWO: agreement.equal, **job.peers}, setting.scratch / "result"
            ours = contenders[0].result(scratch)
            differing = [
                it.name for it in contenders[1:] if not tests[it.name](grid, ours, it.result(scratch))
            ]
            musts = (job.musts.get(name), job.musts_with_two.get(name)) if has_musts else (None, None)
            yield from beside_peers(row, readings, musts, differing)

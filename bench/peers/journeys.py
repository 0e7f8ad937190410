"""Many journeys by `--pairs`. These are whole processes, on one thread."""

import re
import statistics
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from .contenders import Array
from .figures import MISSED, ONE, Figure, Reading, judge
from .jobs import friction
from .processes import command
from .race import Timed, race
from .setting import SIDE, Setting

#: Each map, how often a round repeats it, and its must. The small ones take some milliseconds.
MAPS = [
    ("arena2", 10, 1),
    ("den520d", 10, 1),
    ("Berlin_0_256", 10, 1),
    ("16room_000", 1, 1),
    ("random512-25-0", 1, 1),
    ("maze512-4-0", 1, 5),
]
STEPS = 10
#: A short journey's time is what the further ones add, so that reading and preparing the grid do not count.
FEW, MANY = 2_000, 17_000
#: A run of short journeys that takes longer is far past its must, and would hold up the benchmark for an hour.
LIMIT_SECONDS = 20


def measure(setting: Setting) -> Iterator[Figure]:
    yield from _scenarios(setting)
    side = setting.side // 2
    if setting.wants(row := f"1,000 journeys between random cells, with routes, terrain, {side}²"):
        np.save(grid := setting.scratch / "grid.npy", friction(setting.grid("terrain", side)))
        pairs = _save_pairs(
            setting.scratch / "pairs.csv", np.random.default_rng(1).integers(0, side, (1000, 4))
        )
        yield _beside_the_old(setting, row, [grid, "--pairs", pairs], 1000, 1, 2)
    yield from _short_journeys(setting)


def _save_pairs(path: Path, ends: Array) -> Path:
    np.savetxt(path, ends, "%d", ",", header="from_row,from_col,to_row,to_col", comments="")
    return path


def _beside_the_old(
    setting: Setting, row: str, arguments: list[str | Path], count: int, repeats: int, must: float
) -> Figure:
    programs = {ONE: setting.gridford, "0.1.0": setting.old}
    runs = {name: command([it, "cost", *arguments, "--threads", "1"]) for name, it in programs.items()}
    new, old = race(runs, repeats=repeats)
    ours, theirs = (
        np.array(re.findall(rb"Cost (\d+(?:\.\d+)?)", run.result), float) for run in runs.values()
    )
    # Costs are printed to three places.
    agrees = len(ours) == len(theirs) == count and np.allclose(ours, theirs, rtol=1e-6, atol=1.5e-3)
    return judge(row, new, old, least=must, agrees=agrees)


def _scenarios(setting: Setting) -> Iterator[Figure]:
    """A trial on small grids has the small maps only."""
    maps, found = MAPS[: None if setting.side >= SIDE else 3], []
    for name, repeats, must in maps:
        row = f"all scenarios of {name}, no routes"
        if setting.wants(row) and (path := setting.public(f"movingai/{name}.map")):
            scenarios = path.with_suffix(".map.scen")
            count = sum(map(bool, scenarios.read_text().splitlines()[1:]))
            arguments: list[str | Path] = [path, "--pairs", scenarios, "--no-route"]
            found.append(_beside_the_old(setting, row, arguments, count, repeats, must))
            yield found[-1]
    if len(found) == len(maps):
        new = Reading(ONE, statistics.geometric_mean(float(it.first_median) for it in found))
        old = Reading("0.1.0", statistics.geometric_mean(float(it.second_median) for it in found))
        yield judge(f"all scenarios, geometric mean of {len(maps)} maps", new, old, least=2)


def _short_journeys(setting: Setting) -> Iterator[Figure]:
    """The large grid is the small one in mirror images, so journeys on both cross the same ground."""
    small, large = setting.side // 4, setting.side * 2
    terrain = setting.grid("terrain", small)
    rules = {
        "cost": (friction(terrain), ""),
        "flood": (terrain, ""),
        "tide": (terrain, ""),
        "jump": (np.indices(terrain.shape)[1] % 4 != 1, "--gap 2"),
        "teleport": (np.ones(terrain.shape, np.int32), "--leads step"),
    }
    for rule, (tile, flags) in rules.items():
        if not setting.wants(row := f"a journey of ten steps, {rule}"):
            continue
        contenders = {}
        for side in (small, large):
            np.save(grid := setting.scratch / f"grid-{side}.npy", np.pad(tile, (0, side - small), "reflect"))
            # Even columns have no gaps.
            starts, runs = (
                np.random.default_rng(1).integers(0, side - STEPS, (MANY, 2)) // (1, 2) * (1, 2),
                [],
            )
            for count in (FEW, MANY):
                ends = np.hstack([starts, starts + (4, STEPS - 4)])[:count]
                pairs = _save_pairs(setting.scratch / f"pairs-{side}-{count}.csv", ends)
                line = [rule, str(grid), *flags.split(), "--pairs", str(pairs), "--threads", "1"]
                runs.append(command([setting.gridford, *line], LIMIT_SECONDS))
            contenders[f"{side}²"] = partial(_added_seconds, *runs)
        try:
            readings = [it.per((MANY - FEW) / 1e3) for it in race(contenders)]
        except subprocess.TimeoutExpired:
            yield Figure(f"{row}, where a run took over {LIMIT_SECONDS} s", must="≤ 2", verdict=MISSED)
            continue
        if min(it.median for it in readings) <= 0:
            raise RuntimeError(f"{row}: the machine is too busy to show what a journey adds")
        yield judge(row, *readings, unit="µs", most=2)


def _added_seconds(few: Timed, many: Timed) -> float:
    return many() - few()

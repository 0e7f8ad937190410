"""Peak memory, in bytes for each cell. Each is measured once."""

import shlex
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from .figures import ONE, Figure, Reading, judge
from .jobs import COST, FILL, friction, ground
from .processes import Contender, peak_bytes_of_command
from .setting import Setting

UNIT = "bytes a cell"


def of_the_command(setting: Setting) -> Iterator[Figure]:
    side = 2 * setting.side
    terrain, islands = setting.grid("terrain", side), ground(setting.grid("islands", side))
    sites = np.random.default_rng(1).integers(0, side, (100, 2))
    np.savetxt(setting.scratch / "sites.csv", sites, "%d", ",", header="row,col", comments="")
    field, rough = "--field field.npy", friction(terrain)
    rows = [
        ("fill", terrain, 16, f"flood --from edge --moves 8 {field}"),
        ("cost", rough, 18, f"cost {field}"),
        ("cost at any angle", rough, 18, f"cost --moves any {field}"),
        ("walk at any angle", terrain, 18, f"cost --walk --cell-size 30 --from top-left {field}"),
        ("tide", terrain, 18, f"tide {field}"),
        ("jump, gap 9", islands, 10, f"jump --gap 9 {field}"),
        ("jump, gap 200", islands, 10, f"jump --gap 200 {field}"),
        # Beside the grid's 4 bytes, each of two threads may have the 14 that `cost` may take.
        ("a matrix of 100 sites", rough, 4 + 2 * 14, "cost --from sites.csv --matrix matrix.csv"),
    ]
    if table := setting.public("tides/san_francisco_6min.csv"):
        deepest = ",".join(map(str, np.unravel_index(terrain.argmin(), terrain.shape)))
        boat = f"--depart 2017-01-01T00:00 --draft 1.5m --speed 5kn --max 25h --cell-size 10 --from {deepest}"
        command = f"tide --table {shlex.quote(str(table))} {boat} {field}"
        rows.append(("tide table, 25 h", terrain * 0.011 - 8, 40, command))
    for title, grid, must, command in rows:
        if setting.wants(row := f"peak memory, {title}"):
            np.save(setting.scratch / "grid.npy", grid)
            line = [str(setting.gridford), *shlex.split(command), "grid.npy", "--threads", "2"]
            peak = peak_bytes_of_command(line, setting.scratch)
            yield judge(row, Reading(ONE, peak / grid.size), unit=UNIT, most=must)


def of_the_peers(setting: Setting) -> Iterator[Figure]:
    """The input, and what a call from Python adds."""
    for job in (FILL, COST):
        if not setting.wants(row := f"peak memory in Python, {job.title}"):
            continue
        grid = job.prepare(setting.grid("terrain", 2 * setting.side))
        shared = setting.shared(grid)
        for name in (ONE, *job.peers):
            with closing(Contender(name, setting.bench)) as contender:
                contender.load(job.call, *shared)
                yield judge(
                    row, Reading(name, (contender.added_bytes() + grid.nbytes) / grid.size), unit=UNIT
                )

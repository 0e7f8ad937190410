"""Under any cap on memory, a call gives its answer or raises `MemoryError`, and the interpreter lives on.

Each call is tried under caps a few megabytes apart, from none to spare up to the first that is enough.
`GRIDFORD_MEMORY_STEP` sets another step, in kilobytes.
"""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as only Linux does")

# A million cells, so that four bytes for each outweigh the margin that is kept for small allocations.
SWEEP = """
import gc, itertools, os, resource, sys, warnings
import numpy as np
import numpy.ma  # NumPy would import it under a cap, which CPython's compiler does not survive.
import gridford as g

warnings.simplefilter("ignore")
rows, cols = np.indices((1024, 1024))
noise = np.random.default_rng(1).integers(1, 200, rows.shape, "u1")
maze = ((rows % 2 == 0) | (cols == np.where(rows // 2 % 2, 0, 1023))).astype("u1")
halves = (abs(rows - 512) > 3).astype("u1")
starts = (rows + cols) % 2 == 1
minutes = np.arange(0, 1500, 10)
table = (60.0 * minutes, abs(minutes % 720 - 360) / 1.2)
voyage = dict(cell_size="1m", table=table, table_unit="m", depart=0, speed="5kn")
exec(sys.argv[2])

call = compile(sys.argv[1], "call", "eval")
before, files = resource.getrlimit(resource.RLIMIT_AS), os.listdir()
for room in itertools.count(0, int(os.environ.get("GRIDFORD_MEMORY_STEP", 4000))):
    gc.collect()
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + 1000 * room, before[1]))
    try:
        eval(call)
        break
    except MemoryError:
        pass
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)
    assert os.listdir() == files, f"a file was left with {room} kB"
print(room)
"""

ROUTE = "route = g.flood(maze, nodata=0, start=(0, 0), goal=({}, 0), cell_size='10m', threads=1)"
FIELD = "field = g.flood_field(noise, start='edge', threads=1).astype('f8')"
CHUNKS = """
import dask, dask.array as da
dask.config.set(scheduler="synchronous")
chunked = lambda grid: da.from_array(grid, (1024, 900))
g.cost(da.ones((4, 4), chunks=2), verify=True)
"""


def enough_for(call, setup, folder):
    """The megabytes with which the call first succeeds."""
    # By default, the C library keeps freed memory, which would then lie under each cap.
    environment = {**os.environ, "MALLOC_MMAP_THRESHOLD_": "131072"}
    words = [sys.executable, "-c", SWEEP, call, setup]
    run = subprocess.run(words, capture_output=True, text=True, check=False, cwd=folder, env=environment)
    assert (run.returncode, run.stderr) == (0, "")
    return int(run.stdout) / 1000


@pytest.mark.parametrize(
    ("comfortable", "call", "setup"),
    [
        (80, "g.cost_field(halves, goal=(9, 9), nodata=0, corridor=True, verify=True)", ""),
        (60, "g.cost_field(noise, start=starts, nearest=True)", ""),
        (32, "g.cost(noise, pairs=[((0, n), (900, n)) for n in range(4)])", ""),
        (70, "g.cost(noise[:20, :20], pairs=pairs)", "pairs = np.tile([0, 0, 3, 3], (20_000, 1))"),
        (60, "g.cost(halves, nodata=0)", ""),
        (32, "g.flood_depth(noise, max=150, start='edge', verify=True)", ""),
        (50, "g.flood(maze, nodata=0, goal=(1022, 0))", ""),
        (80, "g.jump_field(maze, start=starts, nearest=True, verify=True)", ""),
        (70, "g.teleport_field(noise, verify=True)", ""),
        (60, "g.tide_field(noise, on_foot=True, goal='edge', last_safe=True)", ""),
        (90, "g.tide(noise, start=(0, 0), goal=(99, 99), **voyage)", ""),
        (70, "route.length_metres, route.write('r.csv')", ROUTE.format(600)),
        (70, "route.picture('p.png')", ROUTE.format(60)),
        (24, "g.write('f.tif', field)", FIELD),
        (50, "g.read('f.tif')", FIELD + "; g.write('f.tif', field, threads=1)"),
    ],
)
def test_a_call_runs_out_of_memory_politely(comfortable, call, setup, tmp_path):
    assert 0 < enough_for(call, setup, tmp_path) <= comfortable


@pytest.mark.parametrize(
    ("comfortable", "call"),
    [
        (32, "g.flood_field(chunked(noise), start='edge').compute()"),
        (50, "g.cost(chunked(noise), verify=True)"),
        (50, "g.jump_field(chunked(maze), start=chunked(starts)).compute()"),
    ],
)
def test_kernels_of_chunks_run_out_of_memory_politely(comfortable, call, tmp_path):
    pytest.importorskip("dask.array")
    assert 0 < enough_for(call, CHUNKS, tmp_path) <= comfortable

"""Runs the benchmark, and saves each part's figures as it ends."""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from . import accuracy, chart, chunks, fields, figures, files, journeys, memory, page, scaling
from .figures import FAILED, Figure
from .setting import SIDE, Setting

ROOT = Path(__file__).parents[2]
PROGRAMS = ROOT / "target" / "release"


def in_rust(part: str, setting: Setting) -> Iterator[Figure]:
    options = {"part": part, "python": sys.executable, "gridford": setting.gridford, "data": setting.data}
    options |= {"side": setting.side, "only": setting.only}
    line = [str(setting.bench), *(f"--{name}={value}" for name, value in options.items())]
    with subprocess.Popen(line, stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout
        yield from figures.parse(process.stdout)
    # A missed must, which gives 1, is in the figures.
    if process.returncode not in (0, 1):
        raise subprocess.CalledProcessError(process.returncode, line)


Part = Callable[[Setting], Iterator[Figure]]
#: These have every must.
USUAL: dict[str, Part] = {
    "files": files.measure,
    "journeys": journeys.measure,
    "chunks": chunks.beside_memory,
    "peers": fields.usual,
    "ground": fields.on_the_ground,
    "accuracy": accuracy.measure,
    "memory": memory.of_the_command,
    **{part: partial(in_rust, part) for part in ("scenarios", "tides", "features", "textbook")},
    "scaling": scaling.measure,
    "disk": chunks.from_disk_to_disk,
}
LONG: dict[str, Part] = {
    "slow-peers": fields.slow_peers,
    "peers-memory": memory.of_the_peers,
    "sides": fields.other_sides,
    "xarray-spatial": chunks.beside_xarray_spatial,
}
PARTS = USUAL | LONG


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--parts", nargs="+", choices=PARTS, metavar="PART", help=f"of {', '.join(PARTS)}")
    what.add_argument("--long", action="store_true", help=f"run {', '.join(LONG)} too, which takes hours")
    what.add_argument(
        "--publish", action="store_true", help="measure nothing; put the saved figures in the manual"
    )
    add = parser.add_argument
    add("--only", default="", metavar="TEXT", help="run the rows whose name has this text, and save nothing")
    add(
        "--side",
        type=int,
        default=SIDE,
        metavar="N",
        help="smaller grids for a trial, saved only to --results",
    )
    add(
        "--results",
        type=Path,
        metavar="FILE",
        help="in place of bench/results.csv, which needs the public data",
    )
    for name, default, meaning in [
        ("data", "../shared/data", "the folder of public data"),
        ("gridford", PROGRAMS / "gridford", "a ready command"),
        ("bench", PROGRAMS / "gridford-bench", "a ready Rust half of the benchmark"),
        ("old", ROOT / "target/0.1.0/target/release/gridford", "a ready command of 0.1.0"),
    ]:
        add(f"--{name}", type=os.path.abspath, default=str(default), metavar="PATH", help=meaning)
    arguments = parser.parse_args()
    for name in () if arguments.publish else ("gridford", "bench", "old"):
        if not os.access(getattr(arguments, name), os.X_OK):
            parser.error(f"there is no program at {getattr(arguments, name)}; give one with --{name}")
    return arguments


def machine() -> str:
    about = Path("/proc/cpuinfo").read_text()
    found = re.search(r"model name\s*: (.*)", about)
    vectors = " with AVX-512" if "avx512f" in about else " with AVX2" if "avx2" in about else ""
    cores, processor = len(os.sched_getaffinity(0)), found[1] if found else platform.machine()
    return f"The machine: {processor}{vectors}, {cores} cores, Linux, Python {platform.python_version()}.\n"


def run(part: str, setting: Setting) -> list[Figure]:
    """A part that breaks off keeps its figures and says so, and the others still run."""
    found, began = [], time.monotonic()
    print(f"== {part}", flush=True)
    try:
        for figure in PARTS[part](setting):
            print(figure, flush=True)
            found.append(figure)
    except Exception:  # noqa: BLE001
        traceback.print_exc()
        found.append(Figure(f"the rest of the part {part}", verdict=FAILED))
    print(f"== {part} took {(time.monotonic() - began) / 60:.1f} minutes\n", flush=True)
    return found


def main() -> int:
    arguments = parse()
    path = arguments.results or ROOT / "bench" / "results.csv"
    about = path.with_suffix(".txt")
    if arguments.publish:
        results: figures.Results = {part: [] for part in USUAL} | figures.load(path)
        page.publish(results, about.read_text(), ROOT / "docs/performance.md", ROOT / "README.md")
        chart.draw(results, ROOT / "docs/images/speed.png")
        return 0

    measured: list[Figure] = []
    with tempfile.TemporaryDirectory() as scratch:
        paths = (
            Path(it) for it in (arguments.gridford, arguments.old, arguments.bench, arguments.data, scratch)
        )
        gridford, old, bench, data, folder = paths
        setting = Setting(gridford, old, bench, data, folder, arguments.side, arguments.only)
        for part in arguments.parts or (PARTS if arguments.long else USUAL):
            measured += (found := run(part, setting))
            if not arguments.only and ((arguments.side == SIDE and data.exists()) or arguments.results):
                results = figures.load(path) | {part: found}
                figures.save(path, {name: results[name] for name in PARTS if name in results})
                about.write_text(machine())
    if not measured:
        sys.exit(f"no row has {arguments.only!r} in its name")
    failed = [it for it in measured if it.has_failed]
    print(f"{len(failed)} of {len(measured)} figures fell short.", *failed, sep="\n")
    return int(bool(failed))


# Dask's workers import this file too.
if __name__ == "__main__":
    sys.exit(main())

"""Runs the whole benchmark, and writes the manual's page of figures with its chart."""

import argparse
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from . import accuracy, chart, chunks, memory, scaling, tables
from .grids import Grids
from .jobs import JOBS, ON_THE_GROUND, SIDE, SIDES
from .processes import PROGRAMS, ROOT
from .race import race_all

PAGE = Path("docs", "performance.md")
CHART = Path("docs", "images", "speed.png")
PARTS = ("peers", "ground", "accuracy", "scaling", "memory", "chunks", "textbook")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="run only these parts")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="run only the rows whose name has this text"
    )
    parser.add_argument(
        "--sides", nargs="+", type=int, default=SIDES, metavar="N", help="the sides for the peers"
    )
    parser.add_argument("--data", default="../shared/data", metavar="DIR", help="the folder of public data")
    parser.add_argument(
        "--saved", metavar="DIR", help="take a grid from DIR/SIDE/NAME.npy where there is one"
    )
    parser.add_argument("--publish", action="store_true", help=f"rewrite the tables of {PAGE}, and its chart")
    arguments = parser.parse_args()
    if arguments.publish and (arguments.only or tuple(arguments.sides) != SIDES):
        parser.error("--publish needs every row and side")
    if arguments.publish and not Path(arguments.data).is_dir():
        parser.error("--publish needs the folder of public data")
    return arguments


def machine() -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = subprocess.check_output(["nproc"], text=True).strip()
    rust = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    processor = found[1] if found else platform.machine()
    return (
        f"The machine: {processor}, {cores} cores, Linux, Rust {rust}, Python {platform.python_version()}.\n"
    )


def publish(sections: dict[str, str]) -> None:
    """Each table of the page stands between a comment with its name and an empty one."""
    page = (ROOT / PAGE).read_text()
    for name, text in sections.items():
        before, opening, rest = page.partition(f"<!-- {name} -->\n")
        if not opening:
            raise RuntimeError(f"{PAGE} has no place for the table {name}")
        page = before + opening + text + rest[rest.index("<!-- -->") :]
    (ROOT / PAGE).write_text(page)


def main() -> int:
    arguments = parse()
    options = [f"--{name}={value}" for name in ("data", "saved") if (value := getattr(arguments, name))]
    sections, has_failed = {"machine": machine()}, False
    with tempfile.TemporaryDirectory() as scratch:
        grids = Grids(Path(scratch), Path(arguments.data), options)
        if "peers" in arguments.parts:
            rows = race_all(grids, JOBS, arguments.sides, arguments.only)
            if not rows and arguments.parts == ["peers"]:
                sys.exit(f"no row has {arguments.only!r} in its name")
            sections |= {"peers": tables.at_the_usual_side(rows), "sides": tables.at_other_sides(rows)}
            has_failed |= any(row.differing for row in rows)
            if any(row.side == SIDE and row.peers for row in rows):
                chart.draw(rows, ROOT / (CHART if arguments.publish else Path("target", CHART.name)))
        if "ground" in arguments.parts:
            rows = race_all(grids, ON_THE_GROUND, [SIDE], arguments.only)
            sections["ground"] = tables.at_the_usual_side(rows)
            has_failed |= any(row.differing for row in rows)
        if "accuracy" in arguments.parts and not arguments.only:
            sections |= {"errors": accuracy.of_fields(), "lines": accuracy.of_lines()}
        if "scaling" in arguments.parts:
            sections["scaling"] = scaling.measure(grids, arguments.only)
        if "memory" in arguments.parts and not arguments.only:
            sections["memory"] = tables.memory(memory.measure(grids))
        if "chunks" in arguments.parts and not arguments.only:
            sections |= {"chunks": chunks.beside_memory(grids), "disk": chunks.from_disk_to_disk(grids)}
    if "textbook" in arguments.parts:
        command = [
            str(PROGRAMS / "gridford-bench"),
            "--python",
            sys.executable,
            "--only",
            arguments.only,
            *options,
        ]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        has_failed |= done.returncode != 0
        sections |= dict(re.findall(r"## (.*)\n\n((?:\|.*\n)+)", done.stdout))

    print(*(f"## {name}\n\n{text}" for name, text in sections.items()), sep="\n")
    if arguments.publish:
        publish(sections)
    return int(has_failed or any(tables.MISSED in text for text in sections.values()))


# Dask's workers import this file too.
if __name__ == "__main__":
    sys.exit(main())

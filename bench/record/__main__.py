"""Records what a `gridford` command, and the package that this Python imports, do in many runs."""

import argparse
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from . import compare, inputs, runs
from .observe import Observer


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.record", description=__doc__)
    parser.add_argument("command", type=Path, help="the gridford command")
    parser.add_argument("--out", type=Path, help="the file to keep the recording in")
    parser.add_argument("--against", type=Path, help="an earlier recording to compare with")
    parser.add_argument("--only", default="", help="a regular expression that picks runs by their text")
    return parser.parse_args()


def record(command: Path, only: str, earlier: compare.Recording) -> compare.Recording:
    home = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            inputs.make()
            every, observer = runs.every(), Observer(command)
            for option in runs.untried(every):
                print(f"note: no run has {option}")
            return {run: observer.watch(run, earlier.get(run, {})) for run in every if re.search(only, run)}
        finally:
            os.chdir(home)


def main() -> int:
    given = arguments()
    earlier = json.loads(given.against.read_bytes()) if given.against else {}
    recording = record(given.command.resolve(), given.only, earlier)
    if given.out:
        given.out.write_text(json.dumps(recording, indent=1), encoding="utf-8")
    print(f"Recorded {len(recording)} runs.")
    return compare.report(earlier, recording) if given.against else 0


sys.exit(main())

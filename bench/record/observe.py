"""Does one run in the current folder, and sorts all that comes of it into results and words."""

import base64
import json
import os
import pickle
import re
import shlex
import subprocess
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import gridford

from . import inputs, meaning
from .runs import CALL, COMMAND

# Where Python's warnings should point.
CALLER = "<the caller>"


def without_errors(value: Any) -> Any:
    """The error of one pair among many is words too."""
    if isinstance(value, dict):
        return {
            key: it not in (None, "None") if key == "error" else without_errors(it)
            for key, it in value.items()
        }
    return [without_errors(item) for item in value] if isinstance(value, list) else value


def results_in(printed: str) -> Any:
    try:
        return [without_errors(json.loads(line)) for line in printed.splitlines()]
    except ValueError:
        return " ".join(re.findall(r"-?\d+(?:[.,:]\d+)*", printed))


def reopened(stored: str) -> Any:
    value = pickle.loads(base64.b64decode(stored))
    if isinstance(value, gridford.Route):
        # Only GPX shows the heights that a route keeps.
        with suppress(ValueError), warnings.catch_warnings(action="ignore"):
            value.write("reopened.gpx")
    return without_errors(meaning.of_value(value))


class Observer:
    def __init__(self, command: Path) -> None:
        self.command, self.inputs, self.names = command, set(os.listdir()), inputs.names()

    def watch(self, run: str, earlier: dict[str, Any]) -> dict[str, Any]:
        if run.startswith(COMMAND):
            seen = self.run_command(run.removeprefix(COMMAND))
        else:
            seen = self.run_call(run.removeprefix(CALL), earlier.get("pickle"))
        for path in map(Path, set(os.listdir()) - self.inputs):
            seen["results"][path.name] = meaning.of_file(path)
            path.unlink()
        return seen

    def run_command(self, line: str) -> dict[str, Any]:
        line, _, source = line.partition(" < ")
        done = subprocess.run(
            ["gridford", *shlex.split(line)],
            executable=self.command,
            input=Path(source).read_bytes() if source else b"",
            env={"COLUMNS": "100"},
            capture_output=True,
            timeout=120,
            check=False,
        )
        printed, told = done.stdout.decode(), done.stderr.decode()
        is_help = re.search(r"^(help|completions)|(^| )(-h|--help)", line)
        results = {"status": done.returncode, "told": re.findall(r"(?m)^(note|warning|error):", told)}
        results["printed"] = bool(printed) if is_help else results_in(printed)
        return {"results": results, "words": {"stdout": printed, "stderr": told}}

    def run_call(self, code: str, earlier_pickle: str | None) -> dict[str, Any]:
        """It opens the earlier recording's pickle, if there is one, since a later build must."""
        results: dict[str, Any] = {}
        words: dict[str, Any] = {}
        stored = None
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                value = eval(compile(code, CALLER, "eval"), dict(self.names))
                results["value"] = without_errors(meaning.of_value(value))
                if isinstance(value, list):
                    words["errors"] = [getattr(item, "error", None) for item in value]
                if isinstance(value, gridford.Route | gridford.Raster):
                    words["repr"], stored = repr(value), base64.b64encode(pickle.dumps(value)).decode()
                    results["reopened"] = reopened(earlier_pickle or stored)
            except KeyboardInterrupt:
                raise
            # A panic in Rust is no `Exception`.
            except BaseException as error:  # noqa: BLE001
                results["raised"], words["raised"] = type(error).__name__, str(error)
        ours = [warning for warning in caught if warning.category in (UserWarning, RuntimeWarning)]
        results["warned"] = [[warning.category.__name__, warning.filename == CALLER] for warning in ours]
        words["warned"] = [str(warning.message) for warning in ours]
        return {"results": results, "words": words, "pickle": stored}

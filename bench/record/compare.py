"""Tells how two recordings differ: in results, or only in words."""

import difflib
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

# For each run, its "results", its "words" and any "pickle".
Recording = dict[str, dict[str, Any]]

LINES_SHOWN = 8


def lines(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict) and value:
        for key in sorted(value):
            yield from lines(value[key], f"{path}.{key}")
    elif isinstance(value, list) and value:
        for index, item in enumerate(value):
            yield from lines(item, f"{path}[{index}]")
    elif isinstance(value, str):
        yield from (f"{path}: {line!r}" for line in value.split("\n"))
    else:
        yield f"{path}: {json.dumps(value)}"


def differences(old: Any, new: Any) -> list[str]:
    changes = list(difflib.unified_diff(list(lines(old)), list(lines(new)), n=0))[2:]
    sides = ((line for line in changes if line.startswith(sign)) for sign in "-+")
    return [line for side in sides for line in islice(side, LINES_SHOWN // 2)]


def report(earlier: Recording, recording: Recording) -> int:
    """Prints each difference. The status is 2 if results differ, and 1 if only words do."""
    shared = [run for run in recording if run in earlier]
    counts = {"results": 0, "words": 0}
    for run in shared:
        changes = {part: differences(earlier[run][part], recording[run][part]) for part in counts}
        if part := next((part for part in counts if changes[part]), None):
            counts[part] += 1
            print(f"{part.upper()} {run}", *changes["results"], *changes["words"], sep="\n    ")
    print(f"Compared {len(shared)}: {counts['results']} differ in results, {counts['words']} only in words.")
    return 2 if counts["results"] or not shared else 1 if counts["words"] else 0

"""The runs: each line of `commands.txt`, the same again from Python, and each line of `calls.txt`.

In both files, `{a|b}` makes a run of each choice, and so does a `*` in a path under `shared/`.
"""

import ast
import re
import shlex
from collections.abc import Iterator
from glob import glob
from pathlib import Path
from typing import Any

from .inputs import ROOT

COMMAND, CALL = "$ ", ">>> "
RULES = ("jump", "teleport", "tide", "flood", "cost")
READING = ("format", "band", "header", "labels", "decimal", "legend")
MAPS = ("nearest", "corridor", "last_safe")
KEYWORDS = {"from": "start", "to": "goal"}


def choices(line: str) -> Iterator[str]:
    if found := re.search(r"\{([^{}]*\|[^{}]*)\}", line):
        each = found[1].split("|")
    elif found := re.search(r"shared/[\w/.*-]+", line):
        # Without the public data, such a line makes no run.
        yield from (line.replace(found[0], path) for path in sorted(glob(found[0])))
        return
    else:
        yield line
        return
    for choice in each:
        yield from choices(line[: found.start()] + choice + line[found.end() :])


def listed(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [run.strip() for line in lines if line and not line.startswith("#") for run in choices(line)]


def value_in_python(text: str) -> Any:
    if re.fullmatch(r"-?\d+(\.\d+|,\d+)?", text):
        return ast.literal_eval(text)
    return {"yes": True, "no": False}.get(text, text)


def keywords_of(flags: list[str]) -> dict[str, Any]:
    given: dict[str, list[Any]] = {}
    for word in flags:
        if word.startswith("--"):
            values = given.setdefault(KEYWORDS.get(word[2:], word[2:].replace("-", "_")), [])
        else:
            values.append(value_in_python(word))
    if given.pop("no_wrap", None) is not None:
        given["wrap"] = [False]
    given.pop("json", None)
    return {name: values[0] if len(values) == 1 else values or True for name, values in given.items()}


def call(function: str, grid: str, keywords: dict[str, Any]) -> str:
    return f"{function}({', '.join([grid, *(f'{name}={value!r}' for name, value in keywords.items())])})"


def in_python(command: str) -> str | None:
    """The call that asks the same, if there is one."""
    if not re.match(rf"({'|'.join(RULES)}|info) \w", command) or re.search(" < |--picture|--pairs", command):
        return None
    function, path, *flags = shlex.split(command)
    keywords = keywords_of(flags)
    if function == "info":
        return call("read", repr(path), keywords)
    reading = {name: keywords.pop(name) for name in READING if name in keywords}
    grid = call("read", repr(path), reading) if reading else repr(path)
    maps = {name: True for name in MAPS if name in keywords}
    if keywords.pop("depth", None):
        function += "_depth"
    elif keywords.pop("field", None) or maps:
        function += "_field"
    route = keywords.pop("route", None)
    return call(function, grid, keywords | maps) + (f".write({route!r})" if route else "")


def every() -> list[str]:
    commands = listed("commands.txt")
    calls = [*filter(None, map(in_python, commands)), *listed("calls.txt")]
    return list(dict.fromkeys([*(COMMAND + it for it in commands), *(CALL + it for it in calls)]))


def untried(runs: list[str]) -> list[str]:
    """The flags and keywords of the interface that no run gives."""
    flags, python = ((ROOT / "interface" / name).read_text("utf-8") for name in ("flags.txt", "python.txt"))
    wanted = {*re.findall(r"(?m)^(\w+) (--[\w-]+)", flags), *re.findall(r"(\w+)\(\) keyword (\w+)", python)}
    for run in runs:
        if run.startswith(COMMAND):
            words = run.split()[1:] or [""]
            wanted -= {("gridford" if words[0].startswith("-") else words[0], word) for word in words}
            continue
        for node in ast.walk(ast.parse(run.removeprefix(CALL))):
            if isinstance(node, ast.Call):
                wanted -= {(ast.unparse(node.func), keyword.arg) for keyword in node.keywords}
    return sorted(map(" ".join, wanted))

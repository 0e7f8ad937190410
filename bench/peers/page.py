"""The manual's page and the README's table, made from the data file."""

import re
from collections.abc import Iterable
from pathlib import Path

from .figures import ONE, TWO, Figure, Results

#: A label, the part, and a pattern for the row's name.
Line = tuple[str, str, str]

WHOLE_RUNS: list[Line] = [
    ("`flood`, to fill depressions", "files", "whole run, fill,"),
    ("`cost`, eight moves", "files", "whole run, cost,"),
    ("`cost` at any angle", "files", "whole run, cost at any angle,"),
]
FIELDS: list[Line] = [
    ("`flood`, to fill depressions", "peers", "fill, terrain"),
    ("`cost`, eight moves", "peers", "cost, terrain"),
    ("`cost`, corner to corner", "peers", "cost, corner to corner, terrain"),
    ("`cost` at any angle", "ground", "cost at any angle, terrain"),
    ("a walk, eight moves", "ground", "walk, 8 moves"),
    ("a walk at any angle", "ground", "walk at any angle"),
    ("`custom`, four moves", "ground", "custom, four moves, terrain"),
    ("`tide`", "peers", "tide, terrain"),
    ("`jump`, gap 9", "peers", "jump, gap 9, islands"),
]
TABLES: dict[str, list[Line]] = {
    "reading and writing": [
        ("`flood`, time", "files", "reading and writing, fill.*time"),
        ("`cost`, time", "files", "reading and writing, cost.*time"),
        ("`flood`, size", "files", "reading and writing, fill.*size"),
        ("`cost`, size", "files", "reading and writing, cost.*size"),
    ],
    "journeys": [
        ("Moving AI maps, geometric mean", "journeys", "all scenarios, geometric"),
        ("`maze512-4-0`", "journeys", "all scenarios of maze512"),
        ("1,000 routes, 1024² terrain", "journeys", "1,000 journeys"),
        ("`arena2`, with routes", "scenarios", "all scenarios of arena2"),
    ],
    "chunks": [
        ("`flood`", "chunks", "fill on Dask, terrain"),
        ("`cost`", "chunks", "cost on Dask, terrain"),
        ("`cost` over noise", "chunks", "cost on Dask, noise"),
    ],
}
HEADINGS = {
    "reading and writing": ["GDAL", "gridford", "ours over GDAL's"],
    "journeys": ["gridford", "beside", "times as fast"],
    "chunks": ["in memory", "in chunks", "times as long"],
}
RULES = ("cost", "flood", "tide", "jump", "teleport")
ERRORS = ("gridford at any angle", "gridford with 8 moves", "scikit-fmm", "eikonalfm")
PEAKS = ("fill", "cost", "walk at any angle", "tide", "tide table, 25 h", "jump, gap 9")


def _table(heading: list[str], lines: Iterable[list[str]]) -> str:
    rule = "|---" + "|--:" * (len(heading) - 1) + "|\n"
    first, *others = (f"| {' | '.join(line)} |\n" for line in [heading, *lines])
    return first + rule + "".join(others) if others else "Not measured yet.\n"


def _find(results: Results, part: str, pattern: str, first: str | None = None) -> Figure | None:
    """Of several peers, the fastest comes first."""
    found = (it for it in results.get(part, []) if it.figure and re.match(pattern, it.row))
    return next((it for it in found if first in (None, it.first)), None)


def _on_both(results: Results, lines: list[Line]) -> list[tuple[str, Figure, Figure]]:
    found = (
        (label, _find(results, part, row, ONE), _find(results, part, row, TWO)) for label, part, row in lines
    )
    return [(label, one, two) for label, one, two in found if one and two]


def _beside_peers(results: Results, lines: list[Line]) -> str:
    return _table(
        ["job", "gridford", "fastest peer", "times as fast", "on two threads"],
        (
            [label, one.readings[0], f"{one.second}: {one.readings[1]}", one.shown, two.shown]
            for label, one, two in _on_both(results, lines)
        ),
    )


def _pairs(results: Results, lines: list[Line], heading: list[str]) -> str:
    def sides(it: Figure) -> list[str]:
        named = zip((it.first, it.second), it.readings, heading, strict=False)
        return [reading if name.startswith(title) else f"{name}: {reading}" for name, reading, title in named]

    found = ((label, _find(results, part, row)) for label, part, row in lines)
    return _table(["job", *heading], ([label, *sides(it), it.shown] for label, it in found if it))


def _short_journeys(results: Results) -> str:
    found = ((rule, _find(results, "journeys", f"a journey of ten steps, {rule}")) for rule in RULES)
    lines = ([f"`{rule}`", *it.readings, it.shown] for rule, it in found if it)
    return _table(["rule", "on 512²", "on 4096²", "times as long"], lines)


def _errors(results: Results) -> str:
    def line(name: str) -> list[str]:
        found = (_find(results, "accuracy", f"{it} error, even ground", name) for it in ("greatest", "mean"))
        return [f"{float(it.figure):.2f}%" for it in found if it]

    return _table(["field", "greatest error", "mean"], ([name, *line(name)] for name in ERRORS if line(name)))


def _memory(results: Results) -> str:
    found = {name: it for name in PEAKS if (it := _find(results, "memory", f"peak memory, {name}$"))}
    return _table(list(found), [[f"{float(it.figure):.1f}" for it in found.values()]] if found else [])


def _losses(results: Results) -> str:
    figures = [it for part in results.values() for it in part]
    failed = [it for it in figures if it.has_failed]
    musts = [it for it in figures if it.must]
    lines = [f"Of {len(musts)} musts, {sum(not it.has_failed for it in musts)} are met.\n\n"]
    for part in (part for part, found in results.items() if not found):
        lines.append(f"- **The part `{part}`** has not been run, and its musts are not counted.\n")
    for it in failed:
        # In full, lest a narrow miss be rounded to its bound.
        facts = (
            it.figure and it.figure + ("×" if it.second else f" {it.unit}"),
            it.must and f"must be {it.must}",
            it.verdict.lower(),
        )
        lines.append(f"- **{it.row}:** {', '.join(filter(None, facts))}.\n")
    for it in figures:
        if it.first in (ONE, TWO) and it.second and float(it.figure) < 1 and not it.has_failed:
            threads = " on two threads" if it.first == TWO else ""
            lines.append(f"- {it.row}{threads}: {it.shown} as fast as {it.second}.\n")
    return "".join(lines).rstrip() + "\n" if figures else "Not measured yet.\n"


def _headline(results: Results) -> str:
    runs = [(f"{label}, from a 4096² GeoTIFF to another", part, row) for label, part, row in WHOLE_RUNS]
    fields = [
        (f"{label}, 2048² in memory", part, row)
        for label, part, row in FIELDS
        if not re.search("corner|custom", row)
    ]
    return _table(
        ["job", "times as fast, one thread", "on two", "beside"],
        (
            [label, one.shown, two.shown, one.second.replace("textbook", "the textbook method")]
            for label, one, two in _on_both(results, runs + fields)
        ),
    )


def publish(results: Results, machine: str, page: Path, readme: Path) -> None:
    blocks = {
        "whole runs": _beside_peers(results, WHOLE_RUNS),
        "fields": _beside_peers(results, FIELDS),
        **{name: _pairs(results, lines, HEADINGS[name]) for name, lines in TABLES.items()},
        "short journeys": _short_journeys(results),
        "errors": _errors(results),
        "memory": _memory(results),
        "losses": _losses(results),
        "machine": machine,
    }
    _fill(page, blocks)
    _fill(readme, {"speed": _headline(results)})


def _fill(path: Path, blocks: dict[str, str]) -> None:
    """Each block stands between a comment with its name and an empty one."""
    page = path.read_text("utf-8")
    for name, text in blocks.items():
        before, opening, rest = page.partition(f"<!-- {name} -->\n")
        if not opening:
            raise RuntimeError(f"{path} has no place for the table {name}")
        page = before + opening + text + rest[rest.index("<!-- -->") :]
    path.write_text(page, "utf-8")

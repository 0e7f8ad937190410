"""The results as Markdown, and the required figures that they miss."""

from collections.abc import Iterable

from .jobs import JOBS, ON_THE_GROUND, SIDE, SIDES
from .memory import Peak
from .race import OURS, Row

ONE, TWO = OURS
MISSED = " MISSED"


def table(heading: list[str], lines: Iterable[list[str]]) -> str:
    """A column whose heading ends in a colon is of numbers."""
    rule = ["--:" if title.endswith(":") else "---" for title in heading]
    return "".join(
        f"| {' | '.join(line)} |\n" for line in [[title.rstrip(":") for title in heading], rule, *lines]
    )


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:.{2 if seconds < 0.002 else 1 if seconds < 0.1 else 0}f}"


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 2 else 1 if ratio < 20 else 0}f}×"


def in_order(rows: list[Row], side: int) -> list[Row]:
    rows = [row for row in rows if row.side == side]
    return sorted(
        rows, key=lambda row: ((JOBS + ON_THE_GROUND).index(row.job), row.job.grids.index(row.grid))
    )


def peer(row: Row, name: str) -> str:
    return f"{name} {ms(row.seconds[name])}{' (differs)' if name in row.differing else ''}"


def at_the_usual_side(rows: list[Row]) -> str:
    def line(row: Row) -> list[str]:
        if not row.peers:
            return [row.job.title, row.grid, ms(row.seconds[row.job.call]), *[""] * 6]
        must = row.job.musts.get(row.grid)
        verdict = "" if must is None else f"{must:g}×{MISSED if row.ratio(ONE) < must else ''}"
        return [
            *(row.job.title, row.grid, ms(row.seconds[ONE]), ms(row.seconds[TWO]), peer(row, row.peers[0])),
            *(times(row.ratio(ONE)), verdict, times(row.ratio(TWO))),
            ", ".join(peer(row, name) for name in row.peers[1:]),
        ]

    heading = [
        "job",
        "grid",
        "one thread, ms:",
        "two, ms:",
        "fastest peer, ms",
        "ratio:",
        "must:",
        "with two:",
    ]
    return table([*heading, "other peers, ms"], map(line, in_order(rows, SIDE)))


def at_other_sides(rows: list[Row]) -> str:
    found = {(row.job.title, row.grid, row.side): row for row in rows}

    def line(usual: Row) -> list[str]:
        small, large = (found.get((usual.job.title, usual.grid, side)) for side in (SIDES[0], SIDES[-1]))
        if small is None or large is None:
            return []
        first = ONE if usual.peers else usual.job.call
        figures = [
            (ms(row.seconds[first]), times(row.ratio(ONE)) if row.peers else "") for row in (small, large)
        ]
        return [usual.job.title, usual.grid, *figures[0], *figures[1]]

    sides = [title for side in (SIDES[0], SIDES[-1]) for title in (f"{side}², ms:", "ratio:")]
    return table(["job", "grid", *sides], filter(None, map(line, in_order(rows, SIDE))))


def memory(peaks: list[Peak]) -> str:
    def line(job: str) -> list[str]:
        command, *others = (peak for peak in peaks if peak.job == job)
        assert command.must is not None
        verdict = f"{command.must:g}{MISSED if command.bytes_per_cell > command.must else ''}"
        in_python = ", ".join(f"{peak.who} {peak.bytes_per_cell:.1f}" for peak in others)
        return [job, f"{command.bytes_per_cell:.1f}", verdict, in_python]

    return table(
        ["job", "the command:", "must:", "in Python"], map(line, dict.fromkeys(peak.job for peak in peaks))
    )

"""The figures, how they are judged and printed, and the file that keeps them."""

import csv
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Self

OURS = ONE, TWO = "gridford", "gridford, two threads"
MET, MISSED, DIFFERS, FAILED = "met", "MISSED", "DIFFERS", "FAILED"


@dataclass(frozen=True)
class Reading:
    name: str
    median: float
    #: Half of the range, as a share of the median. What is measured once has none.
    spread: float | None = None

    @classmethod
    def of(cls, name: str, rounds: Sequence[float]) -> Self:
        median = statistics.median(rounds)
        spread = (max(rounds) - min(rounds)) / 2 / abs(median) if len(rounds) > 1 else None
        return cls(name, median, spread)

    def per(self, count: float) -> Self:
        return type(self)(self.name, self.median / count, self.spread)


@dataclass(frozen=True)
class Figure:
    """A line of the data file, but for its part. `src/race.rs` prints the same columns."""

    row: str
    unit: str = ""
    first: str = ""
    first_median: str = ""
    first_spread: str = ""
    second: str = ""
    second_median: str = ""
    second_spread: str = ""
    #: The second's median over the first's, or the first's if it is alone.
    figure: str = ""
    must: str = ""
    verdict: str = ""

    @property
    def has_failed(self) -> bool:
        return self.verdict not in ("", MET)

    @property
    def readings(self) -> list[str]:
        both = (self.first_median, self.first_spread), (self.second_median, self.second_spread)
        return [
            f"{short(float(median))} {self.unit}".strip() + (f" ±{float(spread):.0%}" if spread else "")
            for median, spread in both
            if median
        ]

    @property
    def shown(self) -> str:
        return self.figure and short(float(self.figure)) + ("×" if self.second else f" {self.unit}")

    def __str__(self) -> str:
        sides = " | ".join(map(" ".join, zip((self.first, self.second), self.readings, strict=False)))
        notes = self.second and self.shown, self.must and f"must be {self.must}", self.verdict
        return " | ".join(filter(None, (self.row, sides, *notes)))


def short(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.95 else f"{number:.3g}"


def judge(
    row: str,
    first: Reading,
    second: Reading | None = None,
    *,
    unit: str = "ms",
    least: float | None = None,
    most: float | None = None,
    agrees: bool = True,
) -> Figure:
    figure = second.median / first.median if second else first.median
    must, verdict = "", ""
    if least is not None:
        must, verdict = f"≥ {least:g}", MET if figure >= least else MISSED
    if most is not None:
        must, verdict = f"≤ {most:g}", MET if figure <= most else MISSED

    def columns(it: Reading | None) -> tuple[str, str, str]:
        if it is None:
            return "", "", ""
        return it.name, f"{it.median:.5g}", "" if it.spread is None else f"{it.spread:.3f}"

    verdict = verdict if agrees else DIFFERS
    return Figure(row, unit, *columns(first), *columns(second), f"{figure:.4g}", must, verdict)


def beside_peers(
    row: str,
    readings: Sequence[Reading],
    musts: tuple[float | None, float | None] = (None, None),
    differing: Sequence[str] = (),
) -> Iterator[Figure]:
    """Our readings on one thread and on two come first, as do their `musts`. Those hold for the fastest peer."""
    one, two, *peers = readings
    fastest, *others = sorted(peers, key=lambda peer: peer.median)
    yield judge(row, one, fastest, least=musts[0], agrees=fastest.name not in differing)
    yield judge(row, two, fastest, least=musts[1], agrees=TWO not in differing)
    yield from (judge(row, one, peer, agrees=peer.name not in differing) for peer in others)


def parse(lines: Iterable[str]) -> Iterator[Figure]:
    return (Figure(**line) for line in csv.DictReader(lines))


Results = dict[str, list[Figure]]


def load(path: Path) -> Results:
    results: Results = {}
    for line in csv.DictReader(path.read_text("utf-8").splitlines() if path.exists() else []):
        results.setdefault(line.pop("part"), []).append(Figure(**line))
    return results


def save(path: Path, results: Results) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, ["part", *(it.name for it in fields(Figure))], lineterminator="\n")
        table.writeheader()
        table.writerows({"part": part, **asdict(it)} for part, figures in results.items() for it in figures)

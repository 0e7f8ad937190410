"""The ratios to the fastest peer: a line for each job, and a mark for each grid."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .figures import ONE, TWO, Results

#: Each kind of grid, its mark and its colour.
KINDS = {
    "terrain, real or made up": ("o", "#1f5f8b"),
    "noise": ("s", "#d9822b"),
    "one winding corridor": ("^", "#777777"),
}
TICKS = (0.5, 1, 2, 5, 10, 20, 50, 100)


def _kind(grid: str) -> tuple[str, str]:
    return list(KINDS.values())[1 if grid in ("noise", "stones") else 2 if grid in ("snake", "maze") else 0]


def draw(results: Results, path: Path) -> None:
    ratios: dict[str, dict[tuple[str, str], float]] = {}
    for it in (it for part in ("files", "peers", "ground") for it in results.get(part, [])):
        if it.first in (ONE, TWO) and it.second != "0.1.0":
            name = it.row.rpartition(", ")[0]
            job, _, grid = (name, "", "terrain") if name.startswith("whole run") else name.rpartition(", ")
            # Of several peers, the fastest comes first.
            ratios.setdefault(job, {}).setdefault((grid, it.first), float(it.figure))

    figure = Figure(figsize=(9, 1.6 + 0.36 * len(ratios)), layout="constrained")
    axes = figure.subplots()
    for at, found in enumerate(ratios.values()):
        axes.axhspan(at - 0.5, at + 0.5, color="white" if at % 2 else "#f3f3f3", linewidth=0, zorder=0)
        for (grid, ours), ratio in found.items():
            mark, colour = _kind(grid)
            shift, inside = (-0.2, colour) if ours == ONE else (0.2, "none")
            axes.plot(ratio, at + shift, mark, color=colour, markerfacecolor=inside, markersize=5.5)
    every = [ratio for found in ratios.values() for ratio in found.values()]
    axes.set_xscale("log")
    axes.set_xticks(TICKS, [f"{tick:g}×" for tick in TICKS])
    axes.set_xlim(min([0.9, *every]) / 1.2, max([10, *every]) * 1.2)
    axes.minorticks_off()
    axes.grid(axis="x", color="#dddddd")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_yticks(range(len(ratios)), list(ratios))
    axes.set_ylim(max(len(ratios), 1) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    keys = [
        Line2D([], [], marker=mark, color=colour, linestyle="", label=it)
        for it, (mark, colour) in KINDS.items()
    ]
    keys.append(
        Line2D([], [], marker="o", color="black", fillstyle="none", linestyle="", label="hollow: two threads")
    )
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    figure.suptitle("How many times as fast gridford is as the fastest peer, for each grid")
    figure.savefig(path, dpi=100)

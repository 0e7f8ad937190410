"""The ratios to the fastest peer, as bars."""

from pathlib import Path

from matplotlib.figure import Figure

from .jobs import SIDE
from .race import OURS, Row
from .tables import in_order, times

COLOURS = ("#1f5f8b", "#8fc1e3")


def draw(rows: list[Row], path: Path) -> None:
    """Bars grow from the line of equal time, so that a loss points the other way."""
    rows = [row for row in in_order(rows, SIDE) if row.peers]
    figure = Figure(figsize=(9, 1.2 + 0.29 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for ours, label, colour, shift in zip(
        OURS, ("one thread", "two threads"), COLOURS, (-0.2, 0.2), strict=True
    ):
        places, ratios = [at + shift for at in range(len(rows))], [row.ratio(ours) for row in rows]
        axes.barh(places, [ratio - 1 for ratio in ratios], 0.4, left=1, color=colour, label=label)
        for place, ratio in zip(places, ratios, strict=True):
            axes.text(max(ratio, 1) * 1.02, place, times(ratio), va="center", fontsize=6.5)
    for at in (at for at in range(1, len(rows)) if rows[at].job is not rows[at - 1].job):
        axes.axhline(at - 0.5, color="#dddddd", linewidth=0.8)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log")
    axes.set_xticks([0.5, 1, 2, 5, 10, 20, 50], ["0.5×", "1×", "2×", "5×", "10×", "20×", "50×"])
    axes.minorticks_off()
    labels = [f"{row.job.title}: {row.grid.removesuffix('.tif')} ({row.peers[0]})" for row in rows]
    axes.set_yticks(range(len(rows)), labels, fontsize=8)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper right", bbox_to_anchor=(1, 0.94), frameon=False)
    figure.suptitle(f"How many times faster gridford is than the fastest peer, on {SIDE}×{SIDE} cells")
    figure.savefig(path, dpi=100)

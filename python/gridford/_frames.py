"""The labels of pandas's frames, which are otherwise taken as arrays. pandas is not imported for that."""

import re
import sys
from typing import Any

_ROW, _COL = {"row", "rows"}, {"col", "cols", "column", "columns"}
_COORDINATES = {"x", "y", "lon", "lat", "longitude", "latitude", "easting", "northing"}
_START, _GOAL = {"from", "start"}, {"to", "goal"}


def is_frame(given: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(given, pandas.DataFrame)


def check_labels(layer: Any, name: str, grid: Any) -> None:
    """Refuses a layer that has the grid's labels in another order."""
    for its, ours in zip(layer.axes, grid.axes, strict=True):
        if not its.equals(ours) and set(its) == set(ours):
            raise ValueError(
                f"{name} is not aligned with grid: its labels are in another order; use reindex_like"
            )


def check_columns(cells: Any, keyword: str) -> None:
    """Cells are taken by position, so the names of a frame's columns must not say otherwise."""
    for position, label in enumerate(cells.columns if is_frame(cells) else []):
        others = _COORDINATES | (_ROW if position % 2 else _COL)
        if keyword == "pairs":
            others |= _GOAL if position < 2 else _START
        if others.intersection(re.findall("[a-z]+", str(label).lower())):
            order = "from_row, from_col, to_row, to_col" if keyword == "pairs" else "row, col"
            raise ValueError(
                f"the columns of {keyword} must be {order}, but one is {label!r}; order and name them so, "
                "or for coordinates save the frame as CSV, and give its path"
            )

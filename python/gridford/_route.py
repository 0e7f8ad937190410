"""What a journey comes to."""

from __future__ import annotations

import math
import os
import warnings
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import Source
from ._plan import Plan, Time
from ._types import Path, Transform
from ._write import files_among

# Drawing solves the whole field. Beyond this many cells, a notebook must be asked to.
_MOST_DRAWN_UNASKED = 25_000_000
# The keywords that say where a route lies, how high, and how long it is.
_KEPT_BY_A_PICKLE = ("crs", "cell_size", "height_unit", "speed", "wrap")


def fingerprint(grid: Source, keywords: dict[str, Any]) -> list[tuple[Any, int]]:
    """The shape and checksum of each of a call's arrays. They are not copied, so the caller can change them."""
    sources = [grid]
    for name in ("start", "goal", "avoid", "slowdown", "closes"):
        if (given := keywords.get(name)) is not None:
            sources += [part for part in (given if type(given) is list else [given]) if type(part) is Source]
    return [(part.numbers.shape, _native.checksum(part.numbers.view(np.uint8))) for part in sources]


def _as(kind: DTypeLike, numbers: ArrayLike) -> NDArray[Any]:
    """As the bindings take an array. One that has come from another process may not be aligned."""
    return np.require(numbers, kind, ["C", "A"])


@dataclass(slots=True, eq=False, repr=False, match_args=False)
class Route:
    """A best way from a start to a goal. One that found no way is false.

    Attributes:
        rule: The rule's name.
        value: The best value, or None. It is an int for `jump` and `teleport`.
        cells: Every cell stood on, from start to goal, as an (n, 2) array of rows and columns.
        values: The running value at each of those cells.
        pass_cell: For `flood`, the first of them that is at the route's value.
        needs: Why there is no route, or None. It has one key, as in {"gap": 3} or {"draft": 1.2}.
        verified: Whether the checker proved this answer.
        error: Among pairs, why one of this journey's ends is unusable.
        plan: Under a tide table, when to leave, where to wait, when one arrives, and the least clearance.
        windows: If asked for, the first and last time of each span in which to leave and never stop.
        table: Under a tide table, what was assumed: the departure, time zone, datum, units and curve.
        moves: The moves that were used. `teleport` has none.
        steepest_slope: On a walk, the steepest step or face that it meets, in degrees.

    >>> import gridford
    >>> route = gridford.jump([[1, 0, 0, 1]])
    >>> bool(route), route.needs
    (False, {'gap': 2})
    >>> gridford.jump([[1, 0, 0, 1]], gap=route.needs["gap"]).cells
    array([[0, 0],
           [0, 3]])
    """

    rule: str
    value: float | None
    cells: NDArray[np.int64]
    values: NDArray[Any]
    pass_cell: tuple[int, int] | None
    needs: dict[str, Any] | None
    verified: bool
    error: str | None
    _transform: Transform | None = field(default=None)
    # The grid, the keywords as the engine took them, and the arguments. After a pickle, the grid has no cells.
    _call: tuple[Source, dict[str, Any], dict[str, Any]] | None = field(default=None)
    _index: int = field(default=0)
    plan: Plan | None = field(default=None)
    windows: list[tuple[Time, Time]] | None = field(default=None)
    table: dict[str, Any] | None = field(default=None)
    # The times of the cells, as `write` hands them back.
    _stamps: str | None = field(default=None)
    # The heights of the cells, as they were when the route was found.
    _heights: ArrayLike | None = field(default=None)
    _fingerprint: list[tuple[Any, int]] | None = field(default=None)
    moves: int | None = field(default=None)
    steepest_slope: float | None = field(default=None)
    _has_length: bool = field(default=True)

    @property
    def reachable(self) -> bool:
        """Whether there is a way."""
        return self.value is not None

    def __bool__(self) -> bool:
        return self.reachable

    @property
    def lonlat(self) -> NDArray[np.float64] | None:
        """The longitude and latitude of each cell's centre, as an (n, 2) array, if the grid has them."""
        if not self._call:
            return None
        source, keywords, _ = self._call
        return _native.lonlat_of(_as(np.int64, self.cells), source.placement, keywords)

    @property
    def length_metres(self) -> float | None:
        """The horizontal length of a route by `cost`, or by `tide` with a speed, if cells have a size."""
        if not (self._call and self._has_length):
            return None
        source, keywords, _ = self._call
        return _native.length_of(_as(np.int64, self.cells), source.shape[1], source.placement, keywords)

    def write(self, path: Path) -> None:
        """Writes the route as .csv, or in longitude and latitude as .gpx or .geojson.

        The file is written whole or not at all. Without a way, it has no points.
        """
        if self and not len(self.cells):
            raise ValueError("this route has no cells to write, since it was found with no_route=True")
        source, keywords, arguments = self._call or (None, {}, {})
        parts = (
            self.rule,
            _as(np.int64, self.cells),
            _as(np.float64, self.values),
            self.pass_cell,
            None if self._heights is None else _as(np.float64, self._heights),
            self._stamps,
        )
        placement = source.placement if source else None
        inputs = files_among(arguments.values())
        for note in _native.write_route(os.fspath(path), inputs, parts, placement, keywords):
            warnings.warn(note, stacklevel=2)

    def picture(self, path: Path) -> None:
        """Draws the grid, the field and the route in a .png file. A notebook shows the same by itself.

        The field is solved now, so the grid, and any mask or second grid, must be as they were.
        """
        inputs = files_among(self._call[2].values() if self._call else [])
        _native.write_picture(os.fspath(path), inputs, self._png())

    def _png(self) -> bytes:
        if self.error:
            raise ValueError(f"this route has no picture, since {self.error}")
        if not self._call or not self._call[0].numbers.size:
            raise ValueError(
                "a route that was pickled, copied or found in chunks has no grid to draw; find it in memory"
            )
        source, keywords, _ = self._call
        if fingerprint(source, keywords) != self._fingerprint:
            raise ValueError("an array has changed since this route was found; find it again")
        again = {**keywords, "picture": self._index, "no_route": False, "verify": False}
        found, pictures, *_ = _native.solve(self.rule, False, source, again)
        if not (pictures and self._is_like(*found[0][:2])):
            raise ValueError("a file has changed since this route was found; find it again")
        png: bytes = pictures[0]
        return png

    def _is_like(self, value: float | None, cells: NDArray[Any]) -> bool:
        if value is None or self.value is None:
            return value is self.value
        return math.isclose(value, self.value) and (not len(self.cells) or np.array_equal(cells, self.cells))

    def _repr_png_(self) -> bytes | None:
        if self._call is None or self._call[0].numbers.size > _MOST_DRAWN_UNASKED:
            return None
        try:
            return self._png()
        except (ValueError, IndexError, OSError):
            # The notebook then shows the route in words.
            return None

    def __reduce__(self) -> tuple[Any, ...]:
        """Leaves the grid's cells behind, which would dwarf the route."""
        state = {part.name: getattr(self, part.name) for part in fields(self)}
        if self._call:
            source, keywords, arguments = self._call
            bare = source._replace(numbers=np.empty((0, source.shape[1])))
            kept = {name: keywords.get(name) for name in _KEPT_BY_A_PICKLE}
            state["_call"] = (bare, kept, {"files": files_among(arguments.values())})
        return type(self), tuple(state.values())

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The line through the centres of the cells, in the grid's own coordinates."""
        if self._transform is None:
            raise AttributeError("this route has no __geo_interface__, since its grid has no coordinates")
        x, x_per_col, x_per_row, y, y_per_col, y_per_row = self._transform
        centres = (self.cells + 0.5).tolist()
        points = [
            (x + col * x_per_col + row * x_per_row, y + col * y_per_col + row * y_per_row)
            for row, col in centres
        ]
        # A line needs two points.
        return {"type": "LineString", "coordinates": points * 2 if len(points) == 1 else points}

    def __repr__(self) -> str:
        parts = ["no route" if self.value is None else f"value {self.value:.10g}"]
        if len(self.cells):
            first, last = (tuple(cell) for cell in self.cells[[0, -1]].tolist())
            parts.append(f"{len(self.cells)} cell{'s' * (len(self.cells) > 1)} from {first} to {last}")
        if self.pass_cell:
            parts.append(f"pass at {self.pass_cell}")
        if self.needs:
            parts.append(f"needs {self.needs}")
        if self.verified:
            parts.append("verified")
        if self.error:
            parts.append(self.error)
        return f"<Route by {self.rule}: {', '.join(parts)}>"

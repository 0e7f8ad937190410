"""What a journey comes to."""

from __future__ import annotations

import itertools
import math
import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _migration, _native, _notes, _stored
from ._grids import InputGrid
from ._inputs import InputFiles
from ._keywords import Keywords
from ._plan import Plan, Time
from ._types import Path, Transform

# Drawing solves the whole field. Beyond this many cells, a notebook must be asked to.
_MOST_DRAWN_UNASKED = 25_000_000


class KeptCall:
    """What found some routes, by which one is found again to be drawn."""

    def __init__(self, grid: InputGrid) -> None:
        self.grid, self.keywords, self._sources = grid.source, grid.keywords, (grid.source, *grid.further)
        self._fingerprint = self._checksums()

    def has_changed(self) -> bool:
        """Its arrays are not copied, so the caller can change them."""
        return self._checksums() != self._fingerprint

    def _checksums(self) -> list[tuple[Any, int]]:
        return [(it.numbers.shape, _native.checksum(it.numbers.view(np.uint8))) for it in self._sources]


@dataclass(init=False, eq=False, repr=False, match_args=False, kw_only=True)
class Route:
    """A best way from a start to a goal. One that found no way is false.

    Attributes:
        rule: The rule's name.
        value: The best value, or None. It is an int for `jump` and `teleport`.
        cells: Every cell stood on, from start to goal, as an (n, 2) array of rows and columns.
        values: The running value at each of those cells.
        by_link: If it takes any links, the positions in `cells` from which it does.
        line: With `moves="any"`, its corners, as an (n, 2) array of rows and columns in fractions. `value`
            is what this line costs, and `cells` are those that it passes through.
        pass_cell: For `flood`, the first of them that is at the route's value. For `tide` with no route, the
            cell that limits the draft or the wading depth.
        needs: Why there is no route, or None. It names what would do, as in {"gap": 3} or {"draft": 1.2}.
        verified: Whether the checker proved this answer.
        name: Among pairs, what this journey is called, with any control codes escaped.
        start_name: What its file or frame calls the site at the first cell.
        goal_name: The same for the last cell.
        error: Among pairs, why one of this journey's ends is unusable.
        plan: Under a tide table or in legs, when to leave, where to steer and wait, and when one arrives.
        windows: If asked for, the first and last time of each span in which to leave and never stop.
        table: Under a tide table, what was assumed: the departure, time zone, datum, units and curve.
        moves: The moves that were used. `teleport` has none.
        steepest_slope: On a walk, the steepest step or face that it meets, in degrees.
        ascent: On a walk, the metres that one climbs.
        descent: On a walk, the metres that one goes down.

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
    by_link: list[int] | None = None
    line: NDArray[np.float64] | None = None
    pass_cell: tuple[int, int] | None = None
    needs: dict[str, Any] | None = None
    verified: bool = False
    name: str | None = None
    start_name: str | None = None
    goal_name: str | None = None
    error: str | None = None
    plan: Plan | None = None
    windows: list[tuple[Time, Time]] | None = None
    table: dict[str, Any] | None = None
    moves: int | str | None = None
    steepest_slope: float | None = None
    ascent: float | None = None
    descent: float | None = None
    # The times and the heights of the cells, as they were when the route was found.
    _stamps: list[dict[str, Any]] | None = None
    _heights: ArrayLike | None = None
    # The line's "length", and the "values" and "heights" at its corners.
    _along_line: dict[str, Any] | None = None
    # What is kept of the grid and the call, to measure and write the route.
    _has_length: bool
    _transform: Transform | None
    _placement: _native.Placement | None
    _rows: int | None = None
    _columns: int
    _measures: Keywords
    _inputs: InputFiles
    # To draw it: its call, unless the grid is not at hand, and its number among the pairs.
    _kept_call: KeptCall | None = None
    _index: int = 0

    def __init__(self, *old_fields: Any) -> None:
        """Only the pickles of 0.1 call it."""
        self.__setstate__(_migration.route(*old_fields))

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> Route:
        """It takes over the dict, which is far quicker than to set each field. The rest keep their defaults."""
        route = object.__new__(cls)
        route.__dict__ = fields
        return route

    @property
    def reachable(self) -> bool:
        """Whether there is a way."""
        return self.value is not None

    def __bool__(self) -> bool:
        return self.reachable

    @property
    def lonlat(self) -> NDArray[np.float64] | None:
        """The longitude and latitude of each cell's centre, as an (n, 2) array, if the grid has them."""
        return _native.lonlat_of(self)

    @property
    def length_metres(self) -> float | None:
        """The horizontal length of a route by `cost`, or by `tide` with a speed, if cells have a size."""
        return _native.length_of(self) if self._has_length else None

    def write(self, path: Path) -> None:
        """Writes the route as .csv or .gpkg, or in longitude and latitude as .gpx or .geojson.

        The file is written whole or not at all. Without a way, it has no points.
        """
        if self and not len(self.cells):
            raise ValueError("this route has no cells to write, since it was found with no_route=True")
        _notes.warn(_native.write_route(os.fspath(path), self._inputs.names(), self))

    def picture(self, path: Path) -> None:
        """Draws the grid, the field and the route in a .png file. A notebook shows the same by itself.

        The field is solved now, so the grid, and any mask or layer, must be as they were.
        """
        _native.write_picture(os.fspath(path), self._inputs.names(), self._png())

    def _png(self) -> bytes:
        if self.error:
            raise ValueError(f"this route has no picture, since {self.error}")
        if self._kept_call is None:
            raise ValueError(
                "a route that was pickled, copied or found in chunks has no grid to draw; find it in memory"
            )
        if self._kept_call.has_changed():
            raise ValueError("an array has changed since this route was found; find it again")
        keywords = self._kept_call.keywords | {"no_route": False, "verify": False}
        again = _native.solve(self.rule, self._kept_call.grid, keywords, drawn=self._index)
        if not (again["picture"] and self._is_like(**again["routes"][0])):
            raise ValueError("a file has changed since this route was found; find it again")
        return bytes(again["picture"])

    def _is_like(self, value: float | None, cells: NDArray[Any], **_: Any) -> bool:
        if value is None or self.value is None:
            return value is self.value
        return math.isclose(value, self.value) and (not len(self.cells) or np.array_equal(cells, self.cells))

    def _repr_png_(self) -> bytes | None:
        if self._kept_call is None or self._kept_call.grid.numbers.size > _MOST_DRAWN_UNASKED:
            return None
        try:
            return self._png()
        except (ValueError, IndexError, OSError):
            # The notebook then shows the route in words.
            return None

    def __getstate__(self) -> _stored.State:
        return _stored.of_route(self)

    def __setstate__(self, state: _stored.State) -> None:
        state = _migration.current(state)
        vars(self).update(_stored.route_fields(state), _inputs=InputFiles({}, state["files"]))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """Its `line`, or else the one through the centres of its cells, in the grid's own coordinates."""
        if self._transform is None:
            raise AttributeError("this route has no __geo_interface__, since its grid has no coordinates")
        x, x_per_col, x_per_row, y, y_per_col, y_per_row = self._transform
        parts = [self.cells + 0.5] if self.line is None else _cut_at_seams(self.line + 0.5, self._columns)
        # A line needs two points.
        lines = [
            [
                (x + col * x_per_col + row * x_per_row, y + col * y_per_col + row * y_per_row)
                for row, col in part
            ]
            for part in (part.tolist() * (2 if len(part) == 1 else 1) for part in parts)
        ]
        if len(lines) == 1:
            return {"type": "LineString", "coordinates": lines[0]}
        return {"type": "MultiLineString", "coordinates": lines}

    def __repr__(self) -> str:
        parts = ["no route" if self.value is None else f"value {self.value:.10g}"]
        if len(self.cells):
            first, last = (tuple(cell) for cell in self.cells[[0, -1]].tolist())
            ends = f"from {self.start_name or first!r} to {self.goal_name or last!r}"
            parts.append(f"{len(self.cells)} cell{'s' * (len(self.cells) > 1)} {ends}")
        if self.pass_cell:
            parts.append(f"pass at {self.pass_cell}")
        if self.needs:
            parts.append(f"needs {self.needs}")
        if self.verified:
            parts.append("verified")
        if self.error:
            parts.append(self.error)
        name = "" if self.name is None else f" {self.name!r}"
        return f"<Route{name} by {self.rule}: {', '.join(parts)}>"


def _cut_at_seams(corners: NDArray[np.float64], columns: int) -> list[NDArray[np.float64]]:
    """The parts of a line that lie on the grid, whose sides are at 0 and `columns`."""
    parts, lap = [[corners[0]]], 0
    for last, corner in itertools.pairwise(corners):
        while way := np.sign(corner[1] // columns - lap):
            seam = (lap + (way > 0)) * columns
            row = last[0] + (corner[0] - last[0]) * (seam - last[1]) / (corner[1] - last[1])
            parts[-1].append((row, seam - lap * columns))
            lap += way
            parts.append([(row, seam - lap * columns)])
        parts[-1].append(corner - (0, lap * columns))
    return [np.array(part) for part in parts]

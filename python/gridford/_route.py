"""What a journey comes to."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._types import Transform


@dataclass(slots=True, eq=False, repr=False)
class Route:
    """A best way from a start to a goal. One that found no way is false.

    Attributes:
        rule: The rule's name.
        value: The best value, or None. It is an int for `jump` and `teleport`.
        cells: Every cell stood on, from start to goal, as an (n, 2) array of rows and columns.
        values: The running value at each of those cells.
        pass_cell: For `flood`, the first of them that is at the route's value.
        needs: What would open a route for `jump`, as {"gap": 3} or {"gap_metres": 94.6}; otherwise None.
        verified: Whether the checker proved this answer.
        error: Among pairs, why one of this journey's ends is unusable.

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
    needs: dict[str, float] | None
    verified: bool
    error: str | None
    _transform: Transform | None = field(default=None)

    @property
    def reachable(self) -> bool:
        """Whether there is a way."""
        return self.value is not None

    def __bool__(self) -> bool:
        return self.reachable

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

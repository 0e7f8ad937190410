"""The rule `tide`: the earliest arrival on rising water."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict, overload

from . import _call
from ._route import Route
from ._types import (
    Corners,
    Crs,
    Grid,
    HeightUnit,
    JourneyOptions,
    Number,
    Options,
    Pairs,
    Places,
    Quantity,
    Sums,
    Values,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack
    from xarray import DataArray


class _Own(TypedDict, total=False):
    level: Quantity
    rise: Quantity | None
    speed: Quantity | None
    draft: Quantity | None
    on_foot: bool
    wade: Quantity | None
    height_unit: HeightUnit | None
    moves: Literal[4, 8]
    corners: Corners | None


class _Journey(_Own, JourneyOptions, total=False):
    no_heuristic: bool


class _Field(_Own, Options, total=False):
    pass


@overload
def tide(grid: Grid, *, pairs: None = None, **options: Unpack[_Journey]) -> Route: ...
@overload
def tide(grid: Grid, *, pairs: Pairs, **options: Unpack[_Journey]) -> list[Route]: ...
def tide(
    grid: Grid,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    pairs: Pairs | None = None,
    level: Quantity = 0,
    rise: Quantity | None = None,
    speed: Quantity | None = None,
    draft: Quantity | None = None,
    on_foot: bool = False,
    wade: Quantity | None = None,
    height_unit: HeightUnit | None = None,
    moves: Literal[4, 8] = 4,
    corners: Corners | None = None,
    no_heuristic: bool = False,
    no_route: bool = False,
    avoid: Places | None = None,
    snap: bool = False,
    max: Number | None = None,
    nodata: Values | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    verify: bool = False,
    threads: SupportsIndex | None = None,
) -> Route | list[Route]:
    """The earliest arrival over a bed that the water covers as it rises. The traveller may wait.

    Args:
        grid: The heights of the bed.
        level: The water level at time 0.
        rise: The rise in the time of one side step, by default 1. With a speed, a rate such as "0.3m/h".
        speed: As in "5kn"; a bare number is lengths per second. Time is then in seconds, not in steps.
        draft: The depth that the boat needs, by default 1.
        on_foot: Walk, so that cells close as the water rises.
        wade: The depth that a walker can wade, by default 0.
        height_unit: The unit of the heights, and of bare numbers. The default is the grid's own, or "m".
        moves: The neighbours of a cell.
        corners: How many of the two cells beside a diagonal step must be open. The default is "one".
        no_heuristic: Search without A*, to measure what it gains.

    The other keywords are those of every rule; see `help(gridford)`.

    >>> import gridford
    >>> gridford.tide([[0, 5, 0]]).values
    array([0., 6., 7.])
    """
    return _call.journey("tide", locals())


@overload
def tide_field(grid: DataArray, **options: Unpack[_Field]) -> DataArray: ...
@overload
def tide_field(grid: Grid, **options: Unpack[_Field]) -> Sums: ...
def tide_field(
    grid: Grid,
    *,
    start: Places | None = None,
    level: Quantity = 0,
    rise: Quantity | None = None,
    speed: Quantity | None = None,
    draft: Quantity | None = None,
    on_foot: bool = False,
    wade: Quantity | None = None,
    height_unit: HeightUnit | None = None,
    moves: Literal[4, 8] = 4,
    corners: Corners | None = None,
    avoid: Places | None = None,
    snap: bool = False,
    max: Number | None = None,
    nodata: Values | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    verify: bool = False,
    threads: SupportsIndex | None = None,
) -> Any:
    """The earliest arrival at every cell, as float64 with NaN where unreached.

    A DataArray gives a DataArray. The keywords are those of `tide`.

    >>> import gridford
    >>> gridford.tide_field([[-2, -2, 1]], cell_size=100, speed="2m/s", rise="1m/h")
    array([[   0.,   50., 7200.]])
    """
    return _call.field("tide", locals())

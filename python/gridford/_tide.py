"""The rule `tide`: the earliest arrival on rising water, or by a tide table."""

from __future__ import annotations

from datetime import tzinfo
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict, overload

from . import _call, _usage
from ._keywords import Keywords
from ._route import Route
from ._rule import Rule
from ._signatures import runs
from ._types import (
    Corners,
    Crs,
    Grid,
    HeightUnit,
    JourneyOptions,
    Limit,
    Moment,
    Options,
    Pairs,
    Places,
    Quantity,
    Sums,
    Table,
    Values,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack
    from xarray import DataArray


def _usage_of(name: str, keywords: Keywords) -> _usage.Usage:
    if name == "closes":
        return _usage.TIMES
    return _usage.DEPTHS if keywords.get("positive_down") else _usage.HEIGHTS


TIDE = Rule("tide", _usage_of, goal_switch="last_safe")


class _Own(TypedDict, total=False):
    level: Quantity | None
    rise: Quantity | None
    speed: Quantity | None
    draft: Quantity | None
    on_foot: bool
    wade: Quantity | None
    margin: Quantity | None
    positive_down: bool
    closes: Grid | None
    table: Table | None
    depart: Moment | None
    datum_offset: Quantity | None
    curve: Literal["linear", "cosine"] | None
    table_column: str | None
    table_unit: HeightUnit | None
    date_order: Literal["dmy", "mdy"] | None
    time_zone: str | tzinfo | None
    height_unit: HeightUnit | None
    moves: Literal[4, 8, "any"] | None
    clearance: Quantity | None
    corners: Corners | None


class _Journey(_Own, JourneyOptions, total=False):
    arrive_by: Moment | None
    windows: bool
    no_heuristic: bool


class _Field(_Own, Options, total=False):
    goal: Places | None
    last_safe: bool


@overload
def tide(grid: Grid, *, pairs: None = None, **options: Unpack[_Journey]) -> Route: ...
@overload
def tide(grid: Grid, *, pairs: Pairs, **options: Unpack[_Journey]) -> list[Route]: ...
@runs(_call.journey, TIDE)
def tide(
    grid: Grid,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    pairs: Pairs | None = None,
    level: Quantity | None = None,
    rise: Quantity | None = None,
    speed: Quantity | None = None,
    draft: Quantity | None = None,
    on_foot: bool = False,
    wade: Quantity | None = None,
    margin: Quantity | None = None,
    positive_down: bool = False,
    closes: Grid | None = None,
    table: Table | None = None,
    depart: Moment | None = None,
    arrive_by: Moment | None = None,
    windows: bool = False,
    datum_offset: Quantity | None = None,
    curve: Literal["linear", "cosine"] | None = None,
    table_column: str | None = None,
    table_unit: HeightUnit | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    time_zone: str | tzinfo | None = None,
    height_unit: HeightUnit | None = None,
    moves: Literal[4, 8, "any"] | None = None,
    corners: Corners | None = None,
    no_heuristic: bool = False,
    no_route: bool = False,
    name: str | None = None,
    avoid: Places | None = None,
    clearance: Quantity | None = None,
    snap: bool = False,
    max: Limit | None = None,
    nodata: Values | None = None,
    encoding: str | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    verify: bool = False,
    threads: SupportsIndex | None = None,
) -> Route | list[Route]:
    """The earliest arrival over a bed that the water covers. The traveller may wait.

    The water rises steadily, or follows a `table`. It is a planning aid, and not for navigation: currents,
    waves and survey error are not modelled.

    Args:
        grid: The heights of the bed.
        level: The water level at time 0, by default 0.
        rise: The rise in the time of one side step, by default 1. With a speed, a rate such as "0.3m/h".
        speed: As in "5kn"; a bare number is lengths per second. Time is then in seconds, not in steps.
        draft: The depth that the boat needs, by default 1.
        on_foot: Walk, so that cells close as the water rises.
        wade: The depth that a walker can wade, by default 0.
        margin: A depth to keep in hand. It is added to the draft, or taken off the wading depth.
        positive_down: The grid holds depths, which count downwards. Water levels still count upwards.
        closes: For a walker, a grid of the second at which each cell floods. NoData there never floods.
        table: The level over time: a file, a pair `(times, levels)`, or a pandas Series. Times are datetimes or
            seconds. It needs a speed, and the route then has a `plan`.
        depart: The earliest time to leave: a string, a datetime, or a number if the table has no dates.
            Without a zone, it is on the table's own clock. A walker is at the start from then on.
        arrive_by: Find the latest departure that arrives by this time.
        windows: Also find the spans of departure in which the route can be followed without a stop.
        datum_offset: The height of the table's zero above the grid's: level on the grid = table level + offset.
            It is needed if the two name different datums.
        curve: How the level runs between rows. The default is "cosine" for highs and lows, and "linear"
            for plain readings. It is needed where the rows could be either.
        table_column: The column of a file that holds the level, by default the prediction.
        table_unit: The unit of the table's levels. Arrays and a Series always need it.
        date_order: Whether the day or the month comes first in a date such as 03/04/2026.
        time_zone: The zone of the table's times, as in "Pacific/Honolulu".
        height_unit: The unit of the heights, and of bare numbers. The default is the grid's own, or "m".
        moves: The neighbours of a cell, or "any" for a few straight legs, which the route's `plan` lists. That needs
            a speed, and is then the default on a map. Otherwise the default is 4, or 8 on a map.
        corners: How many of the two cells beside a diagonal step must be open. The default is "one", or
            "both" on a map.
        no_heuristic: Search without A*, to measure what it gains.

    The other keywords are those of every rule; see `help(gridford)`.

    >>> import gridford
    >>> gridford.tide([[0, 5, 0]]).values
    array([0., 6., 7.])
    """


@overload
def tide_field(grid: DataArray, **options: Unpack[_Field]) -> DataArray: ...
@overload
def tide_field(grid: Grid, **options: Unpack[_Field]) -> Sums: ...
@runs(_call.field, TIDE)
def tide_field(
    grid: Grid,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    last_safe: bool = False,
    level: Quantity | None = None,
    rise: Quantity | None = None,
    speed: Quantity | None = None,
    draft: Quantity | None = None,
    on_foot: bool = False,
    wade: Quantity | None = None,
    margin: Quantity | None = None,
    positive_down: bool = False,
    closes: Grid | None = None,
    table: Table | None = None,
    depart: Moment | None = None,
    datum_offset: Quantity | None = None,
    curve: Literal["linear", "cosine"] | None = None,
    table_column: str | None = None,
    table_unit: HeightUnit | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    time_zone: str | tzinfo | None = None,
    height_unit: HeightUnit | None = None,
    moves: Literal[4, 8, "any"] | None = None,
    corners: Corners | None = None,
    name: str | None = None,
    avoid: Places | None = None,
    clearance: Quantity | None = None,
    snap: bool = False,
    max: Limit | None = None,
    nodata: Values | None = None,
    encoding: str | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    verify: bool = False,
    threads: SupportsIndex | None = None,
) -> Any:
    """The earliest arrival at every cell, as float64 with NaN where unreached. For "any", it has eight moves.

    Args:
        last_safe: Map instead the latest moment at which a walker can leave each cell and still reach `goal`:
            infinity where a way out never closes, and NaN where time 0 is already too late.

    A DataArray gives a DataArray. The other keywords are those of `tide`.

    >>> import gridford
    >>> gridford.tide_field([[-2, -2, 1]], start=(0, 0), cell_size=100, speed="2m/s", rise="1m/h")
    array([[   0.,   50., 7200.]])
    >>> floods = [[30, 2, 20, None]]
    >>> walker = {"on_foot": True, "speed": 0.25, "closes": floods}
    >>> gridford.tide_field([[0, 0, 0, 0]], goal="right", last_safe=True, **walker)
    array([[nan, nan, 16., inf]])
    """

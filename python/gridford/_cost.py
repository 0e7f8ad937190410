"""The rule `cost`: the cheapest route."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from numpy.typing import NDArray

from . import _call, _usage
from ._keywords import Keywords
from ._route import Route
from ._rule import Rule
from ._signatures import runs
from ._types import (
    Burns,
    Corners,
    Crs,
    Friction,
    Grid,
    HeightUnit,
    JourneyOptions,
    Limit,
    LinkList,
    Model,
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


def _usage_of(name: str, keywords: Keywords) -> _usage.Usage:
    if name == "heights":
        return _usage.LEVELS
    if name == "grid" and keywords.get("walk"):
        return _usage.HEIGHTS
    return _usage.FRICTION if keywords.get("friction") is None else _usage.NUMBERS


COST = Rule("cost", _usage_of, has_fields_in_chunks=True, has_routes_in_chunks=True)


class _Field(Options, total=False):
    goal: Places | None
    moves: Literal[4, 8, 16, "any"] | None
    clearance: Quantity | None
    corners: Corners | None
    charge: Literal["mean", "entered"] | None
    heights: Grid | None
    climb: Quantity | None
    drop: Quantity | None
    links: LinkList | None
    wrap: bool | None
    friction: Friction | None
    burn: Burns | None
    walk: bool
    model: Model | None
    speed: Quantity | None
    slowdown: Grid | None
    height_unit: HeightUnit | None
    max_slope: float | str | None
    reverse: bool


class _Journey(_Field, JourneyOptions, total=False):
    no_heuristic: bool


@overload
def cost(grid: Grid, *, pairs: None = None, **options: Unpack[_Journey]) -> Route: ...
@overload
def cost(grid: Grid, *, pairs: Pairs, **options: Unpack[_Journey]) -> list[Route]: ...
@runs(_call.journey, COST)
def cost(
    grid: Grid,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    pairs: Pairs | None = None,
    moves: Literal[4, 8, 16, "any"] | None = None,
    corners: Corners | None = None,
    charge: Literal["mean", "entered"] | None = None,
    heights: Grid | None = None,
    climb: Quantity | None = None,
    drop: Quantity | None = None,
    links: LinkList | None = None,
    wrap: bool | None = None,
    friction: Friction | None = None,
    burn: Burns | None = None,
    walk: bool = False,
    model: Model | None = None,
    speed: Quantity | None = None,
    slowdown: Grid | None = None,
    height_unit: HeightUnit | None = None,
    max_slope: float | str | None = None,
    reverse: bool = False,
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
    """The cheapest route, where a step costs the mean of its cells' friction times its length.

    Args:
        grid: Friction, in which 0 is free and infinity a barrier; or classes; or heights to walk over.
        moves: The neighbours of a cell. 16 adds a knight's moves. With "any", one travels at any angle, and
            the route is a `line`. The default is 8, or "any" on a map.
        corners: How many of the two cells beside a diagonal step must not be barriers. The default is
            "one", or "both" on a Moving AI map.
        charge: Whose friction a step pays: the "mean" of its cells', or that of the cell "entered".
        heights: A second grid, for `climb` and `drop`.
        climb: How much higher than it began a step may end, in the unit of `heights` or as in "2m".
        drop: Likewise, how much lower.
        links: Portals, ferries or tunnels: a list of `(from, to)`, `(from, to, cost)` or
            `(from, to, cost, one_way)`, or a data frame or a path as for `pairs`, which may have those columns.
            A cost is 1 by default.
        wrap: Join the left and right sides. By default they are joined on a map that spans 360°.
        friction: The friction of each class, or a table's path. With `walk`, it is for `slowdown`.
        burn: Places, each with the friction of its cells, or on a walk their slowdown, as `{place: value}` or
            `[(place, value), ...]`. A value is a number, None for a barrier, or a column's name. Later ones win.
        walk: The grid holds heights, and a step costs its seconds of hiking. It needs a cell size.
        model: What a slope costs on a walk: "tobler", the default, "naismith" or "campbell" in seconds;
            "minetti" or "herzog" in J/kg; "wheels" in metres on the flat; the path of a table; or a function
            from the rise over the run to the cost of a horizontal metre, which is sampled once.
        speed: The speed on the flat, as in "4km/h", for a walk that is timed in seconds.
        slowdown: A second grid, by whose mean each step's cost is multiplied.
        height_unit: The unit of a walk's heights. The default is the grid's own, or "m".
        max_slope: A walk's steepest step, and the steepest face that it can cross, in degrees or as in
            "60%". The default is 45, and 90 lifts the limit.
        reverse: Find the cost of travelling to the starts, not from them.
        no_heuristic: Search without A* or jump points, to measure what they gain.

    The other keywords are those of every rule; see `help(gridford)`.

    >>> import gridford
    >>> gridford.cost([[41, 11, 41], [41, 41, 41]], goal=(0, 2), friction={11: 9, 41: 1}, moves=4).value
    4.0
    >>> [route.value for route in gridford.cost([[1, 1, 3]], pairs=[((0, 0), (0, 1)), ((0, 2), (0, 0))])]
    [1.0, 3.0]
    """


@overload
def cost_field(
    grid: DataArray,
    *,
    nearest: Literal[False] = False,
    corridor: Literal[False] = False,
    directions: Literal[False] = False,
    **options: Unpack[_Field],
) -> DataArray: ...
@overload
def cost_field(
    grid: Grid,
    *,
    nearest: Literal[False] = False,
    corridor: Literal[False] = False,
    directions: Literal[False] = False,
    **options: Unpack[_Field],
) -> Sums: ...
@overload
def cost_field(
    grid: DataArray, *, nearest: Literal[True], corridor: bool = False, **options: Unpack[_Field]
) -> tuple[DataArray, ...]: ...
@overload
def cost_field(
    grid: Grid, *, nearest: Literal[True], corridor: bool = False, **options: Unpack[_Field]
) -> tuple[NDArray[Any], ...]: ...
@overload
def cost_field(
    grid: DataArray, *, nearest: Literal[False] = False, corridor: Literal[True], **options: Unpack[_Field]
) -> tuple[DataArray, DataArray]: ...
@overload
def cost_field(
    grid: Grid, *, nearest: Literal[False] = False, corridor: Literal[True], **options: Unpack[_Field]
) -> tuple[Sums, Sums]: ...
@overload
def cost_field(
    grid: DataArray,
    *,
    directions: Literal[True],
    nearest: bool = False,
    corridor: bool = False,
    **options: Unpack[_Field],
) -> tuple[DataArray, ...]: ...
@overload
def cost_field(
    grid: Grid,
    *,
    directions: Literal[True],
    nearest: bool = False,
    corridor: bool = False,
    **options: Unpack[_Field],
) -> tuple[NDArray[Any], ...]: ...
@overload
def cost_field(
    grid: Grid,
    *,
    nearest: bool = False,
    corridor: bool = False,
    directions: bool = False,
    **options: Unpack[_Field],
) -> Any: ...
@runs(_call.field, COST)
def cost_field(
    grid: Grid,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    nearest: bool = False,
    corridor: bool = False,
    directions: bool = False,
    moves: Literal[4, 8, 16, "any"] | None = None,
    corners: Corners | None = None,
    charge: Literal["mean", "entered"] | None = None,
    heights: Grid | None = None,
    climb: Quantity | None = None,
    drop: Quantity | None = None,
    links: LinkList | None = None,
    wrap: bool | None = None,
    friction: Friction | None = None,
    burn: Burns | None = None,
    walk: bool = False,
    model: Model | None = None,
    speed: Quantity | None = None,
    slowdown: Grid | None = None,
    height_unit: HeightUnit | None = None,
    max_slope: float | str | None = None,
    reverse: bool = False,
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
    """The least cost of every cell, as float64 with NaN where unreached.

    Args:
        nearest: Also map the number of each cell's nearest start, or -1. Starts count from 0, but the cells
            of a mask carry its values.
        corridor: Also map what a detour through each cell would add to the journey to `goal`.
        directions: Also map the way from each cell towards its start, in degrees clockwise from up. It is NaN
            at a start.

    Returns:
        The field, or a tuple of it and those maps, in this order.

    A DataArray gives a DataArray. The other keywords are those of `cost`.

    >>> import gridford
    >>> costs, nearest = gridford.cost_field([[1, 1, 1, 3]], start=[(0, 0), (0, 3)], nearest=True)
    >>> costs, nearest
    (array([[0., 1., 2., 0.]]), array([[0, 0, 0, 1]], dtype=int32))
    """

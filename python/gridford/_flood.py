"""The rule `flood`: the lowest pass."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from . import _call, _usage
from ._keywords import Keywords
from ._route import Route
from ._rule import Rule
from ._signatures import runs
from ._types import Counts, Crs, Grid, JourneyOptions, Levels, Limit, Options, Pairs, Places, Values

if TYPE_CHECKING:
    from typing_extensions import Unpack
    from xarray import DataArray

FLOOD = Rule(
    "flood", lambda name, keywords: _usage.LEVELS, has_fields_in_chunks=True, has_routes_in_chunks=True
)


class _Depth(Options, total=False):
    moves: Literal[4, 8] | None
    wrap: bool | None


class _Field(_Depth, total=False):
    ridge: bool


class _Journey(_Field, JourneyOptions, total=False):
    pass


@overload
def flood(grid: Grid, *, pairs: None = None, **options: Unpack[_Journey]) -> Route: ...
@overload
def flood(grid: Grid, *, pairs: Pairs, **options: Unpack[_Journey]) -> list[Route]: ...
@runs(_call.journey, FLOOD)
def flood(
    grid: Grid,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    pairs: Pairs | None = None,
    moves: Literal[4, 8] | None = None,
    ridge: bool = False,
    wrap: bool | None = None,
    no_route: bool = False,
    name: str | None = None,
    avoid: Places | None = None,
    snap: bool = False,
    max: Limit | None = None,
    nodata: Values | None = None,
    encoding: str | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    verify: bool = False,
    threads: SupportsIndex | None = None,
) -> Route | list[Route]:
    """The lowest water level that joins two places, by a route of the fewest steps at that level.

    Args:
        grid: Heights.
        moves: The neighbours of a cell. The default is 4. On a map it is 8 with `ridge`, or from "edge"
            with no `max`.
        ridge: Keep the lowest cell as high as possible. Between two summits, the pass is their key col.
        wrap: Join the left and right sides. By default they are joined on a map that spans 360°.

    The other keywords are those of every rule; see `help(gridford)`.

    >>> import gridford
    >>> gridford.flood([[1, 9, 2], [3, 5, 4]], goal=(0, 2))
    <Route by flood: value 5, 5 cells from (0, 0) to (0, 2), pass at (1, 1)>
    """


@overload
def flood_field(
    grid: DataArray, *, nearest: Literal[False] = False, **options: Unpack[_Field]
) -> DataArray: ...
@overload
def flood_field(grid: Grid, *, nearest: Literal[False] = False, **options: Unpack[_Field]) -> Levels: ...
@overload
def flood_field(
    grid: DataArray, *, nearest: Literal[True], **options: Unpack[_Field]
) -> tuple[DataArray, DataArray]: ...
@overload
def flood_field(
    grid: Grid, *, nearest: Literal[True], **options: Unpack[_Field]
) -> tuple[Levels, Counts]: ...
@overload
def flood_field(grid: Grid, *, nearest: bool = False, **options: Unpack[_Field]) -> Any: ...
@runs(_call.field, FLOOD)
def flood_field(
    grid: Grid,
    *,
    start: Places | None = None,
    nearest: bool = False,
    moves: Literal[4, 8] | None = None,
    ridge: bool = False,
    wrap: bool | None = None,
    name: str | None = None,
    avoid: Places | None = None,
    snap: bool = False,
    max: Limit | None = None,
    nodata: Values | None = None,
    encoding: str | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    verify: bool = False,
    threads: SupportsIndex | None = None,
) -> Any:
    """The level that joins every cell to a start, with NaN where none does.

    It is float32 for a grid of float32 or of up to 16 bits, and otherwise float64. From the edge with eight
    moves, it is the depression-filled elevation model.

    Args:
        nearest: Also map the number of each cell's nearest start, or -1. Starts count from 0, but the cells
            of a mask carry its values.

    Returns:
        The field, or a tuple of it and that map.

    A DataArray gives a DataArray. The other keywords are those of `flood`.

    >>> import gridford
    >>> gridford.flood_field([[5, 5, 5], [5, 1, 5], [5, 5, 3]], start="edge", moves=8)[1]
    array([5., 3., 5.])
    """


def _depth(rule: Rule, arguments: Keywords) -> Any:
    return _call.field(rule, arguments | {"depth": True})


@overload
def flood_depth(grid: DataArray, **options: Unpack[_Depth]) -> DataArray: ...
@overload
def flood_depth(grid: Grid, **options: Unpack[_Depth]) -> Levels: ...
@runs(_depth, FLOOD)
def flood_depth(
    grid: Grid,
    *,
    max: Limit | None = None,
    start: Places | None = None,
    moves: Literal[4, 8] | None = None,
    wrap: bool | None = None,
    name: str | None = None,
    avoid: Places | None = None,
    snap: bool = False,
    nodata: Values | None = None,
    encoding: str | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    verify: bool = False,
    threads: SupportsIndex | None = None,
) -> Any:
    """The depth of the water that is joined to a start, with NaN where it is dry, as behind a dike.

    Args:
        max: The level of the water. It must be given.

    The type and the other keywords are those of `flood_field`.

    >>> import gridford
    >>> gridford.flood_depth([[0, 2, 5, 1]], start=(0, 0), max=3)
    array([[ 3.,  1., nan, nan]])
    """

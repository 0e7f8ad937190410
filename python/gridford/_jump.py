"""The rule `jump`: the fewest jumps over gaps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from . import _call, _usage
from ._keywords import Keywords
from ._route import Route
from ._rule import Rule
from ._signatures import runs
from ._types import (
    Counts,
    Crs,
    Grid,
    JourneyOptions,
    Limit,
    LinkList,
    Options,
    Pairs,
    Places,
    Quantity,
    Reach,
    Values,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack
    from xarray import DataArray


def _usage_of(name: str, keywords: Keywords) -> _usage.Usage:
    if name == "heights":
        return _usage.LEVELS
    return _usage.MARKS if keywords.get("ground") is None else _usage.NUMBERS


JUMP = Rule("jump", _usage_of, has_fields_in_chunks=True)


class _Field(Options, total=False):
    gap: int | str
    reach: Reach | None
    ground: Values | None
    moves: Literal[4, 8] | None
    walls: Places | None
    heights: Grid | None
    climb: Quantity | None
    drop: Quantity | None
    links: LinkList | None
    clearance: Quantity | None


class _Journey(_Field, JourneyOptions, total=False):
    pass


@overload
def jump(grid: Grid, *, pairs: None = None, **options: Unpack[_Journey]) -> Route: ...
@overload
def jump(grid: Grid, *, pairs: Pairs, **options: Unpack[_Journey]) -> list[Route]: ...
@runs(_call.journey, JUMP)
def jump(
    grid: Grid,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    pairs: Pairs | None = None,
    gap: int | str = 1,
    reach: Reach | None = None,
    ground: Values | None = None,
    moves: Literal[4, 8] | None = None,
    walls: Places | None = None,
    heights: Grid | None = None,
    climb: Quantity | None = None,
    drop: Quantity | None = None,
    links: LinkList | None = None,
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
    """The fewest jumps from ground to ground. Walking is free, and a jump goes over all but walls.

    Args:
        grid: Ground and gaps.
        gap: How many cells a straight jump clears, or a distance between nearest edges, such as "150m".
        reach: The shape of a jump's range, for a gap in cells. The default is "diamond".
        ground: The values that are ground, as in [41, 42] or ">=0.5". The default is all but 0.
        moves: The neighbours that can be walked to. The default is 4, or 8 on a map.
        walls: Cells that no jump passes over, and no diagonal step squeezes between.
        heights: A second grid, for `climb` and `drop`.
        climb: How much higher than it began a step or a jump may end, in the unit of `heights` or as in "2m".
        drop: Likewise, how much lower.
        links: Portals, ferries or tunnels: a list of `(from, to)`, `(from, to, cost)` or
            `(from, to, cost, one_way)`, or a data frame or a path as for `pairs`, which may have those columns.
            A cost is a whole number of jumps, and 1 by default.

    The other keywords are those of every rule; see `help(gridford)`.

    >>> import gridford
    >>> gridford.jump([[1, 1, 0, 0, 1]], gap=2)
    <Route by jump: value 1, 3 cells from (0, 0) to (0, 4)>
    """


@overload
def jump_field(
    grid: DataArray, *, nearest: Literal[False] = False, **options: Unpack[_Field]
) -> DataArray: ...
@overload
def jump_field(grid: Grid, *, nearest: Literal[False] = False, **options: Unpack[_Field]) -> Counts: ...
@overload
def jump_field(
    grid: DataArray, *, nearest: Literal[True], **options: Unpack[_Field]
) -> tuple[DataArray, DataArray]: ...
@overload
def jump_field(grid: Grid, *, nearest: Literal[True], **options: Unpack[_Field]) -> tuple[Counts, Counts]: ...
@overload
def jump_field(grid: Grid, *, nearest: bool = False, **options: Unpack[_Field]) -> Any: ...
@runs(_call.field, JUMP)
def jump_field(
    grid: Grid,
    *,
    start: Places | None = None,
    nearest: bool = False,
    gap: int | str = 1,
    reach: Reach | None = None,
    ground: Values | None = None,
    moves: Literal[4, 8] | None = None,
    walls: Places | None = None,
    heights: Grid | None = None,
    climb: Quantity | None = None,
    drop: Quantity | None = None,
    links: LinkList | None = None,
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
    """The fewest jumps to every cell, as int32 with -1 where unreached.

    Args:
        nearest: Also map the number of each cell's nearest start, or -1. Starts count from 0, but the cells
            of a mask carry its values.

    Returns:
        The field, or a tuple of it and that map.

    A DataArray gives a DataArray. The other keywords are those of `jump`.

    >>> import gridford
    >>> gridford.jump_field([[1, 0, 1, 0, 0, 1]])
    array([[ 0, -1,  1, -1, -1, -1]], dtype=int32)
    """

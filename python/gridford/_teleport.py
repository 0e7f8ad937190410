"""The rule `teleport`: the fewest teleports."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _call
from ._route import Route
from ._rule import Rule
from ._signatures import runs
from ._types import Counts, Crs, Grid, JourneyOptions, Leads, Limit, Options, Pairs, Places, Values

if TYPE_CHECKING:
    from typing_extensions import Unpack
    from xarray import DataArray

TELEPORT = Rule("teleport")


class _Field(Options, total=False):
    leads: Leads


class _Journey(_Field, JourneyOptions, total=False):
    pass


@overload
def teleport(grid: Grid, *, pairs: None = None, **options: Unpack[_Journey]) -> Route: ...
@overload
def teleport(grid: Grid, *, pairs: Pairs, **options: Unpack[_Journey]) -> list[Route]: ...
@runs(_call.journey, TELEPORT)
def teleport(
    grid: Grid,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    pairs: Pairs | None = None,
    leads: Leads = "factor",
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
    """The fewest teleports through a room in which each cell's number says where it leads.

    Args:
        grid: Whole numbers. One that leads nowhere is a dead end.
        leads: By "factor", x leads to every cell with (row + 1) * (col + 1) == x. By "step", it leads
            exactly x cells up, down, left or right.

    The other keywords are those of every rule; see `help(gridford)`.

    >>> import gridford
    >>> gridford.teleport([[3, 1, 6], [1, 1, 1]]).cells.tolist()
    [[0, 0], [0, 2], [1, 2]]
    """


@overload
def teleport_field(grid: DataArray, **options: Unpack[_Field]) -> DataArray: ...
@overload
def teleport_field(grid: Grid, **options: Unpack[_Field]) -> Counts: ...
@runs(_call.field, TELEPORT)
def teleport_field(
    grid: Grid,
    *,
    start: Places | None = None,
    leads: Leads = "factor",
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
    """The fewest teleports to every cell, as int32 with -1 where unreached.

    A DataArray gives a DataArray. The keywords are those of `teleport`.

    >>> import gridford
    >>> gridford.teleport_field([[2, 9, 1, 9]], leads="step")
    array([[0, 2, 1, 2]], dtype=int32)
    """

"""The rule `custom`: steps of the user's own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _call
from ._route import Route
from ._rule import Rule
from ._signatures import runs
from ._types import Combine, Crs, JourneyOptions, Limit, LinkList, Pairs, Places, Steps, Values

if TYPE_CHECKING:
    from typing_extensions import Unpack

CUSTOM = Rule("custom")


class _Journey(JourneyOptions, total=False):
    combine: Combine
    links: LinkList | None


@overload
def custom(steps: Steps, *, pairs: None = None, **options: Unpack[_Journey]) -> Route: ...
@overload
def custom(steps: Steps, *, pairs: Pairs, **options: Unpack[_Journey]) -> list[Route]: ...
@runs(_call.journey, CUSTOM)
def custom(
    steps: Steps,
    *,
    start: Places | None = None,
    goal: Places | None = None,
    pairs: Pairs | None = None,
    combine: Combine = "sum",
    links: LinkList | None = None,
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
    """The best route by steps of your own. Of equal routes, it is one with the fewest steps.

    Args:
        steps: For each move `(down, right)`, a grid of its cost *from* each cell, or one number for all cells.
            Infinity or NoData forbids the move, and no cost may be negative. A move off the grid does not exist.
        combine: A route's value is the "sum" of its steps' costs, or the "max" of them. A start has the value 0.
        links: Further steps, as for `cost`: a list of `(from, to)`, `(from, to, cost)` or `(from, to, cost, one_way)`.

    The other keywords are those of every rule; see `help(gridford)`.

    >>> import gridford
    >>> tolls = [[1, 9, 1], [2, 2, 1]]
    >>> gridford.custom({(0, 1): tolls, (1, 0): tolls})
    <Route by custom: value 5, 4 cells from (0, 0) to (1, 2)>
    """


@runs(_call.field, CUSTOM)
def custom_field(
    steps: Steps,
    *,
    start: Places | None = None,
    combine: Combine = "sum",
    links: LinkList | None = None,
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
    """The best value of every cell by steps of your own, as float64 with NaN where unreached.

    It is a DataArray if the first grid among the steps is one. The keywords are those of `custom`.

    >>> import gridford
    >>> gridford.custom_field({(0, 1): [[3, 1, 4, 1]]}, start=(0, 1), combine="max")
    array([[nan,  0.,  1.,  4.]])
    """

"""Results that are areas: the contours of each rule's field, and the patches and gaps of `jump`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict

from . import _call, _cost, _flood, _jump, _keywords, _teleport, _tide
from ._keywords import Keywords
from ._layer import Layer
from ._rule import Rule
from ._signatures import checked
from ._types import Crs, Grid, Limit, Places, Quantity, Reach, Values

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Landscape(TypedDict, total=False):
    gap: int | str
    reach: Reach | None
    ground: Values | None
    moves: Literal[4, 8] | None
    walls: Places | None
    avoid: Places | None
    clearance: Quantity | None
    nodata: Values | None
    encoding: str | None
    crs: Crs | None
    cell_size: Values | None
    threads: SupportsIndex | None


def cost_contours(
    grid: Grid,
    *,
    levels: Limit | Iterable[Limit] | None = None,
    nearest: bool = False,
    **options: Unpack[_cost._Field],
) -> Layer:
    """For each level, the polygon of all that is reached within it, with `level` and `square_metres`.

    The widest comes first. Outlines run where the field has the level, between the centres of cells.

    Args:
        levels: Values of the field. Where those are seconds, also durations such as "90min". The default is `max`.
        nearest: Give one polygon for each start and level, with `site`: its name, or else its number. With no
            levels, each is a whole catchment.

    The other keywords are those of `cost_field`.

    >>> import gridford
    >>> hours = gridford.cost_contours("examples/jacksboro.tif", walk=True, start=(170, 200), levels=["1h", "2h"])
    >>> hours, hours["level"]
    (<Layer 'contours' of 2 features: level, square_metres>, [7200.0, 3600.0])
    """
    return _layer(_cost.COST, _cost.cost_field, grid, {**options, "nearest": nearest}, "contours", levels)


def flood_contours(
    grid: Grid,
    *,
    levels: Limit | Iterable[Limit] | None = None,
    nearest: bool = False,
    **options: Unpack[_flood._Field],
) -> Layer:
    """The extent of the water at each level, which may have a unit, as in "2m". Shores run at that height.

    The result, `levels` and `nearest` are as for `cost_contours`. The other keywords are those of `flood_field`.

    >>> import gridford
    >>> gridford.flood_contours([[0, 4, 0]], start=(0, 0), levels=1, cell_size=10)["square_metres"]
    [75.0]
    """
    return _layer(_flood.FLOOD, _flood.flood_field, grid, {**options, "nearest": nearest}, "contours", levels)


def jump_contours(
    grid: Grid,
    *,
    levels: Limit | Iterable[Limit] | None = None,
    nearest: bool = False,
    **options: Unpack[_jump._Field],
) -> Layer:
    """As `cost_contours`, for counts of jumps. The other keywords are those of `jump_field`.

    >>> import gridford
    >>> gridford.jump_contours([[1, 0, 1, 0, 1]], start=(0, 0), levels=1, cell_size=10)["square_metres"]
    [200.0]
    """
    return _layer(_jump.JUMP, _jump.jump_field, grid, {**options, "nearest": nearest}, "contours", levels)


def teleport_contours(
    grid: Grid, *, levels: Limit | Iterable[Limit] | None = None, **options: Unpack[_teleport._Field]
) -> Layer:
    """As `cost_contours`, for counts of teleports. The other keywords are those of `teleport_field`.

    >>> import gridford
    >>> gridford.teleport_contours([[2, 9, 1, 9]], start=(0, 0), levels=[0, 1])["level"]
    [1.0, 0.0]
    """
    return _layer(_teleport.TELEPORT, _teleport.teleport_field, grid, {**options}, "contours", levels)


def tide_contours(
    grid: Grid, *, levels: Limit | Iterable[Limit] | None = None, **options: Unpack[_tide._Field]
) -> Layer:
    """As `cost_contours`, for times of arrival. The other keywords are those of `tide_field`.

    >>> import gridford
    >>> gridford.tide_contours([[0, 0, 0, 0]], start=(0, 0), levels=[1, 2])["level"]
    [2.0, 1.0]
    """
    return _layer(_tide.TIDE, _tide.tide_field, grid, {**options}, "contours", levels)


def jump_patches(grid: Grid, **options: Unpack[_Landscape]) -> Layer:
    """Each connected patch of ground, as a polygon along the sides of its cells. It needs no start.

    The columns are `patch`, `square_metres`, `group`, `critical` and `cells`. Patches that jumps join share a
    group, and one is critical if its loss would split that. Both count from 1. The keywords are those of `jump`.

    >>> import gridford
    >>> patches = gridford.jump_patches([[1, 0, 1, 0, 1, 0, 0, 1]])
    >>> patches["group"], patches["critical"]
    ([1, 1, 1, 2], [False, True, False, False])
    """
    return _layer(_jump.JUMP, _jump.jump_field, grid, {**options}, "patches")


def jump_gaps(grid: Grid, **options: Unpack[_Landscape]) -> Layer:
    """The shortest jump between each two patches that are in reach of each other, as a line.

    `from` and `to` are the numbers of `jump_patches`. The least gap that allows the jump is in `metres` if `gap`
    is a distance, and otherwise in `cells`. The keywords are those of `jump`.

    >>> import gridford
    >>> gaps = gridford.jump_gaps([[1, 0, 1, 0, 0, 1]], gap="70m", cell_size=30)
    >>> gaps["from"], gaps["to"], gaps["metres"]
    ([1, 2], [2, 3], [30.0, 60.0])
    """
    return _layer(_jump.JUMP, _jump.jump_field, grid, {**options}, "gaps")


def _layer(
    rule: Rule, field: Callable[..., Any], grid: Grid, options: Keywords, output: str, levels: object = None
) -> Layer:
    arguments = checked(field, grid, options)
    return _call.areas(rule, arguments | {"levels": _keywords.durations_as_text(levels)}, output)

"""Many sites at once: each rule's matrix between them, and its network."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, SupportsIndex, TypeAlias

from . import _call, _cost, _flood, _jump, _teleport, _tide
from ._connections import Matrix, Network
from ._signatures import checked
from ._types import Grid, Pairs

if TYPE_CHECKING:
    from typing_extensions import Unpack

NetworkKind: TypeAlias = 'Literal["tree", "all"] | SupportsIndex'


def cost_matrix(grid: Grid, **options: Unpack[_cost._Journey]) -> Matrix:
    """The least cost from each site of `start` to each of `goal`, or with no goal to each other.

    A site is one cell, one feature of a file or a frame, or one value of a mask. At any angle the values are
    those of the field. The keywords are those of `cost`.

    >>> import gridford
    >>> gridford.cost_matrix([[1, 1, 3]], start=[(0, 0), (0, 2)]).values
    array([[0., 3.],
           [3., 0.]])
    """
    return _call.matrix(_cost.COST, checked(_cost.cost, grid, {**options}))


def cost_network(
    grid: Grid,
    *,
    network: NetworkKind | None = None,
    pairs: Pairs | None = None,
    density: bool = False,
    **options: Unpack[_cost._Journey],
) -> Network:
    """The least-cost paths that join the sites of `start`, as a layer of lines.

    Args:
        network: "tree", the default, for the cheapest spanning tree; "all" to join each with each; or a number, to
            join each with so many of its nearest. With `goal`, each start is joined to all of those, or the nearest.
        pairs: Journeys to take as the links, in place of sites.
        density: Also map how many of the routes pass through each cell.

    The other keywords are those of `cost`. With `no_route`, the links have values but no lines.

    >>> import gridford
    >>> tree = gridford.cost_network([[1, 1, 1, 1]], start=[(0, 0), (0, 3), (0, 1)])
    >>> tree["from"], tree["to"], tree["value"]
    (['0,0', '0,3'], ['0,1', '0,1'], [1.0, 2.0])
    """
    arguments = checked(_cost.cost, grid, {**options, "pairs": pairs})
    return _call.network(_cost.COST, arguments, network, density)


def flood_matrix(grid: Grid, **options: Unpack[_flood._Journey]) -> Matrix:
    """As `cost_matrix`, with the values and the keywords of `flood`.

    >>> import gridford
    >>> gridford.flood_matrix([[1, 9, 2]], start=["left", "right"]).values.tolist()
    [[1.0, 9.0], [9.0, 2.0]]
    """
    return _call.matrix(_flood.FLOOD, checked(_flood.flood, grid, {**options}))


def flood_network(
    grid: Grid,
    *,
    network: NetworkKind | None = None,
    pairs: Pairs | None = None,
    density: bool = False,
    **options: Unpack[_flood._Journey],
) -> Network:
    """As `cost_network`, with the routes and the keywords of `flood`.

    >>> import gridford
    >>> gridford.flood_network([[1, 9, 2]], start=["left", "right"])["value"]
    [9.0]
    """
    arguments = checked(_flood.flood, grid, {**options, "pairs": pairs})
    return _call.network(_flood.FLOOD, arguments, network, density)


def jump_matrix(grid: Grid, **options: Unpack[_jump._Journey]) -> Matrix:
    """As `cost_matrix`, with the values and the keywords of `jump`.

    >>> import gridford
    >>> gridford.jump_matrix([[1, 0, 1]], start=["left", "right"]).values.tolist()
    [[0.0, 1.0], [1.0, 0.0]]
    """
    return _call.matrix(_jump.JUMP, checked(_jump.jump, grid, {**options}))


def jump_network(
    grid: Grid,
    *,
    network: NetworkKind | None = None,
    pairs: Pairs | None = None,
    density: bool = False,
    **options: Unpack[_jump._Journey],
) -> Network:
    """As `cost_network`, with the routes and the keywords of `jump`.

    >>> import gridford
    >>> gridford.jump_network([[1, 0, 1]], start=["left", "right"])["value"]
    [1.0]
    """
    arguments = checked(_jump.jump, grid, {**options, "pairs": pairs})
    return _call.network(_jump.JUMP, arguments, network, density)


def teleport_matrix(grid: Grid, **options: Unpack[_teleport._Journey]) -> Matrix:
    """As `cost_matrix`, with the values and the keywords of `teleport`.

    >>> import gridford
    >>> gridford.teleport_matrix([[2, 9, 1]], start=(0, 0), goal=(0, 2), leads="step").values.tolist()
    [[1.0]]
    """
    return _call.matrix(_teleport.TELEPORT, checked(_teleport.teleport, grid, {**options}))


def teleport_network(
    grid: Grid,
    *,
    network: NetworkKind | None = None,
    pairs: Pairs | None = None,
    density: bool = False,
    **options: Unpack[_teleport._Journey],
) -> Network:
    """As `cost_network`, with the routes and the keywords of `teleport`.

    >>> import gridford
    >>> gridford.teleport_network([[2, 9, 1]], start=(0, 0), goal=(0, 2), leads="step", network="all")["value"]
    [1.0]
    """
    arguments = checked(_teleport.teleport, grid, {**options, "pairs": pairs})
    return _call.network(_teleport.TELEPORT, arguments, network, density)


def tide_matrix(grid: Grid, **options: Unpack[_tide._Journey]) -> Matrix:
    """As `cost_matrix`, with the values and the keywords of `tide`.

    >>> import gridford
    >>> gridford.tide_matrix([[0, 5, 0]], start="left", goal="right").values.tolist()
    [[7.0]]
    """
    return _call.matrix(_tide.TIDE, checked(_tide.tide, grid, {**options}))


def tide_network(
    grid: Grid,
    *,
    network: NetworkKind | None = None,
    pairs: Pairs | None = None,
    density: bool = False,
    **options: Unpack[_tide._Journey],
) -> Network:
    """As `cost_network`, with the routes and the keywords of `tide`.

    >>> import gridford
    >>> gridford.tide_network([[0, 5, 0]], start="left", goal="right", network="all")["value"]
    [7.0]
    """
    arguments = checked(_tide.tide, grid, {**options, "pairs": pairs})
    return _call.network(_tide.TIDE, arguments, network, density)

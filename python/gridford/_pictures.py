"""Pictures for a report: what each rule's `--picture` draws."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _call, _cost, _flood, _jump, _keywords, _sites, _teleport, _tide
from ._keywords import Keywords
from ._rule import Rule
from ._signatures import checked
from ._types import Grid, Limit, Pairs, Path

if TYPE_CHECKING:
    from typing_extensions import Unpack


def cost_picture(
    grid: Grid,
    path: Path,
    *,
    levels: Limit | Iterable[Limit] | None = None,
    nearest: bool = False,
    corridor: bool = False,
    network: _sites.NetworkKind | None = None,
    pairs: Pairs | None = None,
    **options: Unpack[_cost._Journey],
) -> None:
    """Draws a map in a .png file: the route to `goal`, or with only a `start` all that is reached.

    Args:
        levels: Cut the field into bands at these values, as `cost_contours` does.
        nearest: Give each cell the colour of its nearest start.
        corridor: Colour the cells through which a detour adds little to the journey.
        network: Draw the links of `cost_network`: "tree", "all" or a number.
        pairs: Draw the routes of all these journeys.

    The other keywords are those of `cost`.

    >>> import gridford, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     gridford.cost_picture([[1, 1, 3]], f"{folder}/bands.png", start="left", levels=[1, 2])
    """
    shown = {"levels": levels, "nearest": nearest, "corridor": corridor, "network": network}
    _draw(_cost.COST, _cost.cost, grid, path, {**options, "pairs": pairs}, shown)


def flood_picture(
    grid: Grid,
    path: Path,
    *,
    levels: Limit | Iterable[Limit] | None = None,
    nearest: bool = False,
    depth: bool = False,
    network: _sites.NetworkKind | None = None,
    pairs: Pairs | None = None,
    **options: Unpack[_flood._Journey],
) -> None:
    """As `cost_picture`, with the keywords of `flood`. `depth` shows that of the water at the level `max`.

    >>> import gridford, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     gridford.flood_picture([[-1, 1, 5]], f"{folder}/flood.png", start="left", max=2, depth=True)
    """
    shown = {"levels": levels, "nearest": nearest, "depth": depth, "network": network}
    _draw(_flood.FLOOD, _flood.flood, grid, path, {**options, "pairs": pairs}, shown)


def jump_picture(
    grid: Grid,
    path: Path,
    *,
    levels: Limit | Iterable[Limit] | None = None,
    nearest: bool = False,
    patches: bool = False,
    network: _sites.NetworkKind | None = None,
    pairs: Pairs | None = None,
    **options: Unpack[_jump._Journey],
) -> None:
    """As `cost_picture`, with the keywords of `jump`. `patches` shows those of `jump_patches`, with their gaps.

    >>> import gridford, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     gridford.jump_picture([[1, 0, 1, 0, 1]], f"{folder}/stones.png", patches=True)
    """
    shown = {"levels": levels, "nearest": nearest, "patches": patches, "network": network}
    _draw(_jump.JUMP, _jump.jump, grid, path, {**options, "pairs": pairs}, shown)


def teleport_picture(
    grid: Grid,
    path: Path,
    *,
    levels: Limit | Iterable[Limit] | None = None,
    network: _sites.NetworkKind | None = None,
    pairs: Pairs | None = None,
    **options: Unpack[_teleport._Journey],
) -> None:
    """As `cost_picture`, with the keywords of `teleport`.

    >>> import gridford, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     gridford.teleport_picture([[2, 9, 1]], f"{folder}/room.png", start="left", leads="step")
    """
    shown = {"levels": levels, "network": network}
    _draw(_teleport.TELEPORT, _teleport.teleport, grid, path, {**options, "pairs": pairs}, shown)


def tide_picture(
    grid: Grid,
    path: Path,
    *,
    levels: Limit | Iterable[Limit] | None = None,
    last_safe: bool = False,
    network: _sites.NetworkKind | None = None,
    pairs: Pairs | None = None,
    **options: Unpack[_tide._Journey],
) -> None:
    """As `cost_picture`, with the keywords of `tide`. With no start, `last_safe` shows the last safe moments.

    >>> import gridford, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     gridford.tide_picture([[0, 5, 0]], f"{folder}/times.png", start="left")
    """
    shown = {"levels": levels, "last_safe": last_safe, "network": network}
    _draw(_tide.TIDE, _tide.tide, grid, path, {**options, "pairs": pairs}, shown)


def _draw(
    rule: Rule, journey: Callable[..., Any], grid: Grid, path: Path, options: Keywords, shown: Keywords
) -> None:
    arguments = checked(journey, grid, options) | shown
    arguments["levels"] = _keywords.durations_as_text(shown["levels"])
    has_routes = any(arguments.get(name) is not None for name in ("goal", "network", "pairs"))
    arguments["field"] = arguments.get("start") is not None and not has_routes
    _call.picture(rule, arguments, path)

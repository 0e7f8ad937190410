"""What a call must know of a rule. Each rule's own file says where it differs from this."""

from __future__ import annotations

from typing import NamedTuple

from . import _usage
from ._keywords import Keywords


class InChunks(NamedTuple):
    """How a rule runs on a grid in chunks."""

    # The type of its field, unless that follows the grid's.
    field_type: str | None = None
    has_fields: bool = True
    has_routes: bool = True
    # Whether cheap routes weave along a cut, so that deeper borders save visits.
    weaves: bool = False
    # Routes that are equally good may differ by this share, as their steps round.
    rounding: float = 0


class Rule:
    name: str
    # Whether its values count moves, and so are integers.
    counts = False
    # Whether its values are levels: each is the height of some cell, and a route has a pass.
    has_levels = False
    # The keywords that give further grids.
    layers: tuple[str, ...] = ()
    # The switch with which a field has a goal.
    goal_switch = "corridor"
    in_chunks = InChunks(has_fields=False, has_routes=False)

    def usage(self, keyword: str, keywords: Keywords) -> _usage.Usage:
        """That of the "grid", or of one of the `layers`."""
        return _usage.NUMBERS

    def translate(self, keywords: Keywords) -> None:
        """Puts those of its own keywords that have many forms into one that the bindings take."""

    def field_name(self, keywords: Keywords) -> str:
        return self.name

    def has_heights(self, keywords: Keywords) -> bool:
        """Whether the grid holds the heights of a route's cells."""
        return False

    def has_length(self, keywords: Keywords) -> bool:
        """Whether a route has a length on the ground."""
        return False

    def has_shores(self, keywords: Keywords) -> bool:
        """Whether the NoData under a mask is a sea, so that the mask stands for its shore too."""
        return False

"""The steps of `custom`, as a list of moves, each with a grid of its costs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from . import _grids, _usage
from ._arrays import Source
from ._keywords import Keywords, NoData

_FORM = "steps must be a dict of moves and their costs, as in {(0, 1): right, (1, 0): down}"
# A longer move leaves any grid too, and this one fits 32 bits.
_FAR = 2**31 - 1


def take(keywords: Keywords, nodata: NoData | None) -> _grids.InputGrid:
    """Replaces the keyword `steps`. The grid that is returned is all ones, and lies where that of the first move does."""
    given = keywords["steps"]
    if not isinstance(given, Mapping):
        raise TypeError(f"{_FORM}, not {type(given).__name__}")
    moves = [(_move(move), costs) for move, costs in given.items()]
    grids = [(move, costs) for move, costs in moves if not _is_number(costs)]
    if not grids:
        raise ValueError(
            "steps needs a grid of costs for at least one move, to tell how many cells there are"
        )
    first = _grids.take(grids[0][1], f"steps[{grids[0][0]}]", _usage.STEPS, keywords, nodata, "custom")
    shape = first.source.shape

    def source(move: tuple[int, int], costs: Any) -> Source:
        name = f"steps[{move}]"
        if _is_number(costs):
            return Source(np.full(shape, costs, np.float64), (), None)
        is_first = costs is grids[0][1]
        found = first.source if is_first else _grids.layer(costs, name, _usage.STEPS, first, nodata)
        if found.unread:
            raise ValueError(f"custom cannot run on a grid in chunks; compute() {name} first")
        if found.shape != shape:
            raise ValueError(f"{name} has the shape {found.shape}, but steps[{grids[0][0]}] has {shape}")
        return found

    sources = {move: source(move, costs) for move, costs in grids + [it for it in moves if _is_number(it[1])]}
    keywords["steps"] = [(move, sources[move]) for move, _ in moves]
    ones = Source(np.ones(shape, np.uint8), (), first.source.placement)
    return replace(first, source=ones, further=(first.source, *first.further))


def _is_number(costs: object) -> bool:
    return isinstance(costs, int | float | np.integer | np.floating) and not isinstance(costs, bool)


def _move(move: Any) -> tuple[int, int]:
    is_pair = isinstance(move, tuple) and len(move) == 2
    if not (is_pair and all(isinstance(it, int | np.integer) and not isinstance(it, bool) for it in move)):
        raise TypeError(f"a move of steps is two integers, (down, right), not {move!r}")
    down, right = (max(-_FAR, min(int(it), _FAR)) for it in move)
    return down, right

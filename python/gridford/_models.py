"""A walk's model of slopes, as plain data."""

import math
import os
from collections.abc import Callable
from typing import Any

import numpy as np

# Each quarter of a per cent up to 45°, and each half degree beyond.
_STEEP = [math.tan(math.radians(halves / 2)) for halves in range(91, 180)]
_SLOPES = [-slope for slope in _STEEP[::-1]] + [step / 400 for step in range(-400, 401)] + _STEEP


def plain(model: Any) -> str | dict[str, Any]:
    """A name or a path, or the rows that a function gives."""
    if isinstance(model, str | os.PathLike):
        return os.fsdecode(model)
    if not callable(model):
        raise TypeError(f"model must be a name, a path or a function, not {type(model).__name__}")
    with np.errstate(all="ignore"):
        return {"holds": "cost", "rows": [(slope, _cost(model, slope)) for slope in _SLOPES]}


def _cost(function: Callable[[float], Any], slope: float) -> float:
    try:
        cost = function(slope)
    except (OverflowError, ZeroDivisionError):
        # On a cliff, a pace overflows, or a speed comes to 0.
        return math.inf
    if isinstance(cost, str | bytes) or np.ndim(cost) or not hasattr(cost, "__float__"):
        raise TypeError(f"model must return a number, but for a slope of {slope:.4g} it returned {cost!r}")
    return float(cost)

"""Options in Python's forms, as the text that the command line takes. Both then check them alike."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, TypeAlias

import numpy as np

from ._arrays import EXACT

Keywords: TypeAlias = dict[str, Any]

PLACES = ("start", "goal", "avoid")
_DURATIONS = (timedelta, np.timedelta64)


def translate(keywords: Keywords) -> None:
    """Those that every rule has."""
    crs, cell_size = keywords.get("crs"), keywords.get("cell_size")
    if crs is not None and hasattr(crs, "to_wkt"):
        keywords["crs"] = crs.to_wkt()
    if cell_size is not None:
        keywords["cell_size"] = numbers(cell_size, "cell_size")
    if isinstance(keywords.get("max"), _DURATIONS):
        keywords["max"] = f"{np.timedelta64(keywords['max']) / np.timedelta64(1, 's'):f}s"


def nodata(given: object) -> tuple[tuple[float, ...], bool]:
    """The further values that are NoData, and whether the grid's own still count."""
    values, keeps_own = [], True
    for value in () if given is None else _listed(given):
        text = _text(value, "nodata", may_be_huge=True).strip()
        if text.lower() == "none":
            keeps_own = False
            continue
        try:
            # An integer stays one, so that it finds its cells in 64 bits.
            is_integer = text.lstrip("-").isdecimal() and len(text) <= 20
            values.append(int(text) if is_integer else float(text))
        except ValueError:
            raise ValueError(
                f"invalid value {text!r} for nodata: this is neither a number nor 'none'"
            ) from None
    return tuple(values), keeps_own


def numbers(given: object, name: str) -> str:
    return ",".join(_text(value, name) for value in _listed(given))


def friction(friction: Any) -> str:
    if isinstance(friction, str | os.PathLike):
        return str(os.fspath(friction))
    if not hasattr(friction, "items"):
        raise TypeError(
            f"friction must map classes to frictions, or be a path, not {type(friction).__name__}"
        )
    entries = [
        f"{_text(kind, 'a class')}={'inf' if value is None else _text(value, 'a friction')}"
        for kind, value in friction.items()
    ]
    if not entries:
        raise ValueError("friction names no class")
    return ",".join(entries)


def _listed(given: object) -> Iterable[object]:
    if isinstance(given, np.ndarray):
        return given.ravel()
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        return given
    return (given,)


def _text(value: object, name: str, may_be_huge: bool = False) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer | np.bool_):
        if abs(int(value)) > EXACT and not may_be_huge:
            raise ValueError(f"{name} is {value}, but integers end at 2^53")
        return str(int(value))
    if isinstance(value, float | np.floating):
        return repr(float(value))
    raise TypeError(f"{name} must be a number or a string, not {type(value).__name__}")

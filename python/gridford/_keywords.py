"""Keywords that have many forms in Python, each put into one that is plain data."""

import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ._arrays import EXACT

Keywords: TypeAlias = dict[str, Any]


class NoData(NamedTuple):
    further: tuple[float, ...] = ()
    # Whether the grid's own values still count.
    keeps_own: bool = True


def crs(given: Any) -> object:
    return given.to_wkt() if hasattr(given, "to_wkt") else given


def nodata(given: object) -> NoData:
    values = [] if given is None else [_plain(it, "nodata", may_be_huge=True) for it in _listed(given)]
    further = [value for value in values if str(value).strip().lower() != "none"]
    return NoData(tuple(map(_mark, further)), keeps_own=len(further) == len(values))


def _mark(value: float | str) -> float:
    if isinstance(value, float):
        return value
    text = str(value).strip()
    try:
        # An integer stays one, so that it finds its cells in 64 bits.
        return int(text) if text.lstrip("-").isdecimal() and len(text) <= 20 else float(text)
    except ValueError:
        raise ValueError(f"invalid value {text!r} for nodata: this is neither a number nor 'none'") from None


def numbers(given: object, name: str) -> object:
    """Strings, which may have units, are one text for the option's own parser."""
    values = [_plain(value, name) for value in _listed(given)]
    if len(values) == 1:
        return values[0]
    return ",".join(map(str, values)) if str in map(type, values) else values


def classes(given: Any, name: str) -> object:
    if isinstance(given, str | os.PathLike):
        return str(os.fspath(given))
    if not hasattr(given, "items"):
        raise TypeError(f"{name} must map classes to {name}s, or be a path, not {type(given).__name__}")
    entries = [
        (_plain(kind, "a class"), np.inf if value is None else _plain(value, f"a {name}"))
        for kind, value in given.items()
    ]
    has_text = any(str in map(type, entry) for entry in entries)
    return ",".join(f"{kind}={value}" for kind, value in entries) if has_text else entries


def durations_as_text(given: object) -> list[object] | None:
    """Of one value or several, each duration becomes text, in seconds."""
    if given is None:
        return None
    return [
        f"{np.timedelta64(value) / np.timedelta64(1, 's'):f}s"
        if isinstance(value, timedelta | np.timedelta64)
        else value
        for value in _listed(given)
    ]


def _listed(given: object) -> Iterable[object]:
    if isinstance(given, np.ndarray):
        return given.ravel()
    return given if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else (given,)


def _plain(value: object, name: str, may_be_huge: bool = False) -> float | str:
    if isinstance(value, int | np.integer | np.bool_):
        if abs(int(value)) > EXACT and not may_be_huge:
            raise ValueError(f"{name} is {value}, but integers end at 2^53")
        return int(value)
    if isinstance(value, str | float | np.floating):
        return str(value) if isinstance(value, str) else float(value)
    raise TypeError(f"{name} must be a number or a string, not {type(value).__name__}")

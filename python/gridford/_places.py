"""Starts, goals and pairs, as lists of strings, paths, `(row, col)` pairs, masks and geometries."""

import os
import pathlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from . import _arrays, _frames, _geometries, _grids, _labelled
from ._arrays import Source
from ._raster import Raster
from ._usage import MARKS, Usage

Place: TypeAlias = str | pathlib.Path | tuple[int, int] | Source | dict[str, Any]

# Any number beyond this is outside the grid too, and this one fits 64 bits.
_FAR = 2**62
_FORMS = (
    "a (row, col) cell, a string such as 'edge' or 'lonlat:8.5,47', a mask, a path, a geometry, "
    "or a list of those"
)
_LINK = "(from, to), (from, to, cost) or (from, to, cost, one_way)"


def places(
    given: Any, keyword: str, grid: _grids.InputGrid, usage: Usage, column: str | None = None
) -> list[Place]:
    """`column` is one that a frame of geometries must bring, beside that of its names."""
    if isinstance(given, str):
        return [given]
    if type(given) is tuple and len(given) == 2 and type(given[0]) is int:
        return [_cell(given, keyword)]
    if isinstance(given, os.PathLike):
        # A missing file is an OSError in Python.
        os.stat(given)
        return [pathlib.Path(given)]
    if _geometries.are_geometries(given):
        return [_geometries.plain(given, keyword, [column, grid.keywords.get("name")])]
    _geometries.refuse_row(given, keyword)
    if isinstance(given, Raster) or (_labelled.is_labelled(given) and given.ndim > 1):
        return [_mask(given, keyword, grid, usage)]
    if _arrays.is_chunked(given) and given.ndim > 1 and (given.shape[1] != 2 or given.dtype.kind not in "iu"):
        return [_mask(given, keyword, grid, usage)]
    if hasattr(given, "__array__"):
        return _of_array(given, keyword, grid, usage)
    if isinstance(given, tuple) and len(given) == 2 and all(getattr(part, "ndim", 0) == 1 for part in given):
        raise ValueError(
            f"{keyword} could be two cells, or rows and columns as from np.nonzero; "
            "give cells in a list, or as np.argwhere(mask), or give the mask itself"
        )
    if not isinstance(given, Iterable) or isinstance(given, bytes | Mapping):
        raise TypeError(f"{keyword} must be {_FORMS}, not {type(given).__name__}")
    items = list(given)
    if items and isinstance(items[0], int | float | np.number | np.bool_):
        if isinstance(given, set | frozenset):
            raise TypeError(f"a cell of {keyword} cannot be a set, which has no order")
        return [_cell(items, keyword)]
    if items and isinstance(items[0], list | tuple) and items[0] and isinstance(items[0][0], bool | np.bool_):
        return [_mask(items, keyword, grid, usage)]
    return [place for item in items for place in places(item, keyword, grid, usage, column)]


def burns(given: Any, grid: _grids.InputGrid) -> list[str | tuple[Place, str]] | None:
    """Each is the command line's text, or a place and the text of its value."""
    refusal = "burn must be {place: value, ...}, [(place, value), ...] or 'PLACE=VALUE'"
    if isinstance(given, str):
        return [given]
    if not isinstance(given, Mapping | Sequence):
        raise TypeError(f"{refusal}, not {type(given).__name__}")
    found: list[str | tuple[Place, str]] = []
    for item in given.items() if isinstance(given, Mapping) else given:
        match item:
            case str():
                found.append(item)
            case (place, str() | int() | float() | np.number() | None as value):
                text = "missing" if value is None else str(value)
                found += [(it, text) for it in places(place, "burn", grid, MARKS, text)]
            case _:
                raise TypeError(f"{refusal}, where a value is a number, None or the name of a column")
    return found or None


def table(given: Any, listed: Callable[[Any], list[Any]]) -> str | bytes | list[Any]:
    """Pairs or links, as a file's path, a frame's CSV, or else what `listed` makes of them."""
    if isinstance(given, str | os.PathLike):
        os.stat(given)
        return str(os.fspath(given))
    return _frames.as_csv(given) if _frames.is_table_of_pairs(given) else listed(given)


def pairs(given: Any) -> list[tuple[str | None, Place, Place]]:
    """The name, start and goal of each journey."""
    refusal = (
        "pairs must be [(start, goal), ...] with a cell or coordinates at each end, or have four columns"
    )
    if np.ma.is_masked(given):
        raise ValueError("pairs has masked numbers; leave those journeys out")
    is_named = isinstance(given, Mapping) and all(isinstance(name, str) for name in given)
    rows = given.values() if is_named else given
    try:
        if hasattr(rows, "__array__"):
            rows = np.asarray(rows).tolist()
        # Four numbers are two cells.
        journeys = [(row[:2], row[2:]) if len(row) == 4 else row for row in map(list, rows)]
        ends = [
            [end if isinstance(end, str) else list(end) for end in (start, goal)] for start, goal in journeys
        ]
    except (TypeError, ValueError) as error:
        raise (ValueError if isinstance(given, Iterable) else TypeError)(refusal) from error
    places = ([end if isinstance(end, str) else _cell(end, "pairs") for end in both] for both in ends)
    names = given if is_named else [None] * len(ends)
    return [(name, start, goal) for name, (start, goal) in zip(names, places, strict=True)]


def links(given: Any) -> list[tuple[Place, Place, float, bool]]:
    """The two ends, the cost and `one_way` of each link."""
    if not isinstance(given, Iterable) or isinstance(given, bytes | Mapping):
        raise TypeError(
            f"links must be a list of {_LINK}, a data frame or a path, not {type(given).__name__}"
        )
    if np.ma.is_masked(given):
        raise ValueError("links has masked numbers; leave those links out")
    return [_link(row) for row in (np.asarray(given).tolist() if hasattr(given, "__array__") else given)]


def _link(given: Any) -> tuple[Place, Place, float, bool]:
    parts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if len(parts) >= 4 and not any(isinstance(part, Iterable) for part in parts):
        # Four numbers are two cells. Beside a cost in one array, they are floats.
        cells = [int(it) if isinstance(it, float) and it.is_integer() else it for it in parts[:4]]
        parts = [cells[:2], cells[2:], *parts[4:]]
    if not (2 <= len(parts) <= 4 and all(isinstance(end, Iterable) for end in parts[:2])):
        raise ValueError(f"a link is {_LINK}, with a cell or coordinates at each end, not {given!r}")
    start, goal = (end if isinstance(end, str) else _cell(list(end), "links") for end in parts[:2])
    cost = parts[2] if len(parts) > 2 else 1
    one_way = parts[3] if len(parts) > 3 else False
    if not isinstance(cost, int | float | np.integer | np.floating) or isinstance(cost, bool):
        raise TypeError(f"a link is {_LINK}, but one has {cost!r} for its cost")
    if isinstance(one_way, Iterable) or one_way not in (False, True):
        raise TypeError(f"a link's one_way is True or False, not {one_way!r}")
    return start, goal, float(cost), bool(one_way)


def _cell(numbers: Sequence[Any], keyword: str) -> tuple[int, int]:
    if len(numbers) != 2:
        advice = "np.argwhere(mask) lists cells, and a mask must be an array"
        raise ValueError(f"a cell of {keyword} is (row, col), but one has {len(numbers)} numbers; {advice}")
    for number in numbers:
        if not isinstance(number, (int, np.integer)) or isinstance(number, bool):
            advice = "coordinates are a string, as in 'lonlat:-84.2,36.6' or 'xy:512300,4023150'"
            raise TypeError(f"a cell of {keyword} is two integers, not {tuple(numbers)}; {advice}")
    row, col = int(numbers[0]), int(numbers[1])
    if abs(row) > _FAR or abs(col) > _FAR:
        raise IndexError(f"grid: {keyword} {row},{col} is outside the grid")
    return row, col


def _of_array(original: Any, keyword: str, grid: _grids.InputGrid, usage: Usage) -> list[Place]:
    given = np.asanyarray(original)
    if given.ndim < 2:
        return places(given.tolist(), keyword, grid, usage)
    could_be_cells = given.dtype.kind in "iu" and given.shape[1:] == (2,)
    if could_be_cells and given.shape == grid.source.shape:
        raise ValueError(
            f"{keyword} could be {len(given)} cells or a mask; "
            "give cells as a list, and a mask as an array of bool or float"
        )
    if given.shape[1:] != (2,) and given.shape != grid.source.shape:
        _frames.refuse_table_of_points(original, keyword)
    if given.shape[1:] != (2,) or given.dtype.kind == "b" or given.shape == grid.source.shape:
        return [_mask(original, keyword, grid, usage)]
    _frames.check_columns(original, keyword)
    return [_cell(row, keyword) for row in given.tolist()]


def _mask(given: Any, keyword: str, grid: _grids.InputGrid, usage: Usage) -> Source:
    return _grids.layer(given, f"the {keyword} mask", usage, grid)

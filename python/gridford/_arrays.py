"""Arrays as people hold them, put into one of the engine's six types in C order."""

from __future__ import annotations

import math
import sys
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

_STORED = frozenset(map(np.dtype, ["u1", "i2", "u2", "i4", "f4", "f8"]))
_WIDENED = {"b1": "u1", "i1": "i2", "f2": "f4"}
# float64 holds every integer up to here.
EXACT = 2**53

Span: TypeAlias = tuple[float, float]


class ValidRange(NamedTuple):
    """Numbers outside it are NoData. Where it has several readings, they must agree on every cell."""

    readings: tuple[Span, ...]
    doubt: str

    def masked(self, numbers: NDArray[Any], nodata: tuple[float, ...], name: str) -> NDArray[Any]:
        with np.errstate(over="ignore"):
            outside, *others = ((numbers < low) | (numbers > high) for low, high in self.readings)
        for other in others:
            if (in_doubt := (outside != other) & ~among(numbers, nodata)).any():
                row, col = np.argwhere(in_doubt)[0]
                raise ValueError(f"{name}: cell {row},{col} may or may not be valid, since {self.doubt}")
        # Chunks must all be of one type.
        return with_nan(numbers, outside) if outside.any() or numbers.dtype.kind != "f" else numbers


class Coding(NamedTuple):
    """What an array's numbers stand for."""

    nodata: tuple[float, ...] = ()
    scale: float = 1.0
    offset: float = 0.0
    # Dask may give a plain chunk of a masked array, which must be stored as the others are.
    is_masked: bool = False
    # The type that Dask was told its chunks have.
    declared: np.dtype[Any] | None = None
    valid: ValidRange | None = None
    # Whether a file held the numbers as integers, so that a fraction among them shows arithmetic.
    is_whole: bool = False
    # The NoData value of heights that have been computed on, which may have moved it.
    moved: float | None = None

    def source(self, array: NDArray[Any], name: str, placement: _native.Placement | None = None) -> Source:
        if self.declared is not None and array.dtype != self.declared:
            array = _as_declared(array, self.declared, name)
        numbers, nodata = stored(np.ma.asanyarray(array) if self.is_masked else array, self.nodata, name)
        if self.is_whole and numbers.dtype.kind == "f" and (np.floor(numbers) < numbers).any():
            raise scaled_twice(name)
        if self.moved is not None and _may_hold_moved(numbers, self.moved):
            raise ValueError(
                f"{name}: it has been computed on since it was read, which seems to have changed the cells that "
                f"held its NoData value {self.moved:g}; open its file with mask_and_scale=True"
            )
        if self.valid:
            numbers = self.valid.masked(numbers, nodata, name)
        if self.scale == 1 and self.offset == 0:
            return Source(numbers, nodata, placement)
        scaled = numbers.astype(np.float64) * self.scale + self.offset
        scaled[among(numbers, nodata)] = np.nan
        return Source(scaled, (), placement)

    def stand_in(self, array: Any, placement: _native.Placement | None) -> Source:
        """For an array that is left unread: one column of NoData, by which its rows are measured."""
        return Source(np.full((array.shape[0], 1), np.nan), (), placement, (0, 0), array.shape, (array, self))


class Source(NamedTuple):
    """A grid as the engine takes it."""

    numbers: NDArray[Any]
    nodata: tuple[float, ...]
    placement: _native.Placement | None
    # If the numbers are a part of a grid in chunks: their first cell, and that grid's shape.
    corner: tuple[int, int] = (0, 0)
    whole: tuple[int, int] | None = None
    unread: tuple[Any, Coding] | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return self.whole or self.numbers.shape


def _may_hold_moved(numbers: NDArray[Any], nodata: float) -> bool:
    """Whether the value that is furthest out on the side of NoData is further from all others than their whole range."""
    values = np.sign(nodata) * numbers[np.isfinite(numbers)]
    furthest = values.max(initial=0)
    others = values[values < furthest]
    # A change of unit from centimetres leaves a hundredth of it.
    if furthest == abs(nodata) or furthest < abs(nodata) / 101:
        return False
    return bool(others.size and furthest - others.max() > np.ptp(others))


def is_chunked(array: object) -> bool:
    """Dask is not imported for that."""
    arrays = sys.modules.get("dask.array")
    return arrays is not None and isinstance(array, arrays.Array)


def holds_booleans(array: Any) -> bool:
    """Among Python's objects, some may be missing."""
    if array.dtype.kind != "O" or is_chunked(array):
        return bool(array.dtype.kind == "b")
    kinds = {type(value) for value in np.ma.compressed(array) if not _is_missing(value)}
    return bool(kinds) and kinds <= {bool, np.bool_}


def scaled_twice(name: str) -> ValueError:
    return ValueError(
        f"{name}: arithmetic may already have applied its scale_factor and add_offset; open it with "
        "mask_and_scale=True, or apply them if that is still due and delete both from its attrs"
    )


def as_array(grid: object, name: str) -> NDArray[Any]:
    """With no copy where it is an array already, and with its mask if it has one."""
    if isinstance(grid, np.ndarray):
        return grid if isinstance(grid, np.ma.MaskedArray) else np.asarray(grid)
    parts = grid[:1] if isinstance(grid, list | tuple) else [grid]
    if any(getattr(part, "__dask_graph__", lambda: None)() is not None for part in parts):
        raise TypeError(f"{name} is on Dask, so it must be one Dask array, or a DataArray of one")
    try:
        has_masked_rows = isinstance(grid, list | tuple) and any(map(np.ma.isMaskedArray, grid))
        array: NDArray[Any] = np.ma.array(grid) if has_masked_rows else np.asarray(grid)
    except ValueError as error:
        raise ValueError(f"{name}: its rows are not all equally long") from error
    if array.dtype.kind == "f" and array.ndim == 2 and not has_masked_rows and (abs(array) >= EXACT).any():
        # NumPy may have rounded an integer that stood among floats.
        return np.array(grid.astype(object) if hasattr(grid, "astype") else grid, dtype=object)
    return array


def two_axes(array: NDArray[Any], name: str) -> NDArray[Any]:
    """Drops a band axis of length 1."""
    shape = array.shape
    if array.ndim == 3 and 1 in (shape[0], shape[2]):
        return array[0] if shape[0] == 1 else array[:, :, 0]
    if array.ndim == 0 and array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be an array of numbers, not {type(array.item()).__name__}")
    if array.ndim != 2:
        advice = "; pick one band" if array.ndim > 2 else "; [values] is a grid of one row"
        raise ValueError(f"{name} must have two axes, but its shape is {shape}{advice}")
    return array


def stored(
    array: NDArray[Any], nodata: tuple[float, ...], name: str
) -> tuple[NDArray[Any], tuple[float, ...]]:
    """The same numbers in a type that the engine stores, and the values among them that are NoData."""
    if array.size > _native.MAX_CELLS:
        size = " by ".join(map(str, array.shape))
        raise ValueError(f"{name}: a grid of {size} is too large; the limit is {_native.MAX_CELLS} cells")
    if type(array) is np.ndarray:
        if array.dtype in _STORED and (flags := array.flags).c_contiguous and flags.aligned:
            return array, nodata
        if array.dtype == np.int64 and not nodata:
            return _narrowed(array, name), ()

    missing, numbers = np.ma.getmask(array), np.asarray(array)
    kind, code = numbers.dtype.kind, numbers.dtype.str[1:]
    if kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {numbers.dtype}")
    if code == "f2":
        with np.errstate(over="ignore"):
            nodata = tuple(float(np.float16(value)) if abs(value) < 65520 else value for value in nodata)
    if kind == "O" or (code not in _WIDENED and np.dtype(code) not in _STORED):
        for value in nodata:
            missing = missing | (numbers == value)
        numbers, nodata = _narrowed(np.where(missing, 0, numbers) if missing.any() else numbers, name), ()
    else:
        numbers = np.require(numbers, _WIDENED.get(code, code), ["C", "A"])
    # The type says how a limit is rounded, so it must not depend on whether any cell is masked.
    needs_floats = missing.any() or (np.ma.isMaskedArray(array) and numbers.dtype.kind != "f")
    return with_nan(numbers, missing) if needs_floats else numbers, nodata


def with_nan(numbers: NDArray[Any], missing: NDArray[np.bool_] | np.bool_) -> NDArray[Any]:
    """A copy in the narrowest floats that hold the numbers, with NaN in the missing cells."""
    floats = numbers.astype(np.result_type(numbers, np.float32))
    floats[missing] = np.nan
    return floats


def among(numbers: NDArray[Any], marks: tuple[float, ...]) -> NDArray[np.bool_]:
    """The cells that hold one of the marks, as their type would round it."""
    with np.errstate(over="ignore"):
        return np.isin(numbers, np.array(marks, numbers.dtype if numbers.dtype.kind == "f" else float))


def _as_declared(chunk: NDArray[Any], declared: np.dtype[Any], name: str) -> NDArray[Any]:
    if chunk.dtype.kind == "b" or not np.can_cast(chunk.dtype, declared):
        raise ValueError(
            f"{name}: it holds {chunk.dtype}, but Dask was told {declared}; give map_blocks the true dtype"
        )
    return chunk.astype(declared)


def _narrowed(numbers: NDArray[Any], name: str) -> NDArray[Any]:
    """Wide integers, long floats or Python objects as int32 or float64, unless that would round one."""
    if numbers.dtype.kind == "O":
        floats = [_exact(value, name, cell) for cell, value in np.ndenumerate(numbers)]
        return np.array(floats, dtype=np.float64).reshape(numbers.shape)
    if numbers.dtype.kind == "f":
        with np.errstate(over="ignore"):
            is_rounded = (numbers.astype(np.float64) != numbers) & ~np.isnan(numbers)
    else:
        low, high = int(numbers.min(initial=0)), int(numbers.max(initial=0))
        if low >= -(2**31) and high < 2**31:
            return numbers.astype(np.int32, order="C")
        is_rounded = (numbers > EXACT) | ((numbers < -EXACT) if low < 0 else False)
    if is_rounded.any():
        cell = tuple(np.argwhere(is_rounded)[0])
        raise _rounded(numbers[cell], name, cell)
    return numbers.astype(np.float64, order="C")


def _is_missing(value: object) -> bool:
    # The second is pandas's missing value.
    return (
        value is None or type(value).__name__ == "NAType" or (isinstance(value, float) and math.isnan(value))
    )


def _exact(value: Any, name: str, cell: tuple[int, ...]) -> float:
    if _is_missing(value):
        return np.nan
    if not isinstance(value, int | float | np.integer | np.floating | np.bool_):
        raise TypeError(f"{name}: cell {cell[0]},{cell[1]} holds {value!r}, which is not a number")
    if isinstance(value, int | np.integer) and abs(int(value)) > EXACT:
        raise _rounded(value, name, cell)
    return float(value)


def _rounded(value: object, name: str, cell: tuple[int, ...]) -> ValueError:
    return ValueError(
        f"{name}: cell {cell[0]},{cell[1]} holds {value!s}, which float64 would round; "
        "integers end at 2^53 (nodata leaves such cells out, and astype(float) rounds them)"
    )

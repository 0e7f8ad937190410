"""A grid that was read from a file."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _arrays, _migration, _native, _stored


@dataclass(frozen=True, eq=False, match_args=False)
class Raster:
    """A grid, and all else that its file says. Every rule takes it, and `numpy.asarray` does too.

    Attributes:
        values: The numbers, after any scale and offset.
        nodata: The values among them that are NoData, beside NaN.
        transform: GDAL's six numbers, or None for a plain grid.
        epsg: The code of the coordinate system, if it has one.
    """

    values: NDArray[Any] = field(repr=False)
    nodata: tuple[float, ...]
    transform: tuple[float, ...] | None
    epsg: int | None
    _placement: _native.Placement = field(repr=False)

    @property
    def shape(self) -> tuple[int, ...]:
        """The rows and columns."""
        return self.values.shape

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The values, as floats with NaN for NoData if there is any."""
        missing = _arrays.among(self.values, self.nodata)
        if not missing.any():
            return self.values.astype(self.values.dtype if dtype is None else dtype, copy=bool(copy))
        if copy is False:
            raise ValueError("NoData cannot become NaN without a copy; use .values")
        return np.asarray(_arrays.with_nan(self.values, missing), dtype=dtype)

    def __getstate__(self) -> _stored.State:
        return _stored.of_raster(self)

    def __setstate__(self, state: _stored.State) -> None:
        vars(self).update(_stored.raster_fields(_migration.current(state)))

    def __repr__(self) -> str:
        system = f", EPSG:{self.epsg}" if self.epsg else ", georeferenced" if self.transform else ""
        return f"<Raster of {self.shape[0]} by {self.shape[1]} {self.values.dtype}{system}>"

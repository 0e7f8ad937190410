"""Points, lines or polygons with their attributes."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from . import _native, _stored
from ._types import Path


@dataclass(frozen=True, eq=False, match_args=False)
class Layer:
    """Features with attributes, in the grid's own coordinates. On a plain grid, x is the column and y the row.

    `layer.to_geopandas()` gives a GeoDataFrame in the right system, and so does
    `GeoDataFrame.from_features(layer, crs=layer.crs)`. `layer["name"]` lists the values of one column.

    >>> import gridford
    >>> gridford.jump_gaps([[1, 0, 1]]).__geo_interface__["features"][0]["geometry"]
    {'type': 'LineString', 'coordinates': [(0.0, 0.0), (2.0, 0.0)]}
    """

    # A `VectorLayer` of `gridford-io`. All is plain data, so that it can be pickled.
    _record: dict[str, Any]
    _placement: _stored.State | None
    # The call's keyword.
    _crs: object
    _files: list[str]

    @property
    def crs(self) -> str | None:
        """The grid's coordinate system, as "EPSG:32612" or as WKT, if it has one."""
        crs: str | None = self._record["crs"]
        return crs

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the attributes."""
        return tuple(name for name, _ in self._record["columns"])

    def __len__(self) -> int:
        return len(self._record["features"])

    def __getitem__(self, column: str) -> list[Any]:
        if column not in self.columns:
            raise KeyError(f"there is no column {column!r}, only {', '.join(self.columns)}")
        index = self.columns.index(column)
        return [feature["attributes"][index] for feature in self._record["features"]]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A FeatureCollection."""
        columns = self.columns
        features = [
            {
                "type": "Feature",
                "properties": dict(zip(columns, feature["attributes"], strict=True)),
                "geometry": feature["geometry"],
            }
            for feature in self._record["features"]
        ]
        return {"type": "FeatureCollection", "features": features}

    def to_geopandas(self) -> Any:
        """The features as a GeoDataFrame. It needs GeoPandas."""
        import geopandas

        return geopandas.GeoDataFrame.from_features(self, crs=self.crs, columns=[*self.columns, "geometry"])

    def write(self, path: Path) -> None:
        """Writes .gpkg in the grid's system, .geojson in WGS 84, or .csv for the attributes alone.

        The file is written whole or not at all, and never over one that the call read.
        """
        placement = _native.Placement.restored(self._placement) if self._placement else None
        _native.write_layer(os.fspath(path), self._files, self._record, placement, {"crs": self._crs})

    def __repr__(self) -> str:
        count = f"{len(self)} feature{'s' * (len(self) != 1)}"
        return f"<Layer {self._record['name']!r} of {count}: {', '.join(self.columns)}>"

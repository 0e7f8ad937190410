"""GeoPandas's frames and Shapely's geometries as places. Neither package is imported for that."""

import sys
from collections.abc import Iterable
from typing import Any

# As `NAME_KEYS` of `gridford-io`.
_NAMES = ("name", "label", "title", "id")
# What the engine's copy of a geometry or a value takes, beside its own bytes.
_OVERHEAD = 96


def are_geometries(given: object) -> bool:
    shapely, geopandas = sys.modules.get("shapely"), sys.modules.get("geopandas")
    if geopandas and isinstance(given, geopandas.base.GeoPandasBase | geopandas.array.GeometryArray):
        return True
    return shapely is not None and isinstance(given, shapely.Geometry)


def refuse_row(given: Any, keyword: str) -> None:
    """A row of a frame has lost its system, and its other values would pass for places."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(given, pandas.Series) and are_geometries(given.get("geometry")):
        raise TypeError(f"{keyword} is a row, which has no system; keep it a frame, as in frame.iloc[[0]]")


def plain(given: Any, keyword: str, wanted: Iterable[object]) -> dict[str, Any]:
    """Of a frame's columns, only those that may name features and the `wanted` ones bring their values."""
    shapely = sys.modules["shapely"]
    is_single = isinstance(given, shapely.Geometry)
    geometries = [given] if is_single else getattr(given, "geometry", given)
    shapes = [shape or b"" for shape in shapely.to_wkb(geometries, output_dimension=2)]
    labels = {*_NAMES, *(str(label).lower() for label in wanted)}
    columns = [
        (
            str(label),
            _texts(column) if str(label).lower() in labels or str(label)[-2:].lower() == "id" else [],
        )
        for label, column in (given.items() if hasattr(given, "columns") else ())
        if column.dtype.name != "geometry"
    ]
    items: list[list[Any]] = [shapes, *(values for _, values in columns)]
    return {
        "name": f"the {keyword} geometry",
        "system": None if is_single or given.crs is None else _system(given.crs),
        "shapes": shapes,
        "columns": columns,
        "bytes": sum(len(item) + _OVERHEAD for some in items for item in some),
    }


def _texts(column: Any) -> list[str]:
    return ["" if is_missing else str(value) for value, is_missing in zip(column, column.isna(), strict=True)]


def _system(crs: Any) -> str:
    if crs.is_bound:
        # Only this spelling has the shift as TOWGS84.
        return str(crs.to_wkt("WKT1_GDAL") or crs.to_wkt())
    code = crs.to_2d().to_epsg(min_confidence=100) if crs.is_geographic else None
    return f"EPSG:{code}" if code else str(crs.to_wkt())

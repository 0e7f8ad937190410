"""What a file or a Python value means, as plain data. How a file is encoded does not count."""

import dataclasses
import hashlib
import json
import warnings
from pathlib import Path
from typing import Any

import gridford
import numpy as np
import rasterio
import xarray as xr
from PIL import Image


def of_array(array: Any) -> dict[str, Any]:
    cells = np.asarray(array)
    if cells.dtype.kind == "f":
        # NaN has many patterns of bits.
        cells = np.where(np.isnan(cells), np.nan, cells)
    digest = hashlib.sha256(cells.tobytes()).hexdigest()[:16]
    return {"of": f"{cells.dtype}{cells.shape}", "first": str(cells.flat[:8].tolist()), "digest": digest}


def of_geotiff(path: Path) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"), rasterio.open(path) as file:
        stated = {"crs": file.crs and file.crs.to_wkt(), "transform": tuple(file.transform)}
        stated |= {name: getattr(file, name) for name in ("nodata", "units", "scales", "offsets")}
        stated |= {"tags": file.tags(), "band's tags": file.tags(1), "compression": file.compression}
        return {"cells": of_array(file.read())} | {name: repr(value) for name, value in stated.items()}


def of_file(path: Path) -> Any:
    match path.suffix.lower():
        case ".tif" | ".tiff":
            return of_geotiff(path)
        case ".png":
            with Image.open(path) as image:
                return of_array(image.convert("RGBA"))
        case ".npy":
            return of_array(np.load(path))
        case ".json" | ".geojson":
            return json.loads(path.read_bytes())
    return path.read_bytes().decode()


def of_value(value: Any) -> Any:
    kind = type(value).__name__
    if isinstance(value, gridford.Route | gridford.Raster) or dataclasses.is_dataclass(value):
        names = [name for name in dir(value) if not name.startswith("_") or name == "__geo_interface__"]
        parts = {name: getattr(value, name, None) for name in names}
        return {kind: {name: of_value(part) for name, part in parts.items() if not callable(part)}}
    if isinstance(value, xr.DataArray):
        axes = {name: (axis.dims, axis.values, axis.attrs) for name, axis in value.coords.items()}
        return {kind: of_value([value.name, value.dims, value.data, value.attrs, value.encoding, axes])}
    if hasattr(value, "dask"):
        return {kind: of_array(value.compute()), "chunks": repr(value.chunks), "dtype": str(value.dtype)}
    if isinstance(value, np.ndarray):
        return {kind: of_array(value), "is writeable": value.flags.writeable}
    if isinstance(value, dict):
        return {kind: {str(name): of_value(item) for name, item in value.items()}}
    if isinstance(value, list | tuple) and not all(isinstance(item, int | float) for item in value):
        return {kind: [of_value(item) for item in value]}
    return repr(value)

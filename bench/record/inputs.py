"""The files that the runs read, and the names that the calls use."""

import datetime as dt
import gzip
import io
import pickle
import shutil
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import dask
import dask.array as da
import gridford
import numpy as np
import pandas as pd
import rasterio
import rioxarray
import tomllib
import xarray as xr
from PIL import Image

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared" / "data"
SHAPE = (10, 12)
UTM = (30, 0, 500_000, 0, -30, 5_400_000)
DEGREES = (0.001, 0, 10, 0, -0.001, 47)
# Each of these holds the same heights.
MAPS = {
    "dem": ("EPSG:32632", UTM),
    "degrees": ("EPSG:4326", DEGREES),
    "globe": ("EPSG:4326", (30, 0, -180, 0, -18, 90)),
    "antimeridian": ("EPSG:4326", (0.1, 0, 179.5, 0, -0.1, -16)),
    "mercator": ("EPSG:3857", (30, 0, 1e6, 0, -30, 6e6)),
    "feet": ("EPSG:2227+6360", (100, 0, 6e6, 0, -100, 2e6)),
    "albers": ("+proj=aea +lat_0=40 +lon_0=-96 +lat_1=20 +lat_2=60 +datum=NAD83", (30, 0, 0, 0, -30, 0)),
    "rotated": ("EPSG:32632", (24, 18, 500_000, 18, -24, 5_400_000)),
    "sheared": ("EPSG:32632", (30, 15, 500_000, 0, -30, 5_400_000)),
    "south-up": ("EPSG:32632", (30, 0, 500_000, 0, 20, 5_400_000)),
    "no-system": (None, DEGREES),
    "wrong-system": ("EPSG:4326", UTM),
}


def numbers(seed: int, below: int) -> Any:
    """The legacy generator gives the same numbers in every release of NumPy."""
    return np.random.RandomState(seed).randint(below, size=SHAPE)


def geotiff(name: str, cells: Any, crs: Any = "EPSG:32632", at: Any = UTM, **more: Any) -> None:
    bands, stated = cells.reshape(-1, *SHAPE), more.pop("stated", {})
    size = {"height": SHAPE[0], "width": SHAPE[1], "count": len(bands), "dtype": cells.dtype}
    with rasterio.open(f"{name}.tif", "w", crs=crs, transform=rasterio.Affine(*at), **size, **more) as file:
        file.write(bands)
        file.update_tags(AREA_OR_POINT=stated.pop("pixel", "Area"))
        for attribute, value in stated.items():
            setattr(file, attribute, [value])


def make_maps() -> None:
    heights = (100 + numbers(1, 60) / 4).astype("float32")
    holes = numbers(2, 9) == 0
    for name, (crs, at) in MAPS.items():
        geotiff(name, heights, crs, at)
    geotiff("point", heights, stated={"pixel": "Point"})
    geotiff("in-feet", heights, stated={"units": "ft"})
    geotiff("odd-unit", heights, stated={"units": "furlong"})
    geotiff("packed", (heights * 4).astype("int16"), stated={"scales": 0.25, "offsets": 10})
    geotiff("holes", np.where(holes, -1, heights), nodata=-1, compress="lzw")
    geotiff("voids", np.where(holes, -9999, heights))
    geotiff("odd-voids", np.where(holes, -99999, heights))
    geotiff("cliffs", heights * 9)
    geotiff("bands", np.stack([heights, heights * 2]))
    geotiff("colour", np.stack([numbers(seed, 256) for seed in range(3)]).astype("uint8"))
    geotiff("cover", np.array([11, 41, 42, 71], "uint8")[numbers(3, 4)])
    geotiff("mask", holes.astype("uint8"))
    leads = 1 + numbers(4, 3).astype("int16")
    leads[:, 5] = 0
    geotiff("leads", leads)
    geotiff("closes", 200.0 + numbers(5, 400))
    bed = numbers(6, 8) / 4 - 6
    bed[:, 6] = 0
    geotiff("bed", bed)
    geotiff("depths", -bed, "EPSG:32632+5715")


def make() -> None:
    """Fills the current folder."""
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    shutil.copytree(ROOT / "python/tests/stored", "stored")
    if SHARED.is_dir():
        Path("shared").symlink_to(SHARED)
    for folder, texts in tomllib.loads(Path(__file__).with_name("texts.toml").read_text("utf-8")).items():
        Path(folder).mkdir(exist_ok=True)
        for name, text in texts.items():
            Path(folder, name).write_bytes(text.encode())
    make_maps()
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        Path(f"text/{encoding}").write_bytes("Höhen in m\r\n5;6,5\r\n7;8\r\n".encode(encoding))
    Path("text/gzip").write_bytes(gzip.compress(Path("hills.txt").read_bytes()))
    Path("cut.tif").write_bytes(Path("dem.tif").read_bytes()[:-100])
    for kind in ("?", "u1", ">i4", "i8", "f2", "f8", "c8"):
        np.save(f"{np.dtype(kind).name}.npy", np.asfortranarray(numbers(7, 5).astype(kind)))
    for mode in ("L", "P", "LA", "RGB"):
        Image.fromarray(numbers(8, 256).astype("uint8")).convert(mode).save(f"{mode}.png")


def names() -> dict[str, Any]:
    dask.config.set(scheduler="synchronous")
    times = pd.date_range("2026-06-01", periods=4, freq="6h", tz="UTC")
    return {
        **{name: getattr(gridford, name) for name in gridford.__all__},
        "np": np,
        "pd": pd,
        "xr": xr,
        "da": da,
        "dt": dt,
        "io": io,
        "pickle": pickle,
        "Path": Path,
        "ZoneInfo": ZoneInfo,
        "CRS": rasterio.CRS,
        "labelled": rioxarray.open_rasterio,
        "hills": np.loadtxt("hills.txt"),
        "chunked": lambda path, **more: rioxarray.open_rasterio(path, chunks={"y": 5, "x": 7}, **more),
        "levels": pd.Series([0.1, 2.6, 0.2, 2.4], times),
        "boat": {"speed": "2kn", "draft": "1m", "table_unit": "m"},
    }

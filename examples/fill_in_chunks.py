"""Fills the depressions of an elevation model of any size, from a tiled GeoTIFF or a Zarr store to another.

It needs `pip install ".[dask]" rioxarray zarr`.
"""

import argparse
from pathlib import Path

import gridford
import rioxarray
import xarray
from distributed import Client, Lock, progress


def absolute(text: str) -> Path:
    """Workers have folders of their own."""
    return Path(text).absolute()


def opened(path: Path, side: int) -> xarray.DataArray:
    if path.suffix == ".zarr":
        return xarray.open_dataarray(
            path, engine="zarr", decode_coords="all", consolidated=False, chunks=side
        )
    heights = rioxarray.open_rasterio(path, chunks={"y": side, "x": side}, lock=False)
    assert isinstance(heights, xarray.DataArray), "it has one band"
    return heights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=absolute, help="a .tif or a .zarr")
    parser.add_argument("target", type=absolute, help="a .tif or a .zarr that does not exist yet")
    parser.add_argument("--chunk", type=int, default=2048, help="a chunk's side, as a multiple of 256")
    parser.add_argument("--scheduler", help="a cluster's address; the default is one on this machine")
    arguments = parser.parse_args()
    if arguments.target.exists():
        parser.error(f"{arguments.target} exists already")

    with Client(arguments.scheduler) as client:
        filled = gridford.flood_field(opened(arguments.source, arguments.chunk), start="edge", moves=8)
        # The target gets its name only when it is whole.
        draft = arguments.target.with_name(f"unfinished-{arguments.target.name}")
        if draft.suffix == ".zarr":
            writing = filled.to_zarr(draft, mode="w", consolidated=False, compute=False)
        else:
            options = {"tiled": True, "compress": "deflate", "bigtiff": "if_safer"}
            writing = filled.rio.to_raster(draft, lock=Lock(draft.name), compute=False, **options)
        done = client.compute(writing)
        progress(done)
        client.gather(done)
        draft.rename(arguments.target)


if __name__ == "__main__":
    main()

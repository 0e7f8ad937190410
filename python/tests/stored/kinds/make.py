"""Stores every kind of raster and route of the gridford that is installed, in this folder, under its version.

Beside each is what it told of itself at the time. A stored pickle is never made again.
"""

import contextlib
import dataclasses
import datetime as dt
import io
import pickle
import tempfile
import warnings
from pathlib import Path

import gridford
import numpy as np
import rasterio
import xarray as xr

BAR = np.array([[-5, 0, -5]], "i2")
ASC = "ncols 3\nnrows 1\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value -9999\n-5 0 -5\n"
METRES, DEGREES = ASC.format(500_000, 6_000_000, 60), ASC.format(10, 60, 0.001)
ARC_INFO = "Projection UTM\nZone 33\nDatum WGS84\nSpheroid WGS84\nUnits METERS\nParameters\n"
LAMBERT = "+proj=lcc +lat_1=44 +lat_2=46 +lat_0=45 +lon_0=3 +x_0=500000 +y_0=6000000 +datum=WGS84"
TILED = """<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2"/>
<layer id="1" name="Floor" width="3" height="1"><data encoding="csv">1,0,2</data></layer></map>"""
LDTK = """{"jsonVersion": "1.5.3", "levels": [{"identifier": "Level", "layerInstances": [
{"__identifier": "Floor", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 8, "intGridCsv": [1, 0, 2]}
]}]}"""
SECONDS, LEVELS = np.arange(5) * 7200, [0, 2, 0, 2, 0]
MIDNIGHT = dt.datetime(2026, 6, 1)
NAIVE = [MIDNIGHT + dt.timedelta(seconds=int(seconds)) for seconds in SECONDS]
AWARE = [time.replace(tzinfo=dt.timezone(dt.timedelta(hours=2))) for time in NAIVE]


def text(name, content, prj=None, **options):
    Path(name).write_text(content)
    if prj:
        Path(name).with_suffix(".prj").write_text(prj)
    return gridford.read(name, **options)


def tiff(name, crs, bands=(BAR,), **more):
    size = {"width": 3, "height": 1, "count": len(bands), "dtype": bands[0].dtype}
    place = {"crs": crs, "transform": rasterio.Affine(60, 0, 500_000, 0, -60, 6_000_060)}
    with rasterio.open(name, "w", driver="GTiff", **size, **place) as file:
        file.write(np.array(bands))
        for key, value in more.items():
            setattr(file, key, value)
    return gridford.read(name)


def netcdf(name):
    bed = labelled([30.0, 90, 150], units="m", positive="down", vertical_datum="MLLW")
    bed.to_dataset(name="depth").to_netcdf(name)
    return gridford.read(name)


def raw(name):
    BAR.astype("<i2").tofile(name)
    Path(name).with_suffix(".hdr").write_text(
        "NROWS 1\nNCOLS 3\nNBITS 16\nPIXELTYPE SIGNEDINT\nBYTEORDER I\n"
    )
    return gridford.read(name)


def rasters():
    utm = rasterio.CRS.from_epsg(32633).to_wkt()
    colours = np.array([[[1, 2, 3]], [[4, 5, 6]], [[7, 8, 9]]], "u1")
    return {
        "plain": gridford.read(io.StringIO("1 2 3\n4 5 6"), header=False),
        "drawing": text("level.txt", "S.#\n#.G\n"),
        "sized": text("sized.txt", "1 2 3\n4 5 6", header=False, cell_size="10x20ft"),
        "no system": text("none.asc", METRES),
        "angles": text("angles.asc", DEGREES, crs=4326),
        "plane": text("plane.asc", METRES, crs=32633),
        "stretched": text("stretched.asc", METRES, crs="+proj=eqc +datum=WGS84"),
        "mercator": text("mercator.asc", METRES, crs=3395),
        "proj": text("proj.asc", METRES, crs=LAMBERT),
        "wkt": text("wkt.asc", METRES, utm),
        "prj": text("prj.asc", METRES, ARC_INFO),
        "doubt": text("doubt.asc", METRES, "nothing of use"),
        "geokeys": tiff("geokeys.tif", LAMBERT, units=["ft"]),
        "depths": tiff("depths.tif", "EPSG:32633+5715"),
        "scaled": tiff("scaled.tif", "EPSG:32633", scales=[0.1], offsets=[2], units=["furlong"]),
        "colour": tiff("colour.tif", "EPSG:32633", colours),
        "void": text("void.asc", METRES.replace("-5 0", "-5 -9999"), crs=32633),
        "no voids": text("no-voids.asc", METRES, crs=32633, nodata="none"),
        "xyz": text("points.xyz", "0 10 1\n10 10 2\n0 0 3\n10 0 4\n"),
        "netcdf": netcdf("bed.nc"),
        "raw": raw("bar.bil"),
        "portals": gridford.read(["Sa#aG", ".~#.."], legend="#=wall,~=gap,a=portal"),
        "tiled": text("level.tmx", TILED),
        "ldtk": text("level.ldtk", LDTK),
    }


def labelled(x, **attrs):
    coordinates = {"y": ("y", [90.0, 30], {"units": "ft"}), "x": ("x", x, {"units": "ft"})}
    return xr.DataArray(np.arange(6.0).reshape(2, 3), coordinates, attrs=attrs)


def routes(grids):
    def passage(times, **options):
        return gridford.tide(grids["plane"], table=(times, LEVELS), table_unit="m", speed="1m/s", **options)

    late = {"depart": "2026-06-01 03:00"}
    Path("sites.csv").write_text("name,row,col\nFord,0,0\n")
    Path("goals.csv").write_text("name,row,col\nMill,0,2\n")
    hill = {"walk": True, "cell_size": 10}
    return {
        **{name: gridford.cost(grids[name], walk=True) for name in ("angles", "mercator", "geokeys")},
        "sized": gridford.cost(grids["sized"]),
        "jump": gridford.jump([[1, 0, 1]], verify=True),
        "teleport": gridford.teleport([[3, 1, 6], [1, 1, 1]]),
        "flood": gridford.flood(grids["wkt"]),
        "no cells": gridford.flood(grids["wkt"], no_route=True),
        "rising water": gridford.tide(BAR),
        "keywords": gridford.cost(
            grids["no system"], walk=True, crs=32633, cell_size=(10, 20), height_unit="ft"
        ),
        "wrapped": gridford.cost([[1, 9, 1]], wrap=True, cell_size=10),
        "labelled": gridford.cost(labelled([30.0, 90, 150], units="ft", positive="up", _FillValue=-1.0)),
        "uneven": gridford.flood(labelled([30.0, 90, 250])),
        "chunks": gridford.cost(labelled([30.0, 90, 150]).chunk(2)),
        "bad pair": gridford.cost([[1, 1]], pairs=[(0, 0, 9, 9)])[0],
        "seconds": passage(SECONDS, depart=0, windows=True),
        "naive": passage(NAIVE, depart=MIDNIGHT, windows=True),
        "aware": passage(AWARE, depart=MIDNIGHT, windows=True),
        "needs gap": gridford.jump([[1, 0, 0, 1]]),
        "needs gap_metres": gridford.jump([[1, 0, 0, 1]], gap="5m", cell_size=10),
        "needs max": gridford.flood(BAR, max=-1),
        "needs crossing": gridford.flood([[1, None, 1]]),
        "needs dry_start": gridford.tide([[-5, 9]], on_foot=True),
        "needs draft": passage(NAIVE, draft=3, **late),
        "needs wade": passage(NAIVE, on_foot=True, wade=1, goal=(0, 2), start=(0, 1), **late),
        "needs level": gridford.tide([[-5, 5]], rise=0),
        "needs longer_table": passage(NAIVE, depart="2026-06-01 07:59:30"),
        "needs arrive_by": passage(NAIVE, arrive_by=MIDNIGHT),
        "needs depart": gridford.tide(
            [[1.5, 0.5, 9]], table=(NAIVE, LEVELS), table_unit="m", speed=1, on_foot=True, depart=NAIVE[1]
        ),
        "needs max_slope": gridford.cost([[0, 20]], moves=8, **hill),
        "needs wider_model": gridford.cost([[0, 8]], model="minetti", **hill),
        "needs climb and drop": gridford.jump([[1, 1, 1]], gap=0, heights=[[0, 3, 0]], climb=1, drop=1),
        "needs way_back": gridford.cost([[1, None, 1]], links=[((0, 2), (0, 0), 1, True)]),
        "needs crossing of a wall": gridford.jump(["S#G"], walls=(0, 1)),
        "eight moves": gridford.cost(grids["geokeys"], walk=True, moves=8),
        "across the seam": gridford.cost(
            [[1, 1, 99, 1, 1]], wrap=True, cell_size=10, start=(0, 0), goal=(0, 3)
        ),
        "named ends": gridford.cost(grids["plane"], walk=True, start="sites.csv", goal="goals.csv"),
        "named pair": gridford.flood(grids["wkt"], pairs={"over the bar": ((0, 0), (0, 2))})[0],
        "portal": gridford.jump(grids["portals"]),
        "link": gridford.cost([[1, None, 1]], links=[((0, 0), (0, 2), 5)]),
        "custom": gridford.custom({(0, 1): [[3, 1, 4]]}, combine="max"),
        "legs on rising water": gridford.tide(grids["plane"], speed="1m/s", rise="1m/h"),
        "no legs": passage(AWARE, depart=MIDNIGHT, moves=8),
        "goal closes": passage(AWARE, depart=MIDNIGHT, start=(0, 0), goal=(0, 1)),
        "ridge": gridford.flood(grids["netcdf"], ridge=True),
    }


def told(route):
    """A later release may add facts, but each keeps its name."""
    names = ("rule", "value", "pass_cell", "needs", "verified", "error", "windows", "table", "length_metres")
    names += ("name", "start_name", "goal_name", "by_link", "moves", "steepest_slope", "ascent", "descent")
    facts = {name: getattr(route, name) for name in names}
    facts["corners"] = None if route.line is None else route.line.tolist()
    facts |= {"cells": route.cells.tolist(), "values": route.values.tolist()}
    if plan := route.plan:
        waits, least = [(it.cell, it.since, it.until, it.seconds) for it in plan.waits], plan.least_clearance
        facts["plan"] = plan.leaves, plan.arrives, waits, least.depth, least.cell, least.at
        facts["legs"], facts["goal_closes"] = [*map(dataclasses.astuple, plan.legs)], plan.goal_closes
        facts["has lonlat"] = [it.lonlat is not None for it in (*plan.waits, least)]
    facts["line"] = getattr(route, "__geo_interface__", None)
    for name in ("route.csv", "route.gpx"):
        try:
            route.write(name)
            facts[name] = Path(name).read_text()
        except ValueError:
            facts[name] = None
    return facts


def told_of_raster(raster):
    facts = {name: getattr(raster, name) for name in ("nodata", "transform", "epsg")}
    facts |= {"values": raster.values.tolist(), "type": raster.values.dtype.name}
    # These heed what it does not show: its marks, its lengths, and what its numbers are.
    for rule, options in (("jump", {"ground": "!=0"}), ("flood", {}), ("cost", {"walk": True, "moves": 8})):
        try:
            facts[rule] = getattr(gridford, rule)(raster, **options).value
        except ValueError:
            facts[rule] = "refused"
    return facts


def kinds():
    """It leaves files in the current folder."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        grids = rasters()
        found = routes(grids)
        return {
            "rasters": grids,
            "routes": found,
            "told": {name: told(it) for name, it in found.items()},
            "told of rasters": {name: told_of_raster(it) for name, it in grids.items()},
        }


if __name__ == "__main__":
    path = Path(__file__).resolve().with_name(f"{gridford.__version__}.pickle")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        content = pickle.dumps(kinds(), 4)
    with open(path, "xb") as out:
        out.write(content)
    print(path)

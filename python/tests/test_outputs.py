"""What gridford writes, as GDAL and PROJ read it."""

import json
import pickle
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import gridford
import numpy as np
import pandas as pd
import pyogrio
import pyproj
import pytest
import rasterio
import rioxarray
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from rasterio import Affine

HEIGHTS = np.random.default_rng(2).uniform(1, 9, (270, 300)).astype("f4")
HEIGHTS[5:9, 7:20] = np.nan
UPRIGHT = Affine(30, 0, 500_000, 0, -30, 5_000_000)
ROTATED = Affine(24, 18, 500_000, 18, -24, 5_000_000)
UNNAMED = "+proj=lcc +lat_0=45 +lon_0=11 +lat_1=44 +lat_2=47 +x_0=100000 +y_0=0 +ellps=GRS80 +units=us-ft"


def saved(path, transform=UPRIGHT, crs="EPSG:32633", values=HEIGHTS, **tags):
    rows, cols = values.shape
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, crs, transform, values.dtype) as file:
        file.update_tags(**tags)
        file.write(values, 1)
    return path


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "gridford", *map(str, words)], check=True, capture_output=True
    )


def by_gdal(path):
    with rasterio.Env(AAIGRID_DATATYPE="Float64"), rasterio.open(path) as file:
        return file.read(1, masked=True).astype("f8").filled(np.nan), file.transform, file.crs


def lonlat(crs, x, y):
    return pyproj.Transformer.from_crs(pyproj.CRS(crs), 4326, always_xy=True).transform(x, y)


@pytest.mark.parametrize("ending", ["tif", "asc"])
@pytest.mark.parametrize(
    ("rule", "keywords"), [("jump", {"ground": ">1.1", "gap": 0}), ("flood", {}), ("cost", {})]
)
def test_gdal_finds_the_same_values_in_the_same_place(tmp_path, ending, rule, keywords):
    source, ours, theirs = saved(tmp_path / "in.tif"), tmp_path / f"a.{ending}", tmp_path / f"b.{ending}"
    field = getattr(gridford, f"{rule}_field")(source, start=(0, 0), **keywords)
    gridford.write(ours, field, like=source)
    values, transform, crs = by_gdal(ours)
    assert_array_equal(values, np.where(field == -1, np.nan, field))
    assert np.isnan(values).any() and (transform, crs.to_epsg()) == (UPRIGHT, 32633)
    flags = [f"--{key}={value}" for key, value in keywords.items()]
    command(rule, source, "--from=0,0", "--field", theirs, *flags)
    assert ours.read_bytes() == theirs.read_bytes()


@pytest.mark.parametrize(
    ("transform", "crs", "tags"),
    [
        (ROTATED, "EPSG:32633", {}),
        (Affine(30, 0, 500_000, 0, 30, 5_000_000), "EPSG:32633", {}),
        (UPRIGHT, "EPSG:32633", {"AREA_OR_POINT": "Point"}),
        (ROTATED, UNNAMED, {"AREA_OR_POINT": "Point"}),
        (UPRIGHT, "ESRI:54009", {}),
        (UPRIGHT, None, {}),
    ],
)
def test_a_geotiff_lies_over_its_input(tmp_path, transform, crs, tags):
    source, out = saved(tmp_path / "in.tif", transform, crs, **tags), tmp_path / "out.tif"
    for like in [source, rioxarray.open_rasterio(source)]:
        gridford.write(out, HEIGHTS, like=like)
        (_, theirs, their_crs), (values, ours, our_crs) = by_gdal(source), by_gdal(out)
        assert_array_equal(values, HEIGHTS)
        assert ours.almost_equals(theirs, 1e-8) and our_crs == their_crs
    with rasterio.open(out) as file:
        assert (file.compression.name, file.block_shapes) == ("deflate", [(256, 256)])


@pytest.mark.parametrize("ending", ["tif", "asc"])
@pytest.mark.parametrize(
    "crs",
    [4326, 4269, 27700, 28992, 2056, 3857, 3395, 3413, 3035, 5070, 2263, 27572, 32755, 6933, UNNAMED],
)
def test_a_system_puts_a_cell_where_proj_puts_it(tmp_path, crs, ending):
    west, south, east, north = (pyproj.CRS(crs).area_of_use or pyproj.CRS(3003).area_of_use).bounds
    place = (west + (east - west) % 360 * 0.3, south + (north - south) * 0.4)
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(*place)
    transform = Affine(1e-3, 0, x - 5e-4, 0, -1e-3, y + 5e-4)
    source, out = saved(tmp_path / "in.tif", transform, None, HEIGHTS[:2, :2]), tmp_path / f"out.{ending}"
    gridford.write(out, HEIGHTS[:2, :2], like=source, crs=crs)
    gridford.flood(out).write(tmp_path / "route.csv")
    by_us = pd.read_csv(tmp_path / "route.csv").loc[0, ["lon", "lat"]]
    for found in [lonlat(by_gdal(out)[2].to_wkt(), x, y), by_us]:
        assert pyproj.Geod(ellps="WGS84").inv(*found, *place)[2] < 5


def test_every_real_and_unusual_geotiff_keeps_its_place(shared, tmp_path):
    for source in sorted([*(shared / "real").glob("*.tif"), *(shared / "formats").glob("*.tif")]):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            raster = gridford.read(source)
            gridford.write(tmp_path / "out.tif", raster)
            values, transform, crs = by_gdal(tmp_path / "out.tif")
            assert_array_equal(values, np.asarray(raster, "f8"), source.name)
            with rasterio.open(source) as file:
                assert transform == file.transform and (crs == file.crs or not raster.transform), source.name


def test_an_ascii_grid_turns_a_south_up_grid_over_and_refuses_a_rotated_one(tmp_path):
    gridford.write(
        tmp_path / "out.asc", HEIGHTS, like=saved(tmp_path / "in.tif", Affine(2, 0, 10, 0, 3, 100))
    )
    values, transform, _ = by_gdal(tmp_path / "out.asc")
    assert_array_equal(values[::-1], HEIGHTS)
    assert transform == Affine(2, 0, 10, 0, -3, 910)
    with pytest.raises(ValueError, match="rotated or mirrored"):
        gridford.write(tmp_path / "out.asc", HEIGHTS, like=saved(tmp_path / "in.tif", Affine.rotation(9)))


def test_a_data_array_needs_no_like_and_is_not_overwritten(tmp_path):
    heights = rioxarray.open_rasterio(saved(tmp_path / "in.tif"))
    depth = gridford.flood_depth(heights, start=(0, 0), max=9)
    gridford.write(tmp_path / "out.tif", depth)
    values, transform, crs = by_gdal(tmp_path / "out.tif")
    assert_array_equal(values, 9 - HEIGHTS)
    assert (depth.name, transform, crs.to_epsg()) == ("depth", UPRIGHT, 32633)
    for like in [heights, gridford.read(tmp_path / "in.tif"), tmp_path / "in.tif"]:
        with pytest.raises(ValueError, match="never overwritten"):
            gridford.write(tmp_path / "in.tif", depth, like=like)
    with pytest.raises(ValueError, match="not evenly spaced"):
        gridford.write(tmp_path / "out.tif", depth.isel(x=[0, 1, 5]))
    with pytest.raises(ValueError, match="not aligned"):
        gridford.write(tmp_path / "out.tif", HEIGHTS.T, like=heights)


@pytest.mark.parametrize(
    ("field", "nodata", "text"),
    [
        (np.array([[-1, 2]], "i4"), None, "NaN,2"),
        (np.array([[-1, 2]], "i4"), "none", "-1,2"),
        (np.array([[-1, 2]], "i2"), 2, "-1,NaN"),
        (np.ma.masked_equal([[-1, 2]], 2), None, "-1,NaN"),
        (np.asfortranarray([[0.1, 2], [1e300, np.inf]]), None, "0.1,2\n1e+300,inf"),
    ],
)
def test_only_nodata_is_written_as_nodata(tmp_path, field, nodata, text):
    gridford.write(tmp_path / "out.csv", field, nodata=nodata)
    assert (tmp_path / "out.csv").read_text() == text + "\n"


def test_gdal_finds_a_route_where_proj_puts_it(tmp_path):
    route = gridford.flood(saved(tmp_path / "in.tif", ROTATED), start=(0, 0), goal=(40, 60))
    wanted = np.transpose(lonlat(32633, *rasterio.transform.xy(ROTATED, *route.cells.T)))
    for ending in ["csv", "gpx", "geojson"]:
        pickle.loads(pickle.dumps(route)).write(tmp_path / f"route.{ending}")

    table = pd.read_csv(tmp_path / "route.csv")
    assert_allclose(table[["row", "col", "value"]], np.column_stack([route.cells, route.values]), 1e-15)
    assert_allclose(table[["lon", "lat"]], wanted, 0, 1e-8)

    meta, _, shapes, columns = pyogrio.raw.read(tmp_path / "route.geojson")
    # In well-known binary, a line's numbers follow 9 bytes, and a point's 5.
    assert_allclose(np.frombuffer(shapes[0][9:]).reshape(-1, 2), wanted, 0, 1e-8)
    assert_allclose([np.frombuffer(shape[5:]) for shape in shapes[1:]], wanted, 0, 1e-8)
    assert_array_equal(columns[list(meta["fields"]).index("value")], [route.value, *route.values])
    assert meta["crs"] == "EPSG:4326"

    meta, _, shapes, columns = pyogrio.raw.read(tmp_path / "route.gpx", layer="track_points")
    assert_allclose([np.frombuffer(shape[5:]) for shape in shapes], wanted, 0, 1e-8)
    assert_array_equal(columns[list(meta["fields"]).index("desc")].astype(float), route.values)
    tags = [child.tag for child in ElementTree.parse(tmp_path / "route.gpx").getroot()]
    assert tags == [f"{{http://www.topografix.com/GPX/1/1}}{tag}" for tag in ["wpt", "wpt", "wpt", "trk"]]


@pytest.mark.parametrize(
    ("left", "lines"),
    [
        (178, [[[178.5, 9.5], [179.5, 9.5], [180, 9.5]], [[-180, 9.5], [-179.5, 9.5]]]),
        (178.5, [[[179, 9.5], [180, 9.5]], [[-180, 9.5], [-179, 9.5]]]),
    ],
)
def test_a_line_is_cut_at_the_antimeridian(tmp_path, left, lines):
    source = saved(tmp_path / "in.tif", Affine(1, 0, left, 0, -1, 10), "EPSG:4326", HEIGHTS[:1, :3])
    gridford.flood(source).write(tmp_path / "route.geojson")
    geometry = json.loads((tmp_path / "route.geojson").read_text())["features"][0]["geometry"]
    assert geometry == {"type": "MultiLineString", "coordinates": lines}


def test_a_route_without_a_place_on_earth_is_written_only_as_csv(tmp_path):
    heights = rioxarray.open_rasterio(saved(tmp_path / "in.tif"))
    heights.spatial_ref.attrs.clear()
    heights.x.attrs["units"] = heights.y.attrs["units"] = "km"
    for grid in [HEIGHTS, heights]:
        with pytest.raises(ValueError, match="needs longitude and latitude"):
            gridford.flood(grid).write(tmp_path / "route.gpx")
    with pytest.raises(ValueError, match="no_route=True"):
        gridford.flood(HEIGHTS, no_route=True).write(tmp_path / "route.csv")


def test_a_route_draws_what_the_command_draws(tmp_path):
    source = saved(tmp_path / "in.tif")
    route = gridford.cost(source, pairs=[(0, 0, 1, 1), (3, 4, 200, 99)])[1]
    route.picture(tmp_path / "a.png")
    command("cost", source, "--from", "3,4", "--to", "200,99", "--picture", tmp_path / "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes() == route._repr_png_()
    gridford.write(tmp_path / "c.png", gridford.cost_field(source, start=(0, 0)), like=source)
    assert Image.open(tmp_path / "c.png").width == Image.open(tmp_path / "a.png").width


def test_a_route_is_not_drawn_on_a_grid_that_has_changed_or_gone(tmp_path):
    heights = HEIGHTS.copy()
    route = gridford.cost(heights)
    assert len(pickle.dumps(route)) < heights.nbytes / 10
    heights *= 2
    for stale, cause in [(route, "has changed"), (pickle.loads(pickle.dumps(route)), "no grid to draw")]:
        assert stale._repr_png_() is None
        with pytest.raises(ValueError, match=cause):
            stale.picture(tmp_path / "a.png")


def test_needs_says_why_there_is_no_route():
    assert gridford.flood([[1, 7, 2]], max=5).needs == {"max": 7}
    assert gridford.cost([[1, np.inf, 1]]).needs == {
        "crossing": {"from": (0, 0), "to": (0, 2), "over": "barrier"}
    }
    assert gridford.tide([[-2, 5]], on_foot=True).needs == {"dry_start": {"cell": (0, 0), "depth": 2}}
    with pytest.raises(ValueError, match="max must give the water's level"):
        gridford.flood_depth([[1]])


def test_flood_levels_keep_their_unit(tmp_path):
    with rasterio.open(saved(tmp_path / "feet.tif"), "r+") as file:
        file.units = ["ft"]
    flood = ["flood", tmp_path / "feet.tif", "--from=0,0", "--field"]
    command(*flood, tmp_path / "levels.tif")
    with rasterio.open(tmp_path / "levels.tif") as file:
        assert file.units == ("ft",)
    assert b"in ft" in command(*flood, tmp_path / "levels.asc").stderr

"""What a grid's values are as heights: depths, voids and units, from every kind of grid."""

import json
import pickle
import subprocess
import sys
import warnings

import gridford
import numpy as np
import pyproj
import pytest
import rasterio
import rioxarray
from numpy.testing import assert_array_equal
from rasterio.transform import Affine

DEPTHS, HEIGHTS = "EPSG:32633+5715", "EPSG:32633+5714"
BED = np.array([[9, 7, -5, 8], [6, 4, -3, 9], [9, 2, -4, 7]])
KINDS = {
    "path": lambda path: path,
    "raster": gridford.read,
    "pickled": lambda path: pickle.loads(pickle.dumps(gridford.read(path))),
    "labelled": lambda path: rioxarray.open_rasterio(path)[0],
    "chunked": lambda path: rioxarray.open_rasterio(path)[0].chunk(2),
}
every_kind = pytest.mark.parametrize("opened", KINDS.values(), ids=KINDS)


@pytest.fixture
def tif(tmp_path):
    def write(cells, crs="EPSG:32633", kind="float32", unit=None, scale=1, **options):
        cells, path = np.array(cells, kind), tmp_path / f"{len(list(tmp_path.iterdir()))}.tif"
        where = Affine(10, 0, 5e5, 0, -10, 5e5)
        with rasterio.open(path, "w", "GTiff", *cells.shape[::-1], 1, crs, where, kind, **options) as file:
            file.write(cells, 1)
            file.units, file.scales = [unit], [scale]
        return path

    return write


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "gridford", *map(str, words)], capture_output=True, text=True, check=False
    )


@every_kind
@pytest.mark.parametrize("kind", ["int16", "int32", "float64"])
def test_depths_give_the_fields_of_the_same_ground_in_heights(tif, opened, kind):
    depths, heights = opened(tif(BED, DEPTHS, kind)), opened(tif(-BED, HEIGHTS, kind))
    for field, keywords in [
        (gridford.flood_field, {}),
        (gridford.flood_depth, {"max": 4}),
        (gridford.cost_field, {"walk": True}),
    ]:
        found, wanted = (np.asarray(field(grid, start=(0, 0), **keywords)) for grid in (depths, heights))
        assert_array_equal(found, wanted, strict=True)
    assert gridford.flood(depths).value == 3


@pytest.mark.parametrize("positive_down", [False, True])
def test_depths_are_turned_once_for_a_boat(tif, positive_down):
    assert (
        gridford.tide(tif([[9, -5, 9]], DEPTHS), positive_down=positive_down).value
        == gridford.tide([[-9, 5, -9]]).value
    )


def test_a_route_over_depths_has_heights_for_its_elevations(tif, tmp_path):
    path, gpx = tif([[9, -5, 9]], DEPTHS), tmp_path / "route.gpx"
    for write in (lambda: gridford.flood(path).write(gpx), lambda: command("flood", path, "--route", gpx)):
        write()
        assert [part.split("<")[0] for part in gpx.read_text().split("<trk>")[1].split("<ele>")[1:]] == [
            "-9",
            "5",
            "-9",
        ]
        gpx.unlink()


@pytest.mark.parametrize("name", ["levels.tif", "levels.asc"])
def test_levels_over_depths_are_not_written_as_depths(tif, tmp_path, name):
    cited = pyproj.CRS(DEPTHS).to_wkt("WKT1_GDAL")
    bare = tmp_path / "bare.asc"
    bare.write_text("ncols 3\nnrows 1\nxllcorner 500000\nyllcorner 500000\ncellsize 10\n9 -5 9\n")
    bare.with_suffix(".prj").write_text(cited)
    for path in (tif([[9, -5, 9]], DEPTHS), bare):
        gridford.write(tmp_path / name, gridford.flood_field(path, start=(0, 0)), like=gridford.read(path))
        assert gridford.flood(tmp_path / name).values.tolist() == [-9, 5, 5]
        assert command("flood", path, "--from", "0,0", "--field", tmp_path / name).returncode == 0
        assert gridford.flood(tmp_path / name).values.tolist() == [-9, 5, 5]


def test_info_shows_the_datum_and_the_direction(tif):
    path = tif([[1]], "EPSG:32633+5866")
    assert "datum         MLLW\nvalues        depths, which count downwards\n" in command("info", path).stdout
    found = [json.loads(command("info", path, "--json").stdout) for path in (path, tif([[1]]))]
    assert [(info["datum"], info["positive_down"]) for info in found] == [("MLLW", True), (None, False)]


@every_kind
@pytest.mark.parametrize("void", [-9999, -32767, -32768, -3.4e38, 3.4e38])
def test_an_undeclared_void_in_a_map_is_nodata(tif, opened, void):
    cells = np.array([[5, void, 5], [5, 8, 5], [-10000, 5, 5]])
    grid, declared = opened(tif(cells)), opened(tif(cells, nodata=void))
    with pytest.warns(UserWarning, match="as NoData, since it declares no NoData value; nodata='none' keeps"):
        assert gridford.flood(grid, start=(0, 0), goal=(0, 2), avoid=(2, 1), moves=4).value == 8
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for field, keywords in [(gridford.flood_field, {}), (gridford.cost_field, {"walk": True})]:
            assert_array_equal(*(np.asarray(field(it, start="edge", **keywords)) for it in (grid, declared)))


@every_kind
def test_a_void_is_kept_on_request(tif, opened):
    assert gridford.flood(opened(tif([[5, -9999, 5]])), nodata="none").value == 5


def test_a_void_is_found_beneath_a_scale(tif):
    with pytest.warns(UserWarning, match="read -3276.8 as NoData"):
        assert not gridford.flood(tif([[50, -32768, 50]], kind="int16", scale=0.1))


def test_an_array_has_voids_only_if_its_cells_have_a_size():
    assert gridford.flood([[5, -9999, 5]]).value == 5
    with pytest.warns(UserWarning, match="read -9999 as NoData"):
        assert not gridford.tide([[-5, -9999, -5]], cell_size=10)


@every_kind
def test_a_mark_beside_another_nodata_value_is_refused(tif, opened):
    grid = opened(tif([[5, -9999, 5]], nodata=-32768))
    with pytest.raises(ValueError, match="heights of -9999, which may mark missing cells"):
        gridford.flood(grid)
    assert not gridford.flood(grid, nodata=-9999)


@pytest.mark.parametrize(
    ("mark", "positive_down"), [(-9999, False), (-99999, False), (-1e30, False), (32767, True), (1e6, True)]
)
def test_no_boat_sails_over_what_may_be_a_mark(mark, positive_down):
    bed = [[0, mark, 0]]
    with pytest.raises(ValueError, match="may mark missing cells; if they do, give nodata="):
        gridford.tide(bed, positive_down=positive_down)
    assert not gridford.tide(bed, positive_down=positive_down, nodata=mark)
    assert gridford.tide(bed, positive_down=positive_down, nodata="none")


def test_a_mark_among_closing_times_is_refused():
    with pytest.raises(ValueError, match="closes: it has times of -9999"):
        gridford.tide([[0, 0]], closes=[[99, -9999]], on_foot=True, speed=1, cell_size=10)


@pytest.mark.parametrize("opened", list(KINDS.values())[:3], ids=list(KINDS)[:3])
def test_a_unit_of_height_is_converted_or_refused(tif, opened):
    in_metres = gridford.cost(tif([[0, 2]]), walk=True).value
    for unit, metres in {
        "mm": 1e-3,
        "dm": 0.1,
        "km": 1e3,
        "Fathoms": 1.8288,
        "m a.s.l.": 1,
        "unknown": 1,
    }.items():
        grid = opened(tif([[0, 2 / metres]], unit=unit))
        assert gridford.cost(grid, walk=True).value == pytest.approx(in_metres)
    grid = opened(tif([[0, 2]], unit="m2 s-2"))
    with pytest.raises(ValueError, match="its unit, 'm2 s-2', is no unit of height .* height_unit"):
        gridford.cost(grid, walk=True)
    assert gridford.cost(grid, walk=True, height_unit="m").value == in_metres
    assert gridford.flood(grid).value == 2


def test_heights_over_coordinates_in_feet_need_a_unit(tif, tmp_path):
    path = tif([[-9, -8]], "EPSG:2264")
    for rule, keywords in [(gridford.cost, {"walk": True}), (gridford.tide, {"draft": "2m"})]:
        with pytest.raises(ValueError, match="may be feet or metres; .* height_unit"):
            rule(path, **keywords)
        assert (
            rule(path, height_unit="m", **keywords).value
            == rule(tif([[-9, -8]], "EPSG:2264+5703"), **keywords).value
        )
    with pytest.warns(UserWarning, match="holds no elevations"):
        gridford.flood(path).write(tmp_path / "route.gpx")
    assert "<ele>" not in (tmp_path / "route.gpx").read_text()

"""Where a route lies, how long it is, and its heights in GPX."""

import pickle
import subprocess
import sys

import dask.array
import gridford
import numpy as np
import pyogrio
import pyproj
import pytest
import rasterio
from numpy.testing import assert_allclose

DEM = "examples/jacksboro.tif"
WALK = {"walk": True, "moves": 16, "start": (20, 30), "goal": (60, 90)}


def elevations(path):
    meta, _, _, columns = pyogrio.raw.read(path, layer="track_points")
    return columns[list(meta["fields"]).index("ele")]


def test_a_route_lies_where_proj_puts_it(repository):
    route = gridford.flood("examples/tides/harbour.tif", start=(30, 2), goal=(22, 95))
    with rasterio.open("examples/tides/harbour.tif") as file:
        to_degrees = pyproj.Transformer.from_crs(file.crs, 4326, always_xy=True)
        expected = to_degrees.transform(*file.xy(*route.cells.T))
    assert_allclose(route.lonlat, np.transpose(expected), rtol=0, atol=1e-7)


def test_a_route_is_as_long_as_its_geodesics(repository):
    route = gridford.cost(DEM, **WALK)
    assert route.length_metres == pytest.approx(pyproj.Geod(ellps="WGS84").line_length(*route.lonlat.T))
    copy = pickle.loads(pickle.dumps(route))
    assert copy.length_metres == route.length_metres and np.array_equal(copy.lonlat, route.lonlat)


def test_a_step_around_the_world_is_one_step():
    flat, keywords = np.ones((2, 9)), {"wrap": True, "cell_size": (30, 40)}
    route = gridford.cost(flat, **keywords)
    assert route.length_metres == pickle.loads(pickle.dumps(route)).length_metres == 50
    assert gridford.cost(dask.array.from_array(flat, chunks=5), **keywords).length_metres == 50
    assert gridford.cost(flat, start=(0, 0), goal=(0, 2), **keywords).length_metres == 60


def test_what_is_not_known_is_none():
    assert gridford.cost([[1, 1]]).lonlat is None
    assert gridford.cost([[1, 1]]).length_metres is None
    assert gridford.cost([[1, None, 1]], cell_size=5).length_metres is None
    assert gridford.jump([[1, 1]], cell_size=5).length_metres is None


@pytest.mark.parametrize(("unit", "metres"), [("m", 1), ("ft", 0.3048)])
def test_gdal_reads_the_heights_of_a_walk_in_metres(repository, tmp_path, unit, metres):
    route = gridford.cost(DEM, height_unit=unit, **WALK)
    route.write(tmp_path / "a.gpx")
    assert_allclose(
        elevations(tmp_path / "a.gpx"), gridford.read(DEM).values[tuple(route.cells.T)] * metres, atol=1e-3
    )
    pickle.loads(pickle.dumps(route)).write(tmp_path / "b.gpx")
    flags = f"cost {DEM} --walk --moves 16 --from 20,30 --to 60,90 --height-unit {unit} --route"
    subprocess.run([sys.executable, "-m", "gridford", *flags.split(), tmp_path / "c.gpx"], check=True)
    assert len({(tmp_path / name).read_bytes() for name in ("a.gpx", "b.gpx", "c.gpx")}) == 1


def test_friction_is_no_height(repository, tmp_path):
    gridford.cost(DEM, start=(0, 0), goal=(3, 3)).write(tmp_path / "a.gpx")
    assert np.isnan(elevations(tmp_path / "a.gpx")).all()

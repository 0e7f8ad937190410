"""Routes at any angle, as Python, the command and the files give them."""

import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import dask.array as da
import gridford
import numpy as np
import pyproj
import pytest
import rasterio
from gridford._chunks import lines
from rasterio import Affine

BLOCK = np.ones((40, 40))
BLOCK[:25, 15:22] = np.nan
ENDS = {"start": (2, 1), "goal": (9, 38)}
CORNERS = [[2, 1], [24.501, 14.499], [24.501, 21.501], [9, 38]]
UTM = Affine(10, 0, 500_000, 0, -10, 5_000_000)


def saved(path, values, transform=UTM, crs="EPSG:32633"):
    with rasterio.open(path, "w", "GTiff", *values.shape[::-1], 1, crs, transform, values.dtype) as file:
        file.write(values, 1)
    return path


def coordinates(path):
    return json.loads(path.read_text())["features"][0]["geometry"]["coordinates"]


def test_a_map_is_crossed_at_any_angle_and_a_plain_grid_by_eight_moves():
    on_a_map, plain = gridford.cost(BLOCK, **ENDS, cell_size=10, verify=True), gridford.cost(BLOCK, **ENDS)
    assert (on_a_map.moves, on_a_map.line.tolist(), plain.moves, plain.line) == ("any", CORNERS, 8, None)
    length = 10 * np.hypot(*np.diff(CORNERS, axis=0).T).sum()
    assert [on_a_map.value, on_a_map.length_metres, on_a_map.values[-1]] == pytest.approx([length] * 3)
    assert (
        np.abs(np.diff(on_a_map.cells, axis=0)).max() == 1
        and not np.isnan(BLOCK[tuple(on_a_map.cells.T)]).any()
    )


@pytest.mark.parametrize("ending", ["geojson", "gpx", "csv"])
def test_the_command_and_a_stored_route_write_the_same_file(tmp_path, ending):
    heights = saved(tmp_path / "dem.tif", BLOCK * np.arange(40.0))
    ours, theirs = tmp_path / f"a.{ending}", tmp_path / f"b.{ending}"
    route = pickle.loads(pickle.dumps(gridford.cost(heights, **ENDS, walk=True)))
    route.write(ours)
    words = ["cost", heights, "--walk", "--from=2,1", "--to=9,38", "--json", "--route", theirs]
    answer = json.loads(subprocess.check_output([sys.executable, "-m", "gridford", *words]))
    assert (answer["moves"], answer["line"], answer["value"]) == ("any", route.line.tolist(), route.value)
    assert ours.read_bytes() == theirs.read_bytes()
    assert ending != "gpx" or "<ele>38</ele>" in ours.read_text()
    assert (route.ascent, route.descent) == pytest.approx((37, 0))


def test_files_and_shapes_carry_the_corners(tmp_path):
    route = gridford.cost(saved(tmp_path / "in.tif", BLOCK), **ENDS)
    xy = [UTM @ (col + 0.5, row + 0.5) for row, col in CORNERS]
    lonlat = list(pyproj.Transformer.from_crs(32633, 4326, always_xy=True).itransform(xy))
    route.write(tmp_path / "a.geojson")
    route.write(tmp_path / "a.gpx")
    track = ElementTree.parse(tmp_path / "a.gpx").findall(".//{*}trkpt")
    np.testing.assert_allclose(route.__geo_interface__["coordinates"], xy, rtol=0, atol=1e-6)
    for found in (
        coordinates(tmp_path / "a.geojson"),
        [[float(it.get(k)) for k in ("lon", "lat")] for it in track],
    ):
        np.testing.assert_allclose(found, lonlat, rtol=0, atol=1e-8)


def test_a_long_segment_keeps_its_course_in_longitude_and_latitude(tmp_path):
    place = Affine(100, 0, 450_000, 0, -100, 7_800_000)
    route = gridford.cost(saved(tmp_path / "in.tif", np.ones((3, 1000)), place), start=(1, 0), goal=(1, 999))
    route.write(tmp_path / "a.geojson")
    points = np.array(coordinates(tmp_path / "a.geojson"))
    _, northings = pyproj.Transformer.from_crs(4326, 32633, always_xy=True).transform(
        *(points[1:] + points[:-1]).T / 2
    )
    assert len(route.line) == 2 and np.abs(northings - 7_799_850).max() < 11


def test_a_shape_is_cut_where_it_crosses_the_seam(tmp_path):
    route = gridford.cost(saved(tmp_path / "in.tif", np.ones((9, 30))), start=(1, 2), goal=(7, 26), wrap=True)
    parts = [[(2.5, 1.5), (0, 4)], [(30, 4), (26.5, 7.5)]]
    assert route.__geo_interface__["type"] == "MultiLineString"
    np.testing.assert_allclose(
        route.__geo_interface__["coordinates"], [[UTM @ at for at in it] for it in parts]
    )


def test_a_line_in_chunks_is_that_in_memory():
    route = gridford.cost(da.from_array(BLOCK, (7, 9)), **ENDS, moves="any", verify=True)
    expected = gridford.cost(BLOCK, **ENDS, moves="any")
    assert (route.line.tolist(), route.value, route.verified) == (CORNERS, expected.value, True)
    np.testing.assert_array_equal(route.cells, expected.cells)


def test_a_long_line_in_chunks_is_pulled_a_stretch_at_a_time(monkeypatch):
    monkeypatch.setattr(lines, "MOST_CELLS", 100 * 100)
    route = gridford.cost(
        da.ones((90, 200), chunks=64), start=(0, 0), goal=(89, 199), moves="any", cell_size=1
    )
    assert len(route.line) > 2 and 1 <= route.value / np.hypot(89, 199) < 1.002
    assert [route.length_metres, route.values[-1]] == pytest.approx([route.value] * 2)
    assert np.abs(np.diff(route.cells, axis=0)).max(axis=1).tolist() == [1] * (len(route.cells) - 1)

"""The defaults of the ground, in memory and in chunks."""

import pickle

import gridford
import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr


@pytest.fixture(params=["in memory", "in chunks"])
def held(request):
    def held(rows, lat=None, lon=None):
        values = np.array(rows, float)
        y, x = (10.0 * np.arange(size) for size in values.shape)
        axes = {"y": 4e6 - y, "x": 5e5 + x} if lat is None else {"lat": lat, "lon": lon}
        grid = xr.DataArray(values, axes)
        return grid.chunk(3) if request.param == "in chunks" else grid

    return held


def test_a_fill_drains_through_diagonals_and_a_flood_does_not(held):
    hollow = held([[1, 7, 7], [7, 0, 7], [7, 7, 7]])
    assert np.asarray(gridford.flood_field(hollow, start="edge"))[1, 1] == 1
    assert np.isnan(np.asarray(gridford.flood_depth(hollow, start="edge", max=3))[1, 1])
    assert [gridford.flood(hollow, **how).moves for how in ({}, {"ridge": True}, {"moves": 8})] == [4, 8, 8]


def test_ground_that_touches_at_a_corner_is_one_patch_on_a_map(held):
    assert np.asarray(gridford.jump_field(held(np.eye(4)), start=(0, 0)))[3, 3] == 0
    assert gridford.jump_field(np.eye(4))[3, 3] == 3


@pytest.mark.parametrize("call", [gridford.flood_field, gridford.cost_field, gridford.jump_field])
def test_a_field_on_a_map_needs_a_start(call, held):
    with pytest.raises(ValueError, match="a field on a map needs a start, as in start='edge'"):
        call(held(np.ones((2, 2))))
    with pytest.raises(ValueError, match="a field on a map needs a start"):
        call(np.ones((2, 2)), cell_size=5)


def test_the_globe_is_joined_at_its_sides(held):
    world = held([[1, 9, 9, 9, 9, 1]] * 2, lat=[10.0, -10], lon=np.arange(6) * 60.0)
    assert [gridford.flood(world, wrap=wrap).value for wrap in (None, False)] == [1, 9]
    route = gridford.cost(world, start=(0, 0), goal=(0, 5))
    assert (
        route.length_metres == pickle.loads(pickle.dumps(route)).length_metres == pytest.approx(route.value)
    )


@pytest.mark.parametrize("moves", [4, 8, 16])
def test_a_wall_holds_until_the_slope_is_allowed(moves, held):
    wall = held(20 * np.eye(8)[::-1])
    assert not gridford.cost(wall, walk=True, moves=moves, verify=True)
    route = gridford.cost(wall, walk=True, moves=moves, max_slope="200%", verify=True)
    assert route and route.steepest_slope == pytest.approx(np.degrees(np.arctan(2)))
    assert pickle.loads(pickle.dumps(route)).steepest_slope == route.steepest_slope


def test_the_slope_that_is_offered_works():
    needs = gridford.cost([[0, 17, 0]], walk=True, cell_size=10).needs
    assert needs == {"max_slope": 59.6}
    assert gridford.cost([[0, 17, 0]], walk=True, cell_size=10, **needs).steepest_slope == pytest.approx(
        59.53, 1e-3
    )


def test_a_cliffs_top_at_the_end_of_a_chunk_is_no_face(held):
    cliff = held([[0, 40, 80, 80, 80, 80]] * 6)
    assert gridford.cost(cliff, walk=True, start=(0, 2), goal=(5, 2)).steepest_slope == 0
    with pytest.raises(ValueError, match="too steep a face; the nearest usable cell is 3,2"):
        gridford.cost(cliff, walk=True, start=(3, 1))


def test_a_gap_in_metres_spans_more_columns_near_the_pole(held):
    # Five degrees of longitude are 97 km at 80° N, and 279 km at 60° N.
    ground = np.zeros((21, 8))
    ground[[0, -1], 0] = ground[[0, -1], 6] = 1
    grid = held(ground, lat=80.0 - np.arange(21), lon=np.arange(8.0))
    jumps = np.asarray(gridford.jump_field(grid, start="left", gap="150km", verify=True))
    assert jumps[[0, -1], 6].tolist() == [1, -1]


def test_a_snap_is_by_the_ground(held):
    heights = np.full((7, 7), np.nan)
    heights[2, 0] = heights[3, 3] = 1
    grid = held(heights, lat=81.0 - np.arange(7), lon=np.arange(7.0))
    assert gridford.flood(grid, start=(3, 0), goal=(3, 3), snap=True).cells.tolist() == [[3, 3]]


def test_a_mask_over_nodata_floods_from_its_shore(held):
    coast = held([[np.nan, np.nan, np.nan, 1, 8, 1, np.nan]] * 2)
    sea = np.array([[1, 1, 1, 0, 0, 0, 0]] * 2, bool)
    depths = np.asarray(gridford.flood_depth(coast, start=sea, max=3))
    np.testing.assert_array_equal(depths[0], [np.nan, np.nan, np.nan, 2, np.nan, np.nan, np.nan])
    assert gridford.flood(coast, start=(0, 5), goal=sea).value == 8


def test_ground_must_be_named_among_negative_cells_or_classes(held):
    with pytest.raises(ValueError, match="holds -1, which may be ground or a gap"):
        gridford.jump_field(held([[1, 1, 1, -1, 1]] * 2), start=(0, 0))
    classes = held([[41, 41, 41, 11, 11, 11, 41]] * 2, lat=[50.0, 49.9], lon=np.arange(7) / 10)
    with pytest.raises(ValueError, match="no cell is a gap of 0"):
        gridford.jump_field(classes, start=(0, 0))
    assert np.asarray(gridford.jump_field(classes, start=(0, 0), ground=41, gap=3))[0, 6] == 1


def test_the_greatest_float_is_neither_ground_nor_a_friction(held):
    for call in (gridford.cost_field, gridford.jump_field):
        grid = held([[1, 3.4e38, 1, 0]] * 2)
        with pytest.raises(ValueError, match="values of 3.4e38, which may mark missing cells"):
            call(grid, start=(0, 0))
    assert not gridford.cost(grid, nodata=3.4e38)


def test_a_void_in_a_mask_marks_no_cell(held):
    field = gridford.cost_field(held(np.ones((2, 4))), start=held([[1, 0, 0, -9999]] * 2))
    assert np.asarray(field)[0].tolist() == [0, 10, 20, 30]


def saved(path, rows, kind, scale=1.0, **options):
    cells, place = np.array(rows, kind), rasterio.Affine(10, 0, 5e5, 0, -10, 5e6)
    with rasterio.open(
        path, "w", "GTiff", *cells.shape[::-1], 1, "EPSG:32633", place, kind, **options
    ) as file:
        file.write(cells, 1)
        file.scales = [scale]
    return path


@pytest.mark.parametrize("how", [{}, {"mask_and_scale": True}, {"chunks": 2}])
def test_a_packed_void_is_nodata_however_its_file_is_opened(how, tmp_path):
    path = saved(tmp_path / "g.tif", [[50, -32768, 50], [50, 80, 50]], "int16", 0.1)
    assert gridford.flood(
        rioxarray.open_rasterio(path, **how), start=(0, 0), goal=(0, 2)
    ).value == pytest.approx(8)


@pytest.mark.parametrize("change", [lambda dem: dem * 0.3048, lambda dem: dem + 1, lambda dem: dem / 100])
def test_nodata_that_arithmetic_has_moved_is_not_taken_for_ground(change, tmp_path):
    path = saved(tmp_path / "g.tif", [[5, -9999, 5], [5, 8, 5]], "float32", nodata=-9999)
    with xr.set_options(keep_attrs=True):
        moved, masked = (change(rioxarray.open_rasterio(path, masked=it)) for it in (False, True))
        whole = change(rioxarray.open_rasterio(path)[:, 1:2, :])
    with pytest.raises(ValueError, match="changed the cells that held its NoData value -9999"):
        gridford.flood(moved, start=(0, 0), goal=(0, 2))
    assert (
        gridford.flood(masked, start=(0, 0), goal=(0, 2)).value
        == gridford.flood(whole).value
        == pytest.approx(change(8))
    )

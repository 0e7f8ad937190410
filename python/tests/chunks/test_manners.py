"""Kinds of array, refusals and warnings."""

import pickle
import re
import subprocess
import sys
from operator import add

import dask
import dask.array as da
import gridford
import numpy as np
import pytest
import rioxarray
import xarray as xr
from shapely import LineString, box

DEM = "examples/jacksboro.tif"


def test_a_data_array_on_dask_gives_one(repository):
    chunked, whole = rioxarray.open_rasterio(DEM, chunks={"y": 150, "x": 170}), rioxarray.open_rasterio(DEM)
    start = "lonlat:-84.3,36.6"
    with dask.config.set(scheduler="threads"):
        for call, options in [(gridford.flood_field, {}), (gridford.cost_field, {"walk": True})]:
            field = call(chunked, start=start, **options)
            assert field.chunks == chunked.chunks and field.rio.crs == whole.rio.crs
            xr.testing.assert_identical(field.compute(), call(whole, start=start, **options))


def test_packed_numbers_are_unpacked_in_each_chunk():
    attrs = {"_FillValue": -1, "_Unsigned": "true", "scale_factor": 0.5, "add_offset": 2}
    packed = xr.DataArray(np.array([[1, -1, 3], [-100, 5, 2]], "i1"), attrs=attrs)
    xr.testing.assert_identical(gridford.flood_field(packed.chunk(1)).compute(), gridford.flood_field(packed))


def test_a_route_in_chunks_is_written_like_any_other(repository, tmp_path):
    options = {"start": (20, 30), "goal": (300, 350), "walk": True, "moves": 8}
    route = gridford.cost(rioxarray.open_rasterio(DEM, chunks=200), **options)
    pickle.loads(pickle.dumps(route)).write(tmp_path / "chunked.gpx")
    gridford.cost(rioxarray.open_rasterio(DEM), **options).write(tmp_path / "whole.gpx")
    without_heights = re.sub("<ele>[^<]+</ele>", "", (tmp_path / "whole.gpx").read_text())
    assert (tmp_path / "chunked.gpx").read_text() == without_heights
    assert route._repr_png_() is None
    with pytest.raises(ValueError, match="found in chunks"):
        route.picture(tmp_path / "route.png")


@pytest.mark.parametrize(
    ("call", "options", "refused"),
    [
        (gridford.jump, {}, "jump"),
        (gridford.tide, {}, "tide"),
        (gridford.tide_field, {}, "tide_field"),
        (gridford.teleport, {}, "teleport"),
        (gridford.teleport_field, {}, "teleport_field"),
        (gridford.cost, {"pairs": [((0, 0), (1, 1))]}, "pairs"),
        (gridford.cost_field, {"directions": True}, "directions=True"),
    ],
)
def test_what_cannot_run_in_chunks_is_refused_unread(watched, call, options, refused):
    grid, reads = watched(np.ones((4, 4)), 2)
    for kind in (grid, xr.DataArray(grid)):
        with pytest.raises(ValueError, match=f"^{refused} cannot run on a grid in chunks"):
            call(kind, **options)
    assert not reads


def test_a_field_in_chunks_is_not_gathered_to_be_written(watched, tmp_path):
    grid, reads = watched(np.ones((4, 4)), 2)
    with pytest.raises(ValueError, match="to_zarr"):
        gridford.write(tmp_path / "field.tif", grid)
    assert not reads
    gridford.write(tmp_path / "field.npy", np.ones((4, 4)), like=grid)
    assert (np.load(tmp_path / "field.npy") == 1).all()


HOLED = np.array([[np.nan, np.nan, np.nan, 1], [np.nan, 1, 1, 1], [1, 1, 1, 1.0]])


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (HOLED, {}),
        (HOLED, {"start": (3, 1)}),
        (HOLED, {"start": (2, 2), "avoid": (7, 7)}),
        (HOLED, {"start": (2, 2), "avoid": (2, 2)}),
        (HOLED, {"start": (2, 2), "goal": (0, 2)}),
        (HOLED, {"start": []}),
        (HOLED, {"start": np.zeros((3, 4), bool)}),
        (HOLED, {"start": np.ones((3, 5), bool)}),
        (HOLED, {"start": "top", "avoid": "right"}),
        (HOLED, {"start": box(0, 0, 3, 1)}),
        (HOLED, {"start": (2, 0), "burn": {(7, 7): 1}}),
        (HOLED, {"start": (2, 0), "burn": [(LineString([(0.5, 2.5), (3, 2.5)]), None)]}),
        (HOLED * np.nan, {}),
        (HOLED, {"start": (2, 0), "walk": True}),
        (HOLED, {"start": (2, 0), "moves": 5}),
        (np.array([[1, 1, 1, 1], [1, 1, 1, -2]]), {}),
        (np.ones((0, 4)), {}),
    ],
)
def test_errors_are_worded_as_in_memory(grid, options):
    with pytest.raises((ValueError, IndexError)) as expected:
        gridford.cost(grid, **options)
    with pytest.raises(expected.type) as found:
        gridford.cost(da.from_array(grid, 2), **options)
    assert str(found.value) == str(expected.value)


def test_a_chunk_that_fails_during_a_snap_raises_its_own_error():
    def failing(block, block_id):
        if block_id != (0, 0):
            raise OSError("the store is gone")
        return block

    grid = da.full((2, 4), np.nan, chunks=2).map_blocks(failing, dtype=float, meta=HOLED[:0, :0])
    with pytest.raises(OSError, match="the store is gone"):
        gridford.cost_field(grid, snap=True)


def test_a_lazy_flood_finds_a_bad_start_when_it_is_computed():
    with pytest.raises(ValueError, match="start 0,0 is NoData; snap=True"):
        gridford.flood_field(da.from_array(HOLED, 2)).compute()
    with pytest.raises(ValueError, match="start edge has no usable cell"):
        gridford.flood_field(da.from_array(HOLED * np.nan, 2), start="edge").compute()


def test_a_warning_is_given_once_for_all_chunks():
    heights = da.from_array(np.where(np.eye(4)[::-1], -9999.0, 0), chunks=2)
    with pytest.warns(UserWarning, match="-9999") as warnings:
        gridford.cost_field(heights, start=(0, 0), walk=True, cell_size=10)
    assert len(warnings) == 1


def test_files_of_points_and_frictions_serve_but_one_of_a_mask_does_not(tmp_path):
    classes = np.array([[1, 2, 2], [1, 1, 2]])
    (tmp_path / "starts.csv").write_text("row,col\n0,0\n1,2\n")
    (tmp_path / "friction.csv").write_text("class,friction\n1,0.1\n2,3\n")
    options = {"start": tmp_path / "starts.csv", "friction": tmp_path / "friction.csv"}
    expected, field = (
        gridford.cost_field(classes, **options),
        gridford.cost_field(da.from_array(classes, 1), **options),
    )
    (tmp_path / "friction.csv").unlink()
    np.testing.assert_array_equal(field.compute(), expected)
    # To read either of the first two would be another error.
    for mask in (b"\x93NUMPY\x01\0", b"ncols 3\nnrows 2\n", b"1,0,0\n0,0,0\n"):
        (tmp_path / "mask").write_bytes(mask)
        with pytest.raises(ValueError, match="a mask must be an array"):
            gridford.cost_field(da.from_array(classes, 1), start=tmp_path / "mask")


def test_a_snap_is_told_as_in_memory(repository):
    dem = rioxarray.open_rasterio("examples/jacksboro.tif")
    for grid in (dem, dem.chunk(256)):
        with pytest.warns(
            UserWarning, match=r"^start lonlat:-84.42,36.6 was moved 8 cells \(597 m\) to 159,0$"
        ):
            gridford.flood_field(grid, start=["lonlat:-84.42,36.6", (-1, 0)], snap=True)


@pytest.mark.parametrize("call", [gridford.flood_field, gridford.cost_field, gridford.jump_field])
def test_a_result_passes_dasks_own_checks_of_graph_chunks_and_type(call):
    grid = np.arange(35.0).reshape(5, 7) % 6
    field = call(da.from_array(grid, (2, 3)), start="edge")
    da.assert_eq(field, call(grid, start="edge"))
    assert dask.tokenize.tokenize(field) == dask.tokenize.tokenize(pickle.loads(pickle.dumps(field)))
    assert field.name != call(da.from_array(grid, (2, 3)), start="left").name


def test_chunks_may_be_empty_but_not_of_unknown_size():
    grid = da.ones((4, 4), chunks=((2, 0, 2), (0, 4)))
    np.testing.assert_array_equal(gridford.cost_field(grid).compute(), gridford.cost_field(np.ones((4, 4))))
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        gridford.cost_field(grid[grid[:, 0] > 0])


def test_a_grid_may_have_more_cells_than_one_in_memory_can():
    field = gridford.cost_field(da.ones((100_000, 100_000), chunks=1000), start=(99_999, 99_999), max=3)
    assert field[-1, -4:].compute().tolist() == [3, 2, 1, 0]


def test_a_mask_on_dask_serves_a_grid_in_memory():
    mask = np.eye(3, dtype=bool)
    found = gridford.cost_field(np.ones((3, 3)), start=da.from_array(mask, 2))
    np.testing.assert_array_equal(found, gridford.cost_field(np.ones((3, 3)), start=mask))


def test_no_other_kind_of_dask_collection_is_gathered(watched):
    grid, reads = watched(np.ones((4, 4)), 2)
    for kind in (xr.DataArray(grid).variable, [grid]):
        with pytest.raises(TypeError, match="one Dask array"):
            gridford.cost_field(kind)
    with pytest.raises(ValueError, match="slowdown must be an array"):
        gridford.cost_field(grid, walk=True, cell_size=1, slowdown="slow.npy")
    assert not reads


def test_a_rotated_grid_may_have_its_coordinates_in_chunks():
    rows, cols = np.mgrid[:4, :5]
    coordinates = {"xc": (("y", "x"), 500 + 3.0 * cols + rows), "yc": (("y", "x"), 900 + cols - 3.0 * rows)}
    grid = xr.DataArray(np.ones((4, 5)), coordinates, ("y", "x"))
    fields = (gridford.cost_field(held, start=(0, 0)) for held in (grid.chunk(2), grid))
    np.testing.assert_array_equal(*fields)


def test_a_chunk_must_fit_the_type_that_dask_was_told():
    halves = da.ones((2, 2), chunks=1, dtype="i2").map_blocks(lambda block: block / 2, dtype="i2")
    with pytest.raises(ValueError, match="it holds float64, but Dask was told int16"):
        gridford.flood_field(halves).compute()
    narrow = da.ones((2, 2), chunks=1).map_blocks(lambda block: block.astype("f4"), dtype="f8")
    field = gridford.flood_field(narrow)
    assert field.dtype == field.compute().dtype == "f8"


def test_with_query_planning_chunks_are_refused_but_a_mask_on_dask_serves():
    script = """if True:
        import dask, gridford, numpy as np, pytest
        dask.config.set({"array.query-planning": True})
        import dask.array as da, xarray as xr
        grid = da.ones((4, 4), chunks=2)
        for call in (gridford.flood, gridford.flood_field, gridford.cost_field):
            for kind in (grid, xr.DataArray(grid)):
                with pytest.raises(ValueError, match="array.query-planning is on; set that to False"):
                    call(kind)
        print(gridford.cost_field(np.ones((4, 4)), start=grid > 0).max())
    """
    done = subprocess.run([sys.executable, "-c", script], check=False, capture_output=True, text=True)
    assert done.stdout == "0.0\n", done.stderr


@pytest.mark.parametrize("odd", [0.5, -2, 2.0**31])
def test_a_mask_that_numbers_starts_must_hold_whole_numbers_where_one_can_stand(odd):
    mask = np.zeros((3, 4))
    mask[0, 0], mask[2, 0] = odd, 7
    assert gridford.cost_field(da.from_array(HOLED, 2), start=mask, nearest=True)[1][2, 3].compute() == 7
    mask[2, 3] = odd
    with pytest.raises(ValueError, match="needs whole numbers") as expected:
        gridford.cost_field(HOLED, start=mask, nearest=True)
    with pytest.raises(ValueError) as found:
        gridford.cost_field(da.from_array(HOLED, 2), start=mask, nearest=True)
    assert str(found.value) == str(expected.value)


def test_a_burn_is_refused_beside_the_edge_that_it_could_move():
    with pytest.raises(ValueError, match='together with the place "edge"'):
        gridford.cost_field(da.from_array(HOLED, 2), start="edge", burn={(0, 0): 1})


def test_lines_and_polygons_may_lie_beyond_the_cells_that_32_bits_can_number():
    grid, side = da.ones((100_000, 100_000), chunks=1000), 100_000
    start, wall = (
        box(side - 1, side - 2, side, side),
        LineString([(side - 2.5, side - 9), (side - 2.5, side)]),
    )
    field = gridford.cost_field(grid, start=start, burn=[(wall, 3)], max=5)
    assert field[-1, -4:].compute().tolist() == [5, 3, 1, 0]


def test_a_source_may_be_a_graph_of_tuples_keys_and_bare_data():
    ones = np.ones((2, 2))
    graph = {
        "two": 2,
        "ones": ones,
        ("old", 0, 0): "ones",
        ("old", 0, 1): (add, (sum, ["ones", "ones"]), "two"),
    }
    graph |= {("old", 1, 0): 3 * ones, ("old", 1, 1): (np.full, ("two", 2), 5.0)}
    grid = da.Array(graph, "old", ((2, 2), (2, 2)), meta=ones[:0, :0])
    for call in (gridford.flood_field, gridford.cost_field):
        np.testing.assert_array_equal(call(grid).compute(), call(grid.compute()))


def test_nothing_private_is_imported_from_dask(repository):
    for file in (repository / "python/gridford").rglob("*.py"):
        assert not re.findall(
            r"\b(?:dask|distributed|da)(?:\.\w+)*(?:\.| import (?:\w+, )*)_[a-z]", file.read_text()
        ), file


def test_these_tests_are_given_the_oldest_dask_that_is_allowed(repository):
    oldest = re.findall(r'"(dask\[.*\])>=([\d.]+)"', (repository / "pyproject.toml").read_text())
    assert ["{}=={}.0".format(*it) in (repository / "requirements-dev.txt").read_text() for it in oldest] == [
        True
    ]

"""DataArrays and files."""

import pickle

import gridford
import numpy as np
import pytest
import rioxarray
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal


def labelled(values, x, y, names=("y", "x"), **attrs):
    return xr.DataArray(np.array(values), coords={names[0]: y, names[1]: x}, dims=names, attrs=attrs)


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize(
    "name",
    ["zion_srtm.tif", "elev_vinschgau.tif", "sfincs_topobathy.tif", "carpentaria_tidal_flat_lidar.tif"],
)
def test_a_dataarray_gives_the_field_of_its_file_in_the_same_place(shared, name, masked):
    path = shared / "real" / name
    grid = rioxarray.open_rasterio(path, masked=masked)
    keywords = {"start": (50, 50), "snap": True, "walk": True}
    field = gridford.cost_field(grid, **keywords)
    assert_array_equal(field.values[0], gridford.cost_field(path, **keywords))
    xr.testing.assert_identical(field.coords.to_dataset(), grid.coords.to_dataset())
    assert (field.dims, field.rio.crs, np.isnan(field.rio.nodata)) == (grid.dims, grid.rio.crs, True)


def test_a_field_is_written_by_rioxarray_with_its_own_nodata(repository, tmp_path):
    heights = rioxarray.open_rasterio("examples/jacksboro.tif")
    jumps, nearest = gridford.jump_field(heights, start=(0, 0), ground=">600", snap=True, nearest=True)
    jumps.rio.to_raster(tmp_path / "jumps.tif")
    written = gridford.read(tmp_path / "jumps.tif")
    assert (written.nodata, written.epsg, nearest.name) == ((-1,), 4326, "nearest")
    assert_allclose(written.transform, gridford.read("examples/jacksboro.tif").transform)


def test_a_thinned_or_flipped_dataarray_is_measured_by_its_coordinates(repository):
    ones = xr.ones_like(rioxarray.open_rasterio("examples/jacksboro.tif")[0, :1, :13])
    metres = gridford.cost(ones).value
    assert 890 < metres < 900
    for view in [ones[:, ::3], ones[:, ::-1]]:
        assert gridford.cost(view).value == pytest.approx(metres)


def test_coordinates_give_lengths():
    ones = np.ones((2, 2))
    plane = labelled(ones, [500.0, 503.0], [904.0, 900.0])
    assert_array_equal(gridford.cost_field(plane, start=(0, 0)), [[0, 3], [4, 5]])
    assert_array_equal(gridford.cost_field(plane.T, start=(0, 0)), [[0, 4], [3, 5]])
    plane["x"].attrs["units"] = plane["y"].attrs["units"] = "km"
    assert gridford.cost(plane).value == 5000
    globe = labelled(ones, [10, 11], [60, 59], ("lat", "lon"))
    assert gridford.cost(globe, start=(0, 0), goal=(0, 1)).value == pytest.approx(55_799.47)
    assert gridford.cost(xr.DataArray(ones), moves=4).value == 2


def test_doubtful_coordinates_matter_only_where_lengths_do():
    uneven = labelled([[1, 1, 1]], [0, 10, 50], [0])
    assert gridford.flood(uneven).value == 1 and gridford.cost(uneven, cell_size=2).value == 4
    with pytest.raises(ValueError, match="not evenly spaced"):
        gridford.cost(uneven)
    with pytest.raises(ValueError, match="crs='EPSG:4326'"):
        gridford.cost(labelled(np.ones((2, 2)), [10.1, 10.2], [60.2, 60.1]))


def test_a_warning_points_at_the_users_own_line():
    with pytest.warns(UserWarning, match="took cells of 7 by 7 m") as caught:
        gridford.cost(labelled(np.ones((2, 2)), [500, 503], [904, 900]), cell_size=7)
    assert caught[0].filename == __file__


def test_nodata_scale_and_offset_come_from_the_attributes():
    grid = labelled(
        np.array([[1, -9, 3]], "i2"), [0, 1, 2], [0], _FillValue=-9, scale_factor=0.5, add_offset=10
    )
    assert_array_equal(gridford.flood_field(grid, start="edge"), [[10.5, np.nan, 11.5]])
    assert gridford.flood(grid, nodata="none").value == 11.5


def test_a_comparison_does_not_inherit_nodata_or_a_scale():
    grid = labelled([[10, 20, 30]], [0, 1, 2], [0], _FillValue=0, scale_factor=0.1, add_offset=100)
    assert gridford.cost(grid, start=grid == 30, goal=(0, 0)).cells[0].tolist() == [0, 2]
    assert (gridford.jump(grid != 20).value, gridford.flood(grid != 20).value) == (1, 1)


def test_unsigned_bytes_and_both_kinds_of_missing_value_are_read():
    grid = labelled(
        np.array([[-1, -2, -3]], "i1"), [0, 1, 2], [0], _FillValue=-1, missing_value=-2, _Unsigned="true"
    )
    assert_array_equal(gridford.flood_field(grid, start="edge"), [[np.nan, np.nan, 253]])


def test_filled_heights_keep_their_unit():
    heights = labelled([[0, 100]], [500, 600], [900], units="ft")
    assert (
        gridford.cost(gridford.flood_field(heights, start=(0, 0)), walk=True).value
        == gridford.cost(heights, walk=True).value
    )


def test_a_system_is_found_however_it_is_labelled():
    ones = np.ones((1, 2))
    aside = xr.DataArray(ones, coords={"lat": ("y", [60]), "lon": ("x", [10, 11])}, dims=("y", "x"))
    assert gridford.cost(aside).value == pytest.approx(55_799.47)
    in_feet = labelled(ones, [0, 3937], [0]).rio.write_crs(2263, grid_mapping_name="crs")
    assert gridford.cost(in_feet * 1).value == pytest.approx(1200)
    in_km = labelled(ones, [500, 503], [900]).rio.write_crs(32633)
    in_km["x"].attrs["units"] = "kilometers"
    assert gridford.cost(in_km).value == 3000


@pytest.mark.parametrize("name", ["sfincs_topobathy.tif", "nrw_dom1.tif"])
def test_a_stored_transform_gives_way_to_the_coordinates_of_a_slice(shared, name):
    ones = xr.ones_like(rioxarray.open_rasterio(shared / "real" / name)[0, :9, :9])
    whole = gridford.cost(ones, start=(5, 0), goal=(5, 8))
    for view in [ones[5:6, ::2], ones[5:6, ::2].rename(x="col", y="row")]:
        route = gridford.cost(view)
        assert route.value == pytest.approx(whole.value)
        assert_allclose(route.__geo_interface__["coordinates"], whole.__geo_interface__["coordinates"])


def test_a_mask_on_uneven_coordinates_is_matched_by_label():
    uneven = labelled([[1, 1, 1]], [0, 10, 50], [0])
    with pytest.raises(ValueError, match="its x differs"):
        gridford.flood(uneven, start=(uneven > 0)[:, ::-1])


def test_a_mask_is_matched_by_its_axes_and_its_coordinates():
    grid = labelled(np.ones((2, 2)), [500.0, 503.0], [904.0, 900.0])
    mask = grid.copy(data=[[False, True], [False, False]])
    assert gridford.cost(grid, start=mask.T).cells[0].tolist() == [0, 1]
    with pytest.warns(UserWarning, match="resampled"):
        assert gridford.cost(grid, start=mask.sortby("y")).cells[0].tolist() == [0, 1]


def test_a_route_on_coordinates_is_a_line():
    grid = labelled([[1, 1], [9, 1]], [500.0, 503.0], [904.0, 900.0])
    line = {"type": "LineString", "coordinates": [(500, 904), (503, 904), (503, 900)]}
    assert gridford.flood(grid).__geo_interface__ == line


def test_a_drawing_marks_its_journey_and_takes_a_legend(tmp_path):
    (tmp_path / "level").write_text("G~S\n...\n")
    level = gridford.read(tmp_path / "level", legend="~=9")
    assert gridford.cost(level, moves=4).cells.tolist() == [[0, 2], [1, 2], [1, 1], [1, 0], [0, 0]]


def test_what_a_file_leaves_open_is_refused_and_its_faults_have_a_line(tmp_path):
    (tmp_path / "two.txt").write_text("2 2\n3 0\n1 2\n")
    with pytest.raises(ValueError, match="header=False for the first, or header=True"):
        gridford.read(tmp_path / "two.txt")
    assert gridford.read(tmp_path / "two.txt", header=False).shape == (3, 2)
    assert gridford.read(tmp_path / "two.txt", header=True, nodata=0).nodata == (0,)
    (tmp_path / "bad.csv").write_text("1,2,3\n4,5,6\n7,8\n")
    with pytest.raises(ValueError, match="bad.csv, line 3"):
        gridford.read(tmp_path / "bad.csv")


def test_a_raster_survives_pickling(repository):
    for path, options in [("jacksboro.tif", {}), ("jacksboro.tif", {"crs": "EPSG:4326"}), ("level.txt", {})]:
        raster = gridford.read(f"examples/{path}", **options)
        copy = pickle.loads(pickle.dumps(raster))
        assert_array_equal(gridford.cost(copy).values, gridford.cost(raster).values)
    sized = pickle.loads(pickle.dumps(gridford.read("examples/hills.txt", cell_size="10x20ft")))
    assert gridford.cost(sized).value == gridford.cost("examples/hills.txt", cell_size=("10ft", "20ft")).value

"""What a DataArray's attributes say of its numbers, in memory and in chunks."""

import gridford
import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal

NAN = np.nan


@pytest.fixture(params=["in memory", "in chunks"])
def levels(request):
    def levels(grid, **keywords):
        """The heights of a grid of one row, as gridford takes them."""
        grid = grid.chunk(2) if request.param == "in chunks" else grid
        return gridford.flood_field(grid, start="top", **keywords).values.ravel()

    return levels


@pytest.fixture
def geotiff(tmp_path):
    def geotiff(row, scale=1, unit=None, crs="EPSG:32633", **opening):
        path, place = tmp_path / "grid.tif", rasterio.Affine(100, 0, 5e5, 0, -100, 5e6)
        with rasterio.open(path, "w", "GTiff", len(row), 1, 1, crs, place, "int16", nodata=-9) as file:
            file.write(np.array([row], "i2"), 1)
            file.scales, file.units = [scale], [unit]
        return rioxarray.open_rasterio(path, **opening).load()

    return geotiff


@pytest.fixture
def netcdf(tmp_path):
    def netcdf(row, kind="i2", decodes=True, **attrs):
        axes = {"y": [5e6], "x": 5e5 + 100 * np.arange(len(row))}
        grid = xr.DataArray(np.array([row], kind), axes, name="z", attrs=attrs)
        grid.to_netcdf(tmp_path / "grid.nc", engine="scipy")
        return xr.load_dataarray(tmp_path / "grid.nc", engine="scipy", mask_and_scale=decodes)

    return netcdf


def by_hand(row, kind=None, **attrs):
    return xr.DataArray(np.array([row], kind), dims=("y", "x"), attrs=attrs)


@pytest.mark.parametrize("opening", [{}, {"masked": True}, {"mask_and_scale": True}])
def test_a_scale_is_applied_once_however_the_file_is_opened(levels, geotiff, opening):
    grid = geotiff([5, -9, 200, 7], scale=0.1, **opening)
    assert_allclose(levels(grid.squeeze("band")[:, :3]), [0.5, NAN, 20], 1e-6)


def test_a_scale_that_arithmetic_may_have_applied_is_refused(levels, geotiff):
    stored, masked = geotiff([5, 100], scale=0.1), geotiff([5, 100], scale=0.1, masked=True)
    masked *= masked.scale_factor
    whole = by_hand([5, 100], scale_factor=10)
    for grid in [
        stored * 0.1,
        xr.ones_like(stored),
        masked,
        whole * 10,
        by_hand([5, 100], scale_factor=0.1) * 0.1,
    ]:
        with pytest.raises(ValueError, match="^grid.*may already have applied.*mask_and_scale=True"):
            levels(grid)
    with pytest.raises(ValueError, match="^slowdown.*may already have applied"):
        gridford.cost(stored, walk=True, slowdown=stored * 0.1)
    assert_allclose(levels(geotiff([5, 100], scale=0.1, mask_and_scale=True) * 2), [1, 20])


def test_a_doubtful_scale_is_harmless_where_only_zeros_or_the_place_count(geotiff, tmp_path):
    scaled = geotiff([5, 0, 100], scale=0.1) * 0.1
    assert gridford.jump(scaled).value == 1
    assert gridford.cost_field(np.ones((1, 3)), start=scaled).tolist() == [[0, 1, 0]]
    gridford.write(tmp_path / "out.tif", np.ones((1, 3)), like=scaled)
    assert gridford.read(tmp_path / "out.tif").epsg == 32633


@pytest.mark.parametrize("kind", ["i2", "i8", "f4"])
@pytest.mark.parametrize(
    ("attrs", "wanted"),
    [
        ({"valid_range": [0, 9]}, [NAN, 0, 9, NAN]),
        ({"valid_range": "0, 9"}, [NAN, 0, 9, NAN]),
        ({"valid_min": 0}, [NAN, 0, 9, 10]),
        ({"valid_max": np.float32(9)}, [-1, 0, 9, NAN]),
        ({"valid_min": -1e300, "valid_max": 0, "_FillValue": -1}, [NAN, 0, NAN, NAN]),
    ],
)
def test_numbers_outside_the_valid_range_are_nodata(levels, kind, attrs, wanted):
    grid = by_hand([-1, 0, 9, 10], kind, **attrs)
    assert_array_equal(levels(grid), wanted)
    assert_array_equal(levels(grid, nodata="none"), [-1, 0, 9, 10])


@pytest.mark.parametrize("decodes", [False, True])
@pytest.mark.parametrize("scale", [0.1, -0.1])
def test_a_valid_range_counts_before_the_scale(levels, netcdf, decodes, scale):
    packing = {"scale_factor": np.float32(scale), "add_offset": np.float32(100), "decodes": decodes}
    grid = netcdf([2, 3, 153, 154], valid_range=np.array([3, 153], "i2"), **packing)
    assert_allclose(levels(grid), 100 + scale * np.array([NAN, 3, 153, NAN]), 1e-6)


@pytest.mark.parametrize("decodes", [False, True])
def test_a_valid_range_of_floats_over_packed_integers_is_read_if_it_has_one_reading(levels, netcdf, decodes):
    packing = {"scale_factor": 0.1, "decodes": decodes}
    assert_allclose(
        levels(netcdf([2, 3, 153, 154], valid_range=[0.3, 15.3], **packing)), [NAN, 0.3, 15.3, NAN]
    )
    assert_allclose(levels(netcdf([-1, 15, 151], valid_range=[0.0, 15.0], **packing)), [NAN, 1.5, NAN])
    with pytest.raises(ValueError, match="cell 0,1 may or may not be valid.*before or after its scale"):
        levels(netcdf([1, 16], valid_range=[0.0, 15.0], **packing))


@pytest.mark.parametrize("decodes", [False, True])
def test_the_valid_range_of_unsigned_bytes_is_unsigned(levels, netcdf, decodes):
    grid = netcdf([1, -3, -2], "i1", decodes, _Unsigned="true", valid_range=np.array([0, -3], "i1"))
    assert_array_equal(levels(grid), [1, 253, NAN])


def test_a_valid_range_is_refused_where_arithmetic_may_have_outdated_it(levels, netcdf):
    heights = netcdf([1, 4], "f4", valid_range=[0.0, 9.0])
    assert_array_equal(levels(heights * 2), [2, 8])
    packed = netcdf([1, 200], scale_factor=0.1, valid_range=np.array([0, 150], "i2"))
    for grid in [heights * 3, packed + 0]:
        with pytest.raises(ValueError, match="computed on since it was read.*delete valid_range"):
            levels(grid)


@pytest.mark.parametrize("bounds", [[9, 0], [1, 2, 3], "low to high", None])
def test_a_valid_range_that_is_no_range_is_refused(bounds):
    with pytest.raises(ValueError, match="valid_range=.* make no range"):
        gridford.flood(by_hand([1], valid_range=bounds))


def test_a_masks_invalid_cells_mark_nothing():
    mask = by_hand([1, 0, 255], "u1", valid_max=1)
    assert gridford.cost_field(np.ones((1, 3)), start=mask).tolist() == [[0, 1, 2]]


def test_depths_are_read_as_depths_and_their_levels_as_heights(levels, geotiff, netcdf):
    row = [9, -5, 7]
    for depths in [
        by_hand(row, positive="Down"),
        by_hand(row, standard_name="sea_floor_depth_below_geoid"),
        netcdf(row, positive="down"),
        geotiff(row, crs="EPSG:32633+5715"),
    ]:
        assert_array_equal(levels(depths), [-9, 5, -7])
        assert_array_equal(levels(gridford.flood_field(depths, start="top")), [-9, 5, -7])
        assert_array_equal(levels(gridford.flood_depth(depths, start="top", max=6)), [15, 1, 13])


def test_depths_that_may_have_been_negated_are_refused_as_heights(levels, geotiff, netcdf):
    for depths in [netcdf([8, 5], positive="down"), geotiff([8, 5], crs="EPSG:32633+5715")]:
        with pytest.raises(ValueError, match="marked as depths.*positive='up'"):
            levels(-depths)
        assert_array_equal(levels((-depths).assign_attrs(positive="up")), [-8, -5])
        assert gridford.tide(depths + 0, positive_down=True, rise=0, draft=5)
        assert gridford.cost(depths * 2).value == 1300


def test_a_unit_that_arithmetic_may_have_changed_must_be_given(geotiff):
    feet = geotiff([0, 100], unit="ft")
    seconds = gridford.cost(feet, walk=True).value
    filled = gridford.flood_field(feet, start="top")
    assert gridford.cost(filled, walk=True).value == seconds
    for metres in [feet * 0.3048, filled * 0.3048, gridford.flood_field(feet * 0.3048, start="top")]:
        with pytest.raises(ValueError, match="before arithmetic.*height_unit"):
            gridford.cost(metres, walk=True)
        assert gridford.cost(metres, walk=True, height_unit="m").value == pytest.approx(seconds)


def test_a_field_inherits_no_attribute_that_would_change_its_numbers(levels):
    grid = by_hand([10, 30, 99], "i2", scale_factor=0.5, add_offset=100, valid_max=50, missing_value=115)
    assert_array_equal(levels(gridford.flood_field(grid, start="top")), [105, 115, NAN])


@pytest.mark.filterwarnings("ignore:Scales differ")
def test_the_scale_of_one_band_among_several_is_not_passed_over(tmp_path):
    place = rasterio.Affine(100, 0, 5e5, 0, -100, 5e6)
    with rasterio.open(tmp_path / "bands.tif", "w", "GTiff", 2, 1, 2, "EPSG:32633", place, "int16") as file:
        file.write(np.full((2, 1, 2), 50, "i2"))
        file.scales = [1, 0.1]
    with pytest.raises(ValueError, match="bands have different scales.*mask_and_scale=True"):
        gridford.flood(rioxarray.open_rasterio(tmp_path / "bands.tif").sel(band=2))
    assert gridford.flood(rioxarray.open_rasterio(tmp_path / "bands.tif", mask_and_scale=True)[1]).value == 5


def test_a_system_gives_the_unit_of_height_even_where_it_places_nothing():
    walk = {"walk": True, "cell_size": 100}
    feet = by_hand([0, 100]).rio.write_crs("EPSG:2263+8228")
    assert gridford.cost(feet, **walk).value == pytest.approx(gridford.cost([[0, 30.48]], **walk).value)


def test_a_written_field_keeps_its_unit_and_is_not_turned_over(geotiff, tmp_path):
    feet, path = geotiff([0, 100], unit="ft"), tmp_path / "out.tif"
    gridford.write(path, gridford.flood_field(feet, start="top"))
    assert gridford.cost(path, walk=True).value == gridford.cost(feet, walk=True).value
    depths = geotiff([8, 5], crs="EPSG:32633+5715")
    with pytest.raises(ValueError, match="out.tif.*depths would be read from it as heights"):
        gridford.write(path, depths)
    gridford.write(path, -depths.values, like=depths)
    assert gridford.flood(path).value == gridford.flood(depths).value == -5

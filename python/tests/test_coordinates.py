"""Where a DataArray lies, and when that is in doubt."""

import gridford
import numpy as np
import pyproj
import pytest
import rasterio
import rioxarray
import xarray as xr
from numpy.testing import assert_allclose

pytestmark = pytest.mark.filterwarnings("ignore:grid. took cells of 7 by 7 m")

GEOD = pyproj.Geod(ellps="WGS84")
# Two rows of Web Mercator at 60 N, where a metre on the map is half a metre on the ground.
MERCATOR = {"y": [8_399_737.0, 8_399_637], "x": [1e6, 1e6 + 100]}
TRUE_METRES = 50.126


def ones(coords, dims=("y", "x"), **attrs):
    return xr.DataArray(np.ones((2, 2)), coords, dims, attrs=attrs)


def in_unit(grid, unit, metres):
    return grid.assign_coords({dim: (dim, grid[dim].values / metres, {"units": unit}) for dim in grid.dims})


def described(grid, **mapping):
    return grid.assign_coords(crs=((), 0, mapping)).assign_attrs(grid_mapping="crs")


def step(grid, **keywords):
    """The length of the first step along a row, which is the same in chunks."""
    routes = [gridford.cost(kind, start=(0, 0), goal=(0, 1), **keywords) for kind in (grid.chunk(1), grid)]
    assert routes[0].value == routes[1].value
    return routes[1].length_metres


def assert_in_doubt(grid, words):
    for kind in (grid, grid.chunk(1), gridford.flood_field(grid, start="top")):
        with pytest.raises(ValueError, match=words):
            gridford.cost(kind)
    assert gridford.flood(grid).value == 1 and step(grid, cell_size=7) == 7


def test_a_grid_mapping_that_is_named_but_lost_is_asked_for(tmp_path):
    grid = ones(MERCATOR).rio.write_crs(3857).rename("z")
    grid.to_netcdf(tmp_path / "grid.nc", engine="scipy")
    lost = xr.load_dataset(tmp_path / "grid.nc").z
    for kind in (lost, grid.drop_vars("spatial_ref")):
        assert_in_doubt(kind, "grid mapping 'spatial_ref' is not among.*decode_coords='all'.*crs")
    kept = xr.load_dataset(tmp_path / "grid.nc", decode_coords="all").z
    assert step(kept) == step(lost, crs=3857) == pytest.approx(TRUE_METRES, 1e-4)


def test_latitudes_need_no_grid_mapping():
    grid = ones({"lat": [60, 59], "lon": [10, 11]}, ("lat", "lon"), grid_mapping="crs")
    assert step(grid) == pytest.approx(55_799.47)


def test_of_several_grid_mappings_that_of_the_axes_counts():
    systems = {name: ((), 0, pyproj.CRS(code).to_cf()) for name, code in [("globe", 4326), ("map", 3857)]}
    assert step(ones(MERCATOR | systems, grid_mapping="globe: lat lon map: x y")) == pytest.approx(
        TRUE_METRES, 1e-4
    )
    assert_in_doubt(ones(MERCATOR | systems), "several grid mappings")


@pytest.mark.parametrize("unit", [("m", 1), ("km", 1000)])
@pytest.mark.parametrize(
    ("crs", "place"),
    [
        (32633, (14, 50)),
        (3395, (10, 60)),
        ("+proj=merc +lat_ts=40 +lon_0=5 +R=6371000", (10, 60)),
        (3035, (12, 50)),
        (5070, (-100, 40)),
        (3413, (-40, 72)),
        (32761, (30, -85)),
        (2154, (3, 46)),
        ("+proj=lcc +lat_1=25 +lat_0=25 +lon_0=-95 +R=6371229", (-100, 28)),
    ],
)
def test_a_grid_mapping_without_wkt_is_read_from_its_attributes(crs, place, unit):
    crs = pyproj.CRS(crs)
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(*place)
    grid, mapping = ones({"y": [y, y - 100], "x": [x, x + 100]}), crs.to_cf()
    wanted = step(described(grid, **mapping))
    del mapping["crs_wkt"]
    mapping |= {key: mapping[key] / unit[1] for key in ("false_easting", "false_northing")}
    grid = described(in_unit(grid, *unit), **mapping)
    for kind in (grid, grid.drop_attrs(deep=False)):
        assert step(kind) == pytest.approx(wanted)
        assert_allclose(gridford.flood(kind).lonlat[0], place, atol=1e-6)


def test_a_mapping_of_latitude_and_longitude_means_degrees():
    grid = described(ones({"y": [60, 59], "x": [10, 11]}), grid_mapping_name="latitude_longitude")
    assert step(grid) == pytest.approx(55_799.47)
    assert_allclose(gridford.flood(grid).lonlat[0], (10, 60))


@pytest.mark.parametrize(
    ("mapping", "words"),
    [
        ({"grid_mapping_name": "geostationary"}, "'geostationary', which gridford cannot follow"),
        (
            {"grid_mapping_name": "mercator", "longitude_of_projection_origin": 0},
            "number for standard_parallel",
        ),
        ({"projection": "Mercator"}, "neither crs_wkt nor grid_mapping_name"),
    ],
)
def test_a_grid_mapping_that_cannot_be_followed_is_not_taken_for_metres(mapping, words):
    assert_in_doubt(described(ones(MERCATOR), **mapping), f"{words}.*crs")


def test_a_rotated_pole_is_taken_neither_for_the_true_one_nor_for_metres():
    axes = {
        "rlat": ("rlat", [5.0, 5.1], {"standard_name": "grid_latitude", "units": "degrees"}),
        "rlon": ("rlon", [3.0, 3.1], {"standard_name": "grid_longitude", "units": "degrees"}),
    }
    grid = ones(axes, ("rlat", "rlon"))
    assert_in_doubt(grid, "axes are in 'degrees'")
    assert_in_doubt(described(grid, grid_mapping_name="rotated_latitude_longitude"), "rotated_latitude")


@pytest.mark.parametrize(
    "unit", [("km", 1000), ("100 km", 1e5), ("US_survey_feet", 1200 / 3937), ("miles", 1609.344)]
)
def test_the_unit_of_the_axes_counts_over_that_of_any_system(unit):
    grid = in_unit(ones(MERCATOR), *unit)
    assert step(grid) == pytest.approx(100)
    for metres in (step(grid, crs=3857), step(grid.rio.write_crs(3857))):
        assert metres == pytest.approx(TRUE_METRES, 1e-4)


def test_axes_in_an_unknown_unit_or_in_two_are_not_taken_for_metres():
    assert_in_doubt(in_unit(ones(MERCATOR), "radians", 6e6), "axes are in 'radians'")
    mixed = in_unit(ones(MERCATOR), "km", 1000)
    mixed.x.attrs["units"] = "m"
    assert_in_doubt(mixed, "different units, 'km' and 'm'")


def test_small_axes_in_metres_are_not_taken_for_degrees():
    assert step(in_unit(ones({"y": [40.5, 40.25], "x": [10.25, 10.5]}), "m", 1)) == 0.25


@pytest.mark.parametrize("counts", [[0, 1], [1.0, 2.0], [71, 70]])
def test_axes_that_only_count_cells_make_a_plain_grid(counts):
    grid = ones({"y": counts, "x": counts})
    assert step(grid) is None and gridford.cost(grid, moves=4).value == 2
    with pytest.raises(ValueError, match="cell_size"):
        gridford.cost(grid, walk=True)
    assert step(in_unit(grid, "m", 1)) == step(grid, crs=32633) == 1
    with pytest.raises(ValueError, match="its y differs"):
        gridford.flood(grid, start=(grid > 0)[::-1])


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_an_image_that_lies_nowhere_is_as_plain_as_its_file(tmp_path):
    with rasterio.open(tmp_path / "image.tif", "w", "GTiff", 2, 2, 1, dtype="uint8") as file:
        file.write(np.ones((1, 2, 2), "u1"))
    assert step(rioxarray.open_rasterio(tmp_path / "image.tif")) is None


def test_indices_in_place_of_a_files_coordinates_are_refused():
    grid = ones(MERCATOR).rio.write_crs(3857).rio.write_transform()
    assert_in_doubt(grid.assign_coords(y=[0, 1], x=[0, 1]), "not the coordinates that its GeoTransform gives")


def test_a_stored_transform_turns_with_its_array():
    grid = ones(None).rio.write_crs(32633).rio.write_transform(rasterio.Affine(3, 0, 5e5, 0, -4, 5e6))
    assert (step(grid), step(grid.T)) == (3, 4)


@pytest.mark.parametrize("axes", [{}, {"y": [0, 1], "x": [0, 1]}])
def test_the_longitudes_and_latitudes_of_cells_place_them_if_they_are_even(axes):
    lat, lon = np.meshgrid([60.01, 60], [10, 10.01], indexing="ij")
    planes = {"XLAT": (("y", "x"), lat, {"units": "degree_north"}), "lon": (("x", "y"), lon.T)}
    assert step(ones(axes | planes)) == pytest.approx(GEOD.inv(10, 60.01, 10.01, 60.01)[2])
    lat[1, 1] += 0.003
    assert_in_doubt(ones(axes | planes), "longitudes and latitudes of its cells.*cell_size")


def test_axes_with_no_unit_beside_longitudes_and_latitudes_need_a_system():
    lat, lon = np.meshgrid([60.01, 60], [10, 10.01], indexing="ij")
    grid = ones({"y": [5000, 4998], "x": [500, 502], "lat": (("y", "x"), lat), "lon": (("y", "x"), lon)})
    assert_in_doubt(grid, "axes have no unit or system")
    assert step(grid, crs=32633) == step(grid.rio.write_crs(32633)) == 2

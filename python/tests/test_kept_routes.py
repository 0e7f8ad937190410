"""A route owes nothing to what becomes of its arrays."""

import pickle

import gridford
import numpy as np
import pytest
import xarray as xr


def hill():
    heights = np.array([[1.0, 2, 3], [40, 50, 60], [70, 80, 90]])
    return xr.DataArray(heights, {"lat": [60.02, 60.01, 60], "lon": [10, 10.01, 10.02]})


@pytest.mark.parametrize("ending", ["gpx", "geojson", "csv"])
@pytest.mark.parametrize(
    ("rule", "keywords"), [(gridford.flood, {}), (gridford.cost, {"walk": True, "moves": 8})]
)
def test_a_route_writes_the_heights_on_which_it_was_found(tmp_path, rule, keywords, ending):
    heights, path = hill(), tmp_path / f"route.{ending}"
    rule(hill(), start=(0, 0), goal=(0, 2), **keywords).write(path)
    wanted = path.read_text()
    assert ending != "gpx" or "<ele>2</ele>" in wanted
    routes = [
        rule(heights, start=(0, 0), goal=(0, 2), **keywords),
        *rule(heights, pairs=[(0, 0, 0, 2)], **keywords),
    ]
    heights.values[:] = 777
    for route in [*routes, *pickle.loads(pickle.dumps(routes))]:
        route.write(path)
        assert path.read_text() == wanted


@pytest.mark.parametrize("changed", ["grid", "slowdown", "avoid"])
def test_a_route_is_not_drawn_after_a_change_that_is_far_from_it(tmp_path, changed):
    arrays = {"grid": hill().values, "slowdown": np.ones((3, 3)), "avoid": np.zeros((3, 3), "u1")}
    route = gridford.cost(**arrays, start=(0, 0), goal=(0, 2), walk=True, cell_size=500)
    picture = route._repr_png_()
    arrays[changed][2, 0] += 1
    with pytest.raises(ValueError, match="an array has changed"):
        route.picture(tmp_path / "route.png")
    arrays[changed][2, 0] -= 1
    route.picture(tmp_path / "route.png")
    assert (tmp_path / "route.png").read_bytes() == picture


def test_a_route_on_a_copied_array_is_drawn_as_it_was():
    heights = hill().values.astype("i8")
    route = gridford.flood(heights)
    picture = route._repr_png_()
    heights[:] = 0
    assert picture.startswith(b"\x89PNG") and route._repr_png_() == picture


def test_a_route_is_never_written_over_the_file_of_a_step(tmp_path):
    path = tmp_path / "tolls.csv"
    path.write_text("5,7,9\n")
    with pytest.raises(ValueError, match="input"):
        gridford.custom({(0, 1): path}).write(path)
    assert path.read_text() == "5,7,9\n"


def test_the_pickle_of_many_routes_grows_no_faster_than_their_number():
    def size(count):
        pairs = {f"journey {number}": ((0, 0), (0, 1)) for number in range(count)}
        return len(pickle.dumps(gridford.flood([[1, 2]], pairs=pairs)))

    assert size(200) < 2.1 * size(100)

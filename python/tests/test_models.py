"""Other walkers, and what a walk tells of its climb."""

import math
import pickle

import dask.array as da
import gridford
import numpy as np
import pytest

HILLS = 25 * np.sin(np.arange(30)[:, None] / 3) * np.cos(np.arange(40) / 4)
WALK = {"walk": True, "cell_size": 30, "start": (2, 3)}


def toblers_pace(slope):
    return 3.6 / (6 * math.exp(-3.5 * abs(slope + 0.05)))


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "mule.csv"
    path.write_text("slope (deg),speed (km/h)\n-10,3\n0,5\n30,2\n")
    return path


def test_a_function_gives_the_cost_of_a_metre_and_is_sampled_once():
    slopes = []
    sampled = gridford.cost_field(
        HILLS, model=lambda slope: slopes.append(slope) or toblers_pace(slope), **WALK
    )
    assert len(slopes) == len(set(slopes))
    np.testing.assert_allclose(sampled, gridford.cost_field(HILLS, **WALK), rtol=1e-4)


def test_a_function_must_make_sense_on_the_slopes_that_can_be_walked():
    assert gridford.cost([[0, 5]], walk=True, cell_size=10, model=lambda slope: 2 + slope).value == 25
    with pytest.raises(ValueError, match="model gives a slope of -1 the cost -0.5"):
        gridford.cost(HILLS, model=lambda slope: 0.5 + slope, **WALK)
    with pytest.raises(TypeError, match="model must return a number"):
        gridford.cost(HILLS, model=lambda slope: None, **WALK)
    with pytest.raises(TypeError, match="a name, a path or a function, not int"):
        gridford.cost(HILLS, model=3, **WALK)
    with pytest.raises(ValueError, match="speed is for a walk that is timed"):
        gridford.cost(HILLS, model=toblers_pace, speed="4km/h", **WALK)


def test_a_table_in_degrees_is_linear_in_degrees(table):
    rise = 100 * math.tan(math.radians(15.1))
    route = gridford.cost([[0, rise]], walk=True, cell_size=100, model=table)
    assert route.value == pytest.approx(360 / 3.49, rel=1e-5)
    assert gridford.cost([[rise, 0]], walk=True, cell_size=100, model=table).needs == {"wider_model": True}


@pytest.mark.parametrize("moves", [8, "any"])
def test_a_walk_tells_its_climb_in_metres(moves):
    walk = gridford.cost([[0, 100, 70]], walk=True, cell_size=100, height_unit="ft", moves=moves)
    for route in walk, pickle.loads(pickle.dumps(walk)):
        assert (route.ascent, route.descent) == pytest.approx((30.48, 9.144))
    assert gridford.cost([[1, 2]]).ascent is gridford.flood([[1, 2]]).descent is None


@pytest.mark.parametrize("moves", [8, "any"])
@pytest.mark.parametrize("kind", ["name", "file", "function"])
def test_every_kind_of_model_runs_in_chunks(kind, moves, table):
    models = {"name": {"model": "campbell", "speed": "3mph"}, "file": {"model": table}}
    options = WALK | models.get(kind, {"model": toblers_pace}) | {"moves": moves, "verify": True}
    chunked = da.from_array(HILLS, (11, 13))
    route, whole = (gridford.cost(grid, **options) for grid in (chunked, HILLS))
    # A line may be pulled from other cells.
    assert route.value == pytest.approx(whole.value, rel=1e-9 if moves == 8 else 0.01)
    assert route.ascent - route.descent == pytest.approx(HILLS[-1, -1] - HILLS[2, 3])
    assert moves == "any" or route.ascent == pytest.approx(whole.ascent)
    field, expected = (gridford.cost_field(grid, **options) for grid in (chunked, HILLS))
    # No worker reads the file.
    table.unlink()
    np.testing.assert_array_equal(field.compute(), expected)

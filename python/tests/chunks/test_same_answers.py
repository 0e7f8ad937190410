"""Random grids, options and chunks give what the call in memory gives, to the last bit."""

import os
import warnings

import dask
import dask.array as da
import gridford
import numpy as np
import pytest
import xarray as xr
from shapely import LineString, Point, Polygon

SEEDS = range(int(os.environ.get("GRIDFORD_CHUNK_CASES", "60")))
HALF = SEEDS[: len(SEEDS) // 2]


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def snake(rng, shape, wall):
    grid = rng.integers(1, 5, shape).astype(float)
    grid[1::4, :-1] = grid[3::4, 1:] = wall
    return grid.T.copy() if rng.random() < 0.5 else grid


def any_grid(rng, rule):
    shape = tuple(rng.integers(1, pick(rng, 5, 14, 40), 2))
    kind = pick(rng, "noise", "noise", "classes", "free", "snake", "maze")
    if kind in ("snake", "maze"):
        return snake(rng, shape, np.nan if kind == "maze" else 0 if rule == "jump" else 900)
    if kind == "noise" and rule != "jump":
        grid = (rng.random(shape) * 9).astype(pick(rng, "f4", "f8"))
        grid[rng.random(shape) < pick(rng, 0, 0.1, 0.35)] = np.nan
        return grid
    grid = rng.integers(0, 6, shape) * (rng.random(shape) < (0.25 if kind == "free" else 0.7))
    grid = grid.astype(pick(rng, "u1", "i2", "i8", "f4", ">f8"))
    return np.ma.masked_array(grid, rng.random(shape) < 0.1) if rng.random() < 0.2 else grid


def any_place(rng, shape):
    cells = [tuple(rng.integers(0, shape).tolist()) for _ in range(3)]
    named = pick(rng, "top", "bottom", "left", "right", "bottom-left")
    return pick(rng, cells[0], cells[0], cells, "edge", named, rng.random(shape) < 0.05, [cells[0], named])


def any_case(seed, rule):
    rng = np.random.default_rng([seed, len(rule), ord(rule[0])])
    grid = any_grid(rng, rule)
    options = {"start": any_place(rng, grid.shape), "snap": rng.random() < 0.9, "moves": pick(rng, 4, 8)}
    sometimes = {
        "avoid": any_place(rng, grid.shape),
        "nodata": 3,
        "max": pick(rng, 0, 2, 4.7, 20),
        "verify": True,
    }
    if rule == "flood":
        sometimes |= {"wrap": True, "ridge": True, "start": "edge"}
    elif rule == "cost":
        options["corners"] = pick(rng, "any", "one", "both")
        sometimes |= {"wrap": True, "moves": 16, "cell_size": (3, 7)}
    else:
        options |= {"gap": pick(rng, 0, 1, 2, 5, 33), "reach": pick(rng, "diamond", "disc", "square", "line")}
        sometimes |= {"ground": ">=2"}
    options |= {name: value for name, value in sometimes.items() if rng.random() < 0.3}
    if options.get("ridge"):
        options.pop("max", None)
    if rule == "cost" and rng.random() < 0.25:
        options |= {"walk": True, "cell_size": 30, "reverse": rng.random() < 0.5}
        options["max_slope"] = pick(rng, None, 90, 4, 7, 11)
        options["slowdown"] = pick(rng, None, rng.choice([0, 1, 2.5, np.nan], grid.shape))
    elif rule == "cost" and grid.dtype.kind in "iu" and rng.random() < 0.5:
        options["friction"] = {0: 1, 1: None, 2: 0.3, 3: 0, 4: 7, 5: 2}
    if rule != "flood" and not np.ma.isMaskedArray(grid) and rng.random() < 0.3:
        degrees = {"lat": 70 - 0.5 * np.arange(grid.shape[0]), "lon": 0.25 * np.arange(grid.shape[1])}
        grid, options["cell_size"] = xr.DataArray(grid, degrees), None
        if rule == "jump":
            options |= {"gap": pick(rng, "1km", "30km", "120km"), "reach": None}
    if rule == "cost" and rng.random() < 0.4:
        options["moves"] = "any"
    return rng, grid, options


def outcome(call, grid, options):
    """The answer, or the kind of refusal."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        try:
            found = call(grid, **options)
            if isinstance(found, tuple):
                return [np.asarray(it) for it in dask.compute(*found)]
            return found if isinstance(found, gridford.Route) else np.asarray(found)
        except (ValueError, IndexError) as error:
            assert any(cause in str(error) for cause in ("usable", "no other cell", "no cell is a gap"))
            return type(error)


def both_outcomes(call, rng, grid, options, cut):
    cut_too = {
        name: cut(value, rng)
        for name, value in options.items()
        if isinstance(value, np.ndarray) and rng.random() < 0.7
    }
    return outcome(call, grid, options), outcome(call, cut(grid, rng), options | cut_too)


def compare_fields(seed, rule, cut):
    rng, grid, options = any_case(seed, rule)
    expected, found = both_outcomes(getattr(gridford, f"{rule}_field"), rng, grid, options, cut)
    if isinstance(expected, type):
        assert found is expected, seed
        return False
    np.testing.assert_array_equal(found, expected, strict=True, err_msg=f"seed {seed}")
    assert np.nan_to_num(found).tobytes() == np.nan_to_num(expected).tobytes(), seed
    return True


def compare_maps(seed, rule, cut, change):
    """`change` gives further options, which ask for more maps than the field."""
    rng, grid, options = any_case(seed, rule)
    options |= change(rng, grid, options)
    expected, found = both_outcomes(getattr(gridford, f"{rule}_field"), rng, grid, options, cut)
    if isinstance(expected, type):
        # Of several bad places, either may be refused first.
        assert isinstance(found, type), seed
        return False
    for one, other in zip(found, expected, strict=True):
        np.testing.assert_array_equal(one, other, strict=True, err_msg=f"seed {seed}")
    return len(np.unique(expected[-1][expected[-1] >= 0])) > 1


def with_rival_starts(rng, grid, _):
    numbers = rng.choice([1, 2, 3, 70_000, 2**31 - 1], grid.shape) * (rng.random(grid.shape) < 0.05)
    places = [any_place(rng, grid.shape), tuple(rng.integers(0, grid.shape).tolist())]
    return {"nearest": True, "start": pick(rng, places, places, [numbers.astype(float), places[1]])}


def with_corridor(rng, grid, _):
    goal = pick(rng, None, any_place(rng, grid.shape), any_place(rng, grid.shape))
    return {"corridor": True, "goal": goal, "nearest": rng.random() < 0.2, "max": pick(rng, None, None, 60)}


def with_shapes(rng, grid, options):
    def shape():
        corners = rng.random((3, 2)) * grid.shape[::-1]
        if isinstance(grid, xr.DataArray):
            corners = (corners - 0.5) * (0.25, -0.5) + (0, 70)
        return pick(rng, LineString(corners), Polygon(corners), Polygon(corners), Point(corners[0]))

    more = {"nearest": True, "start": [shape(), shape(), shape()], "avoid": pick(rng, None, None, shape())}
    if "corners" in options:
        places = [shape(), "left", rng.random(grid.shape) < 0.2, shape(), (0, 0)]
        more["burn"] = [(place, pick(rng, 0, 0.1, 2, 50, None)) for place in places if rng.random() < 0.5]
    return more | {"snap": True}


def compare_routes(seed, rule, cut):
    rng, grid, options = any_case(seed, rule)
    options |= {"goal": any_place(rng, grid.shape), "verify": True}
    expected, found = both_outcomes(getattr(gridford, rule), rng, grid, options, cut)
    if isinstance(expected, type):
        assert found is expected, seed
        return False
    assert found.verified and found.value == (expected.value and pytest.approx(expected.value, rel=1e-9)), (
        seed
    )
    assert bool(len(found.cells)) == expected.reachable, seed
    if rule == "flood" and expected:
        assert len(found.cells) == len(expected.cells), seed
        assert np.asarray(grid)[found.pass_cell] == found.value, seed
    return expected.reachable


@pytest.mark.parametrize("rule", ["flood", "cost", "jump"])
def test_fields_are_the_same_in_any_chunks(rule, cut):
    assert sum(compare_fields(seed, rule, cut) for seed in SEEDS) > len(SEEDS) / 2


@pytest.mark.parametrize("rule", ["flood", "cost", "jump"])
def test_nearest_starts_are_the_same_in_any_chunks(rule, cut):
    assert sum(compare_maps(seed, rule, cut, with_rival_starts) for seed in HALF) > len(HALF) / 5


def test_corridors_are_the_same_in_any_chunks(cut):
    assert sum(compare_maps(seed, "cost", cut, with_corridor) for seed in HALF) > len(HALF) / 5


@pytest.mark.parametrize("rule", ["flood", "cost", "jump"])
def test_lines_polygons_and_burns_are_the_same_in_any_chunks(rule, cut):
    seeds = HALF if rule == "cost" else HALF[::2]
    assert sum(compare_maps(seed, rule, cut, with_shapes) for seed in seeds) > len(seeds) / 8


@pytest.mark.parametrize("sides_per_depth", [256, 3])
def test_nearest_starts_at_any_angle_are_the_same_over_ties_and_plateaus(cut, monkeypatch, sides_per_depth):
    monkeypatch.setattr("gridford._chunks.grid.SIDES_PER_DEPTH", sides_per_depth)
    for seed in HALF[::3]:
        rng = np.random.default_rng(seed)
        patches = rng.choice(pick(rng, [1], [0, 1, 1], [0, 1, 2, 3, 9]), (12, 12))
        grid = np.kron(patches, np.ones((3, 3)))
        options = {
            "start": rng.integers(0, 36, (5, 2)),
            "moves": "any",
            "nearest": True,
            "wrap": seed % 4 == 0,
        }
        expected, found = both_outcomes(gridford.cost_field, rng, grid, options, cut)
        np.testing.assert_array_equal(found, expected, err_msg=f"seed {seed}")


@pytest.mark.parametrize("seed", [169, 191])
def test_a_lake_of_free_steps_over_several_chunks_forgets_a_wrong_guess(seed):
    """In this order of visits, a ray first brings the lake a start that it does not belong to."""
    rng = np.random.default_rng(seed)
    grid = 1 + rng.random((16, 16))
    grid[10:14, 2:14] = 0
    options = {
        "start": [(0, col) for col in rng.permutation(16)[:4].tolist()],
        "moves": "any",
        "nearest": True,
    }
    with dask.config.set(num_workers=2):
        found = dask.compute(*gridford.cost_field(da.from_array(grid, (16, 4)), **options))
    np.testing.assert_array_equal(found, gridford.cost_field(grid, **options))


@pytest.mark.parametrize("room", [0, 2])
def test_fields_that_are_not_kept_change_nothing(cut, monkeypatch, room):
    monkeypatch.setattr("gridford._chunks.runner.Runner.room_for", lambda *_: room)
    assert sum(compare_maps(seed, "cost", cut, with_rival_starts) for seed in HALF[::2])


@pytest.mark.parametrize("rule", ["flood", "cost"])
def test_routes_are_as_good_in_any_chunks(rule, cut):
    assert sum(compare_routes(seed, rule, cut) for seed in SEEDS) > len(SEEDS) / 3


def test_walks_are_stopped_by_the_same_slopes_in_any_chunks(cut):
    reached = 0
    for seed in HALF:
        rng = np.random.default_rng(seed)
        heights = rng.normal(size=(18, 15)).cumsum(axis=seed % 2).round(1) * 5
        heights[rng.random(heights.shape) < pick(rng, 0, 0.08)] = np.nan
        options = {"walk": True, "cell_size": 10, "max_slope": pick(rng, 25, 35, 45), "wrap": seed % 3 == 0}
        options |= {"moves": pick(rng, 4, 8, 8, 16), "corners": pick(rng, "any", "one", "both")}
        options |= {"start": any_place(rng, heights.shape), "snap": True, "verify": seed % 4 == 0}
        options["avoid"] = pick(rng, None, rng.random(heights.shape) < 0.1)
        expected, found = both_outcomes(gridford.cost_field, rng, heights, options, cut)
        np.testing.assert_array_equal(found, expected, err_msg=f"seed {seed}")
        reached += not isinstance(expected, type) and 20 < np.isfinite(expected).sum() < 250
    assert reached > len(SEEDS) / 8


def test_visits_may_end_in_any_order(cut, monkeypatch):
    """As on a cluster, where others begin and end while one is under way."""
    rng = np.random.default_rng(6)

    def one_of(_, awaited, wants_all):
        return dict([pick(rng, *awaited.items())])

    def at_any_angle(rng, grid, options):
        return with_rival_starts(rng, grid, options) | {"moves": pick(rng, "any", "any", 8), "verify": False}

    monkeypatch.setattr("gridford._chunks.runner.Runner.arrivals", one_of)
    assert sum(compare_maps(seed, "cost", cut, at_any_angle) for seed in HALF)


def test_deep_borders_change_no_cost(cut, monkeypatch):
    monkeypatch.setattr("gridford._chunks.grid.SIDES_PER_DEPTH", 3)
    assert sum(compare_fields(seed, "cost", cut) + compare_routes(seed, "cost", cut) for seed in SEEDS)


@pytest.mark.parametrize("wall", [np.nan, 900], ids=["maze", "snake"])
@pytest.mark.parametrize("call", [gridford.flood_field, gridford.cost_field, gridford.jump_field])
def test_a_corridor_may_wind_through_every_chunk(call, wall, cut):
    rng = np.random.default_rng(1)
    grid = snake(rng, (31, 27), wall)
    options = {"gap": 0, "ground": "<9"} if call is gridford.jump_field else {}
    found = call(cut(grid, rng), verify=True, **options)
    np.testing.assert_array_equal(found.compute(), call(grid, **options), strict=True)


def test_a_flood_is_joined_in_levels():
    heights = np.random.default_rng(2).random((420, 70)).astype("f4")
    heights[heights > 0.995] = np.nan
    for chunks in [(6, 4), (300, 33)]:
        found = gridford.flood_field(da.from_array(heights, chunks), start="edge", moves=8)
        np.testing.assert_array_equal(found.compute(), gridford.flood_field(heights, start="edge", moves=8))


def test_a_depth_is_the_same():
    heights = np.random.default_rng(3).random((20, 20)).astype("f4")
    for verify in (False, True):
        found = gridford.flood_depth(da.from_array(heights, 7), start="left", max=0.7, verify=verify)
        np.testing.assert_array_equal(found.compute(), gridford.flood_depth(heights, start="left", max=0.7))


def test_two_processes_give_the_same_answers(cut, client):
    for rule in ("flood", "cost", "jump"):
        assert sum(compare_fields(seed, rule, cut) for seed in range(6))
    for rule in ("flood", "cost"):
        assert sum(compare_routes(seed, rule, cut) for seed in range(3))
    assert sum(compare_maps(seed, "cost", cut, with_rival_starts) for seed in range(2))
    assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_a_masked_array_of_integers_rounds_a_limit_alike_in_every_chunk():
    heights = np.ma.masked_equal(np.array([[1000, 1000, 1000, -1]], "i2"), -1)
    chunked = da.ma.masked_equal(da.from_array(heights.data, 2), -1)
    for call, limit in [(gridford.flood_depth, 1000.1), (gridford.flood_field, 999.99999)]:
        np.testing.assert_array_equal(
            call(chunked, max=limit).compute(), call(heights, max=limit), strict=True
        )


@pytest.mark.parametrize("moves", [4, 8, 16])
@pytest.mark.parametrize("friction", [0.3, 0])
def test_a_route_over_even_ground_is_the_same_straight_one(friction, moves):
    grid, options = np.full((30, 50), friction), {"start": (27, 1), "goal": (8, 47), "moves": moves}
    found = gridford.cost(da.from_array(grid, (7, 11)), verify=True, **options)
    np.testing.assert_array_equal(found.cells, gridford.cost(grid, **options).cells)

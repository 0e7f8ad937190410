"""Places, keywords, routes and errors."""

import inspect
import pickle
import re
import subprocess
import sys

import gridford
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

RULES = ["jump", "teleport", "tide", "flood", "cost"]
# The flags whose work is done by a function or a method, not by a keyword.
WRITTEN_BY = {
    "field": gridford.write,
    "compress": gridford.write,
    "route": gridford.Route.write,
    "picture": gridford.Route.picture,
    "depth": gridford.flood_depth,
    "matrix": gridford.cost_matrix,
    "network": gridford.cost_network,
    "density": gridford.cost_network,
    "contours": gridford.cost_contours,
    "levels": gridford.cost_contours,
    "patches": gridford.jump_patches,
    "gaps": gridford.jump_gaps,
}
ONES = np.ones((3, 4))
CORNERS = np.array([[1, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0]], bool)


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "gridford", *words], check=False, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    "start",
    [
        [(0, 0), (0, 3)],
        [[0, 0], [0, 3]],
        {(0, 0), (0, 3)},
        ["top-left", "0,3"],
        [np.array([0, 0]), (np.uint8(0), np.int64(3))],
        np.argwhere(CORNERS),
        CORNERS,
        pd.DataFrame({"row": [0, 0], "col": [0, 3]}),
        pd.DataFrame(CORNERS),
        CORNERS.tolist(),
        CORNERS * 7,
        np.ma.masked_array(np.ones((3, 4), bool), ~CORNERS),
    ],
)
def test_starts_take_many_forms(start):
    assert_array_equal(
        gridford.cost_field(ONES, start=start, moves=4), [[0, 1, 1, 0], [1, 2, 2, 1], [2, 3, 3, 2]]
    )


def test_a_route_tells_what_it_found():
    route = gridford.flood([[0, 12, 50], [99, 3, 4]], verify=True)
    assert (route.reachable, route.value, route.pass_cell, route.needs) == (True, 12, (0, 1), None)
    assert (route.cells.tolist(), route.values.tolist()) == (
        [[0, 0], [0, 1], [1, 1], [1, 2]],
        [0, 12, 12, 12],
    )
    assert (
        repr(route) == "<Route by flood: value 12, 4 cells from (0, 0) to (1, 2), pass at (0, 1), verified>"
    )
    assert repr(pickle.loads(pickle.dumps(route))) == repr(route)
    assert not hasattr(route, "__geo_interface__")


def test_a_route_of_value_0_is_true_and_none_is_false():
    assert gridford.jump([[1]]) and type(gridford.jump([[1]]).value) is int
    route = gridford.jump([[1, 0, 0, 1]])
    assert (bool(route), route.reachable, route.value, route.cells.shape) == (False, False, None, (0, 2))
    assert repr(route) == "<Route by jump: no route, needs {'gap': 2}>"


def test_one_solve_gives_nearest_starts_and_a_corridor():
    towns = CORNERS * [4, 0, 0, 9]
    costs, nearest, corridor = gridford.cost_field(
        ONES, start=towns, goal=(2, 0), nearest=True, corridor=True, moves=4
    )
    assert (costs[2, 0], nearest[1].tolist(), corridor[1].tolist()) == (2, [4, 4, 9, 9], [0, 2, 3, 3])


def test_pairs_keep_their_order_and_fail_one_by_one():
    pairs = [((0, 0), (0, 3)), ((9, 9), (0, 0)), ((2, 0), (1, 0))]
    for given in [pairs, iter(pairs), np.array(pairs).reshape(3, 4)]:
        routes = gridford.cost(ONES, pairs=given, threads=2)
        assert [route.value for route in routes] == [3, None, 1]
        assert routes[1].error.startswith("the start 9,9 is outside the grid")
    assert gridford.flood(ONES, pairs=[]) == []


def test_a_moving_ai_map_gives_its_published_lengths(shared):
    scenario = shared / "movingai" / "arena2.map.scen"
    routes = gridford.cost(shared / "movingai" / "arena2.map", pairs=scenario, no_route=True)
    np.testing.assert_allclose(
        [route.value for route in routes], np.loadtxt(scenario, usecols=8, skiprows=1), 1e-5
    )


@pytest.mark.parametrize(
    ("rule", "grid", "keywords", "value"),
    [
        ("jump", [[1, 0, 0], [0, 0, 1]], {"gap": 1, "reach": "square"}, 1),
        ("jump", [[1, 0], [0, 1]], {"moves": 8}, 0),
        ("jump", [[1, 0, 0, 1]], {"gap": "20m", "cell_size": 10}, 1),
        ("jump", [[7, 1, 8]], {"ground": iter([np.int16(7), "8"])}, 1),
        ("jump", [[True, False, True]], {"ground": True}, 1),
        ("cost", [[1, 1]], {"cell_size": (np.float32(3), 5)}, 3),
        ("cost", [[1, 1]], {"cell_size": ("3km", "5km")}, 3000),
        ("cost", [[1, 2]], {"friction": {"1": "3", "2": 5}}, 4),
        ("teleport", [[2, 9, 1]], {"leads": "step"}, 1),
        ("tide", [[0, 5]], {"level": 1, "rise": 2, "draft": 3}, 3.5),
        ("tide", [[1, 0]], {"on_foot": True, "wade": 1, "no_heuristic": True}, 1),
        ("tide", [[0, 1]], {"speed": "1m/s", "cell_size": 1, "rise": "1ft/min", "height_unit": "ft"}, 120.5),
        ("tide", [[0, 9], [9, 0]], {"moves": 8, "corners": "any"}, 2**0.5),
        ("flood", [[5, 2, 7]], {"ridge": True}, 2),
        ("flood", [[1, 9, 2]], {"wrap": True}, 2),
        ("flood", [[1, 9, 2]], {"max": 8}, None),
        ("cost", [[1, 1, 1], [1, 1, 1]], {"moves": 16}, 5**0.5),
        ("cost", [[1, 1, 1]], {"avoid": (0, 1)}, None),
        ("cost", [[1, 1]], {"crs": 2227, "cell_size": 3937}, 1200),
        ("cost", [[0, 5]], {"walk": True, "cell_size": 100, "reverse": True, "slowdown": [[1, 3]]}, 120),
    ],
)
def test_each_keyword_reaches_its_rule(rule, grid, keywords, value):
    assert getattr(gridford, rule)(grid, verify=True, **keywords).value == pytest.approx(value)


@pytest.mark.parametrize("rule", RULES)
def test_every_flag_of_the_command_line_is_a_keyword(rule):
    flags = set(re.findall(r"^      --([a-z-]+)", command(rule, "--help").stdout, re.MULTILINE))
    functions = [getattr(gridford, rule), getattr(gridford, f"{rule}_field"), gridford.read]
    parameters = [list(inspect.signature(function).parameters.values()) for function in functions]
    assert all(parameter.kind is parameter.KEYWORD_ONLY for some in parameters for parameter in some[1:])
    keywords = {parameter.name.replace("_", "-") for some in parameters for parameter in some[1:]}
    # `--no-wrap` is `wrap=False`.
    assert flags - {"from", "to", "json", "no-wrap", *WRITTEN_BY} == keywords - {"start", "goal"}
    owners = {"depth": "flood", "patches": "jump", "gaps": "jump"}
    assert set(WRITTEN_BY) - flags == {flag for flag, owner in owners.items() if owner != rule}


@pytest.mark.parametrize(
    ("grid", "keywords", "kind", "words"),
    [
        (
            [[-9999, 1]],
            {},
            ValueError,
            "cell 0,0 holds -9999, but a friction cannot be negative (nodata=-9999 leaves",
        ),
        (
            [[np.nan, 1]],
            {},
            ValueError,
            "start top-left is NoData; the nearest usable cell is 0,1 (snap=True starts",
        ),
        (ONES, {"goal": (-1, 2)}, IndexError, "grid: goal -1,2 is outside the grid"),
        (ONES, {"start": (10**30, 0)}, IndexError, "outside the grid"),
        (ONES, {"start": (0.5, 1)}, TypeError, "two integers"),
        (ONES, {"start": 3}, TypeError, "start must be a (row, col) cell"),
        (ONES, {"start": np.nonzero(ONES)}, ValueError, "np.argwhere"),
        (ONES, {"start": np.nonzero(CORNERS)}, ValueError, "could be two cells, or rows and columns"),
        (ONES, {"start": {2, 1}}, TypeError, "no order"),
        (pd.DataFrame({"a": [2**53 + 1], "b": [0.5]}), {}, ValueError, "2^53"),
        (ONES, {"start": []}, ValueError, "no start was given"),
        (ONES, {"start": "middle"}, ValueError, "top-left"),
        (ONES, {"start": CORNERS.T}, ValueError, "it has 4 by 3 cells, not 3 by 4"),
        (ONES, {"start": ONES < 0}, ValueError, "start mask has no usable cell"),
        (ONES[:, :2], {"start": np.zeros((3, 2), int)}, ValueError, "could be 3 cells or a mask"),
        (ONES, {"moves": 6}, ValueError, "the possible values are 4, 8, 16"),
        (ONES, {"wrap": "no"}, TypeError, "wrap must be True or False, not str"),
        (ONES, {"max": float("nan")}, ValueError, "for max: this is neither a number, nor"),
        (ONES, {"max": [1]}, TypeError, "max must be a number"),
        (ONES, {"threads": 0}, ValueError, "threads"),
        (ONES, {"walk": True}, ValueError, "as in cell_size='30m'"),
        (ONES, {"slowdown": ONES}, ValueError, "slowdown is for a walk, so it needs walk=True"),
        (ONES, {"friction": {2: 1}}, ValueError, "friction leaves out the class 1"),
        (ONES, {"friction": {}}, ValueError, "there are no classes"),
        (ONES, {"friction": pd.Series([1, 2], [1, 1])}, ValueError, "is given two frictions"),
        (ONES, {"friction": [1, 2]}, TypeError, "must map classes"),
        (ONES, {"pairs": [(0, 0)]}, ValueError, "four columns"),
        (ONES, {"pairs": [], "start": "top"}, ValueError, "pairs cannot be used with start"),
        (np.ones((0, 4)), {}, ValueError, "the grid has no cells"),
        ([1, 2], {}, ValueError, "two axes"),
        (np.ones((2, 2, 2)), {}, ValueError, "pick one band"),
        ([[1, 2], [3]], {}, ValueError, "not all equally long"),
        ([["1", "2"]], {}, TypeError, "real numbers"),
        ([[1j]], {}, TypeError, "real numbers"),
        (None, {}, TypeError, "not NoneType"),
        (np.broadcast_to(1, (10**5, 10**5)), {}, ValueError, "too large"),
        ("absent.tif", {}, FileNotFoundError, "absent.tif"),
    ],
)
def test_bad_input_raises_with_its_cause(grid, keywords, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        gridford.cost(grid, **keywords)


def test_the_command_has_its_exit_status(repository):
    found = command("jump", "examples/level.txt", "--gap", "2")
    assert (found.returncode, found.stdout[:7]) == (0, "2 jumps")
    assert [command("jump", "examples/level.txt", "--gap", gap).returncode for gap in ("0", "x")] == [1, 2]


def test_a_keyword_with_a_default_of_its_own_cannot_be_none():
    with pytest.raises(TypeError, match="leads cannot be None"):
        gridford.teleport(ONES, leads=None)


@pytest.mark.parametrize("name", [*RULES, *(f"{rule}_field" for rule in RULES), "custom", "custom_field"])
def test_the_defaults_in_a_signature_are_those_that_hold(name):
    function, grid = getattr(gridford, name), np.array([[2, 3, 0, 4], [1, 8, 0, 6]])
    first, *keywords = inspect.signature(function).parameters.values()
    grid = {(0, 1): grid, (1, 0): grid} if first.name == "steps" else grid
    bare, spelt_out = (
        function(grid),
        function(**{first.name: grid}, **{it.name: it.default for it in keywords}),
    )
    assert repr(bare) == repr(spelt_out)


@pytest.mark.parametrize(
    ("arguments", "keywords", "words"),
    [
        ((), {}, "missing 1 required positional argument: 'grid'"),
        ((ONES, (0, 0)), {}, "takes 1 positional argument but 2"),
        ((ONES,), {"grid": ONES}, "got multiple values for argument 'grid'"),
        ((ONES,), {"nearest": True}, "got an unexpected keyword argument 'nearest'"),
    ],
)
def test_arguments_that_do_not_fit_the_signature_are_refused(arguments, keywords, words):
    with pytest.raises(TypeError, match=re.escape(f"cost() {words}")):
        gridford.cost(*arguments, **keywords)

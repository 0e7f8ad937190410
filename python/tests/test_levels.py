"""Levels: lists of strings, the words of a legend, and the files of editors."""

import pickle

import gridford
import numpy as np
import pytest

WORDS = "#=wall,~=gap,a=portal,b=portal"


def test_a_list_of_strings_is_a_drawing_or_digits():
    assert gridford.jump(["S.#.", "..#G"]).value == 1
    assert gridford.jump(("G#S\n", "###\r\n")).cells.tolist() == [[0, 2], [0, 0]]
    assert gridford.read(["12", "04"]).values.tolist() == [[1, 2], [0, 4]]
    assert gridford.read(["1", "4"]).values.tolist() == [[1], [4]]
    assert not gridford.cost(["11"], heights=["02"], climb=1)


def test_every_string_is_a_row_where_the_space_has_a_meaning():
    assert gridford.read(["", " .", ""], legend={" ": 7}).values.tolist() == [[7, 7], [7, 1], [7, 7]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["S..", ".G"], "the list, line 2: this row has 2 symbols"),
        (["S.", "..\n.G"], "the list, line 2: this string has several lines"),
        (["S.~", "..G"], r"'~' has no value.*gridford.read\(grid, ...\)"),
    ],
)
def test_a_bad_list_says_what_is_wrong(rows, message):
    with pytest.raises(ValueError, match=message):
        gridford.jump(rows)


def test_a_legend_may_be_a_dict():
    level = gridford.read([",=x"], legend={",": 2.5, "=": None, "x": "goal"})
    np.testing.assert_equal(np.asarray(level), [[2.5, np.nan, 1]])


@pytest.mark.parametrize("seed", range(20))
def test_the_words_are_the_options_that_they_stand_for(seed):
    s = np.random.default_rng(seed).choice(list("....##~~~ab"), (5, 6))
    s[0, 0] = "S"
    level, is_open = gridford.read(list(map("".join, s)), legend=WORDS), ~np.isin(s, ["#", "~"])
    portals = [list(map(tuple, np.argwhere(s == symbol))) for symbol in "ab"]
    links = [(one, other) for cells in portals for one in cells for other in cells if one < other]
    jumps = gridford.jump_field(is_open, walls=s == "#", links=links)
    costs = gridford.cost_field(np.where(is_open, 1, np.inf), links=links)
    for grid in (level, pickle.loads(pickle.dumps(level))):
        np.testing.assert_equal(gridford.jump_field(grid, verify=True), jumps)
        np.testing.assert_equal(gridford.cost_field(grid, verify=True), costs)


def test_a_stored_route_leaves_the_walls_behind():
    route = gridford.jump(gridford.read(["SG" + "#" * 9999], legend=WORDS))
    assert len(pickle.dumps(route)) < 5000


def test_a_level_has_layers(repository):
    keep = repository / "examples/keep.tmx"
    floor, walls = (gridford.read(keep, layer=name) for name in ("Floor", "Walls"))
    assert floor.values[0].tolist() == [1, 1, 0, 1, 1, 1, 0, 2]
    assert gridford.jump(floor).value == 1
    assert gridford.jump(floor, walls=walls).value == gridford.jump(floor, walls=f"{keep}:Walls").value == 3
    assert not gridford.cost(floor) and not gridford.cost(pickle.loads(pickle.dumps(floor)))
    with pytest.raises(ValueError, match=r"'Floor', 'Walls'.*gridford.read\(grid, ...\)"):
        gridford.jump(keep)


@pytest.mark.parametrize("keyword", ["walls", "avoid", "start", "goal"])
def test_a_level_that_would_mark_its_floor_is_no_mask(repository, keyword):
    keep = repository / "examples/keep.tmx"
    walls = gridford.read(keep, layer="Walls", legend={7: "wall"})
    with pytest.raises(ValueError, match="as a place, a level may mean its walls"):
        gridford.jump(f"{keep}:Floor", **{keyword: walls})
    for legend in (None, {"#": 1}):
        drawing = pickle.loads(pickle.dumps(gridford.read([".#."], legend=legend)))
        with pytest.raises(ValueError, match=r"a drawing may mean .* read it with a legend"):
            gridford.jump([[1, 1, 1]], **{keyword: drawing})


def test_a_drawing_whose_legend_says_what_counts_is_a_mask():
    assert gridford.jump([[1, 1, 1]], avoid=gridford.read([".#."], legend={"#": 1, ".": 0})).value == 1


def test_no_route_names_the_walls_of_a_legend():
    assert gridford.cost(gridford.read(["S#G"], legend=WORDS)).needs["crossing"]["over"] == "wall"

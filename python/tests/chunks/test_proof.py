"""The checker refuses wrong fields and routes, wherever the chunks are cut."""

import dask.array as da
import gridford
import numpy as np
import pytest
from gridford import _call, _cost, _flood, _jump
from gridford._chunks import proof
from gridford._chunks.grid import ChunkedGrid
from gridford._chunks.routes import Way

RULES = {"cost": _cost.COST, "flood": _flood.FLOOD, "jump": _jump.JUMP}


def prove(rule, grid, field, chunks, way=None, among=None, claims=None, **options):
    arguments = {"grid": da.from_array(np.array(grid), chunks), "verify": True, **options}
    taken, keywords = _call._prepare(RULES[rule], arguments)
    chunked = ChunkedGrid(RULES[rule], taken.source, keywords, has_goal=True)
    claims = None if claims is None else da.from_array(claims, chunks)
    proof.prove(chunked, da.from_array(np.array(field), chunks), among or set(chunked.layout), way, claims)


def claims_of(numbers):
    """Each with a whole lead."""
    numbers = np.array(numbers, np.int64)
    return np.where(numbers < 0, -1, numbers << 32 | ~np.float32(1).view(np.uint32)).view(np.uint64)


@pytest.mark.parametrize("rule", ["flood", "cost", "jump"])
def test_any_one_cell_that_is_given_to_a_wrong_start_is_refused(rule):
    grid, start = np.array([[1, 1, 0, 2, 1], [np.nan, 3, 0, 1, 1], [1, 0, 0, 0, 1]]), [(0, 0), (2, 4)]
    field, right = getattr(gridford, f"{rule}_field")(grid, start=start, nearest=True)
    prove(rule, grid, field, (2, 3), claims=claims_of(right), start=start)
    for cell in np.ndindex(grid.shape):
        for number in {-1, 0, 1} - {right[cell]}:
            numbers = right.copy()
            numbers[cell] = number
            with pytest.raises(RuntimeError, match="failed its proof"):
                prove(rule, grid, field, (2, 3), claims=claims_of(numbers), start=start)


def test_a_plateau_over_two_chunks_cannot_give_itself_to_a_start():
    grid, field = [[1, 9, 1, 0, 0, 0]], [[0.0, 5, 0, 0.5, 0.5, 0.5]]
    start = [(0, 0), (0, 2)]
    prove("cost", grid, field, (1, 4), claims=claims_of([[0, 0, 1, 1, 1, 1]]), start=start)
    with pytest.raises(RuntimeError, match="cell 0,3 is given a start, but no chain"):
        prove("cost", grid, field, (1, 4), claims=claims_of([[0, 0, 1, 0, 0, 0]]), start=start)


def test_a_too_low_plateau_over_two_chunks_is_refused():
    heights = [[0, 9, 1, 1, 1, 1]]
    prove("flood", heights, [[0.0, 9, 9, 9, 9, 9]], (1, 4))
    # Each of these cells has an exact step from another, on both sides of the cut.
    with pytest.raises(RuntimeError, match="cell 0,2 is given 5, but no chain of steps from a start"):
        prove("flood", heights, [[0.0, 9, 5, 5, 5, 5]], (1, 4))


def test_free_ground_and_islands_need_a_way_in_too():
    with pytest.raises(RuntimeError, match="cell 0,2 is given 1, but no chain"):
        prove("cost", [[1, 9, 0, 0, 0, 0]], [[0.0, 5, 1, 1, 1, 1]], (1, 4))
    with pytest.raises(RuntimeError, match="cell 0,2 is given 0, but no chain"):
        prove("jump", [[1, 0, 1, 1, 1, 1]], np.array([[0, -1, 0, 0, 0, 0]], "i4"), (1, 4))


@pytest.mark.parametrize("rule", ["flood", "cost", "jump"])
def test_any_one_wrong_cell_is_refused(rule):
    rng = np.random.default_rng(5)
    grid = rng.integers(0, 3, (5, 6)).astype(float)
    grid[0, 0], grid[2, 3] = 1, np.nan
    right = getattr(gridford, f"{rule}_field")(grid)
    prove(rule, grid, right, (2, 3))
    unreached = -1 if rule == "jump" else np.nan
    for cell in np.ndindex(grid.shape):
        for value in (right[cell] - 1, right[cell] + 1, unreached, 7):
            field = right.copy()
            field[cell] = value
            if not np.array_equal(field, right, equal_nan=True):
                with pytest.raises(RuntimeError, match="failed its proof"):
                    prove(rule, grid, field, (2, 3))


def test_a_flaw_is_named_by_its_cell_in_the_whole_grid():
    with pytest.raises(RuntimeError, match="cell 0,5 is given 6, but can be reached with 5"):
        prove("cost", [[1] * 6], [[0.0, 1, 2, 3, 4, 6]], (1, 2))


def test_a_value_beyond_max_is_refused():
    with pytest.raises(RuntimeError, match="cell 0,2 is given 2"):
        prove("cost", [[1] * 3], [[0.0, 1, 2]], (1, 2), max=1)


def test_no_chunk_in_reach_may_be_passed_over():
    with pytest.raises(RuntimeError, match="within a step of a reached cell"):
        prove("cost", [[1] * 4], [[0.0, 1, np.nan, np.nan]], (1, 2), among={(0, 0)})
    with pytest.raises(RuntimeError, match="with a start"):
        prove("cost", [[1] * 4], [[np.nan] * 4], (1, 2), among={(0, 1)})


@pytest.mark.parametrize(
    ("value", "cols", "values", "flaw"),
    [
        (4, [], [], "the journey is given 4, but the field has 3"),
        (None, [], [], "the journey is given None"),
        (3, [0, 1, 3], [0, 1, 3], "no step of the route leads to 0,3"),
        (3, [0, 1, 2, 3], [0, 1, 1, 3], "no step of the route leads to 0,3|0,2"),
        (3, [0, 1, 2], [0, 1, 2], "does not end with the journey's value"),
        (3, [0, 1, 2, 1], [0, 1, 2, 3], "does not end at a goal"),
        (3, [2, 1, 2, 3], [0, 1, 2, 3], "does not begin at a start"),
    ],
)
def test_a_wrong_route_is_refused(value, cols, values, flaw):
    way = Way(value, np.array([(0, col) for col in cols]).reshape(-1, 2), np.array(values, float))
    with pytest.raises(RuntimeError, match=flaw):
        prove("cost", [[1] * 4], [[0.0, 1, 2, 3]], (1, 2), way)

"""What a call leaves out, or need not have translated, changes nothing."""

import inspect
import warnings

import gridford
import numpy as np
import pytest

RULES = ["jump", "teleport", "tide", "flood", "cost"]
NUMBERS = np.random.default_rng(3).integers(1, 9, (7, 8))
GRIDS = {
    "jump": NUMBERS % 2,
    "teleport": NUMBERS * 2,
    "tide": NUMBERS + np.arange(8) * 3 - 30,
    "flood": NUMBERS,
    "cost": np.where(NUMBERS == 4, np.inf, NUMBERS),
}


def outcome(function, grid, **keywords):
    """Its result or its error, and its warnings."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            found = function(grid, **keywords)
        except (TypeError, ValueError, IndexError) as error:
            found = error
    if isinstance(found, gridford.Route):
        found = found.value, found.cells, found.needs, found.verified
    with np.printoptions(floatmode="unique"):
        return repr(found), [(str(note.message), note.filename) for note in notes]


@pytest.mark.parametrize("name", [rule + ending for rule in RULES for ending in ("", "_field")])
def test_to_give_a_declared_default_is_to_leave_it_out(name):
    function, grid = getattr(gridford, name), GRIDS[name.removesuffix("_field")].astype("f8")
    grid[0, 0], grid[-1, -1] = grid[grid < np.inf].min() or 1, grid[grid < np.inf].min() or 1
    expected = outcome(function, grid)
    assert "Error" not in expected[0]
    for keyword in list(inspect.signature(function).parameters.values())[1:]:
        assert outcome(function, grid, **{keyword.name: keyword.default}) == expected, keyword.name


@pytest.mark.parametrize("name", [*(f"{rule}_field" for rule in RULES), "flood_depth"])
@pytest.mark.parametrize("dtype", ["u1", "i2", "u2", "i4", "f4", "f8", "i8", ">f8", "?"])
def test_an_array_that_needs_no_translation_gives_what_any_other_does(name, dtype):
    function, grid = getattr(gridford, name), (NUMBERS % 4).astype(dtype)
    unaligned = np.frombuffer(b"\0" + grid.tobytes(), dtype, offset=1).reshape(grid.shape)
    starts = [
        None,
        "edge",
        "nowhere",
        (1, 2),
        (-1, -1),
        (9, 0),
        (2**70, 0),
        (True, 0),
        (1.0, 2),
        (1, 2, 3),
        5,
    ]
    others = [{}, {"max": 2}, {"max": "x"}, {"snap": True}, {"nearest": True}, {"verify": True}]
    for keywords in ({"start": start} | other for start in starts for other in others):
        expected = outcome(function, np.asfortranarray(grid), **keywords)
        assert outcome(function, grid, **keywords) == expected, keywords
        assert outcome(function, unaligned, **keywords) == expected, keywords

"""A bare array is taken with fewer checks than any other kind, but must come to the same."""

import inspect
import random
import warnings

import gridford
import numpy as np
import pytest

FUNCTIONS = [getattr(gridford, f"{rule}_field") for rule in ("jump", "teleport", "tide", "flood", "cost")]
HEIGHTS = np.array([[1, 2, 0], [4, 3, 6]])
GRIDS = [HEIGHTS, HEIGHTS.astype("f4"), HEIGHTS.T, HEIGHTS > 1, np.where(HEIGHTS == 4, -9999, HEIGHTS)]
VALUES = [
    None,
    True,
    False,
    1,
    8,
    0.5,
    10**30,
    np.int8(4),
    "both",
    "edge",
    "2m",
    (1, 1),
    (1, -1),
    (9, 0),
    [1, 1],
]


class Dressed(np.ndarray):
    """It is no bare array."""


def outcome(function, grid, keywords):
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            result = repr(function(grid, **keywords))
        except (TypeError, ValueError, IndexError, OSError) as error:
            result = repr(error)
    return result, [(str(warning.message), warning.filename) for warning in warned]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_bare_array_gives_the_same_field_warnings_or_error(function):
    names = list(inspect.signature(function).parameters)[1:]
    choose, fields = random.Random(1), 0
    for keywords in [{}] * 20 + [{name: value} for name in names for value in VALUES]:
        grid = choose.choice(GRIDS)
        result, warned = outcome(function, grid, keywords)
        assert (result, warned) == outcome(function, grid.view(Dressed), keywords), keywords
        assert all(filename == __file__ for _, filename in warned)
        fields += result.startswith("array")
    assert fields > 20

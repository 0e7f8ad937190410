"""Booleans mark cells, and measure nothing."""

import dask.array as da
import gridford
import numpy as np
import pandas as pd
import pytest
import xarray as xr

OPEN = np.array([[True, False, True], [True, True, True], [True, True, True]])
FLAT = np.zeros(OPEN.shape)
FORMS = {
    "array": OPEN,
    "lists": OPEN.tolist(),
    "lists with gaps": [[True, False, True], [True, True, True], [True, None, True]],
    "masked": np.ma.array(OPEN),
    "frame": pd.DataFrame(OPEN).astype("boolean"),
    "labelled": xr.DataArray(OPEN),
    "chunked": da.from_array(OPEN, 2),
}


@pytest.mark.parametrize("form", FORMS)
def test_booleans_are_friction_only_as_classes(form):
    grid, walk = FORMS[form], {"walk": True, "cell_size": 1}
    for call in (gridford.cost, gridford.cost_field):
        with pytest.raises(ValueError, match=r"^grid: booleans are no friction.*np.where\(mask, 1, np.inf\)"):
            call(grid)
        with pytest.raises(ValueError, match="^slowdown: booleans are no friction"):
            call(FLAT, slowdown=grid, **walk)
    around = {"start": (0, 0), "goal": (0, 2), "friction": {True: 1, False: None}}
    assert gridford.cost(grid, **around).value == pytest.approx(2 * 2**0.5)
    assert gridford.cost(FLAT, slowdown=grid, **around, **walk).cells.tolist() == [[0, 0], [1, 1], [0, 2]]


def test_booleans_are_no_heights_to_walk_or_sail_over_and_no_times():
    for call, keywords in [
        (gridford.cost_field, {"walk": True}),
        (gridford.tide_field, {}),
        (gridford.tide, {}),
    ]:
        with pytest.raises(ValueError, match="^grid: booleans are no heights.*avoid"):
            call(OPEN, **keywords)
    with pytest.raises(ValueError, match="^closes: booleans are no times"):
        gridford.tide(FLAT, on_foot=True, speed=1, closes=OPEN)


def test_booleans_are_ground_and_levels():
    assert gridford.jump_field(OPEN[:1]).tolist() == [[0, -1, 1]]
    assert gridford.flood_field(~OPEN[:1]).tolist() == [[0, 1, 1]]


def test_a_file_of_booleans_is_no_friction(tmp_path):
    np.save(tmp_path / "open.npy", OPEN)
    for grid in (tmp_path / "open.npy", gridford.read(tmp_path / "open.npy")):
        with pytest.raises(ValueError, match="booleans.*friction"):
            gridford.cost(grid)
        assert gridford.cost(grid, goal=(0, 2), moves=4, friction={1: 1, 0: None}).value == 4

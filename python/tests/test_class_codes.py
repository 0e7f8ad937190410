"""The codes of land cover are not taken for slowdowns, in whatever form they come."""

import dask.array as da
import gridford
import numpy as np
import pytest
import xarray as xr

COVER = np.array([[41, 42, 42, 42], [0, 11, 95, 95]], "u1")
FLAT = np.zeros(COVER.shape)
ENDS = {"walk": True, "start": (0, 0), "goal": (0, 3), "moves": 8}
REFUSAL = "^slowdown: .* up to 95 .* may be classes; if they are, give each its slowdown with friction"


def labelled(values):
    return xr.DataArray(values, {"y": [4_000_045.0, 4_000_015.0], "x": 500_015.0 + 30 * np.arange(4)})


def seconds(slowdown, grid=FLAT, **more):
    return gridford.cost(grid, slowdown=slowdown, cell_size=30, **ENDS, **more).value


@pytest.mark.parametrize(
    "cover",
    [
        COVER,
        COVER.tolist(),
        np.ma.masked_equal(COVER, 0),
        np.where(COVER == 11, np.inf, COVER),
        labelled(COVER),
        labelled(COVER).where(COVER > 0),
        labelled(COVER).chunk(2),
    ],
)
def test_codes_are_refused_in_any_array(cover):
    with pytest.raises(ValueError, match=REFUSAL):
        gridford.cost(labelled(FLAT), slowdown=cover, crs=32612, **ENDS)
    with pytest.raises(ValueError, match=REFUSAL):
        seconds(cover)


def test_chunks_are_judged_together():
    grid = da.from_array(FLAT, (1, 2))
    # No chunk has two classes.
    with pytest.raises(ValueError, match=REFUSAL):
        seconds(np.repeat([[41, 42], [11, 95]], 2, axis=1), grid)
    # Only the last shows that these are slowdowns.
    swamp = np.array([[10, 20, 10, 20], [10, 20, 10, 1]])
    assert seconds(swamp, grid) == seconds(swamp)


def test_true_slowdowns_are_taken():
    unslowed = seconds(None)
    assert seconds(np.full(FLAT.shape, 10)) == pytest.approx(10 * unslowed)
    assert seconds(labelled(np.array([[1] * 4, [50] * 4]))) == pytest.approx(unslowed)
    swamp = np.array([[10] * 4, [20] * 4])
    assert seconds(swamp + 0.5) == pytest.approx(10.5 * unslowed)
    assert seconds(swamp, friction={10: 10, 20: 20}) == pytest.approx(10 * unslowed)

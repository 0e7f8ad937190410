"""Depths, voids and units of height mean the same in a file, in a DataArray and in its chunks."""

import warnings

import gridford
import numpy as np
import pytest
import rasterio
import rioxarray
from numpy.testing import assert_array_equal

HEIGHTS = np.random.default_rng(5).integers(-20, 20, (9, 11)).astype("i2")
# One lies at the corner of a chunk, so that it makes an edge in four.
HEIGHTS[[2, 3, 7], [3, 8, 5]] = -9999
CALLS = [
    (gridford.flood_field, {"start": "edge", "moves": 8}),
    (gridford.flood_field, {"start": "edge", "verify": True}),
    (gridford.flood_field, {"start": (4, 1), "avoid": "edge", "ridge": True}),
    (gridford.flood_depth, {"start": "left", "max": 12}),
    (gridford.cost_field, {"start": "edge", "walk": True}),
    (gridford.flood, {"start": (0, 0), "goal": (8, 10), "verify": True}),
    (gridford.cost, {"start": (5, 5), "goal": "edge", "walk": True}),
]


def answer(call, grid, keywords):
    """The field or the value, and the warnings without the grid's name."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        found = call(grid, **keywords)
        found = found.value if isinstance(found, gridford.Route) else np.asarray(found).reshape(HEIGHTS.shape)
    return found, [str(note.message).split(": ")[1] for note in caught if note.category is UserWarning]


@pytest.mark.parametrize(("call", "keywords"), CALLS)
@pytest.mark.parametrize(("crs", "sign"), [("EPSG:32633+8228", 1), ("EPSG:32633+6358", -1)])
def test_heights_and_depths_in_feet_with_voids_give_one_answer(tmp_path, crs, sign, call, keywords):
    path, place = tmp_path / "grid.tif", rasterio.Affine(100, 0, 5e5, 0, -100, 5e6)
    with rasterio.open(path, "w", "GTiff", 11, 9, 1, crs, place, "int16") as file:
        file.write(np.where(HEIGHTS == -9999, HEIGHTS, sign * HEIGHTS), 1)
    told = {"height_unit": "ft" if sign == 1 else "us-ft"} if keywords.get("walk") else {}
    wanted, _ = answer(call, np.ma.masked_equal(HEIGHTS, -9999), {**keywords, **told, "cell_size": 100})
    labelled = rioxarray.open_rasterio(path)
    for grid in (path, labelled, labelled.chunk(y=3, x=4)):
        found, notes = answer(call, grid, keywords)
        assert_array_equal(found, wanted)
        assert len(notes) == 1 and "-9999" in notes[0]

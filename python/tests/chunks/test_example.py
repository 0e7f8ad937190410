import shlex
import subprocess
import sys

import gridford
import numpy as np
import xarray


def test_the_manuals_example_goes_from_store_to_store(repository, client, tmp_path):
    lines = [
        line
        for line in (repository / "docs/dask.md").read_text().splitlines()
        if line.startswith("python examples/")
    ]
    (tmp_path / "examples").symlink_to(repository / "examples")
    for line in lines:
        command = [sys.executable, *shlex.split(line)[1:], "--scheduler", client.scheduler.address]
        assert "100% Completed" in subprocess.check_output(command, cwd=tmp_path, text=True)

    dem = gridford.read(repository / "examples/jacksboro.tif")
    expected, found = gridford.flood_field(dem, start="edge", moves=8), gridford.read(tmp_path / "again.tif")
    stored = xarray.open_dataarray(tmp_path / "filled.zarr", decode_coords="all", consolidated=False)
    np.testing.assert_array_equal(stored[0], expected)
    np.testing.assert_array_equal(found.values, expected)
    assert found.epsg == dem.epsg and np.allclose(found.transform, dem.transform, rtol=1e-12, atol=0)

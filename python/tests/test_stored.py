"""What each release stored still opens. A release adds its pickle to `stored/`, and none is ever made again."""

import datetime as dt
import pickle
from pathlib import Path

import gridford
import pytest

STORED = sorted(Path(__file__).with_name("stored").glob("*.pickle"))


def test_this_release_has_its_pickle():
    assert gridford.__version__ in [path.stem for path in STORED]


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_pickle_of_any_release_opens_whole(path, tmp_path):
    """It holds a bar of -5, 0 and -5 in cells of 60 m, a flood over that, and a passage that waits for the tide."""
    stored = pickle.loads(path.read_bytes())
    raster, flood, passage = stored["raster"], stored["flood"], stored["passage"]
    assert raster.values.tolist() == [[-5, 0, -5]] and raster.transform == (500000, 60, 0, 60, 0, -60)
    assert gridford.flood(raster).lonlat.tolist() == flood.lonlat.tolist()
    assert (flood.value, flood.pass_cell) == (0, (0, 1))
    assert passage.plan.arrives == dt.datetime(2026, 6, 1, 1, 1, tzinfo=dt.timezone.utc)
    assert (len(passage.plan.waits), len(passage.windows), passage.length_metres) == (1, 1, 120)
    for route, text in [(flood, "<ele>-5</ele>"), (passage, "<time>2026-06-01T01:01:00Z</time>")]:
        route.write(tmp_path / "route.gpx")
        assert text in (tmp_path / "route.gpx").read_text()

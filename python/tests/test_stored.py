"""What each release stored still opens. A release runs `stored/kinds/make.py`, and no pickle is ever made again.

`stored/kinds/` has every kind of raster and route: as each release wrote them, as builds between 0.1.0 and the first
schema did, and in each version of the schema.
"""

import dataclasses
import datetime as dt
import io
import pickle
import pprint
import runpy
from pathlib import Path

import gridford
import numpy as np
import pytest
from gridford import _stored

FOLDER = Path(__file__).with_name("stored")
KINDS = sorted(FOLDER.glob("kinds/*.pickle"))
MAKE = runpy.run_path(FOLDER / "kinds" / "make.py")
NEWEST = FOLDER / "kinds" / f"schema-{_stored.VERSION}.pickle"
# What 0.1.0 did not keep of a grid, or read otherwise.
NEW_SINCE_0_1_0 = {
    *("datum", "unknown_unit", "declares_nodata", "has_own_direction", "scale", "offset", "ambiguity"),
    *("axis_metres", "height_unit"),
}


def test_this_release_has_its_pickle():
    assert gridford.__version__ in [path.stem for path in KINDS]


def test_a_pickle_of_the_first_release_opens_whole(tmp_path):
    """It holds a bar of -5, 0 and -5 in cells of 60 m, a flood over that, and a passage that waits for the tide."""
    stored = pickle.loads((FOLDER / "0.1.0.pickle").read_bytes())
    raster, flood, passage = stored["raster"], stored["flood"], stored["passage"]
    assert raster.values.tolist() == [[-5, 0, -5]] and raster.transform == (500000, 60, 0, 60, 0, -60)
    assert gridford.flood(raster).lonlat.tolist() == flood.lonlat.tolist()
    assert (flood.value, flood.pass_cell) == (0, (0, 1))
    assert passage.plan.arrives == dt.datetime(2026, 6, 1, 1, 1, tzinfo=dt.timezone.utc)
    assert (len(passage.plan.waits), len(passage.windows), passage.length_metres) == (1, 1, 120)
    for route, text in [(flood, "<ele>-5</ele>"), (passage, "<time>2026-06-01T01:01:00Z</time>")]:
        route.write(tmp_path / "route.gpx")
        assert text in (tmp_path / "route.gpx").read_text()


class State:
    def __setstate__(self, state):
        self.state = state


class PlainUnpickler(pickle.Unpickler):
    """It knows no class of gridford's, and takes a route or a raster for its bare state."""

    def find_class(self, module, name):
        if (module, name) in [("gridford._route", "Route"), ("gridford._raster", "Raster")]:
            return State
        assert module.split(".")[0] in ("numpy", "datetime"), f"a pickle names {module}.{name}"
        return super().find_class(module, name)


def states_in(content):
    stored = PlainUnpickler(io.BytesIO(content)).load()
    return {(kind, name): it.state for kind in ("rasters", "routes") for name, it in stored[kind].items()}


def stored_again(path):
    return states_in(pickle.dumps(pickle.loads(path.read_bytes()), 4))


def test_the_schema_is_that_of_its_newest_pickle():
    """If this fails on purpose, the schema needs a new version: see `_stored.py`."""
    assert pprint.pformat(stored_again(NEWEST)) == pprint.pformat(states_in(NEWEST.read_bytes()))


def assert_opens_whole(content):
    stored = pickle.loads(content)
    for kind, key, told in [("routes", "told", "told"), ("rasters", "told of rasters", "told_of_raster")]:
        for name, facts in stored.get(key, {}).items():
            now = MAKE[told](stored[kind][name])
            np.testing.assert_equal({fact: now[fact] for fact in facts}, facts, name)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("path", KINDS, ids=lambda path: path.stem)
def test_every_kind_tells_what_it_told_when_it_was_stored(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_opens_whole(path.read_bytes())


@pytest.mark.parametrize("path", [it for it in KINDS if "0.1.0" not in it.stem], ids=lambda path: path.stem)
def test_no_part_of_a_stored_state_is_lost(path):
    again = stored_again(path)
    for name, state in states_in(path.read_bytes()).items():
        np.testing.assert_equal({key: again[name][key] for key in state}, state, str(name))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_what_a_release_would_store_has_every_field_and_opens_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kinds = MAKE["kinds"]()
    content, routes = pickle.dumps(kinds, 4), list(kinds["routes"].values())
    assert_opens_whole(content)

    plans = [route.plan for route in routes if route.plan]
    waits, legs = ([part for plan in plans for part in getattr(plan, name)] for name in ("waits", "legs"))
    for some in (routes, plans, waits, legs, [plan.least_clearance for plan in plans]):
        for name in (field.name for field in dataclasses.fields(some[0])):
            assert any(getattr(it, name) is not None for it in some), name
    assert {key for route in routes for key in route.needs or ()} >= {
        *("max_slope", "wider_model", "depart", "climb", "drop", "way_back")
    }
    placements = [state["placement"] for state in states_in(content).values() if state["placement"]]
    for parts in (placements, [it["marks"] for it in placements if "marks" in it]):
        assert {key for it in parts for key in it} == {key for it in parts for key in it if it[key]}


def test_a_pickle_with_no_version_comes_to_the_state_that_the_schema_gives():
    np.testing.assert_equal(stored_again(FOLDER / "kinds" / "after-0.1.0.pickle"), stored_again(NEWEST))


def test_every_kind_of_raster_of_0_1_0_comes_to_that_state_too():
    old, new = stored_again(FOLDER / "kinds" / "0.1.0.pickle"), stored_again(NEWEST)
    assert old["rasters", "geokeys"]["placement"]["height_unit"] == "ft"
    for name in (name for name in new if name[0] == "rasters"):
        old[name]["placement"] |= {key: new[name]["placement"][key] for key in NEW_SINCE_0_1_0}
        np.testing.assert_equal(old[name], new[name], str(name))


@pytest.mark.parametrize("path", KINDS, ids=lambda path: path.stem)
def test_the_stored_kinds_are_all_that_there_were(path):
    states = stored_again(path).values()
    placements = [state["placement"] for state in states if state["placement"]]

    def keys(part, among):
        return {key for state in among for key in state.get(part) or ()}

    assert keys("system", placements) == {"angles", "plane", "mercator"}
    assert keys("crs", placements) == {"epsg", "proj", "wkt", "prj", "geokeys"}
    assert keys("needs", states) >= {
        *("gap", "gap_metres", "max", "crossing", "dry_start"),
        *("draft", "wade", "level", "longer_table", "arrive_by"),
    }
    stamps = [state["stamps"][0] for state in states if state.get("stamps")]
    assert {(type(it["time"]), bool(it["utc"])) for it in stamps} == {
        (float, False),
        (str, False),
        (str, True),
    }


def test_a_pickle_of_a_later_schema_is_refused(monkeypatch):
    monkeypatch.setattr(_stored, "VERSION", _stored.VERSION + 1)
    content = pickle.dumps(gridford.jump([[1]]))
    monkeypatch.undo()
    with pytest.raises(ValueError, match="of a later gridford"):
        pickle.loads(content)


def test_the_routes_of_one_call_store_their_system_once():
    grid = pickle.loads(NEWEST.read_bytes())["rasters"]["wkt"]
    assert pickle.dumps(gridford.cost(grid, pairs=[(0, 1, 0, 1)] * 9, walk=True)).count(b"PROJCS") == 1

"""Matrices and networks: held to SciPy, to GDAL, and to Shapely's test of validity."""

import csv
import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import dask.array
import geopandas
import gridford
import numpy as np
import pandas as pd
import pyogrio
import pytest
import rasterio
import shapely
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.sparse import csgraph

NAMES = ["=1+1", "<b>Hut & Co</b>", "x'); DROP TABLE routes --", "red\x1b[31m", 'Å, "B"']
AS_TEXT = [name.replace("\x1b", " ") for name in NAMES]


def landscape(seed, count=7):
    """Friction with enough barriers to cut some sites off, and those sites."""
    random = np.random.default_rng(seed)
    friction = random.uniform(1, 9, random.integers(8, 60, 2))
    friction[random.random(friction.shape) < 0.25 * (seed % 3)] = np.nan
    return friction, random.permutation(np.argwhere(~np.isnan(friction)))[:count]


def by_scipy(friction, sites):
    numbers, edges = np.arange(friction.size).reshape(friction.shape), []
    for a, b, length in [
        (numbers[:, :-1], numbers[:, 1:], 1),
        (numbers[:-1], numbers[1:], 1),
        (numbers[:-1, :-1], numbers[1:, 1:], 2**0.5),
        (numbers[:-1, 1:], numbers[1:, :-1], 2**0.5),
    ]:
        costs = length * (friction.flat[a] + friction.flat[b]) / 2
        edges.append([it[~np.isnan(costs)] for it in (costs, a, b)])
    costs, a, b = map(np.concatenate, zip(*edges, strict=True))
    graph, cells = sparse.csr_matrix((costs, (a, b)), shape=(friction.size,) * 2), numbers[tuple(sites.T)]
    return csgraph.dijkstra(graph, directed=False, indices=cells)[:, cells]


def links(network):
    number = network.matrix.starts.index
    return [(number(start), number(goal)) for start, goal in zip(network["from"], network["to"], strict=True)]


@pytest.fixture
def command(repository, tmp_path):
    """It runs in `tmp_path`, which has the examples, and `named.csv` with five of the worst names."""
    (tmp_path / "examples").symlink_to(repository / "examples")
    pd.read_csv("examples/huts.csv").assign(name=NAMES).to_csv(tmp_path / "named.csv", index=False)

    def run(words, status=0):
        line = [sys.executable, "-m", "gridford", *words.split()]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", check=False, cwd=tmp_path)
        assert done.returncode == status, done.stderr
        return done.stderr if status == 2 else done.stdout

    return run


@pytest.mark.parametrize("seed", range(9))
def test_matrices_trees_and_groups_are_those_of_scipy(seed):
    friction, sites = landscape(seed)
    expected = by_scipy(friction, sites)
    tree = gridford.cost_network(friction, start=sites, corners="any", verify=True)
    assert_allclose(np.nan_to_num(tree.matrix, nan=np.inf), expected, rtol=1e-12)
    forest = csgraph.minimum_spanning_tree(np.where(np.isinf(expected), 0, expected)).todok()
    assert links(tree) == sorted((min(link), max(link)) for link in forest.keys())  # noqa: SIM118
    assert_allclose(tree["value"], [expected[link] for link in links(tree)], rtol=1e-12)
    count, groups = csgraph.connected_components(np.isfinite(expected))
    assert (f"in {count} groups" in repr(tree)) == (count > 1)
    labels = np.array(tree.matrix.starts)
    assert tree.matrix.groups == [labels[groups == group].tolist() for group in range(count)]

    part = gridford.cost_matrix(friction, start=sites[:3], goal=sites[2:], corners="any", max=99, verify=True)
    assert_allclose(part, np.where(expected <= 99, expected, np.nan)[:3, 2:], rtol=1e-12)
    near = gridford.cost_network(friction, start=sites, network=2, corners="any", no_route=True)
    nearest = [(a, b) for a, row in enumerate(expected) for b in row.argsort()[1:3] if row[b] < np.inf]
    assert links(near) == sorted({(min(link), max(link)) for link in nearest})


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("cost", {"moves": "any"}),
        ("cost", {"walk": True, "cell_size": 20}),
        ("flood", {}),
        ("flood", {"ridge": True}),
        ("jump", {"ground": ">=7", "snap": True}),
        ("teleport", {"leads": "step"}),
        ("tide", {}),
    ],
)
def test_each_row_of_any_rule_is_read_from_its_field_and_each_link_is_its_journey(rule, options):
    grid, sites = landscape(3)
    grid, call = (
        grid.round(),
        lambda suffix, **more: getattr(gridford, rule + suffix)(grid, **options, **more),
    )
    grid[tuple(sites.T)] = 7 if rule == "jump" else grid[tuple(sites.T)]
    fields = np.array([call("_field", start=site)[tuple(sites.T)] for site in sites], float)
    matrix = call("_matrix", start=sites, verify=True)
    assert matrix.verified
    assert_allclose(matrix, np.where(fields == -1, np.nan, fields), rtol=1e-12)
    network = call("_network", start=sites, network="all", verify=True)
    alone = [call("", start=sites[start], goal=sites[goal]).value for start, goal in links(network)]
    assert alone
    assert_allclose(
        network["value"],
        alone,
        rtol=0.02 if call("", goal=sites[0], start=sites[1]).moves == "any" else 1e-12,
    )


def test_a_site_is_one_value_of_a_mask(command, tmp_path):
    cores = np.array([[7, 7, 0, 0, 2, 0, 0, 0, 9], [0, 7, 0, 0, 0, 0, 0, 2, 9]])
    matrix = gridford.cost_matrix(np.ones(cores.shape), start=cores, moves=4)
    assert (matrix.starts, matrix.values.tolist()) == (["2", "7", "9"], [[0, 3, 1], [3, 0, 7], [1, 7, 0]])
    assert gridford.cost_matrix(np.ones(cores.shape), start=(0, 0), goal=cores).goals == ["2", "7", "9"]
    np.save(tmp_path / "cores.npy", cores)
    np.save(tmp_path / "ones.npy", np.ones(cores.shape))
    words = command("cost ones.npy --moves 4 --from cores.npy --network tree --matrix m.csv --nearest n.npy")
    assert "Cost 3 from site 2 to site 7." in words
    assert (tmp_path / "m.csv").read_text() == "from,2,7,9\n2,0,3,1\n7,3,0,7\n9,1,7,0\n"
    assert set(np.load(tmp_path / "n.npy").flat) == {2, 7, 9}


def test_pairs_that_share_a_start_have_their_own_values_and_the_density_counts_their_cells():
    friction, sites = landscape(1, count=12)
    pairs = [(start, goal) for goal in sites for start in sites[:3]]
    routes = gridford.cost(friction, pairs=pairs, corners="any", verify=True)
    values = [route.value if route else np.inf for route in routes]
    assert_allclose(values, by_scipy(friction, sites)[:3].T.ravel(), rtol=1e-12)
    counts = np.where(np.isnan(friction), -1, 0)
    for route in routes:
        counts[tuple(route.cells.T)] += 1
    network = gridford.cost_network(friction, pairs=pairs, corners="any", density=True)
    assert_array_equal(network.density, counts)
    assert network["value"] == [route.value for route in routes]
    assert list(network.to_geopandas().is_valid) == [len(route.cells) > 1 for route in routes]
    assert network.to_geopandas().geometry.dropna().is_valid.all()


def test_each_file_of_a_network_opens_in_gdal_and_names_stay_text(command, tmp_path):
    files = "--route n.gpkg --route n.geojson --route n.gpx --route n.csv --matrix m.csv --density d.tif"
    job = f"cost examples/jacksboro.tif --walk --moves 8 --from named.csv --network tree {files}"
    answer = json.loads(command(job + " --json"))
    assert answer["starts"] == AS_TEXT and answer["groups"] == [AS_TEXT] and len(answer["links"]) == 4
    for name in ("n.gpkg", "n.geojson"):
        frame = pyogrio.read_dataframe(tmp_path / name)
        assert frame.crs.to_epsg() == 4326 and frame.is_valid.all()
        assert frame.drop(columns="geometry").to_dict("records") == answer["links"]
        assert_allclose(frame.to_crs(32616).length, frame.length_metres, rtol=1e-3)
    tracks = pyogrio.read_dataframe(tmp_path / "n.gpx", layer="tracks")
    assert list(tracks.name) == [f"{link['from']} to {link['to']}" for link in answer["links"]]
    assert (shapely.hausdorff_distance(tracks.geometry, frame.geometry) < 1e-6).all()
    assert not list(ElementTree.parse(tmp_path / "n.gpx").findall(".//{*}b"))
    header, *rows = csv.reader((tmp_path / "m.csv").read_text("utf-8").splitlines())
    assert header == ["from", "'=1+1", *AS_TEXT[1:]] == ["from", *(row[0] for row in rows)]
    assert [[*map(float, row[1:])] for row in rows] == answer["matrix"]
    assert "=1+1" not in (tmp_path / "n.csv").read_text("utf-8").replace("'=1+1", "")
    with rasterio.open(tmp_path / "d.tif") as density:
        corners = shapely.get_coordinates(frame.geometry)
        assert min(count for (count,) in density.sample(corners)) == 1


def test_a_start_and_a_goal_of_one_name_each_have_a_waypoint(command, tmp_path):
    (tmp_path / "a.csv").write_text("lon,lat\n-84.25,36.59\n-84.3,36.6\n")
    (tmp_path / "b.csv").write_text("lon,lat\n-84.2,36.5\n-84.35,36.65\n")
    command("flood examples/jacksboro.tif --from a.csv --to b.csv --network all --route n.gpx")
    assert sorted(pyogrio.read_dataframe(tmp_path / "n.gpx", layer="waypoints").name) == ["0", "0", "1", "1"]


def test_a_single_route_carries_the_names_of_its_ends(command, tmp_path):
    job = "flood examples/jacksboro.tif --from examples/huts.csv:name=Ford --to named.csv"
    words = command(job + " --route r.gpkg --route r.geojson --route r.gpx")
    assert " from Ford to =1+1," in words and "The route is in r.gpkg, r.geojson and r.gpx." in words
    job = "flood examples/jacksboro.tif --from examples/huts.csv:name=Ford --to examples/huts.csv:name=Mill"
    answer = json.loads(command(job + " --route r.gpkg --route r.geojson --route r.gpx --json"))
    assert (answer["from"], answer["to"]) == ("Ford", "Mill")
    for name in ("r.gpkg", "r.geojson"):
        line = pyogrio.read_dataframe(tmp_path / name).iloc[0]
        assert (line["from"], line["to"], line.value, line.geometry.is_valid) == (
            "Ford",
            "Mill",
            answer["value"],
            True,
        )
    assert list(pyogrio.read_dataframe(tmp_path / "r.gpx", layer="waypoints").name) == [
        "Ford",
        "pass",
        "Mill",
    ]

    route = gridford.flood("examples/jacksboro.tif", start="examples/huts.csv:name=Ford", goal=(9, 9))
    route = pickle.loads(pickle.dumps(route))
    assert (route.start_name, route.goal_name) == ("Ford", None) and "from 'Ford' to (9, 9)" in repr(route)
    route.write(tmp_path / "p.gpkg")
    line = pyogrio.read_dataframe(tmp_path / "p.gpkg").iloc[0]
    assert line["to"] == "9,9" and line.geometry.equals_exact(shapely.geometry.shape(route), 1e-9)


def test_the_routes_of_pairs_go_to_one_file_with_a_feature_for_each(command, tmp_path):
    command("flood examples/hills.txt --pairs examples/pairs.csv --route p.gpkg", status=2)
    frame = pyogrio.read_dataframe(tmp_path / "p.gpkg")
    assert list(frame["to"]) == ["3,4", "0,4", "9,9"] and list(frame.value.fillna(-1)) == [12, 25, -1]
    assert list(frame.is_valid) == [True, True, False] and frame.geometry[2] is None


def test_groups_that_cannot_be_joined_are_named(command, tmp_path):
    (tmp_path / "g.csv").write_text("1,0,1,0,0,1\n")
    (tmp_path / "s.csv").write_text("name,row,col\nA,0,0\nB,0,5\nA,0,2\n")
    assert command("jump g.csv --from s.csv --network tree", status=1).endswith(
        "The sites fall into 2 groups that cannot be joined:\n  A; A (2)\n  B\n"
    )
    command("jump g.csv --from s.csv --matrix m.csv")
    assert (tmp_path / "m.csv").read_text() == "from,A,B,A (2)\nA,0,,1\nB,,0,\nA (2),1,,0\n"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--network tree", "needs sites"),
        ("--from 0,0 --network all", "needs two sites"),
        ("--from 0,0 --network 0", "give tree, all"),
        ("--from 0,0 --to 1,1 --network tree", "takes no --to"),
        ("--from 0,0 --density d.tif", "needs --network or --pairs"),
        ("--from 0,0 --matrix m.csv --route r.gpkg", "needs --network all"),
        ("--from 0,0 --matrix m.tif", ".csv"),
        ("--route r.csv --route r.csv", "the same file twice"),
    ],
)
def test_what_makes_no_network_is_refused(command, flags, cause):
    assert cause in command(f"cost examples/hills.txt {flags}", status=2)


def test_python_takes_and_gives_frames_and_writes_what_the_command_does(command, tmp_path):
    huts = pd.read_csv("examples/huts.csv")
    huts = geopandas.GeoDataFrame(huts, geometry=geopandas.points_from_xy(huts.lon, huts.lat), crs=4326)
    network = pickle.loads(pickle.dumps(gridford.flood_network("examples/jacksboro.tif", start=huts)))
    command(
        "flood examples/jacksboro.tif --from examples/huts.csv --network tree --route a.gpkg --matrix a.csv"
    )
    network.write(tmp_path / "b.gpkg")
    network.matrix.write(tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()
    assert_array_equal(network.matrix.to_pandas(), pd.read_csv(tmp_path / "a.csv", index_col=0))
    for name in ("a.gpkg", "b.gpkg"):
        assert network.to_geopandas().equals(pyogrio.read_dataframe(tmp_path / name))
    with pytest.raises(ValueError, match="a matrix cannot run on a grid in chunks"):
        gridford.cost_matrix(dask.array.ones((4, 4)), start=[(0, 0), (1, 1)])


def test_the_cores_of_linkage_mapper_go_by_their_ids(shared):
    grid, cores = shared / "layers/lm_resistances.tif", shared / "layers/lm_cores.shp"
    for start in (cores, geopandas.read_file(cores)):
        assert gridford.cost_matrix(grid, start=start, max=0).starts == list("123456")

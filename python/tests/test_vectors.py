"""Points, lines and polygons as places. GDAL writes and reads the files, and marks the cells to compare with."""

import json
import re
import sqlite3
import struct
import subprocess
import sys
import zipfile

import dask.array
import geopandas
import gridford
import numpy as np
import pyogrio
import pytest
import rasterio
import shapely
from rasterio.features import rasterize
from rasterio.transform import Affine
from scipy import ndimage
from shapely import LineString, MultiLineString, MultiPoint, MultiPolygon, Point, Polygon, box

SHAPE = (40, 50)
UTM = Affine(30, 0, 500_000, 0, -30, 4_000_000)
pytestmark = pytest.mark.filterwarnings("ignore:.*(skipped|no coordinate system|crs|took cells)")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ones(transform=UTM, crs=32612, shape=SHAPE):
    profile = {"height": shape[0], "width": shape[1], "count": 1, "dtype": "uint8", "transform": transform}
    with rasterio.open("ones.tif", "w", crs=crs and rasterio.CRS.from_user_input(crs), **profile) as file:
        file.write(np.ones(shape, "u1"), 1)
    return gridford.read("ones.tif")


def cells(place, grid):
    """Only the starts are reached for nothing."""
    return gridford.cost_field(grid, start=place, moves=4, max=0, cell_size=1, wrap=False) == 0


def by_gdal(geometries, transform=UTM, shape=SHAPE):
    found = np.zeros(shape, bool)
    for part in shapely.get_parts(np.asarray(geometries, object)):
        is_line = part.geom_type == "LineString"
        found |= rasterize([part], shape, transform=transform, all_touched=is_line).astype(bool)
    return found


def at(col, row, transform=UTM):
    return transform @ (col, row)


def star(random, transform=UTM):
    """It may reach beyond the grid, and has a hole."""
    angles = (np.arange(12) + random.uniform(0, 0.9, 12)) * np.pi / 6
    rays = np.c_[np.cos(angles), np.sin(angles)] * random.uniform(6, 30, (12, 1))
    middle = random.uniform(5, 35, 2)
    shell, hole = ([transform @ tuple(it) for it in middle + rays * scale] for scale in (1, 0.3))
    return Polygon(shell, [hole])


def wiggle(random, transform=UTM):
    return LineString(
        [at(20.3, 20.6, transform), *(at(*it, transform) for it in random.uniform(-30, 80, (4, 2)))]
    )


def frame(geometries, crs=32612, **columns):
    return geopandas.GeoDataFrame(columns, geometry=list(geometries), crs=crs)


@pytest.mark.parametrize("transform", [UTM, UTM @ Affine.rotation(25), UTM @ Affine.scale(1, -2)])
@pytest.mark.parametrize("make", [star, wiggle])
def test_lines_and_polygons_mark_the_cells_that_gdal_marks(make, transform):
    grid, random = ones(transform), np.random.default_rng(1)
    for _ in range(40):
        geometry = make(random, transform)
        assert np.array_equal(cells(geometry, grid), by_gdal([geometry], transform)), geometry.wkt


def test_polygons_that_share_a_side_through_centres_share_no_cell_and_leave_none():
    grid = ones()
    halves = [Polygon([at(0, 0), at(40, 40), corner]) for corner in (at(0, 40), at(40, 0))]
    found = [cells(half, grid) for half in halves]
    assert (found[0] ^ found[1])[:, :40].all()
    assert all(np.array_equal(it, by_gdal([half])) for it, half in zip(found, halves, strict=True))


def test_the_cells_of_a_line_share_sides_even_through_corners():
    grid, random = ones(), np.random.default_rng(2)
    for corners in random.integers(0, 41, (60, 3, 2)):
        assert ndimage.label(cells(LineString([at(*it) for it in corners]), grid))[1] == 1


def test_a_polygon_that_holds_no_centre_marks_one_cell():
    assert np.argwhere(cells(box(*at(7.1, 3.3), *at(7.3, 3.1)), ones())).tolist() == [[3, 7]]


@pytest.mark.parametrize("moves", [4, 8, 16, "any"])
def test_an_outline_is_a_fence_under_any_moves(moves):
    grid, park = ones(), Point(at(25, 20)).buffer(400)
    frame([park]).to_file("park.gpkg")
    field = gridford.cost_field(
        grid, start=(20, 25), burn="outline:park.gpkg=missing", moves=moves, corners="any"
    )
    assert np.array_equal(~np.isnan(field), by_gdal([park]) & ~by_gdal([LineString(park.exterior)]))


def samples(kind):
    random = np.random.default_rng(3)
    if kind == "points":
        return [Point(at(*it)) for it in random.uniform(1, 39, (6, 2))]
    if kind == "multipoints":
        return [MultiPoint([at(*it) for it in some]) for some in random.uniform(1, 39, (3, 2, 2))]
    if kind == "lines":
        return [MultiLineString([wiggle(random), wiggle(random)]) for _ in range(3)]
    return [star(random), MultiPolygon([box(*at(1, 9), *at(5, 2)), box(*at(41, 38), *at(48, 31))])]


FILES = [
    *(
        (f"a.{ending}", kind, {})
        for ending in ("gpkg", "shp", "shp.zip", "geojson")
        for kind in ("points", "multipoints", "lines", "polygons")
    ),
    *(
        ("a.kml", kind, {"driver": driver})
        for driver in ("KML", "LIBKML")
        for kind in ("points", "lines", "polygons")
    ),
    ("a.kmz", "polygons", {"driver": "LIBKML"}),
    ("a.gpkg.zip", "lines", {"driver": "GPKG"}),
    ("a.gpx", "points", {"layer": "waypoints"}),
    ("a.gpx", "lines", {"layer": "tracks"}),
]


@pytest.mark.parametrize("has_heights", [False, True])
@pytest.mark.parametrize(("path", "kind", "options"), FILES)
def test_each_format_is_read_as_gdal_reads_it(path, kind, options, has_heights):
    geometries = shapely.force_3d(samples(kind), 7) if has_heights else samples(kind)
    written = frame(geometries, name=[f"é{at}" for at in range(len(geometries))])
    written.to_crs(4326 if path[2:5] in ("kml", "kmz", "gpx") else 5070).to_file(path, **options)
    grid, read = ones(), pyogrio.read_dataframe(path, layer=options.get("layer"))
    projected = read.geometry.segmentize(1e-4 if read.crs.is_geographic else 10).to_crs(32612)
    for name, geometry in zip(read["name" if "name" in read else "Name"], projected, strict=True):
        assert np.array_equal(cells(f"{path}:name={name}", grid), by_gdal([geometry]))
    assert np.array_equal(cells(path, grid), by_gdal(projected))
    assert np.array_equal(cells(read, grid), by_gdal(projected))


WORLD = Affine(5, 0, -180, 0, -5, 90)


@pytest.mark.parametrize(
    ("geometry", "transform", "crs"),
    [
        # A parallel is a curve on these grids.
        (LineString([(-150, 40.3), (-60, 40.3)]), Affine(6e4, 0, -15e5, 0, -6e4, 3e6), 5070),
        (box(-179, -89, 179, 36.139), UTM, 32612),
        (box(-180, -90, 180, -81.3), Affine(5e4, 0, -12e5, 0, -5e4, 1e6), 3031),
        (LineString([(80, -89.9999), (80, -89)]), Affine(30, 0, -610, 0, -30, 590), 3031),
        (box(40, -90, 100, -89), Affine(30, 0, -610, 0, -30, 590), 3031),
        (box(-179.9, -17.3, -179.2, -16.8), Affine(4e3, 0, 75e4, 0, -4e3, 82e5), 32760),
    ],
)
def test_a_long_side_is_straight_in_its_own_system(geometry, transform, crs):
    grid = ones(transform, crs)
    if geometry.geom_type == "Polygon":
        rows, cols = np.indices(SHAPE) + 0.5
        centres = geopandas.GeoSeries.from_xy(*(transform @ (cols.ravel(), rows.ravel())), crs=crs)
        wanted = centres.to_crs(4326).within(geometry).to_numpy().reshape(SHAPE)
    else:
        wanted = by_gdal(frame([geometry.segmentize(0.01)], 4326).to_crs(crs).geometry, transform)
    assert 0 < wanted.sum() < wanted.size
    assert np.array_equal(cells(frame([geometry], 4326), grid), wanted)


@pytest.mark.parametrize("west", [-180, 0])
def test_a_polygon_finds_a_grid_of_the_world_wherever_that_is_cut(west):
    grid, land = (
        ones(Affine(5, 0, west, 0, -5, 90), 4326, (36, 72)),
        [box(-21, -9, 31, 19), box(161, 41, 180, 59)],
    )
    wanted = np.roll(by_gdal(land, WORLD, (36, 72)), (west + 180) // 5, axis=1)
    assert np.array_equal(cells(frame(land, 4326), grid), wanted)


def test_a_track_crosses_the_antimeridian_the_short_way():
    with open("a.gpx", "w") as file:
        file.write(
            '<gpx><trk><trkseg><trkpt lon="172" lat="2"/><trkpt lon="-172" lat="2"/></trkseg></trk></gpx>'
        )
    assert np.argwhere(cells("a.gpx", ones(WORLD, 4326, (36, 72))))[:, 1].tolist() == [0, 1, 70, 71]


def kml_polygon(*rings):
    lists = (" ".join(f"{x},{y}" for x, y in ring.exterior.coords) for ring in rings)
    inner = "".join(f"<LinearRing><coordinates>{it}</coordinates></LinearRing>" for it in lists)
    return with_text(f"<kml><Placemark><Polygon>{inner}</Polygon></Placemark></kml>")


def test_a_polygon_of_kml_keeps_its_hole_across_the_antimeridian():
    shell = Polygon([(161, 1), (-161, 1), (-161, 39), (161, 39)])
    found = cells(kml_polygon(shell, box(-174, 11, -166, 19)), ones(WORLD, 4326, (36, 72)))
    halves = [box(161, 1, 180, 39), box(-180, 1, -161, 39) - box(-174, 11, -166, 19)]
    assert np.array_equal(found, by_gdal(halves, WORLD, (36, 72)))


def test_a_polygon_of_kml_may_go_round_a_pole():
    land = Polygon([(-179.99, -71), (-60, -61), (60, -66), (180, -71), (180, -90), (-179.99, -90)])
    found = cells(kml_polygon(land), ones(WORLD, 4326, (36, 72)))
    assert np.array_equal(found, by_gdal([land], WORLD, (36, 72)))


@pytest.mark.parametrize(("declared", "written"), [("ISO-8859-2",) * 2, ("UTF-16",) * 2, ("UTF-16", "UTF-8")])
def test_the_names_of_xml_are_in_the_encoding_that_it_declares(declared, written):
    with open("a.gpx", "w", encoding=written) as file:
        file.write(f'<?xml version="1.0" encoding="{declared}"?>\n')
        file.write('<gpx><wpt lon="19.4" lat="51.8"><name>Łódź</name></wpt></gpx>')
    assert np.argwhere(cells("a.gpx:name=Łódź", ones(WORLD, 4326, (36, 72)))).tolist() == [[7, 39]]


def test_each_feature_keeps_its_number_though_another_is_outside_or_closed():
    boxes = [box(*at(col, 3), *at(col + 2, 1)) for col in (900, 1, 20, 40)]
    with pytest.warns(UserWarning, match="skipped feature 1, which lies outside the grid"):
        _, nearest = gridford.cost_field(ones(), start=frame(boxes), avoid=boxes[2], nearest=True)
    assert (nearest[30, 0], nearest[30, 49]) == (1, 3)
    with pytest.raises(ValueError, match=r"the start geometry \(feature 1, 'Mill'\) has no usable cell"):
        gridford.cost_field(
            ones(), start=[(0, 0), frame(boxes[2:3], site=["Mill"])], name="site", avoid=boxes[2]
        )


def test_later_burns_win_and_a_column_gives_each_feature_its_value():
    grid, friction = ones(), np.ones(SHAPE)
    lake, roads = (
        box(*at(10, 35), *at(30, 5)),
        [LineString([at(0, row), at(49.4, 20.2)]) for row in (2.5, 37.3)],
    )
    frame(roads, cost=[0.1, 0.25]).to_file("roads.shp")
    for geometry, value in zip([lake, *roads], [np.inf, 0.1, 0.25], strict=True):
        friction[by_gdal([geometry])] = value
    wanted = gridford.cost_field(friction, start=(0, 0), cell_size=30)
    for burn in [
        {lake: None, "roads.shp": "cost"},
        [(lake, np.inf), (frame(roads, cost=[0.1, 0.25]), "cost")],
    ]:
        assert np.array_equal(
            gridford.cost_field(grid, start=(0, 0), burn=burn, cell_size=30, verify=True),
            wanted,
            equal_nan=True,
        )


def test_on_a_walk_a_burn_is_a_slowdown_after_the_classes():
    heights, cover = np.zeros((3, 4)), np.array([[7, 7, np.nan, 7]] * 3)
    walk = {"walk": True, "cell_size": 10, "start": (1, 0), "goal": (1, 3), "moves": 4}
    step = gridford.cost(heights, **walk).value / 3
    assert gridford.cost(heights, **walk, burn={"left": 5}).value == pytest.approx(5 * step)
    bridged = gridford.cost(heights, **walk, slowdown=cover, friction={7: 2}, burn={(1, 2): 7})
    assert bridged.value == pytest.approx(11 * step)


def test_a_burn_is_a_friction_and_not_a_class():
    cover = np.array([[7, 7, 0, 7]], "u1")
    route = gridford.cost(cover, nodata=0, friction={7: 2}, burn={(0, 2): 7}, moves=4)
    assert route.value == 2 + 4.5 + 4.5


def test_a_burn_leaves_the_callers_array_and_files_alone():
    grid = ones()
    frame([Point(at(25, 20)).buffer(90)]).to_file("pond.geojson")
    route = gridford.cost(grid, burn=["outline:pond.geojson=9"])
    assert (grid.values == 1).all()
    with pytest.raises((ValueError, OSError), match="input"):
        route.write("pond.geojson")


def test_a_layer_is_chosen_by_its_name():
    grid = ones()
    for col, name in enumerate(['a"; DROP TABLE x; --', "wells"]):
        frame([Point(at(col + 0.5, 0.5))]).to_file("two ?#%.gpkg", layer=name)
        assert np.argwhere(cells(f"two ?#%.gpkg:{name}", grid)).tolist() == [[0, col]]
    with pytest.raises(ValueError, match="'wells'; choose one, as in FILE:LAYER"):
        cells("two ?#%.gpkg", grid)


def test_changes_that_are_still_in_the_log_of_a_geopackage_are_read():
    frame([Point(at(0.5, 0.5)), Point(at(1.5, 0.5))]).to_file("a.gpkg", SPATIAL_INDEX="NO")
    editor = sqlite3.connect("a.gpkg", isolation_level=None)
    editor.executescript("PRAGMA journal_mode=WAL; DELETE FROM a WHERE fid = 1")
    ones()
    # Locks belong to a process, so the reader must be another.
    said = command("cost ones.tif --from a.gpkg --to 0,0").stdout
    editor.close()
    assert said.startswith("Cost 30 from 0,1 to 0,0")


def test_a_deleted_row_of_a_shapefile_moves_no_attribute():
    frame([Point(at(col + 0.5, 0.5)) for col in range(3)], id=[1, 2, 3]).to_file("a.shp")
    with open("a.dbf", "r+b") as file:
        file.seek(struct.unpack("<H", file.read(10)[8:])[0])
        file.write(b"*")
    assert pyogrio.read_dataframe("a.shp")["id"].tolist() == [2, 3]
    assert np.argwhere(cells("a.shp", ones())).tolist() == [[0, 1], [0, 2]]
    assert np.argwhere(cells("a.shp:id=2", ones())).tolist() == [[0, 1]]


@pytest.mark.parametrize("encoding", ["UTF-8", "CP1252", "ISO-8859-2"])
def test_the_names_of_a_shapefile_are_in_its_code_page(encoding):
    frame([Point(at(0.5, 0.5))], name=["Mühle"]).to_file("a.shp", encoding=encoding)
    assert cells("a.shp:name=Mühle", ones()).sum() == 1


def test_a_layer_that_misses_the_grid_says_where_each_lies():
    with pytest.raises(
        ValueError, match=r"misses the grid: it lies from lonlat:8,47 to lonlat:9,48, and .* lonlat:-110\.9"
    ):
        cells(frame([box(8, 47, 9, 48)], 4326), ones())
    frame([box(8, 47, 9, 48)], None).to_file("a.shp")
    with pytest.raises(
        ValueError, match=r"from xy:8,47 to xy:9,48, and .* xy:500000,3998800 .* names no coordinate"
    ):
        cells("a.shp", ones())
    with pytest.raises(
        ValueError, match=r"give the system with crs.* lies from lonlat:8,47 .* xy:500000,3998800"
    ):
        cells(frame([box(8, 47, 9, 48)], 4326), ones(crs=None))


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"start": "a.gpkg:kind=lane"}, "no feature has 'lane' in 'kind', which holds 'path', ''"),
        ({"start": "a.gpkg", "name": "title"}, "it has no column 'title'; its columns are 'fid', 'kind'"),
        ({"start": "outline:a.gpkg"}, "it has no polygons"),
        ({"start": "a.gpkg:roads"}, "it has no layer 'roads', only 'a'"),
        ({"start": "outline:ones.tif"}, "this is a grid"),
        ({"burn": "a.gpkg=kind"}, r"\(feature 1\) has 'path' in 'kind', but a value to burn is a number"),
        ({"burn": "a.gpkg:kind=path"}, "no layer 'kind', only 'a'; FILE:COLUMN=VALUE=0.5 burns"),
        ({"burn": "a.gpkg=-1"}, "a number from 0 up"),
        ({"burn": "a.gpkg"}, "write PLACE=VALUE"),
        ({"burn": {"left": "kind"}}, "this place has no column 'kind'"),
    ],
)
def test_a_slip_is_named(keywords, words):
    frame(samples("lines")[:2], kind=["path", None]).to_file("a.gpkg")
    with pytest.raises(ValueError, match=words):
        gridford.cost(ones(), **keywords)


def test_geojson_that_has_lost_its_system_is_told_so():
    frame(samples("lines"), None).to_file("a.geojson")
    with pytest.raises(ValueError, match="no latitude is beyond 90, so it is in another system"):
        cells("a.geojson", ones())


def test_a_system_may_have_heights_or_a_shift_of_its_own():
    site = frame([Point(at(20.5, 10.5))])
    site.to_crs("EPSG:6341+5703").to_file("a.geojson")
    for place in ["a.geojson", site.to_crs("+proj=utm +zone=12 +ellps=intl +towgs84=-87,-98,-121")]:
        assert np.argwhere(cells(place, ones())).tolist() == [[10, 20]]


def test_a_row_of_a_frame_is_not_taken_for_a_list_of_places():
    with pytest.raises(TypeError, match=r"start is a row, .* frame.iloc\[\[0\]\]"):
        cells(frame([Point(at(20.5, 10.5))], side=["left"]).iloc[0], ones())


@pytest.mark.parametrize("name", ["a.geojson", "a.kml"])
def test_features_are_no_grid(name):
    frame(samples("lines")).to_crs(4326).to_file(name, driver="KML" if name == "a.kml" else None)
    with pytest.raises(ValueError, match="holds points, lines or polygons; give it as a place"):
        gridford.read(name)


@pytest.mark.parametrize(
    ("keywords", "ending"),
    [
        ({"max_slope": "1deg"}, "steeper than max_slope"),
        ({"slowdown": np.array([[np.inf] * 3, [1] * 3, [1] * 3])}, "barriers of slowdown or burn close it"),
        ({"burn": {"top": None}, "max_slope": "1deg"}, "barriers of slowdown or burn close it"),
        ({"avoid": "top"}, "has no usable cell"),
    ],
)
def test_a_start_with_no_usable_cell_blames_only_what_closes_it(keywords, ending):
    heights = np.indices((3, 3)).sum(axis=0)
    with pytest.raises(ValueError, match=f"{ending}$"):
        gridford.cost(heights, walk=True, cell_size=10, start=np.indices((3, 3))[0] == 0, **keywords)


def test_a_grid_in_chunks_takes_points_polygons_and_burns():
    grid = dask.array.ones((6, 6), chunks=3)
    assert gridford.cost(grid, start=Point(4.5, 0.5), goal=(0, 0)).value == 4
    for keywords in ({"avoid": box(1, 1, 3, 3)}, {"burn": {(1, 1): 2}}):
        assert gridford.cost(grid, **keywords).value == pytest.approx(
            4 + 3 * 2**0.5 if "avoid" in keywords else 2 + 4 * 2**0.5
        )


def command(arguments, cap=None):
    limit = f"ulimit -v {cap}; " if cap else ""
    line = f"{limit}exec {sys.executable} -m gridford {arguments} --threads 1"
    return subprocess.run(["sh", "-c", line], capture_output=True, text=True, timeout=60, check=False)


def with_view(query):
    frame(samples("lines")).to_file("a.gpkg", SPATIAL_INDEX="NO")
    with sqlite3.connect("a.gpkg") as database:
        database.executescript(f"CREATE VIEW v AS {query}; UPDATE gpkg_geometry_columns SET table_name = 'v'")
    database.close()
    return "a.gpkg"


def with_blob(shape):
    frame(samples("lines")).to_file("a.gpkg", SPATIAL_INDEX="NO")
    with sqlite3.connect("a.gpkg") as database:
        database.execute("UPDATE a SET geom = ?", [b"GP\0\1\0\0\0\0" + shape])
    database.close()
    return "a.gpkg"


def with_count(ending, offset, form):
    frame(samples("lines"), id=[1, 2, 3]).to_file("a.shp")
    with open(f"a.{ending}", "r+b") as file:
        file.seek(offset)
        file.write(struct.pack(form, 2**31 - 1))
    return "a.shp"


def with_text(text):
    with open("a.txt", "w") as file:
        file.write(text)
    return "a.txt"


def with_size():
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.shp", b"\0" * 100)
        archive.filelist[0].file_size = 3 * 10**9
    return "a.zip"


MANY = ", ".join(f"a AS t{at}" for at in range(30))
ZIGZAG = {
    "type": "LineString",
    "crs": {"properties": {"code": 32612}},
    "coordinates": [at(0, 0), at(50, 40)] * 50_000,
}
CLAIMS = {
    "rows without end": (
        lambda: with_view("WITH RECURSIVE r(geom) AS (SELECT 0 UNION ALL SELECT 0 FROM r) SELECT * FROM r"),
        "calls a function or itself",
    ),
    "a huge value": (lambda: with_view("SELECT zeroblob(1e9) AS geom"), "calls a function"),
    "a huge join": (lambda: with_view(f"SELECT t0.geom AS geom FROM {MANY}"), "which is the limit"),
    "a huge idle join": (
        lambda: with_view(
            f"SELECT t0.geom AS geom FROM {MANY} WHERE t0.fid + t29.fid + t15.fid < 0 ORDER BY 1"
        ),
        "which is the limit|holds no points",
    ),
    "corners in a blob": (lambda: with_blob(struct.pack("<BII", 1, 2, 2**32 - 1)), "damaged or cut short"),
    "nested collections": (lambda: with_blob(struct.pack("<BII", 1, 7, 1) * 50_000), "more than 32 deep"),
    "a shapefile's length": (lambda: with_count("shp", 24, ">i"), "damaged or cut short"),
    "an index's length": (lambda: with_count("shx", 24, ">i"), "damaged or cut short"),
    "a shape's length": (lambda: with_count("shp", 104, ">i"), "damaged or cut short"),
    "parts": (lambda: with_count("shp", 144, "<i"), "damaged or cut short"),
    "corners": (lambda: with_count("shp", 148, "<i"), "damaged or cut short"),
    "rows": (lambda: with_count("dbf", 4, "<i"), "damaged or cut short"),
    "a member's size": (with_size, "damaged or cut short"),
    "entities": (lambda: with_text('<!DOCTYPE kml [<!ENTITY a "aaaa">]><kml>&a;</kml>'), "DTD"),
    "nested folders": (
        lambda: with_text("<kml>" + "<Folder>" * 20_000 + "</Folder>" * 20_000 + "</kml>"),
        "holds no points",
    ),
    "namespaces": (
        lambda: with_text("<kml " + " ".join(f'xmlns:a{at}="{at}"' for at in range(999)) + "/>"),
        "64 prefixes",
    ),
    "attributes": (
        lambda: with_text("<kml " + " ".join(f'a{at}=">"' for at in range(200_000)) + "/>"),
        "256 attributes",
    ),
    "a scribble": (lambda: with_text(json.dumps(ZIGZAG)), "the limit is 32 times the grid's cells"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as only Linux does")
@pytest.mark.parametrize("claim", CLAIMS)
def test_a_file_that_claims_too_much_is_refused_under_a_cap_on_memory(claim):
    make, words = CLAIMS[claim]
    ones()
    run = command(f"cost ones.tif --avoid {make()}", cap=1_000_000)
    assert run.returncode == 2 and re.search(words, run.stderr), run.stderr


def test_no_walk_from_the_points_of_zion_leaves_the_park(shared):
    dem, park = gridford.read(shared / "real/zion_srtm.tif"), shared / "layers/zion_boundary.gpkg"
    starts, burn = shared / "layers/zion_points.gpkg", {f"outline:{park}": None}
    field = gridford.cost_field(dem, walk=True, start=starts, burn=burn, moves=8, max_slope=90)
    outline = pyogrio.read_dataframe(park).boundary.segmentize(30).to_crs(4326)
    inside, fence = (
        by_gdal(it, Affine.from_gdal(*dem.transform), field.shape) for it in (outline.polygonize(), outline)
    )
    assert (field == 0).sum() == 30 and np.isnan(field[~inside]).all()
    # At one corner of a cell, the outline passes within 2 mm, and so may go round it either way.
    assert (~np.isnan(field[fence])).sum() <= 1
    assert (~np.isnan(field)).sum() > 0.999 * (inside & ~fence).sum()


def test_the_cores_of_linkage_mapper_mark_the_cells_that_gdal_marks(shared):
    grid, path = gridford.read(shared / "layers/lm_resistances.tif"), shared / "layers/lm_cores.shp"
    _, nearest = gridford.cost_field(grid, start=path, moves=4, max=0, nearest=True)
    for number, core in enumerate(pyogrio.read_dataframe(path).geometry):
        assert np.array_equal(
            nearest == number, by_gdal([core], Affine.from_gdal(*grid.transform), nearest.shape)
        )

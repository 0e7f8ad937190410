"""Lengths and areas on the ground, held to PROJ's geodesics."""

import json
import pickle
import subprocess
import sys

import dask.array
import gridford
import numpy as np
import pyproj
import pytest
import rasterio
import xarray
from numpy.testing import assert_allclose, assert_array_equal

GEOD = pyproj.Geod(ellps="WGS84")
TOLERANCE = 0.005
MOVES = [(down, right) for down in range(-2, 3) for right in range(-2, 3) if np.gcd(down, right) == 1]
MODIS = "+proj=sinu +R=6371007.181 +units=m"

# A system, the longitude and latitude of the middle of a large grid, and its width and height in kilometres.
SYSTEMS = [
    # Polar.
    ("EPSG:3413", 0, 90, 7600, 7600),
    ("EPSG:3031", 0, -90, 6000, 6000),
    ("EPSG:3995", 0, 90, 6000, 6000),
    ("EPSG:3976", 0, -90, 7900, 7900),
    ("EPSG:5041", 0, 90, 2000, 2000),
    ("EPSG:6931", 0, 90, 12000, 12000),
    ("EPSG:6932", 0, -90, 12000, 12000),
    ("EPSG:3571", 0, 90, 8000, 8000),
    ("EPSG:3408", 0, 90, 9000, 9000),
    # Equal-area maps of continents.
    ("EPSG:5070", -96, 38, 4800, 3200),
    ("EPSG:5069", -96, 38, 4800, 3200),
    ("EPSG:3338", -152, 62, 3000, 2000),
    ("EPSG:3577", 134, -27, 4200, 4000),
    ("EPSG:3035", 12, 53, 6000, 5000),
    ("EPSG:2163", -100, 45, 6000, 5000),
    ("ESRI:102022", 20, 0, 8000, 8000),
    ("ESRI:102033", -60, -20, 5500, 7500),
    # Conformal and equidistant ones.
    ("EPSG:3978", -95, 60, 5500, 4500),
    ("EPSG:3034", 12, 53, 5000, 4500),
    ("EPSG:3112", 134, -27, 4200, 4000),
    ("ESRI:102005", -96, 38, 4800, 3200),
    ("EPSG:5880", -54, -14, 4500, 4500),
    ("+proj=aeqd +lat_0=40 +lon_0=30 +datum=WGS84", 30, 40, 12000, 12000),
    ("+proj=ortho +lat_0=40 +lon_0=30 +R=6371000", 30, 40, 8000, 8000),
    # National grids, in their zones and far beyond.
    ("EPSG:32633", 15, 60, 3000, 2000),
    ("EPSG:27700", -2, 54, 700, 1200),
    ("EPSG:2154", 2, 46, 1100, 1100),
    ("EPSG:2263", -74, 41, 1500, 2500),
    # The world.
    (MODIS, 0, 0, 40000, 20000),
    ("ESRI:54008", 0, 0, 40000, 20000),
    ("ESRI:54009", 0, 0, 36000, 18000),
    ("ESRI:54030", 0, 0, 34000, 17200),
    ("EPSG:8857", 0, 0, 34400, 16700),
    ("EPSG:6933", 0, 0, 34700, 14600),
    ("EPSG:4087", 0, 0, 40000, 20000),
    ("ESRI:54003", 0, 0, 40000, 26000),
    ("EPSG:3857", 0, 0, 40000, 36000),
]


class Map:
    """A grid of ones in a system, around a point of its own coordinates."""

    def __init__(self, system, middle, size, shape):
        self.crs, self.shape = pyproj.CRS(system), shape
        self.to_degrees = pyproj.Transformer.from_crs(self.crs, self.crs.geodetic_crs, always_xy=True)
        self.side = size / shape[1] / self.crs.axis_info[0].unit_conversion_factor
        self.x = middle[0] + (np.arange(shape[1]) - (shape[1] - 1) / 2) * self.side
        self.y = middle[1] - (np.arange(shape[0]) - (shape[0] - 1) / 2) * self.side
        self.system = system if system.startswith(("EPSG", "+")) else self.crs.to_wkt()

    @classmethod
    def large(cls, system, lon, lat, width, height, cols=160):
        crs = pyproj.CRS(system)
        middle = pyproj.Transformer.from_crs(crs.geodetic_crs, crs, always_xy=True).transform(lon, lat)
        return cls(system, middle, 1000 * width, (cols * height // width, cols))

    def array(self, values=None):
        values = np.ones(self.shape) if values is None else values
        return xarray.DataArray(values, coords={"y": self.y, "x": self.x}, dims=("y", "x"))

    def lonlat(self, rows, cols):
        """It is NaN off the edge of the world."""
        x, y = self.x[0] + self.side * np.asarray(cols), self.y[0] - self.side * np.asarray(rows)
        lon, lat = self.to_degrees.transform(x, y)
        back = self.to_degrees.transform(lon, lat, direction="INVERSE")
        is_on_earth = np.hypot(back[0] - x, back[1] - y) < 1000
        return np.where(is_on_earth, lon, np.nan), np.where(is_on_earth, lat, np.nan)

    def metres(self, start, goal):
        return GEOD.inv(*self.lonlat(*start), *self.lonlat(*goal))[2]

    def places(self, count):
        """Cells whose moves stay on the Earth, and away from where a world map tears at a pole."""
        cells = np.random.default_rng(1).integers(2, np.subtract(self.shape, 2), (40 * count, 2))
        corners = [(2, 2), (2, self.shape[1] - 3), (self.shape[0] - 3, 2), np.floor_divide(self.shape, 2)]
        cells = np.concatenate([corners, cells])
        is_torn = np.isnan(self.lonlat(0, 0)[0]) or np.ptp(self.x) > 3e7
        latitudes = np.array([self.lonlat(*(cells + move).T)[1] for move in MOVES])
        return cells[(abs(latitudes) <= (70 if is_torn else 90)).all(axis=0)][:count]

    def assert_true_steps(self, places):
        # Only the two ends of each step, and the cells that a knight crosses, can be stood on.
        for move in MOVES:
            friction, goals = np.full(self.shape, np.nan), places + move
            for share in (0, 0.4, 0.6, 1):
                friction[tuple(np.rint(places + share * np.array(move)).astype(int).T)] = 1
            pairs = np.hstack([places, goals])
            routes = gridford.cost(
                self.array(friction), crs=self.system, pairs=pairs, moves=16, corners="any"
            )
            steps = np.array([len(route.cells) == 2 for route in routes])
            found = np.array([route.value for route in routes])
            assert_allclose(found[steps], self.metres(places.T, goals.T)[steps], rtol=TOLERANCE)
            # A step may lose to several shorter ones, but only within the tolerance.
            assert (found > (1 - TOLERANCE) * self.metres(places.T, goals.T)).all()


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system[0])
def test_steps_are_geodesics_on_large_grids_and_on_small_ones(system):
    large = Map.large(*system)
    places = large.places(12)
    large.assert_true_steps(places)
    for (row, col), size in zip(places[[0, 3, 5]], (300, 3e4, 3e5), strict=True):
        small = Map(system[0], (large.x[col], large.y[row]), size, (30, 30))
        if len(small.places(4)):
            small.assert_true_steps(small.places(4))


@pytest.mark.parametrize("system", SYSTEMS[::3], ids=lambda system: system[0])
def test_areas_are_those_on_the_ellipsoid(system, tmp_path):
    grid = Map.large(*system)
    transform = rasterio.Affine(
        grid.side, 0, grid.x[0] - grid.side / 2, 0, -grid.side, grid.y[0] + grid.side / 2
    )
    profile = {"count": 1, "dtype": "uint8", "nodata": 0, "crs": grid.crs.to_wkt(), "transform": transform}
    row, col = grid.places(8)[-1]
    friction = np.zeros(grid.shape, np.uint8)
    friction[row - 1 : row + 2, col - 1 : col + 2] = 1
    with rasterio.open(tmp_path / "a.tif", "w", height=grid.shape[0], width=grid.shape[1], **profile) as file:
        file.write(friction, 1)
    flags = ["cost", tmp_path / "a.tif", "--from", f"{row},{col}", "--field", tmp_path / "b.npy", "--json"]
    said = subprocess.run([sys.executable, "-m", "gridford", *flags], check=True, capture_output=True).stdout
    along, side = np.linspace(-1.5, 1.5, 50), np.full(50, 1.5)
    outline = grid.lonlat(row + np.r_[-side, along, side, -along], col + np.r_[along, side, -along, -side])
    expected = abs(GEOD.polygon_area_perimeter(*outline)[0])
    assert json.loads(said)["square_metres"] == pytest.approx(expected, rel=2 * TOLERANCE)


def test_a_line_over_even_ground_follows_the_geodesic():
    grid = Map.large(*SYSTEMS[1])
    for start, goal in [((5, 9), (150, 140)), ((3, 4), (20, 155))]:
        route = gridford.cost(grid.array(), crs=grid.system, start=start, goal=goal, moves="any", verify=True)
        assert [route.value, route.length_metres] == pytest.approx(
            [grid.metres(start, goal)] * 2, rel=TOLERANCE
        )


def test_a_gap_in_metres_is_measured_where_it_lies():
    # A tile far from the middle of the sinusoidal map is sheared: one diagonal is over twice the other.
    for size in (3e3, 1e6):
        grid = Map(MODIS, (8e6, 5.5e6), size, (100, 100))
        for goal in [(56, 56), (44, 56), (50, 58)]:
            ground = np.zeros(grid.shape)
            ground[50, 50] = ground[goal] = 1
            ends = {"start": (50, 50), "goal": goal, "crs": MODIS, "verify": True}
            edge = np.linspace(-0.5, 0.5, 11)
            rim = np.r_[np.c_[edge, edge * 0 - 0.5], np.c_[edge, edge * 0 + 0.5]]
            rim = np.r_[rim, rim[:, ::-1]]
            starts, goals = np.repeat(rim + 50, len(rim), axis=0), np.tile(rim + goal, (len(rim), 1))
            gap = grid.metres(starts.T, goals.T).min()
            assert gridford.jump(grid.array(ground), gap=f"{gap * (1 + TOLERANCE)}m", **ends).value == 1
            assert not gridford.jump(grid.array(ground), gap=f"{gap * (1 - TOLERANCE)}m", **ends)


@pytest.mark.parametrize("system", [SYSTEMS[1], SYSTEMS[28], SYSTEMS[33]], ids=lambda system: system[0])
def test_chunks_and_pickles_have_the_lengths_of_the_whole_grid(system):
    grid = Map.large(*system, cols=60)
    values = np.random.default_rng(2).integers(1, 4, grid.shape).astype(float)
    whole, chunked = grid.array(values), grid.array(dask.array.from_array(values, chunks=(13, 22)))
    keywords = {"crs": grid.system, "start": (12, 30)}
    for solve, options in [
        (gridford.cost_field, {"moves": 8}),
        (gridford.cost_field, {"moves": "any"}),
        (gridford.cost_field, {"moves": 16, "walk": True, "wrap": True}),
        (gridford.jump_field, {"ground": 1, "gap": f"{1.5 * grid.side}m", "snap": True}),
    ]:
        assert_array_equal(solve(chunked, **keywords, **options), solve(whole, **keywords, **options))
    route = gridford.cost(grid.array(), goal=(20, 25), moves=8, **keywords)
    assert (
        route.length_metres == pickle.loads(pickle.dumps(route)).length_metres == pytest.approx(route.value)
    )

"""Fields beside those of scikit-image and SciPy."""

import gridford
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, sparse
from skimage.graph import MCP_Geometric
from skimage.morphology import reconstruction

REAL = [
    "cairns.tif",
    "carpentaria_tidal_flat_lidar.tif",
    "elev_vinschgau.tif",
    "kahului_harbour.asc",
    "nrw_dom1.tif",
    "sfincs_topobathy.tif",
    "zion_srtm.tif",
]


def random_grid(seed, missing=0.15):
    rng = np.random.default_rng(seed)
    grid = rng.uniform(0, 9, rng.integers(1, 70, 2))
    grid[rng.random(grid.shape) < missing * (seed % 2)] = np.nan
    grid[0, 0] = 1
    return np.round(grid) if seed % 3 == 0 else grid


def filled(heights):
    missing = np.isnan(heights)
    heights = np.where(missing, np.nanmin(heights), heights)
    edge = ndimage.binary_dilation(missing, np.ones((3, 3)), border_value=1)
    return np.where(
        missing, np.nan, reconstruction(np.where(edge, heights, heights.max()), heights, "erosion")
    )


def least_costs(friction, start, moves=8):
    search = MCP_Geometric(np.nan_to_num(friction, nan=np.inf), fully_connected=moves == 8)
    costs = search.find_costs([start])[0]
    return np.where(np.isinf(costs), np.nan, costs)


def by_dijkstra(usable, offsets, weight):
    """`weight` prices the steps from some cells to others, all at one offset."""
    rows, cols = usable.shape
    edges = []
    for down, right in offsets:
        row, col = np.nonzero(usable)
        inside = (row + down >= 0) & (row + down < rows) & (col + right >= 0) & (col + right < cols)
        a = row[inside] * cols + col[inside]
        b = a + down * cols + right
        a, b = a[usable.flat[b]], b[usable.flat[b]]
        edges.append((np.broadcast_to(weight(a, b, down, right), a.shape), a, b))
    weights, a, b = map(np.concatenate, zip(*edges, strict=True))
    graph = sparse.csr_matrix((weights, (a, b)), shape=(usable.size, usable.size))
    return sparse.csgraph.dijkstra(graph, indices=0).reshape(usable.shape)


@pytest.mark.parametrize("seed", range(12))
def test_filling_is_reconstruction(seed):
    heights = random_grid(seed)
    assert_array_equal(gridford.flood_field(heights, start="edge", moves=8), filled(heights))


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("seed", range(8))
def test_costs_are_those_of_mcp_geometric(seed, moves):
    friction = random_grid(seed)
    found = gridford.cost_field(friction, corners="any", moves=moves)
    assert_allclose(found, least_costs(friction, (0, 0), moves), rtol=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_jumps_are_those_of_dijkstra(seed):
    ground = np.nan_to_num(random_grid(seed), nan=9) < 3
    diamond = [(r, c) for r in range(-3, 4) for c in range(-3, 4) if 0 < abs(r) + abs(c) <= 3]
    # A sparse graph has no free steps, so walking costs too little to add up to a jump.
    jumps = by_dijkstra(
        ground, diamond, lambda a, b, down, right: 1e-9 if abs(down) + abs(right) == 1 else 1.0
    )
    assert_array_equal(gridford.jump_field(ground, gap=2), np.where(np.isinf(jumps), -1, np.round(jumps)))


@pytest.mark.parametrize("seed", range(6))
def test_walks_are_those_of_dijkstra(seed):
    heights = random_grid(seed)

    def seconds(a, b, down, right):
        length = np.hypot(20 * down, 10 * right)
        return length * 3.6 / (6 * np.exp(-3.5 * abs((heights.flat[b] - heights.flat[a]) / length + 0.05)))

    expected = by_dijkstra(
        ~np.isnan(heights), [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c], seconds
    )
    found = gridford.cost_field(
        heights, start=(0, 0), walk=True, moves=8, max_slope=90, cell_size=(10, 20), corners="any"
    )
    assert_allclose(np.nan_to_num(found, nan=np.inf), expected, rtol=1e-12)


@pytest.mark.parametrize("name", REAL)
def test_real_grids_fill_and_cost_as_in_scikit_image(shared, name):
    raster = gridford.read(shared / "real" / name)
    heights = np.asarray(raster, dtype=float)
    assert_array_equal(gridford.flood_field(raster, start="edge", moves=8), filled(heights))
    friction = 1 + (heights - np.nanmin(heights)) / 100
    start = tuple(np.argwhere(~np.isnan(friction))[-1])
    assert_allclose(
        gridford.cost_field(friction, start=start, corners="any"), least_costs(friction, start), 1e-12
    )


def test_the_forest_in_reach_with_no_gap_is_one_patch(shared):
    cover = gridford.read(shared / "real" / "zion_nlcd2011.tif")
    patches, _ = ndimage.label(np.isin(cover.values, [41, 42, 43]), np.ones((3, 3)))
    largest = patches == np.bincount(patches[patches > 0]).argmax()
    jumps = gridford.jump_field(cover, start=np.argwhere(largest)[0], ground=[41, 42, 43], gap=0)
    assert_array_equal(jumps == 0, largest)

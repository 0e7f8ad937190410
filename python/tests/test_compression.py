"""Each codec, predictor and layout of a GeoTIFF, from gridford to GDAL and back."""

import itertools
import subprocess
import sys

import gridford
import numpy as np
import pytest
import rasterio
from numpy.testing import assert_array_equal

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

CODECS = ["deflate", "zstd", "none"]


def hills(rows, cols):
    """Smooth in the high bytes, and noise in the low ones."""
    steps = np.random.default_rng(rows).normal(size=(rows, cols))
    return 500 + steps.cumsum(0).cumsum(1) / 20


def saved(path, values, **options):
    bands = values.reshape(-1, *values.shape[-2:])
    count, rows, cols = bands.shape
    with rasterio.open(path, "w", "GTiff", cols, rows, count, dtype=values.dtype, **options) as file:
        file.write(bands)
    return path


def codec_of(path):
    with rasterio.open(path) as file:
        return file.compression.name if file.compression else "none"


def command(*words):
    line = [sys.executable, "-m", "gridford", *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("kind", ["i4", "f4", "f8"])
def test_gdal_and_gridford_read_what_is_written_on_any_threads(tmp_path, codec, kind):
    one, two = tmp_path / "one.tif", tmp_path / "two.tif"
    for shape in [(1, 1), (3, 5001), (5001, 3), (333, 531)]:
        field = hills(*shape).astype(kind)
        field[100:140, 200:300] = -1 if kind == "i4" else np.nan
        field[256:, :256] = 7
        gridford.write(one, field, compress=codec, threads=1)
        gridford.write(two, field, compress=codec, threads=2)
        assert one.read_bytes() == two.read_bytes() and codec_of(one) == codec
        with rasterio.open(one) as file:
            assert file.read(1).tobytes() == gridford.read(one).values.tobytes() == field.tobytes()


@pytest.mark.parametrize("moves", [8, "any"])
@pytest.mark.parametrize("ground", [np.ones((512, 512)), hills(512, 512)], ids=["even", "hills"])
def test_a_field_is_little_larger_than_gdals(tmp_path, ground, moves):
    field = gridford.cost_field(ground, start=(200, 300), moves=moves)
    gridford.write(tmp_path / "ours.tif", field)
    theirs = saved(tmp_path / "theirs.tif", field, compress="deflate", zlevel=1, predictor=3, tiled=True)
    assert (tmp_path / "ours.tif").stat().st_size < 1.15 * theirs.stat().st_size


@pytest.mark.parametrize("kind", ["u1", "i1", "u2", "i2", "i4", "u4", "i8", "f4", "f8"])
def test_each_of_gdals_layouts_is_read(tmp_path, kind):
    values = (hills(74, 53) * 9 % 120).astype(kind).reshape(2, 37, 53)
    layouts = [
        {"blockysize": 5},
        {"tiled": True, "blockxsize": 48, "blockysize": 16},
        {"blockysize": 5, "endianness": "big", "predictor": 1},
        {"blockysize": 5, "interleave": "pixel"},
    ]
    predictors = [1, 2, 3] if kind[0] == "f" else [1, 2]
    for codec, predictor, layout in itertools.product([*CODECS, "lzw"], predictors, layouts):
        options = {"compress": codec, "predictor": predictor, "interleave": "band", **layout}
        path = saved(tmp_path / "in.tif", values, **options)
        assert_array_equal(gridford.read(path, band=2).values, values[1], str(options))


@pytest.mark.parametrize("kind", ["i1", "f4"])
def test_unwritten_tiles_among_compressed_ones_are_nodata(tmp_path, kind):
    values = (hills(1100, 1000) % 100).astype(kind)
    values[256:512, 512:] = -9
    options = {"compress": "deflate", "zlevel": 1, "tiled": True, "sparse_ok": True, "nodata": -9}
    path = saved(tmp_path / "in.tif", values, **options)
    for threads in [1, 2]:
        assert_array_equal(gridford.read(path, threads=threads).values, values)


@pytest.mark.parametrize("codec", ["deflate", "zstd"])
def test_a_damaged_tile_is_refused(tmp_path, codec):
    path = tmp_path / "field.tif"
    gridford.write(path, hills(300, 300), compress=codec)
    with rasterio.open(path) as file:
        start = int(file.get_tag_item("BLOCK_OFFSET_1_1", "TIFF", bidx=1))
    whole = path.read_bytes()
    for at in [start + 4, start + 5000]:
        path.write_bytes(whole[:at] + b"\xff" * 9 + whole[at + 9 :])
        with pytest.raises(ValueError, match="this TIFF is damaged or cut short"):
            gridford.read(path)


@pytest.mark.parametrize("codec", CODECS)
def test_the_command_compresses_each_geotiff_and_lets_other_files_be(tmp_path, codec):
    field, nearest, route = (tmp_path / name for name in ["field.tif", "nearest.TIFF", "route.csv"])
    outputs = ["--field", field, "--nearest", nearest, "--route", route, "--corridor", tmp_path / "all.npy"]
    done = command("cost", saved(tmp_path / "in.tif", hills(9, 9)), *outputs, "--compress", codec)
    assert done.returncode == 0, done.stderr
    assert codec_of(field) == codec_of(nearest) == codec


def test_compression_needs_a_geotiff_and_a_known_codec(tmp_path):
    refusal = "compress is only for a GeoTIFF; name a .tif file, or leave it out"
    for outputs in [[], ["--field", tmp_path / "field.asc"]]:
        assert f"--{refusal}" in command("cost", "unread.tif", *outputs, "--compress=none").stderr
    for name in ["field.npy", "field.png"]:
        with pytest.raises(ValueError, match=refusal):
            gridford.write(tmp_path / name, hills(2, 2), compress="zstd")
    with pytest.raises(ValueError, match="the possible values are deflate, zstd, none"):
        gridford.write(tmp_path / "field.tif", hills(2, 2), compress="lzw")
    assert not list(tmp_path.iterdir())

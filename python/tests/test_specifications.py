"""What TIFF 6.0, OGC GeoTIFF 1.1, NumPy's format and NOAA ask for, beyond what GDAL would notice."""

import subprocess
import sys

import gridford
import numpy as np
import pytest
import rasterio
import tifffile  # It comes with scikit-image.
from numpy.testing import assert_array_equal

CELLS = np.arange(6, dtype="u1").reshape(2, 3)
OWN_SYSTEM = "+proj=tmerc +lon_0=10.5 +datum=WGS84"
TIEPOINT = (33922, "d", 6, (0, 0, 0, 100, 200, 0))
MODEL_TYPE, CITATION, ASCII_PARAMS = 1024, 1026, 34737


@pytest.mark.parametrize("crs", [4326, 32633, OWN_SYSTEM])
def test_a_geotiff_has_its_tags_and_keys_in_order_and_on_word_boundaries(tmp_path, crs):
    (tmp_path / "in.asc").write_text("ncols 3\nnrows 2\nxllcorner 9\nyllcorner 9\ncellsize 1\n1 2 3 4 5 6")
    gridford.write(tmp_path / "out.tif", CELLS / 3, like=gridford.read(tmp_path / "in.asc", crs=crs))
    with tifffile.TiffFile(tmp_path / "out.tif") as file:
        page = file.pages[0]
        assert_array_equal(page.shape, CELLS.shape)
        codes = [tag.code for tag in sorted(page.tags, key=lambda tag: tag.offset)]
        assert codes == sorted(set(codes))
        assert page.offset % 2 == 0 and all(tag.valueoffset % 2 == 0 for tag in page.tags)
        assert page.tilewidth % 16 == 0 and page.tilelength % 16 == 0
        header, *entries = np.reshape(page.tags[34735].value, (-1, 4)).tolist()
        text = page.tags.valueof(ASCII_PARAMS)
    keys = {key: rest for key, *rest in entries}
    assert header == [1, 1, 0, len(entries)] and list(keys) == sorted(keys)
    assert {1: 3072, 2: 2048, 32767: CITATION}[keys[MODEL_TYPE][2]] in keys
    cited = [text[at : at + count] for place, count, at in keys.values() if place == ASCII_PARAMS]
    assert all(part.index("|") == len(part) - 1 for part in cited) and "".join(cited) == (text or "")


def test_a_negative_pixel_scale_is_read_as_gdal_reads_it_with_a_warning(tmp_path):
    tifffile.imwrite(tmp_path / "in.tif", CELLS, extratags=[(33550, "d", 3, (2, -2, 0)), TIEPOINT])
    with pytest.warns(UserWarning, match="negative pixel scale says south-up"):
        transform = gridford.read(tmp_path / "in.tif").transform
    with rasterio.open(tmp_path / "in.tif") as theirs:
        assert transform == theirs.transform.to_gdal() == (100, 2, 0, 200, 0, -2)


def test_an_orientation_turns_nothing_as_in_gdal_but_is_warned_of(tmp_path):
    tags = [(274, "H", 1, 4), (33550, "d", 3, (2, 2, 0)), TIEPOINT]
    tifffile.imwrite(tmp_path / "in.tif", CELLS, extratags=tags)
    with pytest.warns(UserWarning, match="its orientation, 4,"), rasterio.open(tmp_path / "in.tif") as theirs:
        assert_array_equal(gridford.read(tmp_path / "in.tif"), theirs.read(1))


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_each_version_that_numpy_writes_is_read(tmp_path, version):
    with open(tmp_path / "in.npy", "wb") as file:
        np.lib.format.write_array(file, np.asfortranarray(CELLS, ">f4"), version)
    assert_array_equal(gridford.read(tmp_path / "in.npy"), CELLS)


def test_the_numbers_of_a_npy_file_begin_at_a_multiple_of_64_bytes(tmp_path):
    gridford.write(tmp_path / "out.npy", CELLS / 3)
    mapped = np.load(tmp_path / "out.npy", mmap_mode="r")
    assert mapped.offset % 64 == 0
    assert_array_equal(mapped, CELLS / 3)


@pytest.mark.parametrize(
    "datum", ["CRD", "IGLD", "LWD", "MHHW", "MHW", "MTL", "MSL", "MLW", "MLLW", "NAVD", "STND"]
)
def test_a_column_may_name_any_datum_of_noaa(tmp_path, datum):
    (tmp_path / "tides.csv").write_text(f"seconds,level ft {datum}\n0,5\n60,6\n")
    assert gridford.tide([[-1, -1]], table=tmp_path / "tides.csv", depart=0, speed=1).table["datum"] == datum


def with_vertical_system(path, code, scale=1, offset=0):
    place = {"crs": f"EPSG:32610+{code}", "transform": rasterio.Affine(10, 0, 5e5, 0, -10, 4e6)}
    with rasterio.open(path, "w", "GTiff", 3, 2, 1, dtype="uint8", **place) as file:
        file.scales, file.offsets = [scale], [offset]
        file.write(CELLS, 1)
    return path


def test_a_scale_that_gdal_keeps_in_the_georeference_is_applied(tmp_path):
    path = with_vertical_system(tmp_path / "in.tif", 5703, scale=0.5, offset=100)
    with tifffile.TiffFile(path) as file:
        assert file.pages[0].tags[33550].value[2] == 0.5
    assert_array_equal(gridford.read(path), CELLS * 0.5 + 100)


def test_a_system_of_depths_needs_no_keyword(tmp_path):
    depths = gridford.read(with_vertical_system(tmp_path / "in.tif", 5866))
    assert gridford.tide(depths, level=1, moves=4).value == 3
    assert gridford.tide(depths, positive_down=True, level=1, moves=4).value == 3


@pytest.mark.parametrize(("rule", "is_kept"), [("flood", True), ("cost", False)])
def test_only_levels_keep_the_vertical_system(tmp_path, rule, is_kept):
    path = with_vertical_system(tmp_path / "in.tif", 6360)
    subprocess.run(
        [sys.executable, "-m", "gridford", rule, path, "--from=0,0", "--field", tmp_path / "out.tif"],
        check=True,
    )
    with rasterio.open(tmp_path / "out.tif") as file:
        assert ("NAVD88" in file.crs.wkt, file.crs.to_epsg() == 32610) == (is_kept, not is_kept)

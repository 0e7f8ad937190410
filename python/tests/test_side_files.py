"""Files that GDAL wrote, or would read in a way of its own, against rasterio."""

import gridford
import numpy as np
import pytest
import rasterio
from numpy.testing import assert_array_equal
from rasterio.transform import Affine

UTM = Affine(10, 0, 5e5, 0, -10, 5e6)
CELLS = np.array([[1, 5, 7], [7, 2, 3]])
PLACE = "<SRS>EPSG:32631</SRS><GeoTransform>4e5, 2, 0, 3e6, 0, -2</GeoTransform>"


def write(path, cells, kind, driver="GTiff", crs="EPSG:32633", transform=UTM, **options):
    bands = np.array(cells, kind, ndmin=3)
    with rasterio.open(path, "w", driver, *bands.shape[::-1], crs, transform, kind, **options) as file:
        file.write(bands)
    return path


def note_beside(path, place, band):
    text = f'<PAMDataset>{place}<PAMRasterBand band="1">{band}</PAMRasterBand></PAMDataset>'
    path.with_name(path.name + ".aux.xml").write_text(text)


def assert_reads_as_in_gdal(path):
    ours = gridford.read(path)
    with rasterio.open(path) as theirs:
        values = theirs.read(1, masked=True).astype(float) * theirs.scales[0] + theirs.offsets[0]
        assert_array_equal(np.asarray(ours), values.filled(np.nan))
        assert (ours.transform, ours.epsg) == (theirs.transform.to_gdal(), theirs.crs.to_epsg())


@pytest.mark.parametrize("place", ["", PLACE])
@pytest.mark.parametrize(
    "band", ["", "<NoDataValue>7</NoDataValue>", "<Scale>2</Scale>", "<Offset>9</Offset>"]
)
def test_an_auxiliary_file_counts_before_the_tags_of_a_tiff(tmp_path, place, band):
    path = write(tmp_path / "a.tif", CELLS, "int16", nodata=5)
    with rasterio.open(path, "r+") as file:
        file.scales, file.offsets = [3], [4]
    note_beside(path, place, band)
    assert_reads_as_in_gdal(path)


def test_an_auxiliary_file_places_a_png(tmp_path):
    path = write(tmp_path / "a.png", CELLS, "uint8", "PNG")
    assert_reads_as_in_gdal(path)
    note_beside(path, PLACE, "<NoDataValue>7</NoDataValue><Scale>0.5</Scale>")
    assert_reads_as_in_gdal(path)


def test_an_ascii_grid_takes_only_what_it_lacks_from_an_auxiliary_file(tmp_path):
    path = write(tmp_path / "a.asc", CELLS, "int16", "AAIGrid", nodata=5)
    note_beside(path, PLACE, "<NoDataValue>7</NoDataValue><Scale>2</Scale>")
    ours = gridford.read(path)
    assert_array_equal(np.asarray(ours), [[2, np.nan, 14], [14, 4, 6]])
    assert ours.transform == UTM.to_gdal()


def test_the_unit_in_an_auxiliary_file_counts(tmp_path):
    path = write(tmp_path / "a.tif", [[0, 10]], "int16")
    in_feet = gridford.cost(path, walk=True, height_unit="ft").value
    note_beside(path, "", "<UnitType>ft</UnitType>")
    assert gridford.cost(path, walk=True).value == in_feet


def test_a_field_is_not_read_by_the_auxiliary_file_of_the_one_that_it_replaced(tmp_path):
    path = write(tmp_path / "field.tif", CELLS, "int16")
    note_beside(path, PLACE, "<Scale>2</Scale>")
    gridford.write(path, CELLS * 1.0, like=gridford.read(write(tmp_path / "a.tif", CELLS, "int16")))
    assert_array_equal(np.asarray(gridford.read(path)), CELLS)


@pytest.mark.parametrize("kind", ["uint8", "int16", "uint32", "float32", "float64"])
@pytest.mark.parametrize("compress", ["lerc", "lerc_deflate"])
@pytest.mark.parametrize("endianness", ["big", "little"])
def test_lerc_is_read_in_either_byte_order(tmp_path, kind, compress, endianness):
    cells = np.where(CELLS == 5, np.nan, CELLS) if kind.startswith("float") else CELLS
    assert_reads_as_in_gdal(write(tmp_path / "a.tif", cells, kind, compress=compress, endianness=endianness))


@pytest.mark.parametrize("nodata", [-3.4e38, -9999.9, -3.40282e38])
def test_nodata_matches_cells_that_were_float32(tmp_path, nodata):
    void = np.finfo("f4").min if nodata == -3.40282e38 else np.float32(nodata)
    cells = np.array([[5, void, 5]], "f8")
    path = write(tmp_path / "a.tif", cells, "float64", nodata=nodata)
    assert not gridford.flood(path)
    assert not gridford.flood(cells, nodata=nodata)


def test_a_rule_takes_an_image_in_colour_only_by_one_band(tmp_path):
    white, wall = [[255, 255, 255]], [[255, 0, 255]]
    for name, driver in [("a.tif", "GTiff"), ("a.png", "PNG")]:
        path = write(tmp_path / name, [white, wall, wall], "uint8", driver)
        with pytest.warns(UserWarning, match="band"), pytest.raises(ValueError, match="in colour"):
            gridford.flood(path, ridge=True)
        assert gridford.cost(gridford.read(path, band=2, nodata=0)).value is None
    with pytest.warns(UserWarning, match="band 1 of its 3"):
        assert gridford.flood(write(tmp_path / "grey.tif", [wall] * 3, "uint8")).value == 255


def test_a_fourth_band_that_may_be_alpha_needs_a_word_on_nodata(tmp_path):
    path = write(tmp_path / "a.tif", [[[5, 0, 5]]] * 3 + [[[255, 0, 255]]], "uint8")
    with pytest.warns(UserWarning, match="alpha"), pytest.raises(ValueError, match="alpha band hides 1 cell"):
        gridford.flood(gridford.read(path, band=1))
    assert not gridford.flood(gridford.read(path, band=1, nodata=0))
    assert gridford.flood(gridford.read(path, band=1, nodata="none")).value == 5

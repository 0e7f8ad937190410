//! SRTM tiles.

use gridford_io::{Format, Raster, ReadOptions, read_bytes, read_stream};

use crate::gzip::packed;
use crate::support::input;

/// Its first heights are these, and the rest are 0.
pub fn tile(first: &[i16]) -> Vec<u8> {
    let mut bytes = Vec::from_iter(first.iter().flat_map(|height| height.to_be_bytes()));
    bytes.resize(2 * 1201 * 1201, 0);
    bytes
}

fn named(name: &str, bytes: Vec<u8>) -> Raster<'static> {
    read_bytes(bytes, name, &ReadOptions::default()).unwrap()
}

#[test]
fn the_name_places_a_tile_in_any_quarter_of_the_world() {
    for (name, west, north) in [("dem/N57E011.hgt", 11.0, 58.0), ("s09w078.SRTMGL3.HGT", -78.0, -8.0)] {
        let place = named(name, tile(&[])).georeference.unwrap();
        let [x, y] = place.xy_of([0.5, 0.5]);
        assert!((x - west).abs() + (y - north).abs() < 1e-12 && place.epsg == Some(4326), "{name}");
    }
    assert_eq!(named("N57E011.hgt.gz", packed(tile(&[]))).georeference.unwrap().epsg, Some(4326));
}

#[test]
fn heights_that_spell_a_signature_are_heights() {
    let grid = named("N27E086.hgt", tile(&[0x1f8b, 0x0800, i16::MIN, -6])).grid;
    assert_eq!([0, 1, 2, 3].map(|col| grid.get((0, col))), [Some(8075.0), Some(2048.0), None, Some(-6.0)]);
}

#[test]
fn a_tile_with_another_name_is_known_by_its_size_but_has_no_place() {
    let raster = read_stream(&vec![0; 2 * 3601 * 3601][..], "g", &ReadOptions::default()).unwrap();
    assert_eq!((raster.format, raster.grid.cols(), raster.georeference), (Format::Hgt, 3601, None));
    assert!(raster.notes[0].contains("a name such as N57E011.hgt"));
}

#[test]
fn a_cut_tile_is_an_error() {
    let message =
        "g: an SRTM tile has 2884802, 12970802 or 25934402 bytes, but this has 200; it may be damaged";
    input(&tile(&[])[..200]).format(Format::Hgt).fails(message);
}

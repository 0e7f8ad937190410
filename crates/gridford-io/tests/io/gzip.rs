//! Gzip around any other format.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{input, read_among, shown};
use crate::tiff::Tiff;
use crate::{asc, npy};

pub fn packed(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn any_format_reads_the_same_in_gzip() {
    let asc = format!("{}1 2 3\n4 5 6\n", asc::HEADER);
    for file in
        [b"5,6\n7,8\n".to_vec(), asc.into(), npy::npy("|u1", false, "(1, 2)", &[7, 8]), Tiff::small().bytes()]
    {
        input(packed(&file)).gives(&shown(&input(&file).raster().grid));
    }
}

#[test]
fn joined_gzip_files_are_one() {
    input([packed("1 2 3\n"), packed("4 5 6\n")].concat()).gives("1 2 3 / 4 5 6");
}

#[test]
fn a_cut_or_changed_gzip_file_is_an_error() {
    let mut file = packed("1 2 3\n4 5 6\n");
    (3..file.len()).for_each(|length| input(&file[..length]).fails("g: this gzip file is cut short"));
    let checksum = file.len() - 8;
    file[checksum] ^= 1;
    assert!(input(file).result().unwrap_err().starts_with("g: this gzip file is damaged: "));
}

#[test]
fn only_one_layer_is_unpacked() {
    input(packed(packed("1 2")))
        .fails("g: this is gzip within gzip, and only one layer is unpacked; unpack it first");
}

#[test]
fn a_packed_grid_finds_its_prj_file() {
    let grid = packed(format!("{}1 2 3\n4 5 6\n", asc::HEADER));
    let raster = read_among(&[("g.asc.gz", &grid), ("g.prj", b"EPSG:32633")]).unwrap();
    assert_eq!(raster.georeference.unwrap().epsg, Some(32633));
}

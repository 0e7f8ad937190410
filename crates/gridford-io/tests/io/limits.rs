//! What is too large is refused, with its size.

use std::io::{self, Read};

use gridford_io::{ReadOptions, read_stream};

use crate::gzip::packed;
use crate::images::{ROS_MAP, grey_png};
use crate::support::{asc_text, input};
use crate::tiff::Tiff;
use crate::zip::zipped;
use crate::{hgt, npy};

/// The file of each format whose header claims `side` by `side` cells over a few numbers.
fn false_claims(side: u32) -> Vec<Vec<u8>> {
    let mut png = grey_png();
    png[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    let mut checksum = flate2::Crc::new();
    checksum.update(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    vec![
        format!("ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3").into(),
        format!("type octile\nheight {side}\nwidth {side}\nmap\n...").into(),
        format!("P2 {side} {side} 255 1 2 3").into(),
        format!("P5 {side} {side} 255 123").into(),
        npy::npy("<f8", false, &format!("({side}, {side})"), &[0; 24]),
        Tiff::small().longs(256, &[side]).longs(257, &[side]).longs(278, &[side]).bytes(),
        png,
    ]
}

#[test]
fn a_header_past_the_limit_of_cells_is_refused() {
    for side in [46_341, 1 << 20] {
        for file in false_claims(side) {
            input(file)
                .fails(&format!("g: a grid of {side} by {side} is too large; the limit is 2000000000 cells, or chunks of that size from Python (see docs/dask.md)"));
        }
    }
}

#[test]
fn a_false_header_below_the_limit_asks_for_no_memory() {
    for file in false_claims(40_000) {
        let error = input(file).memory_limit(10_000).result().unwrap_err();
        assert!(!error.contains("memory"), "{error}");
    }
}

#[test]
fn every_format_is_refused_with_the_memory_that_it_needs() {
    let rows = |row: &str| format!("{}\n", row.repeat(100)).repeat(100);
    for file in [
        rows("5 ").into(),
        rows("5").into(),
        rows(".").into(),
        format!("[{}]", format!("[{}],", "5,".repeat(100)).repeat(100)).into(),
        asc_text((100, 100), 0.0, 0.0, 1.0).into(),
        format!("type octile\nheight 100\nwidth 100\nmap\n{}", rows(".")).into(),
        format!("P5 100 100 255\n{}", "5".repeat(10_000)).into(),
        npy::npy("<u2", false, "(100, 100)", &[0; 20_000]),
        Tiff::of_bytes(&[0; 20_000]).longs(256, &[10_000]).shorts(258, &[8]).bytes(),
        hgt::tile(&[]),
    ] {
        let error = input(&file).memory_limit(19_000).result().unwrap_err();
        assert!(error.contains(" needs ") && error.contains("only 19.0 kB is free"), "{error}");
        assert!(input(&file).memory_limit(10_000_000).result().is_ok());
    }
}

#[test]
fn a_want_of_memory_for_a_side_file_is_one_too() {
    let mut options = ReadOptions::default();
    options.memory_limit = Some(5000);
    let large = [0; 10_000];
    for files in [
        [("g.pgm", &b"P2 1 1 9 1"[..]), ("g.pgm.msk", &large[..])],
        [("m.yaml", ROS_MAP.as_bytes()), ("m.pgm", &large[..])],
    ] {
        let error = gridford_io::read_bytes(zipped(&files), "g", &options).unwrap_err();
        assert!(error.is_out_of_memory() && error.to_string().contains(files[1].0), "{error}");
    }
}

#[test]
fn the_search_counts_towards_the_memory() {
    let mut options = ReadOptions::default();
    options.memory_limit = Some(135_000);
    let mut read_for = |rule| {
        options.work_bytes_per_cell = (gridford_app::rules::named(rule).unwrap().settings)().bytes().search;
        gridford_io::read_bytes(npy::npy("|u1", false, "(100, 100)", &[0; 10_000]), "g", &options)
    };
    assert!(read_for("flood").is_ok());
    assert_eq!(
        read_for("cost").unwrap_err().to_string(),
        "g: a search of its 10000 cells needs 150 kB of memory, but only 135 kB is free under the limit that \
         was set; crop the grid, or solve it in chunks from Python (see docs/dask.md)"
    );
}

#[test]
fn a_line_past_the_limit_is_refused() {
    input("1 ".repeat(50_500_000))
        .fails("g, line 1: this line has 101 MB, but the limit is 100 MB; give each row a line");
}

#[test]
fn gzip_that_memory_cannot_hold_is_refused_with_its_size() {
    let file = input(packed("1 ".repeat(500_000)).repeat(200));
    let error = file.memory_limit(50_000_000).result().unwrap_err();
    assert!(error.starts_with("g: reading it needs about ") && error.contains(" MB of memory"), "{error}");
}

#[test]
fn gzip_past_the_limit_is_refused_with_its_size() {
    let error = input(packed("1 ".repeat(500_000)).repeat(9000)).result().unwrap_err();
    let size = error.strip_prefix("g: it unpacks to about ").unwrap();
    let size: f64 = size
        .strip_suffix(" GB, but the limit for gzip is 4.00 GB; unpack it first")
        .unwrap()
        .parse()
        .unwrap();
    assert!((size - 9.0).abs() < 0.2, "{error}");
}

#[test]
fn terrain_below_a_sea_of_one_value_is_not_taken_for_more_sea() {
    let mut state = 1_u32;
    let mut noise = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    };
    let terrain = Vec::from_iter((0..1_000_000).map(|_| noise()));
    let file =
        [packed("P5 1000 21000 255\n"), packed(vec![0; 1_000_000]).repeat(20), packed(terrain)].concat();
    assert_eq!(input(file).memory_limit(100_000_000).raster().grid.rows(), 21_000);
}

#[test]
fn an_endless_stream_is_refused() {
    let mut options = ReadOptions::default();
    let error = |input: &mut dyn Read, options: &_| read_stream(input, "g", options).unwrap_err().to_string();
    assert!(error(&mut io::repeat(0), &options).starts_with("g: this is in no format"));
    options.memory_limit = Some(1_000_000);
    assert!(
        error(&mut io::repeat(b'1'), &options).starts_with("g: reading it needs 1.05 MB or more of memory")
    );
}

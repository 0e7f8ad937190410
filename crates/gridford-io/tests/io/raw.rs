//! Bare numbers with an ESRI or ENVI header.

use gridford_io::{Format, Raster, ReadOptions, read_bytes};
use proptest::prelude::*;
use proptest::sample::select;

use crate::gzip::packed;
use crate::properties::{changed, seeded};
use crate::support::{measures, read_among, shown};
use crate::zip::zipped;

const ESRI: &str = "NROWS 2\nNCOLS 2\nULXMAP 5\nULYMAP 15\nXDIM 10\nYDIM 10\nNODATA 4\n";
const ENVI: &str = "ENVI\ndescription = {\nlines = 9}\nsamples = 2\nlines = 2\ndata type = 1\n";

fn described(header: &str, cells: &[u8]) -> Result<Raster<'static>, String> {
    read_among(&[("a.bil", cells), ("a.hdr", header.as_bytes())])
}

#[test]
fn a_header_makes_numbers_of_a_file_of_any_name() {
    let cells = |files: &[(&str, &[u8])]| shown(&read_among(files).unwrap().grid);
    assert_eq!(cells(&[("a", b"1234"), ("a.hdr", ENVI.as_bytes())]), "49 50 / 51 52");
    assert_eq!(cells(&[("a.dat", &[1, 2, 3, 4]), ("a.dat.hdr", ENVI.as_bytes())]), "1 2 / 3 4");
    assert_eq!(cells(&[("A.BIL", b"BZh\x04"), ("A.HDR", ESRI.as_bytes())]), "66 90 / 104 _");
    assert_eq!(cells(&[("a.bil.gz", &packed([1, 2, 3, 4])), ("a.hdr", ESRI.as_bytes())]), "1 2 / 3 _");
}

#[test]
fn a_header_that_is_left_beside_another_format_is_ignored() {
    let raster = read_among(&[("a.csv", b"1,2\n"), ("a.hdr", ESRI.as_bytes())]).unwrap();
    assert_eq!(raster.format, Format::Numbers);
}

#[test]
fn either_file_alone_asks_for_the_other() {
    assert!(read_among(&[("a.flt", &[0; 4])]).unwrap_err().contains("needs its .hdr file"));
    assert!(read_among(&[("a.hdr", ESRI.as_bytes())]).unwrap_err().contains("give the file beside it"));
}

#[test]
fn without_a_pixel_type_the_nodata_value_tells_what_it_can() {
    let cell = |keys: &str, bytes: &[u8]| {
        shown(&described(&format!("nrows 1\nncols 1\nbyteorder I\n{keys}"), bytes).unwrap().grid)
    };
    assert_eq!(cell("nodata -9999", &[200]), "200");
    assert_eq!(cell("nodata -128", &[200]), "-56");
    assert_eq!(cell("nbits 16\nnodata -9999", &[255; 2]), "-1");
    assert_eq!(cell("nbits 32\nnodata -3.4028235e38", &1.5_f32.to_le_bytes()), "1.5");
    assert_eq!(cell("nbits 32\nnodata -3.4028235e38", &f32::MIN.to_le_bytes()), "_");
}

#[test]
fn padding_after_a_row_is_skipped() {
    let raster = described(&format!("{ESRI}BANDROWBYTES 3\nSKIPBYTES 1"), &[9, 1, 2, 9, 3, 5]).unwrap();
    assert_eq!(shown(&raster.grid), "1 2 / 3 5");
    let one_row = described("nrows 1\nncols 2\ntotalrowbytes 9e14", &[1, 2]).unwrap();
    assert_eq!(shown(&one_row.grid), "1 2");
}

#[test]
fn a_side_file_speaks_of_the_stored_numbers_and_not_of_the_scaled() {
    let header = format!("{ENVI}data gain values = {{2}}");
    let cells = |band: &str| {
        let xml = format!("<PAMDataset><PAMRasterBand band='1'>{band}</PAMRasterBand></PAMDataset>");
        let files: [(_, &[u8]); 3] =
            [("a.bil", &[1, 2, 3, 4]), ("a.hdr", header.as_bytes()), ("a.bil.aux.xml", xml.as_bytes())];
        shown(&read_among(&files).unwrap().grid)
    };
    assert_eq!(cells(""), "2 4 / 6 8");
    assert_eq!(cells("<Scale>2</Scale>"), "2 4 / 6 8");
    assert_eq!(cells("<Scale>10</Scale>"), "10 20 / 30 40");
    assert_eq!(cells("<NoDataValue>2</NoDataValue>"), "2 _ / 6 8");
}

#[test]
fn a_projection_that_is_only_named_gives_lengths_only_if_it_is_utm() {
    let placed = |name: &str, rest: &str| {
        described(&format!("{ENVI}map info = {{{name}, 1, 1, 5e5, 4e6, 10, 20{rest}}}"), &[1; 4]).unwrap()
    };
    measures(placed("UTM", ", 33, North, European 1950"), 10.0, 20.0);
    let error = placed("Mercator", "").measure().unwrap_err().to_string();
    assert!(error.contains("a.hdr cannot be made out"), "{error}");
}

#[test]
fn a_header_that_does_not_fit_is_refused() {
    for (header, bytes, words) in [
        (ESRI, 3, "cut short: its header gives 1 band of 2 by 2 in uint8, which is 4 bytes, but there are 3"),
        (ESRI, 8, "which is 4 bytes, but there are 8; mend the header"),
        ("nrows 40000\nncols 40000", 4, "cut short"),
        ("nrows 1e9\nncols 1e9", 4, "too large"),
        ("nrows 2\nncols 2\nnbands 9e14\nlayout bip", 4, "cut short"),
        (
            "nrows 2\nncols 2\nnbits 16",
            8,
            "a.hdr: it does not say in which order the bytes stand; add BYTEORDER I",
        ),
        ("nrows 2\nncols 2\nnbits 4", 2, "a.hdr, line 3: nbits must be 8, 16, 32 or 64, not '4'"),
        ("nrows 2\nncols 2\nnrows 1", 4, "line 3: nrows is given twice"),
        ("nrows 2\nncols 2\nxdim 5\nydim 5", 4, "it has no ulxmap or xllcorner or xllcenter"),
        ("ENVI\nsamples = 2\nlines = 2\ndata type = 6", 32, "line 4: data type must be 1, 2,"),
        ("ENVI\nmap info = {UTM", 4, "line 2: this brace is not closed"),
        ("#?RADIANCE", 4, "neither ESRI's header"),
    ] {
        let error = described(header, &vec![1; bytes]).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_band_of_each_layout_gives_back_its_cells(
        (rows, cols, bands) in (1..5_usize, 1..5_usize, 1..4_usize),
        layout in select(&["bil", "bip", "bsq"][..]),
        (is_envi, is_big_endian, skipped) in (any::<bool>(), any::<bool>(), 0..5_usize),
    ) {
        let value = |band: usize, row: usize, col: usize| (1000 * band + 10 * row + col) as i16 - 500;
        let mut cells = Vec::from_iter((0..bands * rows * cols).map(|at| (at / rows / cols, at / cols % rows, at % cols)));
        cells.sort_by_key(|&(band, row, col)| match layout {
            "bil" => (row, band, col),
            "bip" => (row, col, band),
            _ => (band, row, col),
        });
        let encode = if is_big_endian { i16::to_be_bytes } else { i16::to_le_bytes };
        let mut bytes = vec![7; skipped];
        bytes.extend(cells.iter().flat_map(|&(band, row, col)| encode(value(band, row, col))));
        let header = if is_envi {
            let order = u8::from(is_big_endian);
            format!("ENVI\nsamples={cols}\nlines={rows}\nbands={bands}\nheader offset={skipped}\n")
                + &format!("data type=2\ninterleave={layout}\nbyte order={order}")
        } else {
            let order = if is_big_endian { "M" } else { "I" };
            format!("ncols {cols}\nnrows {rows}\nnbands {bands}\nskipbytes {skipped}\n")
                + &format!("nbits 16\npixeltype signedint\nlayout {layout}\nbyteorder {order}")
        };
        let file = zipped(&[("a.dat", &bytes), ("a.hdr", header.as_bytes())]);
        for wanted in 0..bands {
            let mut options = ReadOptions::default();
            options.band = (wanted + 1).try_into().ok();
            let grid = read_bytes(file.clone(), "g", &options).unwrap().grid;
            for &(band, row, col) in cells.iter().filter(|cell| cell.0 == wanted) {
                prop_assert_eq!(grid.get((row, col)), Some(value(band, row, col).into()));
            }
        }
    }

    #[test]
    fn a_damaged_header_gives_a_grid_or_one_line(
        header in changed(&[ESRI.as_bytes(), format!("{ENVI}map info = {{UTM,1,1,5,5,2,2,9,North,WGS-84}}").as_bytes()]),
    ) {
        match read_among(&[("a.bil", &[1; 4]), ("a.hdr", &header)]) {
            Ok(raster) => prop_assert!((1..=4).contains(&(raster.grid.rows() * raster.grid.cols()))),
            Err(error) => prop_assert!(error.starts_with("a.bil: ") && !error.contains(char::is_control)),
        }
    }
}

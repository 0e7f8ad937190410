//! PNG and PGM images, and the maps of robots.

use png::BitDepth::{Eight, One, Sixteen, Two};
use png::ColorType::{Grayscale, Indexed, Rgb, Rgba};
use png::{BitDepth, ColorType, Encoder};

use crate::support::{input, read_among, shown};

/// An image of 2 by 2.
pub fn png(colour: ColorType, depth: BitDepth, bytes: &[u8], palette: &[u8], transparent: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 2, 2);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

pub fn grey_png() -> Vec<u8> {
    png(Grayscale, Eight, &[0, 1, 2, 255], &[], &[])
}

const ONE_HOLE: &str = "g: read 1 transparent cell as NoData; nodata=none reads the values beneath";

#[test]
fn grey_keeps_its_stored_numbers_at_any_depth() {
    input(grey_png()).gives("0 1 / 2 255");
    input(png(Grayscale, One, &[0b1000_0000, 0b0100_0000], &[], &[])).gives("1 0 / 0 1");
    input(png(Grayscale, Two, &[0b0001_0000, 0b1011_0000], &[], &[])).gives("0 1 / 2 3");
    input(png(Grayscale, Sixteen, &[0, 1, 1, 0, 255, 255, 0, 0], &[], &[])).gives("1 256 / 65535 0");
}

#[test]
fn grey_reads_the_same_as_colour_or_through_a_palette() {
    input(png(Rgb, Eight, &[0, 0, 0, 1, 1, 1, 2, 2, 2, 255, 255, 255], &[], &[])).gives("0 1 / 2 255");
    let palette = png(Indexed, Eight, &[3, 2, 1, 0], &[255, 255, 255, 2, 2, 2, 1, 1, 1, 0, 0, 0], &[]);
    input(&palette).gives("0 1 / 2 255");
    input(&palette).band(1).gives("3 2 / 1 0");
}

#[test]
fn colours_get_a_note_unless_a_band_is_chosen() {
    let file = png(Rgb, Eight, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], &[], &[]);
    let note = "g: read only the red of its colours; band=2 is green, and band=3 is blue";
    input(&file).gives_with_note("1 4 / 7 10", note);
    input(&file).band(3).gives("3 6 / 9 12");
    input(&file).band(4).fails("g: there is no band 4; it has 3 bands");
    input(png(Indexed, One, &[0x80, 0], &[0, 0, 0, 255, 0, 16], &[]))
        .gives_with_note("1 0 / 0 0", "g: read the numbers of its palette: 0 is #000000, 1 is #ff0010");
}

#[test]
fn a_transparent_pixel_is_nodata_however_it_is_marked() {
    let alpha = png(Rgba, Eight, &[1, 1, 1, 255, 2, 2, 2, 0, 3, 3, 3, 9, 1, 1, 1, 255], &[], &[]);
    for file in [
        &alpha,
        &png(Grayscale, Eight, &[1, 2, 3, 1], &[], &[0, 2]),
        &png(Grayscale, Sixteen, &[0, 1, 0, 2, 0, 3, 0, 1], &[], &[0, 2]),
        &png(Indexed, Eight, &[0, 1, 2, 0], &[1, 1, 1, 2, 2, 2, 3, 3, 3], &[255, 0]),
    ] {
        input(file).gives_with_note("1 _ / 3 1", ONE_HOLE);
        input(file).no_file_nodata().gives("1 2 / 3 1");
    }
    input(alpha).band(4).gives("255 0 / 9 255");
}

#[test]
fn a_png_cut_anywhere_is_an_error() {
    let file = grey_png();
    for length in 4..file.len() {
        assert!(
            input(&file[..length]).result().unwrap_err().starts_with("g: this PNG is damaged or cut short")
        );
    }
}

#[test]
fn a_pgm_reads_the_same_in_text_and_in_bytes() {
    for file in [
        &b"P2\n# a comment\n2 2 # another\n255\n10 32\n0 255"[..],
        b"P5\n2\t2\n255\n\n \0\xff",
        b"P5\r\n2 2\r\n255\r\n\n \0\xff",
        b"P5 2 2 1000 \0\n\0 \0\0\0\xff\n",
    ] {
        input(file).gives("10 32 / 0 255");
    }
    input("P2 3 1 65535 1 256 65535").gives("1 256 65535");
    input(b"P5 1 1 9 \x07P5").gives_with_note("7", "g: skipped 2 bytes after the image");
}

#[test]
fn a_bad_pgm_says_what_is_wrong() {
    for (file, message) in [
        ("P5 2 2 255\nabc", "g: the file is cut short: 2 by 2 pixels need 4 bytes, but there are 3"),
        ("P2 2 1 9\n1\n10", "g, line 3: a pixel must be a whole number from 0 to 9, not '10'"),
        ("P2 2 1 9\n1 2 3", "g, line 2: the header calls for 2 pixels, but more follow, from '3' on"),
        ("P2 2 1 999\n100 ", "g: the header calls for 2 pixels, but the file ends after 1"),
        ("P5 2 2 0\nabcd", "g, line 1: the highest value must be a whole number from 1 to 65535, not '0'"),
        ("P5 2", "g: the PGM header has no height"),
    ] {
        input(file).fails(message);
    }
}

pub const ROS_MAP: &str = "image: m.pgm\nresolution: 0.5 # metres\norigin: [-10, 4, 0]\nnegate: 0\n\
                           occupied_thresh: 0.65\nfree_thresh: 0.196\n";
pub const ROS_IMAGE: (&str, &[u8]) = ("m.pgm", b"P2 2 2 255 254 205 0 254");

#[test]
fn a_robots_map_is_its_free_cells_in_their_place() {
    let mut raster = read_among(&[("m.yaml", ROS_MAP.as_bytes()), ROS_IMAGE]).unwrap();
    assert_eq!(shown(&raster.grid), "1 _ / _ 1");
    assert_eq!(raster.georeference.as_ref().unwrap().transform, [-10.0, 0.5, 0.0, 5.0, 0.0, -0.5]);
    assert!(raster.measure().unwrap().warnings.is_empty());
    assert_eq!(raster.grid.cell_size(), Some((0.5, 0.5)));
}

#[test]
fn a_robots_map_may_be_negated_and_turned() {
    let turned = format!("\n  - -10\n  - 4\n  - {}", std::f64::consts::FRAC_PI_2);
    let map = ROS_MAP.replace("negate: 0", "negate: true").replace(" [-10, 4, 0]", &turned);
    let raster = read_among(&[("m.yaml", map.as_bytes()), ROS_IMAGE]).unwrap();
    assert_eq!(shown(&raster.grid), "_ _ / 1 _");
    let place = raster.georeference.unwrap();
    let corners =
        [(2.0, 0.0), (2.0, 2.0), (0.0, 0.0)].map(|(row, col)| place.xy_of([row, col]).map(f64::round));
    assert_eq!(corners, [[-10.0, 4.0], [-10.0, 5.0], [-11.0, 4.0]]);
}

/// The cells of a map with Nav2's usual thresholds, and these further lines.
fn nav2_cells(lines: &str, image: &[u8]) -> String {
    let map = ROS_MAP.replace("0.196", "0.25").replace("4, 0]", "4, -nan]");
    shown(&read_among(&[("m.yaml", (lines.to_owned() + &map).as_bytes()), ("m.pgm", image)]).unwrap().grid)
}

#[test]
fn the_grey_of_unknown_cells_is_never_free() {
    assert_eq!(nav2_cells("", b"P2 4 1 255 254 205 204 128"), "1 _ 1 _");
    assert_eq!(nav2_cells("negate: 1\n", b"P2 4 1 255 1 50 51 205"), "1 _ 1 _");
}

#[test]
fn in_the_mode_scale_only_occupied_and_unknown_cells_block() {
    assert_eq!(nav2_cells("mode: Scale\n", b"P2 5 1 255 254 205 128 90 89"), "1 _ 1 1 _");
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&[255, 255, 255, 254, 205, 255]).unwrap();
    assert_eq!(nav2_cells("mode: scale\n", &file), "1 _ 1");
}

#[test]
fn a_robots_map_needs_its_image() {
    let error = read_among(&[("m.yaml", ROS_MAP.as_bytes())]).unwrap_err();
    assert_eq!(error, "m.yaml, line 1: its image m.pgm: no such file or directory");
    input(ROS_MAP).fails("g: a ROS map names its image by a path, so give it as a file");
}

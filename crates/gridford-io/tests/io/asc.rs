//! ESRI ASCII grids.

use crate::support::{Input, input};

pub const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n";

fn asc(rest: &str) -> Input {
    input(format!("{HEADER}{rest}"))
}

fn changed(from: &str, to: &str) -> Input {
    input(format!("{}1 2 3\n4 5 6\n", HEADER.replace(from, to)))
}

#[test]
fn the_transform_starts_at_the_top_left_corner() {
    let transform = |input: Input| input.raster().georeference.unwrap().transform;
    assert_eq!(transform(changed("ncols", "NCOLS")), [100.0, 10.0, 0.0, 220.0, 0.0, -10.0]);
    assert_eq!(transform(changed("corner", "center")), [95.0, 10.0, 0.0, 215.0, 0.0, -10.0]);
    assert_eq!(transform(changed("cellsize 10", "dx 2\ndy 0,5")), [100.0, 2.0, 0.0, 201.0, 0.0, -0.5]);
}

#[test]
fn cells_may_wrap_anywhere() {
    asc("1\n2 3 4 5\n6,5").gives("1 2 3 / 4 5 6.5");
}

#[test]
fn lines_that_contradict_the_header_are_refused_until_the_format_is_given() {
    asc("1 2\n3 4\n5 6\n").fails(
        "g: its header says 2 rows of 3, but its values stand in 3 lines of 2; swap nrows and ncols, \
         or if the header is right, give format=asc",
    );
    asc("1 2\n3 4\n5 6\n").format(gridford_io::Format::Asc).gives("1 2 3 / 4 5 6");
}

#[test]
fn nodata_flags_add_to_the_files_own_or_drop_it() {
    let file = || asc("NODATA_value -1\n-1 2 3\n4 5 6\n");
    file().gives("_ 2 3 / 4 5 6");
    file().nodata(6.0).gives("_ 2 3 / 4 5 _");
    file().no_file_nodata().nodata(6.0).gives("-1 2 3 / 4 5 _");
}

#[test]
fn nodata_matches_cells_that_are_printed_with_other_digits() {
    for (header, cell) in [
        ("-3.4e38", "-3.3999999521443642e+38"),
        ("-3.40282e+38", "-3.4028234663852886e+38"),
        ("-1.79769313486232e+308", "-1.7976931348623157e+308"),
    ] {
        asc(&format!("NODATA_value {header}\n{cell} 2 3\n4 5 6\n")).gives("_ 2 3 / 4 5 6");
    }
}

#[test]
fn nodata_outside_the_range_of_f32_matches_only_itself() {
    for (nodata, cell) in [("1e-300", "0"), ("1e300", "inf")] {
        asc(&format!("NODATA_value {nodata}\n{nodata} {cell} 3\n4 5 6\n"))
            .gives(&format!("_ {cell} 3 / 4 5 6"));
    }
}

#[test]
fn only_a_map_that_declares_no_nodata_has_voids() {
    let cells = "-9999 -32768 -10000\n-9999 3e38 -32767\n";
    assert_eq!(asc(cells).raster().voids(), [-9999.0, -32768.0, 3e38, -32767.0]);
    assert_eq!(asc(cells).nodata(3e38).raster().voids(), [-9999.0, -32768.0, -32767.0]);
    for input in [asc(&format!("NODATA_value 0\n{cells}")), asc(cells).no_file_nodata(), input(cells)] {
        assert_eq!(input.raster().voids(), [0.0; 0]);
    }
}

#[test]
fn too_few_or_too_many_cells_are_an_error() {
    asc("1 2 3\n4\n").fails("g: a grid of 2 by 3 needs 6 values, but the file ends after 4");
    asc("1 2 3\n4 5 6\n7\n")
        .fails("g, line 8: a grid of 2 by 3 needs 6 values, but more follow, from '7' on");
}

#[test]
fn a_bad_header_says_what_is_wrong() {
    for (from, to, message) in [
        ("nrows 2\n", "", "g: the ESRI ASCII header has no nrows"),
        ("nrows 2", "nrows 2.5", "g, line 2: nrows must be a whole number from 1 up, not '2.5'"),
        ("nrows 2", "nrows", "g, line 2: nrows has no value"),
        ("nrows", "ncols", "g, line 2: ncols is given twice"),
        ("size 10", "size 0", "g, line 5: cellsize must be above 0, not '0'"),
        ("size 10", "size 1e308", "g: the header's corner and cell size put the grid at infinity"),
        ("cellsize", "cell", "g, line 5: 'cell' is neither a key of the ESRI ASCII header nor a number"),
        (
            "nrows 2",
            "nrows 1e9",
            "g: a grid of 1000000000 by 3 is too large; the limit is 2000000000 cells, or chunks of that size from Python (see docs/dask.md)",
        ),
    ] {
        changed(from, to).fails(message);
    }
}

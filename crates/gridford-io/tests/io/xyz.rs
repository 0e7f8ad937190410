//! Lists of points that make a grid.

use gridford_io::Format;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::seeded;
use crate::support::{Input, input, read_among, shown};

fn xyz(text: &str) -> Input {
    input(text).format(Format::Xyz)
}

#[test]
fn points_are_known_by_their_ending_or_their_header() {
    let raster =
        read_among(&[("a.XYZ", b"10 5 1\n30 5 2\n10 6 3\n30 6 4\n"), ("a.prj", b"EPSG:32633")]).unwrap();
    let place = raster.georeference.unwrap();
    assert_eq!(shown(&raster.grid), "3 4 / 1 2");
    assert_eq!((place.transform, place.epsg), ([0.0, 20.0, 0.0, 6.5, 0.0, -1.0], Some(32633)));
    for (names, cells) in [("X Y Z", "5 6"), ("# y x z", "6 / 5")] {
        let file = input(format!("{names}\n10 20 5\n30 20 6\n"));
        file.gives(cells);
        assert_eq!(shown(&file.format(Format::Numbers).raster().grid), "10 20 5 / 30 20 6");
    }
}

#[test]
fn three_columns_alone_may_have_other_names() {
    input("X,Y,Elevation\n10,20,5\n30,20,6\n").gives("5 6");
    input("lat lon depth\n10 20 5\n30 20 6\n").gives("6 / 5");
    assert_eq!(input("x and y\n1 2 3\n").raster().format, Format::Numbers);
}

#[test]
fn a_header_says_which_column_is_which() {
    xyz("Lat (deg),Lon (deg),Depth (m)\n50,7,1\n50,8,2\n").gives("1 2");
    xyz("lat [deg] lon [deg] depth [m]\n50 7 1\n50 8 2\n").gives("1 2");
    xyz("N E H\n50 7 1\n50 8 2\n").gives("1 2");
    xyz("n,x,y,height\n8,7,50,1\n9,8,50,2\n")
        .gives_with_note("1 2", "g: read column 4, of its 2 columns of values; band picks another");
    input(",z,y,x\n0,1,50,7\n1,2,50,8\n").gives("1 2");
    input("x y z\n7 50 1\nx y z\n8 50 2\n").gives("1 2");
}

#[test]
fn a_header_may_name_more_than_x_y_and_z() {
    assert_eq!(shown(&input("id,x,y,z,source\n1,7,50,5,sonar\n2,8,50,6,lead\n").raster().grid), "5 6");
    for text in ["W,X,Y,Z\n1,2,3,4\n", "heights z, by x and y\n1,2\n"] {
        assert_eq!(input(text).raster().format, Format::Numbers);
    }
}

#[test]
fn commas_mark_decimals_between_spaces_if_that_is_beyond_doubt() {
    xyz("X Y Z\n0,25 0 1,5\n0,75 0 2\n").gives("1.5 2");
    assert!(xyz("0 0 1,500\n1 0 2,500\n").result().unwrap_err().contains("decimals or thousands"));
}

#[test]
fn further_columns_are_bands() {
    let file = || xyz("7 50 1 3\n8 50 2 4\n");
    file().gives_with_note("1 2", "g: read column 3, of its 2 columns of values; band picks another");
    file().band(2).gives("3 4");
    file().band(3).fails("g: there is no band 3; it has 2 bands");
}

#[test]
fn nodata_applies_to_values_and_not_to_coordinates() {
    xyz("0,0,5\n1,0,0\n2,0,\n3,0,NA\n").nodata(0.0).gives("5 _ _ _");
}

#[test]
fn a_point_may_be_repeated_only_with_the_same_value() {
    xyz("0 0 1\n1 0 2\n0 0 1\n").gives("1 2");
    xyz("0 0 1\n1 0 2\n0 0 3\n").fails("g, line 3: this point has the value 3, but a line above gives it 1");
}

#[test]
fn what_makes_no_grid_is_refused() {
    for (text, words) in [
        ("0 0 1\n10 0 1\n23 0 1\n30 0 1\n", "g, line 3: x steps from 10 to 23, but its usual step is 10"),
        ("0 0 1\n1 1 1\n2 0 1\n5 7 1\n", "most have no neighbour; gdal_grid makes a grid"),
        ("0 0 1\n1 0 1\n0 1 1\n9000 9000 1\n", "a grid of 9001 by 9001 too thinly"),
        ("x y z\n", "it has no points"),
        ("# 1 2 3\n", "it has no points"),
        ("0 0 1\n", "only one point"),
        ("0 0\n1 0\n", "a point needs x, y and a value"),
        ("0 0 1\n1 0 1\n2 0\n", "g, line 3: this line has 2 fields, but a point has 3"),
        ("0 0 1\nNA 0 1\n", "g, line 2: a coordinate must be a number"),
        ("-1e308 0 1\n1e308 0 1\n", "at infinity"),
    ] {
        let error = xyz(text).result().unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_line_of_more_columns_than_memory_can_list_is_refused() {
    let error = xyz(&"1,".repeat(50_000)).memory_limit(1_000_000).result().unwrap_err();
    assert!(error.contains(" of memory"), "{error}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn points_in_any_order_and_rounded_give_back_their_grid(
        (cols, cells) in (3..9_usize, 3..9_usize).prop_flat_map(|(rows, cols)| {
            let values = vec(prop::option::weighted(0.8, -99..99), rows * cols);
            (Just(cols), values.prop_map(|values| Vec::from_iter(values.into_iter().enumerate())).prop_shuffle())
        }),
        step in select(&[1.0 / 3600.0, 0.1, 2.5, 30.0][..]),
        corner in (-170.0..170.0_f64, 0.0..5e6_f64),
        separator in select(&[" ", "  ", ",", ", ", ";", "\t"][..]),
    ) {
        let rows = cells.len() / cols;
        // A whole border keeps the grid's extent, and gives most points a neighbour.
        let is_border = |cell| [0, rows - 1].contains(&(cell / cols)) || [0, cols - 1].contains(&(cell % cols));
        let cells = cells.into_iter().filter_map(|(cell, value)| Some((cell, value.or(is_border(cell).then_some(0))?)));
        let cells = Vec::from_iter(cells);
        let line = |&(cell, value): &(usize, i32)| {
            let (x, y): (f64, f64) = (corner.0 + (cell % cols) as f64 * step, corner.1 - (cell / cols) as f64 * step);
            format!("{x:.6}{separator}{y:.6}{separator}{value}\n")
        };
        let raster = xyz(&String::from_iter(cells.iter().map(line))).raster();
        prop_assert_eq!((raster.grid.rows(), raster.grid.cols(), raster.grid.summary().valid), (rows, cols, cells.len()));
        for (cell, value) in cells {
            prop_assert_eq!(raster.grid.get((cell / cols, cell % cols)), Some(value.into()));
        }
        let [x, y] = raster.georeference.unwrap().xy_of([0.5, 0.5]);
        prop_assert!((x - corner.0).abs() < 1e-6 && (y - corner.1).abs() < 1e-6);
    }

    #[test]
    fn scattered_points_are_refused(points in vec((0..100_000, 0..100_000), 5..50)) {
        let lines = points.iter().map(|&(x, y)| format!("{} {} 1\n", f64::from(x) / 100.0, f64::from(y) / 100.0));
        prop_assert!(xyz(&String::from_iter(lines)).result().unwrap_err().contains("gdal_grid"));
    }
}

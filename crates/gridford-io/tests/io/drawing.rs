//! Drawings and their legends.

use gridford::Cell;
use gridford_io::{Format, Legend};

use crate::support::input;

#[test]
fn walls_are_nodata_and_the_rest_is_one() {
    for text in ["S.#\n#.G\n", "  S.#\r\n  #.G  \r\n", "S . #\n# . G\n", "S,.,#\n#,.,G\n", "2 3\nS.#\n#.G\n"]
    {
        input(text).gives("1 1 _ / _ 1 1");
        let raster = input(text).raster();
        assert_eq!(raster.format, Format::Drawing);
        assert_eq!((raster.starts, raster.goals), (vec![Cell::from((0, 0))], vec![Cell::from((1, 2))]));
    }
}

#[test]
fn a_legend_changes_only_the_symbols_that_it_names() {
    input("#.S~\n").legend("#=2.5, ~=nodata").gives("2.5 1 1 _");
}

#[test]
fn a_legend_may_name_a_space_a_comma_an_equals_sign_or_a_digit() {
    input(" ,=7\n    \n").legend(" =1,,=2,==3,7=4").gives("1 2 3 4 / 1 1 1 1");
    input("2 2\n01\n10\n").legend("0=nodata,1=5").gives("_ 5 / 5 _");
}

#[test]
fn a_symbol_is_a_character_and_not_a_byte() {
    input("█·\n·█\n").legend("█=nodata,·=1").gives("_ 1 / 1 _");
}

#[test]
fn a_title_above_a_drawing_is_skipped_with_a_note() {
    input("level one\n#.\n").gives_with_note("_ 1", "g: skipped line 1, above the grid: 'level one'");
}

#[test]
fn an_unknown_symbol_names_the_legend() {
    input("...\n.~.\n")
        .fails("g, line 2: '~' has no value in this drawing; give it one, as in legend '~=1' or '~=nodata'");
}

#[test]
fn a_drawing_must_be_a_rectangle_of_its_stated_size() {
    input("...\n..\n").fails("g, line 2: this row has 2 symbols, but the rows above have 3");
    input("2 3\n...\n")
        .fails("g, line 1: as a header, this gives 2 rows of 3, but below it the grid has 1 row of 3");
}

#[test]
fn a_bad_legend_says_what_is_wrong() {
    for (legend, message) in [
        ("", "'' is not one symbol, '=' and a value, as in '#=1,.=0'"),
        ("ab=1", "'ab=1' is not one symbol, '=' and a value, as in '#=1,.=0'"),
        ("#=wall", "'wall' is neither a number nor 'nodata'"),
        ("#=1,#=2", "'#' is given two values"),
    ] {
        assert_eq!(legend.parse::<Legend>().unwrap_err().to_string(), message);
    }
}

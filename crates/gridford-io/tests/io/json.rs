//! Arrays of arrays.

use gridford_io::Format;

use crate::support::input;

#[test]
fn json_python_and_numpy_give_the_same_grid() {
    for text in [
        "[[1,2.5],[null,-4e0]]",
        "\u{feff}[\r\n  [\r\n    1,\r\n    2.5\r\n  ],\r\n  [NaN, -4]\r\n]\r\n",
        "[[True, 2.5], [None, -4],]",
        r#"[["1", "2.5"], ["", "-4"]]"#,
        "[[ 1.   2.5]\n [ nan -4. ]]",
        "```json\n[[1, 2.5], [null, -4]]\n```",
    ] {
        input(text).gives("1 2.5 / _ -4");
        assert_eq!(input(text).raster().format, Format::Json);
    }
}

#[test]
fn one_array_is_one_row() {
    input("[3, 4, 5]").nodata(4.0).gives("3 _ 5");
}

#[test]
fn a_comment_above_the_array_is_skipped() {
    input("// heights\n[[5, 6]]").gives_with_note("5 6", "g: skipped line 1, above the grid: '// heights'");
}

#[test]
fn a_title_in_brackets_is_no_array() {
    input("[heights]\n5 6 7\n").gives_with_note("5 6 7", "g: skipped line 1, above the grid: '[heights]'");
}

#[test]
fn what_is_no_grid_is_named() {
    for (text, message) in [
        ("[[1,2],\n[3]]", "g, line 2: this row has 1 value, but the rows above have 2; it is row 1, from 0"),
        ("[[1,2],[3,4]", "g: the file is cut short: a bracket is not closed"),
        ("[[1,,2]]", "g, line 1: a value is missing before a comma; write null for NoData"),
        ("[[1,5 2,5]]", "g, line 1: a comma is missing before '2'"),
        ("[[1],2]", "g, line 1: a row opens with '[', not '2'"),
        (
            "[1]\n[2]",
            "g, line 2: '[' follows the end of the array; put all the rows within one pair of brackets",
        ),
        (
            r#"["101", "010"]"#,
            "g, line 1: this is a list of strings; write each on a line of its own, with no quotes",
        ),
        ("[[], []]", "g: there are no numbers"),
    ] {
        input(text).fails(message);
    }
}

#[test]
fn deep_nesting_is_refused_at_its_third_level() {
    input("[".repeat(1_000_000))
        .fails("g, line 1: these arrays nest more than two deep; save one layer of rows");
}

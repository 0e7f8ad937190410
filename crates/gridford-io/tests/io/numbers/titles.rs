//! Titles, and first rows that look like them.

use gridford_io::Labels;

use super::labels::{assert_read, told};
use crate::support::input;

const CELLS: &str = "5 6 7 / 8 9 4";

#[test]
fn a_title_may_hold_numbers_and_open_with_one() {
    let titles = ["2024 survey", "2D heights", "10m DEM", "2024-01-05", "5.1.2024 12:30", "Survey 3 of 2024"];
    for title in titles.into_iter().chain(["2024 survey of the north hills", "3 by 2 cells"]) {
        for separator in [",", " ", ";", "\t"] {
            let text = format!("{title}\n{}", "5|6|7\n8|9|4".replace('|', separator));
            input(text).gives_with_note(CELLS, &format!("g: skipped line 1, above the grid: '{title}'"));
        }
    }
    assert_read("2024 survey\n010\n110", "0 1 0 / 1 1 0", "skipped line 1");
}

#[test]
fn a_spreadsheet_may_pad_a_title() {
    for title in ["2024-01-05,,", "Heights,2024,", "2024 survey,,", "2024,Heights,"] {
        let note = format!("g: skipped line 1, above the grid: '{title}'");
        input(format!("{title}\n5,6,7\n8,9,4")).gives_with_note(CELLS, &note);
    }
}

#[test]
fn a_line_that_may_be_a_mistyped_row_is_refused_until_the_flag_skips_it() {
    let lines =
        ["5x,6,7", "x,6,7", "O5,6,", "5x,,", "5,six,7", "abc,,7", "Heights,3,2024", "10m,20m,30m", "5 6 x"];
    for line in lines.into_iter().chain(["2024"]) {
        let text = format!("{line}\n5,6,7\n8,9,4");
        let found = told(&text, None);
        assert!(
            found.as_ref().is_err_and(|error| error.ends_with("labels=columns skips it")),
            "{line}: {found:?}"
        );
        assert_eq!(told(&text, Some(Labels::Columns)), Ok((CELLS.into(), String::new())));
    }
    input("2024 survey\n5 6\n7 8").fails(
        "g, line 1: 'survey' is not a number; \
         if line 1 is a title or labels the columns, labels=columns skips it",
    );
    for text in ["abc,6,7,\n8,9,4,", "x;1,5;2,5\n1;2;3\n4;5;6"] {
        assert!(told(text, None).unwrap_err().starts_with("g, line 1: "));
    }
}

#[test]
fn not_available_is_nodata_in_any_language() {
    for word in ["#NV", "#N/D", "#N/B", "#I/T", "#SAKNAS!", "#PUUTTUU!", "#Н/Д", "#YOK", "#HIÁNYZIK"] {
        input(format!("{word};{word};3\n4;{word};6")).gives("_ _ 3 / 4 _ 6");
    }
}

#[test]
fn any_other_error_of_a_spreadsheet_is_refused_and_is_no_comment() {
    for word in ["#DIV/0!", "#WERT!", "#¿NOMBRE?", "#¡VALOR!", "#ЗНАЧ!", "#GETTING_DATA", "#####", "Err:502"]
    {
        for row in [format!("{word};2;3"), format!("{word};{word};{word}")] {
            input(format!("{row}\n4;5;6")).fails(&format!(
                "g, line 1: '{word}' is not a number; it is a spreadsheet's error, so mend that cell, or write NA in it"
            ));
        }
    }
}

#[test]
fn a_comment_in_capitals_is_still_a_comment() {
    for comment in ["#DEM", "#DEM,,", "#A,B,C", "#ROWS 2", "#########", "#1,2,3"] {
        assert_read(&format!("{comment}\n5,6,7\n8,9,4"), CELLS, "skipped line 1");
    }
}

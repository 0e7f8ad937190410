//! The labels of rows and columns.

use gridford_io::{Labels, ReadOptions, read_bytes};

use crate::support::{input, shown};
use crate::tiff::Tiff;

const CELLS: &str = "5 6 7 / 8 9 4";

/// The cells and the notes, or the error.
pub fn told(file: impl AsRef<[u8]>, labels: Option<Labels>) -> Result<(String, String), String> {
    let mut options = ReadOptions::default();
    options.labels = labels;
    let raster = read_bytes(file.as_ref().to_vec(), "g", &options).map_err(|error| error.to_string())?;
    Ok((shown(&raster.grid), raster.notes.join("\n")))
}

#[track_caller]
pub fn assert_guessed(text: &str, cells: &str, words: &str) {
    let found = told(text, None);
    assert!(
        found.as_ref().is_ok_and(|found| found.0 == cells && found.1.contains(words)),
        "{text:?}: {found:?}"
    );
}

#[test]
fn an_index_of_numbers_is_skipped_with_a_note_that_names_the_flag() {
    for text in [
        "idx,a,b,c\n0,5,6,7\n1,8,9,4",
        "idx,a,b,c,\n0,5,6,7,\n1,8,9,4,",
        "Unnamed: 0,a,b,c\n7,5,6,7\n3,8,9,4",
        "id;west;middle;east\n70;5;6;7\n30;8;9;4",
        "station,c1,c2,c3\n10,5,6,7\n20,8,9,4",
        ",a,b,c\n10,5,6,7\n11,8,9,4",
        ",a,b,c\nidx,,,\n0,5,6,7\n1,8,9,4",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,6,7\n\"2\",8,9,4",
        "\"V1\" \"V2\" \"V3\"\n\"5\" 5 6 7\n\"6\" 8 9 4",
        "V1 V2 V3\n9 5 6 7\n2 8 9 4",
        "\"1\" 5 6 7\n\"2\" 8 9 4",
        "\"12\",5,6,7\n\"3\",8,9,4",
    ] {
        assert_guessed(
            text,
            CELLS,
            "the first column, which looks like labels; --labels none reads it as cells",
        );
        assert_eq!(told(text, Some(Labels::Rows)).unwrap().0, CELLS, "{text}");
        assert_eq!(
            told(text, Some(Labels::Both)).map(|found| found.0 == CELLS),
            Ok(!text.starts_with("\"1"))
        );
        assert_eq!(told(text, Some(Labels::None)).unwrap().0.split(' ').count(), 9, "{text}");
    }
}

#[test]
fn numbers_along_both_edges_are_skipped_with_a_note_that_names_the_flag() {
    for text in [
        ",0,1,2\n0,5,6,7\n1,8,9,4",
        ",0,1,2\n10,5,6,7\n11,8,9,4",
        "idx,0,1,2\n10,5,6,7\n11,8,9,4",
        "Unnamed: 0,0,1,2\n0,5,6,7\n1,8,9,4",
        ",500015.0,500045.0,500075.0\n4000045.0,5,6,7\n4000015.0,8,9,4",
        "y,10.5,11,11.5\n48.5,5,6,7\n48,8,9,4",
        "lat/lon;10,5;11;11,5\n48,5;5;6;7\n48;8;9;4",
        ",10m,20m,30m\n0,5,6,7\n1,8,9,4",
        "    0  1  2\n10  5  6  7\n11  8  9  4",
        "\"30\" \"10\" \"20\"\n\"5\" 5 6 7\n\"6\" 8 9 4",
    ] {
        let note = "g: skipped line 1 and the first column, which look like labels; --labels none reads them as cells";
        input(text).gives_with_note(CELLS, note);
        assert_eq!(told(text, Some(Labels::Both)), Ok((CELLS.into(), String::new())), "{text}");
    }
}

#[test]
fn the_labels_of_a_wide_table_are_found() {
    let row = Vec::from_iter((0..1500).map(|col| col.to_string())).join(" ");
    for text in [format!("{row}\n0 {row}\n1 {row}"), format!(" {row}\n7 {row}\n8 {row}").replace(' ', ",")] {
        assert_guessed(&text, &format!("{row} / {row}"), "line 1 and the first column");
    }
}

#[test]
fn names_dates_and_times_label_rows() {
    for [first, second] in [["a", "b"], ["2024-01-05", "2024-01-06"], ["10m", "20m"], ["9:30", "10:00"]] {
        assert_guessed(
            &format!("{first},5,6,7\n{second},8,9,4"),
            CELLS,
            "the first column, which holds labels",
        );
    }
    assert_guessed("name,2020,2021,2022\nnorth,5,6,7\nsouth,8,9,4", CELLS, "--labels rows reads that line");
    assert_guessed("site,2020,2021\nnorth,5,6", "2020 2021 / 5 6", "give --labels both");
}

#[test]
fn a_labelled_first_row_is_kept() {
    assert_guessed("a,1,2\nb,3,4", "1 2 / 3 4", "holds labels");
    assert_guessed("north,5,\nsouth,7,8", "5 _ / 7 8", "holds labels");
    assert_guessed("north;1,5;0,5\nsouth;7;8", "1.5 0.5 / 7 8", "holds labels");
    assert_guessed(",a,b\nnorth,,\nsouth,7,8", "_ _ / 7 8", "holds labels");
}

#[test]
fn quoted_numbers_above_bare_ones_label_the_columns() {
    assert_guessed(
        "\"10\",\"20\",\"30\"\n5,6,7\n8,9,4",
        CELLS,
        "line 1, which looks like labels; --labels none",
    );
}

#[test]
fn a_first_column_that_may_be_cells_is_kept_with_a_note() {
    let note = "read the first column as cells; if it labels the rows, give --labels rows";
    assert_guessed("a,b,c\n0,5,6\n1,7,8", "0 5 6 / 1 7 8", note);
    assert_guessed("0,5\n1,7\n2,3", "0 5 / 1 7 / 2 3", note);
    assert_guessed("My small maze\n1 5 6\n2 7 8\n3 1 1", "1 5 6 / 2 7 8 / 3 1 1", note);
    assert_guessed(",9,2,5\n8,1,1,1\n3,1,1,1", "_ 9 2 5 / 8 1 1 1 / 3 1 1 1", "give --labels both");
}

#[test]
fn plain_cells_are_not_taken_for_labels() {
    input("\"5\",\"6\",\"7\"\n\"8\",\"9\",\"4\"").gives(CELLS);
    input("\"1,5\",6\n\"2,5\",9").gives("1.5 6 / 2.5 9");
    for names in ["a,b,c", "# a,b,c", "V1,V2,V3", "west,middle,east"] {
        let note = format!("g: skipped line 1, above the grid: '{names}'");
        input(format!("{names}\n5,6,7\n8,9,4")).gives_with_note(CELLS, &note);
    }
}

#[test]
fn the_flag_settles_the_labels_with_no_note() {
    for (labels, cells) in [
        (Labels::None, "0 1 2 / 1 5 6 / 2 7 8"),
        (Labels::Rows, "1 2 / 5 6 / 7 8"),
        (Labels::Columns, "1 5 6 / 2 7 8"),
        (Labels::Both, "5 6 / 7 8"),
    ] {
        assert_eq!(told("0,1,2\n1,5,6\n2,7,8", Some(labels)), Ok((cells.into(), String::new())));
    }
}

#[test]
fn the_flag_skips_one_line_of_labels_below_any_title() {
    for text in ["a,b,c\n", "# a,b,c\n", "Heights\na,b,c\n", "Heights,,\n10,20,30\n", "5x,6,7\na,b,c\n"] {
        assert_eq!(told(format!("{text}5,6,7\n8,9,4"), Some(Labels::Columns)).unwrap().0, CELLS, "{text}");
    }
    let notes = told("Heights\n10,20\n5,6", Some(Labels::Columns)).unwrap().1;
    assert!(notes.ends_with("g: skipped line 2, as the labels of the columns: '10,20'"), "{notes}");
    let error = "g, line 1: this line labels the columns, by --labels, and no numbers follow it";
    assert_eq!(told("5,6", Some(Labels::Columns)), Err(error.into()));
}

#[test]
fn labels_of_mixed_kinds_are_refused_with_the_flag() {
    let error = told("DE,5,6\n12,7,8\nFR,1,2", None).unwrap_err();
    assert!(error.ends_with("if the first column labels the rows, give --labels rows"), "{error}");
}

#[test]
fn other_formats_refuse_the_flag() {
    let asc = crate::support::asc_text((2, 2), 0.0, 2.0, 1.0);
    for file in [Tiff::small().bytes(), asc.into(), "[[1, 2]]".into(), "S.\n.G".into()] {
        let error = "g: only a table of numbers in text has labels; leave out --labels";
        assert_eq!(told(&file, Some(Labels::Rows)), Err(error.into()));
        assert!(told(&file, Some(Labels::None)).is_ok());
    }
}

#[test]
fn no_short_jumble_panics_under_any_labels() {
    const PARTS: [&str; 7] = ["0", "1", ",", " ", "\n", "\"", "ab"];
    for mut code in 0..PARTS.len().pow(5) {
        let text = String::from_iter([(); 5].map(|()| {
            let part = PARTS[code % PARTS.len()];
            code /= PARTS.len();
            part
        }));
        for labels in [None, Some(Labels::Both)] {
            let _ = told(&text, labels);
        }
    }
}

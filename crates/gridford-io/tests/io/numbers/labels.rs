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
pub fn assert_read(text: &str, cells: &str, words: &str) {
    let found = told(text, None);
    assert!(
        found.as_ref().is_ok_and(|found| found.0 == cells && found.1.contains(words)),
        "{text:?}: {found:?}"
    );
}

/// The text is refused, and each flag that the message names gives its reading.
#[track_caller]
fn assert_two_readings(text: &str, readings: [(Labels, &str); 2]) {
    let [first, second] = readings.map(|(labels, _)| format!("{labels:?}").to_lowercase());
    let advice = format!("; give labels={first} for the first, or labels={second} for the second");
    let found = told(text, None);
    assert!(found.as_ref().is_err_and(|error| error.ends_with(&advice)), "{text:?}: {found:?}");
    for (labels, cells) in readings {
        assert_eq!(told(text, Some(labels)).unwrap().0, cells, "{text:?}");
    }
}

#[test]
fn a_column_that_the_names_call_an_index_is_skipped() {
    for text in [
        "idx,a,b,c\n0,5,6,7\n1,8,9,4",
        "idx,a,b,c,\n0,5,6,7,\n1,8,9,4,",
        "Unnamed: 0,a,b,c\n7,5,6,7\n3,8,9,4",
        "id;west;middle;east\n70;5;6;7\n30;8;9;4",
        ",a,b,c\n10,5,6,7\n11,8,9,4",
        ",a,b,c\nsite,,,\n0,5,6,7\n1,8,9,4",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,6,7\n\"2\",8,9,4",
        "\"west\" \"middle\" \"east\"\n\"5\" 5 6 7\n\"6\" 8 9 4",
        "V1 V2 V3\n9 5 6 7\n2 8 9 4",
    ] {
        assert_read(text, CELLS, "skipped the first column, which holds labels");
        assert_eq!(told(text, Some(Labels::Rows)).unwrap().0, CELLS, "{text}");
        assert_eq!(told(text, Some(Labels::Both)).unwrap().0, CELLS, "{text}");
        assert_eq!(told(text, Some(Labels::None)).unwrap().0.split(' ').count(), 9, "{text}");
    }
}

#[test]
fn a_corner_that_cannot_be_a_cell_shows_labels_along_both_edges() {
    for text in [
        ",0,1,2\n0,5,6,7\n1,8,9,4",
        ",1,2,3\n7,5,6,7\n7,8,9,4",
        "idx,0,1,2\n10,5,6,7\n11,8,9,4",
        "Unnamed: 0,0,1,2\n0,5,6,7\n1,8,9,4",
        "y,10.5,11,11.5\n48.5,5,6,7\n48,8,9,4",
        "lat/lon;10,5;11;11,5\n48,5;5;6;7\n48;8;9;4",
        "name,2020,2021,2022\nnorth,5,6,7\nsouth,8,9,4",
        ",10m,20m,30m\n0,5,6,7\n1,8,9,4",
        "    0  1  2\n10  5  6  7\n11  8  9  4",
        "\"30\" \"10\" \"20\"\n\"5\" 5 6 7\n\"6\" 8 9 4",
    ] {
        input(text).gives_with_note(CELLS, "g: skipped line 1 and the first column, which hold labels");
        assert_eq!(told(text, Some(Labels::Both)), Ok((CELLS.into(), String::new())), "{text}");
    }
}

#[test]
fn the_labels_of_a_wide_table_are_found() {
    let row = Vec::from_iter((0..1500).map(|col| col.to_string())).join(" ");
    for text in [format!("{row}\n0 {row}\n1 {row}"), format!(" {row}\n7 {row}\n8 {row}").replace(' ', ",")] {
        assert_read(&text, &format!("{row} / {row}"), "line 1 and the first column");
    }
}

#[test]
fn names_dates_and_times_label_rows() {
    for [first, second] in [["a", "b"], ["2024-01-05", "2024-01-06"], ["10m", "20m"], ["9:30", "10:00"]] {
        assert_read(&format!("{first},5,6,7\n{second},8,9,4"), CELLS, "the first column, which holds labels");
    }
}

#[test]
fn a_line_break_in_a_quoted_label_drops_no_row() {
    assert_read("name,a,\"b\n(m)\",c\n\"far\nnorth\",5,6,7\nsouth,8,9,4", CELLS, "skipped line 1,");
}

#[test]
fn totals_do_not_pass_for_cells() {
    for (text, place, labels, cells) in [
        ("name,a,b\nnorth,5,6\nTOTAL,5,6\n,,", "line 3: this row", Labels::Rows, "5 6 / 5 6"),
        ("a;b;Sum\n5;6;11", "line 1: the last column", Labels::None, "5 6 11"),
    ] {
        let flag = format!("labels={labels:?}").to_lowercase();
        input(text).fails(&format!(
            "g, {place} may be cells, or their totals; give {flag} for the first, or delete it for the second"
        ));
        assert_eq!(told(text, Some(labels)).unwrap().0, cells);
    }
    assert_read("Rainfall total\n5 6\n7 8", "5 6 / 7 8", "skipped line 1");
}

#[test]
fn a_labelled_first_row_is_kept() {
    assert_read("a,1,2\nb,3,4", "1 2 / 3 4", "holds labels");
    assert_read("north,5,6,7\nsouth,8,9,4", CELLS, "holds labels");
    assert_read("north,5,\nsouth,7,8", "5 _ / 7 8", "holds labels");
    assert_read("north;1,5;0,5\nsouth;7;8", "1.5 0.5 / 7 8", "holds labels");
    assert_read(",a,b\nnorth,,\nsouth,7,8", "_ _ / 7 8", "holds labels");
}

#[test]
fn a_first_line_that_may_label_the_columns_is_refused() {
    for (line, row) in [("0,1,2", "0 1 2"), ("\"10\",\"20\",\"30\"", "10 20 30")] {
        let as_cells = format!("{row} / {CELLS}");
        for title in ["", "Heights\n"] {
            let text = format!("{title}{line}\n5,6,7\n8,9,4");
            assert_two_readings(&text, [(Labels::None, &as_cells), (Labels::Columns, CELLS)]);
        }
    }
    input("0;1;2\n5;6;7").fails(
        "g, line 1: this line may be cells, or the labels of the columns; \
         give labels=none for the first, or labels=columns for the second",
    );
}

#[test]
fn a_first_column_that_may_label_the_rows_is_refused() {
    for (text, as_cells, as_labels) in [
        ("0,5\n1,7\n2,3", "0 5 / 1 7 / 2 3", "5 / 7 / 3"),
        ("\"12\",5,6\n\"3\",8,9", "12 5 6 / 3 8 9", "5 6 / 8 9"),
        ("site,c1,c2\n20,5,6\n10,8,9", "20 5 6 / 10 8 9", "5 6 / 8 9"),
        ("west east\n1 5 6\n2 8 9", "1 5 6 / 2 8 9", "5 6 / 8 9"),
    ] {
        assert_two_readings(text, [(Labels::None, as_cells), (Labels::Rows, as_labels)]);
    }
}

#[test]
fn an_empty_corner_before_other_numbers_than_the_columns_own_is_refused() {
    let readings = [(Labels::None, "_ 15 45 / 70 5 6 / 40 8 9"), (Labels::Both, "5 6 / 8 9")];
    assert_two_readings(",15,45\n70,5,6\n40,8,9", readings);
    assert_two_readings(
        ",4,4\n0,5,6\n1,8,9",
        [(Labels::None, "_ 4 4 / 0 5 6 / 1 8 9"), (Labels::Both, "5 6 / 8 9")],
    );
    // Labels neither repeat nor have gaps.
    assert_read(",4,4\n7,5,6", "_ 4 4 / 7 5 6", "1 empty field");
    assert_read(",,4\n7,5,6", "_ _ 4 / 7 5 6", "2 empty fields");
}

#[test]
fn a_named_first_row_that_may_be_an_axis_is_refused() {
    for numbers in ["1,2,3", "1990,2000,2024", "10,20,30"] {
        let as_a_row = format!("{} / {CELLS}", numbers.replace(',', " "));
        let text = format!("site,{numbers}\nnorth,5,6,7\nsouth,8,9,4");
        assert_two_readings(&text, [(Labels::Rows, &as_a_row), (Labels::Both, CELLS)]);
    }
    assert_two_readings("day,7,4\n2024-01-05,5,6", [(Labels::Rows, "7 4 / 5 6"), (Labels::Both, "5 6")]);
}

#[test]
fn a_column_with_a_name_like_the_others_is_cells_whatever_it_counts() {
    for column in [[0, 1, 2], [1, 2, 3], [1, 2, 4], [30, 20, 10]] {
        let rows = column.map(|first| format!("{first} 7 5"));
        for names in ["left,centre,right", "a,b,c"] {
            let text = format!("{names}\n{}", rows.join("\n").replace(' ', ","));
            input(text)
                .gives_with_note(&rows.join(" / "), &format!("g: skipped line 1, above the grid: '{names}'"));
        }
    }
    assert_read("a,b,c\n0,1,2\n5,6,7", "0 1 2 / 5 6 7", "'a,b,c'");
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
    let error = "g, line 1: this line labels the columns, by labels, and no numbers follow it";
    assert_eq!(told("5,6", Some(Labels::Columns)), Err(error.into()));
}

#[test]
fn labels_of_mixed_kinds_are_refused_with_the_flag() {
    let error = told("DE,5,6\n12,7,8\nFR,1,2", None).unwrap_err();
    assert!(error.ends_with("if the first column labels the rows, give labels=rows"), "{error}");
}

#[test]
fn other_formats_refuse_the_flag() {
    let asc = crate::support::asc_text((2, 2), 0.0, 2.0, 1.0);
    for file in [Tiff::small().bytes(), asc.into(), "[[1, 2]]".into(), "S.\n.G".into()] {
        let error = "g: only a table of numbers in text has labels; leave out labels";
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

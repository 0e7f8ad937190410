//! The leading `rows cols` line.

use crate::support::input;

#[test]
fn a_size_line_is_a_header_if_the_rest_has_that_shape() {
    for text in ["2 3\n1 2 3\n4 5 6\n", "2,3\n1,2,3\n4,5,6\n", "2 3\n1,2,3\n4,5,6\n", "2 3\n123\n456\n"] {
        input(text).gives("1 2 3 / 4 5 6");
    }
}

#[test]
fn the_header_tells_digits_from_numbers() {
    input("2 2\n11\n22\n").gives("1 1 / 2 2");
    input("2 1\n11\n22\n").gives("11 / 22");
}

#[test]
fn a_rectangle_that_may_open_with_its_size_is_refused() {
    for (text, size, cells, below) in [
        ("2 2\n3 0\n1 2\n", "2 by 2", "2 2 / 3 0 / 1 2", "3 0 / 1 2"),
        ("1\t2\n3\t4\n", "1 by 2", "1 2 / 3 4", "3 4"),
        ("2 2 5 6 7 8", "2 by 2", "2 2 5 6 7 8", "5 6 / 7 8"),
        ("2\n12\n34\n", "2 by 2", "2 / 12 / 34", "1 2 / 3 4"),
    ] {
        input(text).fails(&format!(
            "g, line 1: this line may hold cells, or give the size, {size}; \
             give header=false for the first, or header=true for the second"
        ));
        input(text).header(false).gives(cells);
        input(text).header(true).gives(below);
    }
}

#[test]
fn a_rectangle_from_a_spreadsheet_has_no_size_line() {
    for separator in [",", ";"] {
        input("2|2\n3|0\n1|2\n".replace('|', separator)).gives("2 2 / 3 0 / 1 2");
    }
}

#[test]
fn a_size_line_shows_that_what_might_be_labels_is_cells() {
    input("2 3\n0,1,2\n5,6,7\n").gives("0 1 2 / 5 6 7");
}

#[test]
fn header_no_reads_the_line_as_cells_even_if_it_is_short() {
    input("1 3\n1 2 3\n").header(false).fails("g, line 2: this row has 3 values, but the rows above have 2");
}

#[test]
fn with_the_flag_lines_may_break_anywhere() {
    for text in ["2 3 1 2 3 4 5 6", "2\n3\n1 2 3\n4 5 6\n", "2 3\n1 2 3 4\n5 6\n"] {
        input(text).header(true).gives("1 2 3 / 4 5 6");
    }
}

#[test]
fn with_the_flag_a_lone_number_gives_a_square() {
    for text in ["2\n1 2\n3 4\n", "2\n12\n34\n"] {
        input(text).header(true).gives("1 2 / 3 4");
    }
    input("2\n#.\n..\n").gives("_ 1 / 1 1");
}

#[test]
fn a_squares_size_needs_the_flag() {
    input("2\n1 2\n3 4\n").fails(
        "g, line 2: this row has 2 values, but the rows above have 1; \
         if the file opens with its size or with column numbers, give header=true",
    );
}

#[test]
fn the_flag_settles_the_column_numbers_of_pandas_too() {
    input("0,1,2\n5,6,7\n").header(true).gives("5 6 7");
    input("0,1,2\n5,6,7\n").header(false).gives("0 1 2 / 5 6 7");
}

#[test]
fn a_header_that_does_not_fit_is_an_error() {
    input("3 3\n1 2 3\n4 5 6\n")
        .fails("g, line 1: as a header, this gives 3 rows of 3, but below it the grid has 2 rows of 3");
    input("2 3 1 2 3").header(true).fails("g, line 1: a grid of 2 by 3 needs 6 values, but 3 follow");
    input("1.5 2\n")
        .header(true)
        .fails("g, line 1: header=true expects the numbers of rows and columns, not '1.5 2'");
}

#[test]
fn columns_before_rows_are_never_wrapped_into_shape() {
    let message = "g, line 1: as a header, this gives 3 rows of 4, but below it the grid has 4 rows of 3; \
                   put the number of rows first";
    let text = format!("3 4\n{}", "1 2 3\n".repeat(4));
    input(&text).fails(message);
    input(&text).header(true).fails(message);
}

#[test]
fn lava_input_is_sent_to_the_judge() {
    input("1 4 2\n1 0 0 1\n").fails(
        "g, line 1: '1 4 2' looks like the rows, columns and gap of a contest; \
         give it to `gridford judge lava` on standard input, or remove the gap from this line",
    );
    input("1 3 2\n1 0 1\n").fails(
        "g, line 1: this line may hold cells, or the rows, columns and gap of a contest; \
         give header=false for the first, or run `gridford judge lava` on it for the second",
    );
}

#[test]
fn a_huge_header_takes_no_memory() {
    input("40000 40000 1")
        .header(true)
        .fails("g, line 1: a grid of 40000 by 40000 needs 1600000000 values, but 1 follow");
}

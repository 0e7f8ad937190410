//! Contest input.

use std::io::{self, Read};

use gridford_io::internal::read_contest;

use crate::support::shown;

fn contest(input: impl Read) -> Result<String, String> {
    read_contest::<0>(input, "stdin").map(|(grid, [])| shown(&grid)).map_err(|error| error.to_string())
}

#[test]
fn any_white_space_splits_the_input() {
    for text in ["2 2\n1 -2\n3.5 4\n", "2 2 1 -2 3.5 4", "\u{feff}\n2\r\n2\t1  -2\r3.5\x0c4 \n\n"] {
        assert_eq!(contest(text.as_bytes()).unwrap(), "1 -2 / 3.5 4");
    }
}

#[test]
fn the_grid_may_be_empty() {
    for (rows, cols) in [(0, 0), (0, 5), (5, 0)] {
        let (grid, [gap]) = read_contest(format!("{rows} {cols} 7\n").as_bytes(), "stdin").unwrap();
        assert_eq!((grid.rows(), grid.cols(), gap), (rows, cols, 7));
    }
}

#[test]
fn numbers_of_every_length_survive_the_ends_of_buffers() {
    let values = Vec::from_iter(
        (0..16_000_u64).map(|i| (i * 0x9e37_79b9_7f4a % 10_u64.pow(1 + i as u32 % 15)).to_string()),
    );
    let cells = values.join(" ");
    assert!(cells.len() > 2 << 16);
    // Each indent moves the ends of the buffers by one byte.
    for indent in 0..20 {
        let text = format!("{}1 {}\n{cells}", " ".repeat(indent), values.len());
        assert!(contest(text.as_bytes()).unwrap() == cells, "indent {indent}");
    }
}

#[test]
fn a_pipe_may_deliver_a_number_in_parts() {
    assert_eq!(contest(b"1 2 12".chain(&b"34 5"[..]).chain(&b"6"[..])).unwrap(), "1234 56");
}

#[test]
fn lines_are_counted_across_buffers() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("50000 1{end}{}x", format!("123{end}").repeat(40_000));
        assert_eq!(contest(text.as_bytes()).unwrap_err(), "stdin, line 40002: 'x' is not a number");
    }
}

#[test]
fn bad_input_says_what_is_wrong() {
    let opening = "the input must open with 2 whole numbers from 0 up, rows and columns first";
    for (text, message) in [
        ("", &*format!("stdin: {opening}, but it is empty")),
        ("2", &format!("stdin: {opening}, but it ends too soon")),
        ("2 -1", &format!("stdin, line 1: {opening}, not '-1'")),
        ("1 2\n5", "stdin: a grid of 1 by 2 needs 2 values, but the input ends after 1"),
        ("1 1\n5\n6", "stdin, line 3: a grid of 1 by 1 needs 1 value, but more follow, from '6' on"),
        ("1 1\nnan", "stdin, line 2: 'nan' is not a number"),
        (
            "40000 40000",
            "stdin: a grid of 40000 by 40000 needs 1600000000 values, but the input ends after 0",
        ),
        (
            "50000 50000",
            "stdin, line 1: a grid of 50000 by 50000 is too large; the limit is 2000000000 cells, or chunks of that size from Python (see docs/dask.md)",
        ),
        (
            "1 1 9007199254740993",
            "stdin, line 1: the integer '9007199254740993' is beyond 2^53, so it cannot be held exactly",
        ),
    ] {
        assert_eq!(contest(text.as_bytes()).unwrap_err(), message);
    }
}

#[test]
fn an_endless_word_is_an_error_and_no_hang() {
    assert!(contest(b"1 1 ".chain(io::repeat(b'x'))).unwrap_err().ends_with("...' is not a number"));
}

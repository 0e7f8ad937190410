//! Files that are read in parts give the same for any number of threads.

use crate::support::input;
use crate::tiff::Tiff;

/// Rows of this many make about three parts.
const SIDE: usize = 700;

/// Each cell holds its number, but for those in `odd`.
fn table(separator: &str, odd: &[(usize, &str)]) -> String {
    let mut cells = Vec::from_iter((0..SIDE * SIDE).map(|cell| cell.to_string()));
    odd.iter().for_each(|&(cell, text)| cells[cell] = text.to_owned());
    Vec::from_iter(cells.chunks(SIDE).map(|row| row.join(separator))).join("\n")
}

fn asc(body: &str) -> String {
    format!("ncols {SIDE}\nnrows {SIDE}\nxllcorner 0\nyllcorner 0\ncellsize 1\n{body}")
}

const MIDDLE: usize = SIDE * SIDE / 2;
const LAST: usize = SIDE * SIDE - 1;

#[test]
fn parts_of_whole_and_decimal_numbers_join_in_order() {
    let spaced = table(" ", &[(7, "NA"), (MIDDLE, "0.5"), (LAST, "NA")]);
    for text in [spaced.replace(' ', ","), asc(&spaced), asc(&spaced.replace('\n', " "))] {
        for threads in [1, 2] {
            let grid = input(&text).threads(threads).raster().grid;
            let odd = (0..=LAST).map(|cell| (cell, grid.get((cell / SIDE, cell % SIDE))));
            let odd = Vec::from_iter(odd.filter(|&(cell, value)| value != Some(cell as f64)));
            assert_eq!(odd, [(7, None), (MIDDLE, Some(0.5)), (LAST, None)]);
        }
    }
}

#[test]
fn the_first_error_in_the_file_is_the_one_told() {
    let bad = table(" ", &[(MIDDLE, "x"), (LAST, "y")]);
    let marks = table(";", &[(9, "1,5"), (LAST, "2.5")]);
    let long = asc(&(table(" ", &[]) + "\n8 x"));
    for (text, opening) in [
        (&bad, "g, line 351: 'x' is not a number"),
        (&asc(&bad), "g, line 356: 'x' is not a number"),
        (&marks, "g, line 1: '1,5' has a comma, but '2.5' on line 700 has a point"),
        (&long, "g, line 706: a grid of 700 by 700 needs 490000 values, but more follow, from '8' on"),
    ] {
        let [one, two] = [1, 2].map(|threads| input(text).threads(threads).result().unwrap_err());
        assert!(one == two && one.starts_with(opening), "{one}");
    }
}

#[test]
fn the_strips_of_a_large_tiff_join_in_order() {
    const SIDE: u32 = 1200;
    let cells = Vec::from_iter((0..SIDE * SIDE).map(|cell| (cell % 251) as u8));
    let tiff = Tiff::of_bytes(&cells).shorts(258, &[8]).longs(256, &[SIDE]).longs(257, &[SIDE]);
    let offsets = Vec::from_iter((0..SIDE).map(|row| 8 + row * SIDE));
    let tiff = tiff.longs(273, &offsets).longs(279, &[SIDE; SIDE as usize]);
    for threads in [1, 2] {
        let grid = tiff.input().threads(threads).raster().grid;
        let side = SIDE as usize;
        assert!(
            cells
                .iter()
                .enumerate()
                .all(|(at, &value)| grid.get((at / side, at % side)) == Some(value.into()))
        );
    }
}

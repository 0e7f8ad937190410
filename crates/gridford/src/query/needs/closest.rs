//! Where two sets of cells come closest, by the distance transform of Felzenszwalb and Huttenlocher (2012).
//!
//! Each column knows its cell of the first set that is nearest to the current row. Along the row, the squared
//! distance to that cell is a parabola, and the lowest of the parabolas gives the nearest cell of all.
//!
//! Time is O(cells). Memory is O(columns), beside the caller's flags.

use crate::cell::{Cell, Shape};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// A column's nearest cell, which is the nearest of all from `from` on, until the next one takes over.
struct Parabola {
    row: usize,
    /// Where the sides are joined, each column also stands one grid's width to the left and to the right.
    col: isize,
    lift: f64,
    from: f64,
}

/// A cell of `first` and a cell of `second`, such that no two are closer. `aspect` is a cell's height over its width.
pub(super) fn closest(shape: Shape, aspect: f64, first: &[bool], second: &[bool]) -> Option<[Cell; 2]> {
    let Shape { rows, cols, wraps } = shape;
    let next_from = |row: usize, col: usize| (row..rows).find(|row| first[row * cols + col]);
    let mut around = soft::collect((0..cols).map(|col| [None, next_from(0, col)]));
    let (mut lowest, mut meter) = (Vec::<Parabola>::new(), Meter::default());
    let mut best: Option<(f64, [Cell; 2])> = None;
    for (row, wanted) in second.chunks(cols).enumerate() {
        meter.count(cols);
        for (col, pair) in around.iter_mut().enumerate().filter(|(_, pair)| pair[1] == Some(row)) {
            *pair = [Some(row), next_from(row + 1, col)];
        }
        if !wanted.contains(&true) {
            continue;
        }
        lowest.clear();
        let (width, beyond) = (cols as isize, if wraps { cols as isize } else { 0 });
        for col in -beyond..width + beyond {
            let candidates = around[col.rem_euclid(width) as usize].into_iter().flatten();
            if let Some(near) = candidates.min_by_key(|near| near.abs_diff(row)) {
                let down = near.abs_diff(row) as f64 * aspect;
                add(&mut lowest, Parabola { row: near, col, lift: down * down, from: f64::NEG_INFINITY });
            }
        }
        let mut at = 0;
        for col in (0..cols).filter(|&col| wanted[col]) {
            while lowest.get(at + 1).is_some_and(|next| next.from < col as f64) {
                at += 1;
            }
            let near = lowest.get(at)?;
            let across = (col as isize - near.col) as f64;
            let squared = across * across + near.lift;
            if best.is_none_or(|best| squared < best.0) {
                let near = Cell { row: near.row, col: near.col.rem_euclid(width) as usize };
                best = Some((squared, [near, Cell { row, col }]));
            }
        }
    }
    best.map(|best| best.1)
}

fn add(lowest: &mut Vec<Parabola>, mut new: Parabola) {
    while let Some(last) = lowest.last() {
        new.from = 0.5 * ((new.lift - last.lift) / (new.col - last.col) as f64 + (new.col + last.col) as f64);
        if new.from > last.from {
            break;
        }
        lowest.pop();
    }
    lowest.soft_push(new);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn no_two_cells_are_closer_than_those_found(
            sides in proptest::collection::vec(0..14_u8, 120), cols in proptest::sample::select(vec![1, 4, 10, 15, 120]),
            wraps: bool, aspect in proptest::sample::select(vec![0.25, 1.0, 3.0]),
        ) {
            let shape = Shape { wraps, ..Shape::new(120 / cols, cols) };
            let [first, second] = [0, 1].map(|side| Vec::from_iter(sides.iter().map(|&it| it == side)));
            let squared = |[a, b]: [Cell; 2]| {
                let across = a.col.abs_diff(b.col);
                let across = if wraps { across.min(cols - across) } else { across };
                (across as f64).powi(2) + (a.row.abs_diff(b.row) as f64 * aspect).powi(2)
            };
            let cells = |flags: &[bool]| Vec::from_iter((0..120).filter(|&at| flags[at]).map(|at| shape.cell(at)));
            let pairs = cells(&first).into_iter().flat_map(|a| cells(&second).into_iter().map(move |b| [a, b]));
            let found = closest(shape, aspect, &first, &second);
            prop_assert_eq!(found.map(squared), pairs.map(squared).reduce(f64::min));
            prop_assert!(found.is_none_or(|[a, b]| first[shape.index(a)] && second[shape.index(b)]));
        }
    }
}

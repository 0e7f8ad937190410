//! The digital straight line, of four, eight or sixteen moves (Bresenham 1965).

use crate::cell::Offset;
use crate::grid::{Moves, NEIGHBOURS};

/// It is made of the two moves between whose directions it runs, mixed as evenly as can be. No cell of it is farther
/// than 0.71 of a cell from the true line, and on even ground no route is shorter.
#[derive(Clone, Copy)]
pub(super) struct DigitalLine {
    pub moves: [u8; 2],
    pub counts: [isize; 2],
}

impl DigitalLine {
    #[inline(always)]
    pub fn new(moves: Moves, (down, right): Offset) -> Self {
        let (long, short) = (down.abs().max(right.abs()), down.abs().min(right.abs()));
        // Each move goes so far along the longer axis, and so far across it.
        let (offsets, counts) = match moves {
            Moves::Four => ([(1, 0), (0, 1)], [long, short]),
            Moves::Sixteen if long >= 2 * short => ([(1, 0), (2, 1)], [long - 2 * short, short]),
            Moves::Sixteen => ([(1, 1), (2, 1)], [2 * short - long, long - short]),
            _ => ([(1, 0), (1, 1)], [long - short, short]),
        };
        let number = |(along, across): Offset| {
            let (rows, cols) = if down.abs() > right.abs() { (along, across) } else { (across, along) };
            number_of((if down < 0 { -rows } else { rows }, if right < 0 { -cols } else { cols }))
        };
        Self { moves: [number(offsets[0]), number(offsets[1])], counts }
    }

    /// Whether some line is made of both.
    #[inline(always)]
    pub fn mixes(moves: Moves, one: u8, other: u8) -> bool {
        let line = Self::new(moves, moved(offset_of(one), other, 1));
        line.counts == [1, 1] && line.moves.contains(&one)
    }

    #[inline(always)]
    pub fn steps(self) -> impl Iterator<Item = u8> {
        let count = self.counts[0] + self.counts[1];
        let mut error = count / 2;
        (0..count).map(move |_| {
            error += self.counts[1];
            let is_second = error >= count;
            error -= count * isize::from(is_second);
            self.moves[usize::from(is_second)]
        })
    }
}

/// A move's place in [`NEIGHBOURS`]. A table is quicker than the search of [`crate::grid::number_of`].
#[inline(always)]
pub(super) fn number_of((down, right): Offset) -> u8 {
    const NUMBERS: [[u8; 5]; 5] = {
        let (mut numbers, mut by) = ([[u8::MAX; 5]; 5], 0);
        while by < NEIGHBOURS.len() {
            numbers[(NEIGHBOURS[by].0 + 2) as usize][(NEIGHBOURS[by].1 + 2) as usize] = by as u8;
            by += 1;
        }
        numbers
    };
    NUMBERS[(down + 2) as usize][(right + 2) as usize]
}

#[inline(always)]
pub(super) fn offset_of(by: u8) -> Offset {
    NEIGHBOURS[usize::from(by)]
}

/// After making a move so many times.
#[inline(always)]
pub(super) fn moved((row, col): Offset, by: u8, times: isize) -> Offset {
    (row + offset_of(by).0 * times, col + offset_of(by).1 * times)
}

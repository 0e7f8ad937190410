//! The jump points that follow one, and whether a goal is in its sight.
//!
//! Of all equal routes, only the one that takes its diagonals first is followed. It turns only beside barriers,
//! so a search needs just those cells. A diagonal run does not end at one: it sends out its straight runs as it goes.

use super::bit_rows::OpenCells;
use super::octile::{moved, runs_between};
use crate::cell::Cell;
use crate::grid::NEIGHBOURS;

/// The number of the first diagonal move.
const DIAGONALS: usize = 4;

/// The runs that leave a jump point.
#[derive(Clone, Copy)]
pub(super) struct Fan {
    /// A bit for each move that they begin with.
    moves: u8,
    /// The steps of each diagonal one.
    diagonals: [u32; 4],
}

impl Fan {
    /// Visits each successor of `from`, with the move that enters it. A run of over `most_steps` may be cut short.
    #[inline(always)]
    pub fn scan(
        map: &OpenCells,
        from: Cell,
        entered: usize,
        most_steps: usize,
        visit: impl FnMut(Cell, usize),
    ) -> Self {
        let (moves, mut scan) = (map.moves_on(from, entered), Scan { map, most_steps, visit });
        scan.go_straight(from, moves);
        let (mut diagonals, mut left) = ([0; 4], moves >> DIAGONALS);
        while left != 0 {
            let nth = left.trailing_zeros() as usize;
            diagonals[nth] = scan.go_diagonally(from, DIAGONALS + nth) as u32;
            left &= left - 1;
        }
        Self { moves, diagonals }
    }

    /// Whether a run that leaves `from` comes to the `goal`.
    #[inline(always)]
    pub fn covers(&self, map: &OpenCells, from: Cell, goal: Cell) -> bool {
        let [(diagonal, diagonals), (side, sides)] = runs_between(from, goal);
        if diagonals > self.diagonals[diagonal - DIAGONALS] as usize {
            return false;
        }
        let turn = moved(from, diagonal, diagonals);
        let moves = if diagonals == 0 { self.moves } else { map.moves_on(turn, diagonal) };
        sides == 0 || moves >> side & 1 == 1 && straight_run(map, turn, side, sides).0 >= sides
    }
}

/// The steps to the next stop, or more than `most`, and in the first case whether that cell is open.
#[inline(always)]
fn straight_run(map: &OpenCells, from: Cell, by: usize, most: usize) -> (usize, bool) {
    let (lines, at, way) = match NEIGHBOURS[by] {
        (0, right) => (&map.rows, map.rows.at(from.row, from.col), right),
        (down, _) => (&map.cols, map.cols.at(from.col, from.row), down),
    };
    let steps = lines.run(at, way < 0, most);
    (steps, steps <= most && lines.is_open(at.wrapping_add_signed(way * steps as isize)))
}

struct Scan<'m, V> {
    map: &'m OpenCells,
    most_steps: usize,
    visit: V,
}

impl<V: FnMut(Cell, usize)> Scan<'_, V> {
    /// Sends a run along each of the side moves among `moves`.
    #[inline(always)]
    fn go_straight(&mut self, from: Cell, moves: u8) {
        self.go_along::<0>(from, moves);
        self.go_along::<1>(from, moves);
        self.go_along::<2>(from, moves);
        self.go_along::<3>(from, moves);
    }

    #[inline(always)]
    fn go_along<const BY: usize>(&mut self, from: Cell, moves: u8) {
        if moves >> BY & 1 == 1
            && let (steps, true) = straight_run(self.map, from, BY, self.most_steps)
        {
            (self.visit)(moved(from, BY, steps), BY);
        }
    }

    /// Returns its steps.
    #[inline(always)]
    fn go_diagonally(&mut self, mut cell: Cell, by: usize) -> usize {
        let mut steps = 0;
        loop {
            let more = self.map.glide(cell, by, self.most_steps - steps);
            (cell, steps) = (moved(cell, by, more), steps + more);
            let moves = self.map.moves_on(cell, by);
            let may_turn = (moves & !(1 << by)) >> DIAGONALS != 0;
            if may_turn {
                (self.visit)(cell, by);
                return steps;
            }
            self.go_straight(cell, moves);
            if moves >> by & 1 == 0 || steps >= self.most_steps {
                return steps;
            }
        }
    }
}

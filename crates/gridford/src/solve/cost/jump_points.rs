//! The shortest way over even ground, by jump point search (Harabor and Grastien 2011).
//!
//! Of all equal routes, only the one that takes its diagonals first is followed. It turns only beside barriers,
//! so A* needs just those cells. A diagonal run is not queued at all: it sends out its straight runs as it goes.
//!
//! Lengths are whole numbers, so equal routes are exactly equal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::dispatch;

use super::bit_rows::OpenCells;
use crate::cell::{Cell, Shape};
use crate::grid::{NEIGHBOURS, number_of};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};
use crate::runtime::vector;

/// Their quotient is √2 to 18 places, and the longest route on the largest grid fits a `u64` twice over.
const SIDE: u64 = 1_311_738_121;
const DIAGONAL: u64 = 1_855_077_841;

/// A move's number, and how many times it is made.
pub(super) type MoveRun = (usize, usize);

/// What a search knows of each cell. It is ready for the next search without being cleared.
pub(super) struct Nodes {
    shape: Shape,
    /// The length so far, the cell that the way came from, and the number of the search that wrote this.
    known: Vec<(u64, u32, u32)>,
    searches: u32,
    /// An entry is the length with what is left, then the cell, then the move that entered it.
    heap: BinaryHeap<Reverse<u128>>,
    /// Entries that are as good as the one last taken, and so skip the heap.
    on_course: Vec<u128>,
}

struct JumpPointSearch<'s> {
    nodes: &'s mut Nodes,
    map: &'s OpenCells,
    goal: Cell,
    /// The cell that runs are being sent from, and its key.
    origin: u32,
    key: u64,
}

impl Nodes {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            known: soft::zeros(shape.cells()),
            searches: 0,
            heap: BinaryHeap::new(),
            on_course: Vec::new(),
        }
    }

    /// The start of a shortest way to `goal`, and its runs, unless it is longer than so many side steps.
    pub fn search(
        &mut self,
        map: &OpenCells,
        starts: &[usize],
        goal: usize,
        most_steps: f64,
    ) -> Option<(Cell, Vec<MoveRun>)> {
        if self.searches == u32::MAX {
            *self = Self::new(self.shape);
        }
        self.searches += 1;
        self.heap.clear();
        self.on_course.clear();
        let longest = (most_steps * SIDE as f64) as u64;
        let mut search = JumpPointSearch { goal: self.shape.cell(goal), nodes: self, map, origin: 0, key: 0 };
        // No vectors are used, but the same processors count zeros faster.
        dispatch!(vector::level(), _ => search.run(starts, longest)).then(|| self.runs_to(goal))
    }

    fn runs_to(&self, mut cell: usize) -> (Cell, Vec<MoveRun>) {
        let mut runs = Vec::new();
        while self.known[cell].1 as usize != cell {
            let before = self.known[cell].1 as usize;
            let (from, to) = (self.shape.cell(before), self.shape.cell(cell));
            let (down, right) = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
            let (rows, cols) = (down.unsigned_abs(), right.unsigned_abs());
            let straight = if rows > cols { (down.signum(), 0) } else { (0, right.signum()) };
            runs.soft_push((number_of(straight), rows.abs_diff(cols)));
            runs.soft_push((number_of((down.signum(), right.signum())), rows.min(cols)));
            cell = before;
        }
        runs.reverse();
        (self.shape.cell(cell), runs)
    }
}

impl JumpPointSearch<'_> {
    #[inline(always)]
    fn run(&mut self, starts: &[usize], longest: u64) -> bool {
        let shape = self.nodes.shape;
        for &start in starts {
            self.origin = start as u32;
            self.reach(shape.cell(start), OpenCells::NO_MOVE, 0);
        }
        let mut meter = Meter::default();
        while let Some(entry) =
            self.nodes.on_course.pop().or_else(|| self.nodes.heap.pop().map(|entry| entry.0))
        {
            meter.count(1);
            (self.key, self.origin) = ((entry >> u64::BITS) as u64, (entry >> u32::BITS) as u32);
            let cols = shape.cols as u32;
            let cell = Cell { row: (self.origin / cols) as usize, col: (self.origin % cols) as usize };
            if self.key > longest || cell == self.goal {
                return self.key <= longest;
            }
            let length = self.nodes.known[self.origin as usize].0;
            if self.key == length + self.left_from(cell) {
                let moves = self.map.moves_on(cell, entry as u32 as usize);
                self.go_straight(cell, moves, length);
                let mut diagonals = moves & DIAGONALS;
                while diagonals != 0 {
                    self.go_diagonally(cell, diagonals.trailing_zeros() as usize, length);
                    diagonals &= diagonals - 1;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn left_from(&self, cell: Cell) -> u64 {
        let (rows, cols) = (cell.row.abs_diff(self.goal.row) as u64, cell.col.abs_diff(self.goal.col) as u64);
        rows.max(cols) * SIDE + rows.min(cols) * (DIAGONAL - SIDE)
    }

    #[inline(always)]
    fn reach(&mut self, cell: Cell, entered: usize, length: u64) {
        let (index, key) = (self.nodes.shape.index(cell), length + self.left_from(cell));
        let known = &mut self.nodes.known[index];
        if known.2 != self.nodes.searches || length < known.0 {
            *known = (length, self.origin, self.nodes.searches);
            let entry = u128::from(key) << u64::BITS | (index as u128) << u32::BITS | entered as u128;
            if key == self.key {
                self.nodes.on_course.soft_push(entry)
            } else {
                self.nodes.heap.soft_push(Reverse(entry))
            }
        }
    }

    /// Sends a run along each of the side moves among `moves`.
    #[inline(always)]
    fn go_straight(&mut self, from: Cell, moves: u8, length: u64) {
        self.go_along::<0>(from, moves, length);
        self.go_along::<1>(from, moves, length);
        self.go_along::<2>(from, moves, length);
        self.go_along::<3>(from, moves, length);
    }

    #[inline(always)]
    fn go_along<const BY: usize>(&mut self, from: Cell, moves: u8, length: u64) {
        if moves >> BY & 1 == 0 {
            return;
        }
        let (down, right) = NEIGHBOURS[BY];
        let line_and_place = |cell: Cell| if down == 0 { (cell.row, cell.col) } else { (cell.col, cell.row) };
        let ((line, place), (goal_line, goal_place)) = (line_and_place(from), line_and_place(self.goal));
        let (lines, way) = (if down == 0 { &self.map.rows } else { &self.map.cols }, down + right);
        let at = lines.at(line, place);
        let steps = lines.run(at, way < 0);
        let to_goal = (goal_place.wrapping_sub(place) as isize * way) as usize;
        if line == goal_line && to_goal <= steps {
            self.reach(self.goal, BY, length + to_goal as u64 * SIDE);
        } else if lines.is_open(at.wrapping_add_signed(way * steps as isize)) {
            self.reach(moved(from, BY, steps), BY, length + steps as u64 * SIDE);
        }
    }

    #[inline(always)]
    fn go_diagonally(&mut self, mut cell: Cell, by: usize, mut length: u64) {
        loop {
            (cell, length) = (moved(cell, by, 1), length + DIAGONAL);
            let moves = self.map.moves_on(cell, by);
            let may_turn = moves & DIAGONALS & !(1 << by) != 0;
            if may_turn || cell == self.goal {
                return self.reach(cell, by, length);
            }
            self.go_straight(cell, moves, length);
            if moves >> by & 1 == 0 {
                return;
            }
        }
    }
}

/// The bits of the diagonal moves.
const DIAGONALS: u8 = 0b1111_0000;

#[inline(always)]
fn moved(cell: Cell, by: usize, steps: usize) -> Cell {
    let (down, right) = NEIGHBOURS[by];
    Cell {
        row: cell.row.wrapping_add_signed(down * steps as isize),
        col: cell.col.wrapping_add_signed(right * steps as isize),
    }
}

//! The shortest way over even ground, by jump point search (Harabor and Grastien 2011).
//!
//! Of all equal routes, only the one that takes its diagonals first is followed. It turns only beside barriers,
//! so A* needs just those cells. A diagonal run is not queued at all: it sends out its straight runs as it goes.
//!
//! Lengths are whole numbers, so equal routes are exactly equal.
//!
//! Runs cross all the open ground that they meet. So a short journey is first tried under a low limit, which cuts them
//! short and changes nothing else.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::dispatch;

use super::bit_rows::OpenCells;
use super::octile::{MoveRun, moved, octile_length, runs_between};
use crate::cell::{Cell, Shape};
use crate::grid::NEIGHBOURS;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::Grow;
use crate::runtime::vector;
use crate::solve::sparse::SparseArray;

/// Their quotient is √2 to 18 places, and the longest route on the largest grid fits a `u64` twice over.
const SIDE: u64 = 1_311_738_121;
const DIAGONAL: u64 = 1_855_077_841;

/// The first limit is the straight distance and so many steps, unless that is too many for it to save much.
const SPARE_STEPS: u64 = if cfg!(test) { 1 } else { 8 };
const MOST_STEPS_OF_A_TRIAL: usize = 128;
/// A trial that fails is wasted, so its runs must be so many times shorter than the grid's longer side.
const SIDE_PER_TRIAL: usize = if cfg!(test) { 1 } else { 12 };

/// Pages are kept from one search to the next while they have no more bytes, which the cache holds.
const MOST_KEPT: usize = 1 << 20;

/// The bits of the diagonal moves.
const DIAGONALS: u8 = 0b1111_0000;

/// What a search knows of each cell.
pub(super) struct Nodes {
    shape: Shape,
    /// The length so far, the cell that the way came from, and the number of the search that wrote this.
    known: SparseArray<(u64, u32, u32)>,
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
    /// No longer way is followed. Nor, then, is a run of more than so many steps.
    longest: u64,
    most_steps: usize,
}

impl Nodes {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            known: SparseArray::new(shape.cells(), (0, 0, 0)),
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
        let (shape, longest) = (self.shape, (most_steps * SIDE as f64) as u64);
        let to_goal = |&start: &usize| octile_length(shape.cell(start), shape.cell(goal), SIDE, DIAGONAL);
        let straight = starts.iter().map(to_goal).min()?;
        let trials = std::iter::successors(Some(straight + SPARE_STEPS * SIDE), |limit| limit.checked_mul(4));
        let most = MOST_STEPS_OF_A_TRIAL.min(shape.rows.max(shape.cols) / SIDE_PER_TRIAL) as u64;
        let trials = trials.take_while(|&limit| limit < longest.min(most * SIDE));
        trials
            .chain([longest])
            .any(|limit| self.reaches(map, starts, goal, limit))
            .then(|| self.runs_to(goal))
    }

    fn reaches(&mut self, map: &OpenCells, starts: &[usize], goal: usize, longest: u64) -> bool {
        if self.known.bytes() > MOST_KEPT || self.searches == u32::MAX {
            self.known.clear();
            self.searches = 0;
        }
        self.searches += 1;
        self.heap.clear();
        self.on_course.clear();
        let (goal, most_steps) = (self.shape.cell(goal), (longest / SIDE).try_into().unwrap_or(usize::MAX));
        let mut search = JumpPointSearch { nodes: self, map, goal, origin: 0, key: 0, longest, most_steps };
        // No vectors are used, but the same processors count zeros faster.
        dispatch!(vector::level(), _ => search.run(starts))
    }

    fn runs_to(&self, mut cell: usize) -> (Cell, Vec<MoveRun>) {
        let mut runs = Vec::new();
        while self.known[cell].1 as usize != cell {
            let before = self.known[cell].1 as usize;
            runs.soft_extend(runs_between(self.shape.cell(before), self.shape.cell(cell)).into_iter().rev());
            cell = before;
        }
        runs.reverse();
        (self.shape.cell(cell), runs)
    }
}

impl JumpPointSearch<'_> {
    #[inline(always)]
    fn run(&mut self, starts: &[usize]) -> bool {
        let (shape, longest) = (self.nodes.shape, self.longest);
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
        octile_length(cell, self.goal, SIDE, DIAGONAL)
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
        let steps = lines.run(at, way < 0, self.most_steps);
        let to_goal = (goal_place.wrapping_sub(place) as isize * way) as usize;
        if line == goal_line && to_goal <= steps.min(self.most_steps) {
            self.reach(self.goal, BY, length + to_goal as u64 * SIDE);
        } else if steps <= self.most_steps && lines.is_open(at.wrapping_add_signed(way * steps as isize)) {
            self.reach(moved(from, BY, steps), BY, length + steps as u64 * SIDE);
        }
    }

    #[inline(always)]
    fn go_diagonally(&mut self, mut cell: Cell, by: usize, mut length: u64) {
        let (down, right) = NEIGHBOURS[by];
        loop {
            // In line with the goal, a straight run may find that. A line that lies behind is very far.
            let ahead =
                |goal: usize, at: usize, way: isize| (goal.wrapping_sub(at) as isize * way - 1) as usize;
            let short_of_line =
                ahead(self.goal.row, cell.row, down).min(ahead(self.goal.col, cell.col, right));
            let steps = self.map.glide(cell, by, short_of_line.min(self.most_steps).saturating_add(1));
            (cell, length) = (moved(cell, by, steps), length + steps as u64 * DIAGONAL);
            let moves = self.map.moves_on(cell, by);
            let may_turn = moves & DIAGONALS & !(1 << by) != 0;
            if may_turn || cell == self.goal {
                return self.reach(cell, by, length);
            }
            self.go_straight(cell, moves, length);
            if moves >> by & 1 == 0 || length > self.longest {
                return;
            }
        }
    }
}

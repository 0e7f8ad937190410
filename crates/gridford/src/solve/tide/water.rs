//! The steps of the rule `tide`, and the times found so far, as both of its searches use them.

use std::f64::consts::SQRT_2;

use crate::cell::{Cell, Shape};
use crate::grid::{Corners, Moves};
use crate::rules::{Task, Tide};

/// A cell in a queue. Its row and column spare a division, and take half the room of a [`Cell`].
#[derive(Clone, Copy)]
pub(super) struct Spot {
    row: u32,
    col: u32,
}

impl Spot {
    #[inline(always)]
    pub fn new(cell: Cell) -> Self {
        Self { row: cell.row as u32, col: cell.col as u32 }
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell { row: self.row as usize, col: self.col as usize }
    }
}

/// The earliest arrival found for each cell.
///
/// Each time's bits are inverted. Zeroed memory then means "never", so a short journey loads few of its pages.
pub(super) struct Times(Vec<u64>);

impl Times {
    pub fn new(shape: Shape) -> Self {
        Self(vec![0; shape.cells()])
    }

    /// NaN if the cell is unreached.
    #[inline(always)]
    pub fn get(&self, cell: usize) -> f64 {
        f64::from_bits(!self.0[cell])
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, time: f64) {
        self.0[cell] = !time.to_bits();
    }

    /// Times are not negative, so they are ordered as their bits are.
    #[inline(always)]
    pub fn improves(&self, cell: usize, time: f64) -> bool {
        !time.to_bits() > self.0[cell]
    }

    pub fn into_field(self) -> Vec<f64> {
        self.0.into_iter().map(|bits| if bits == 0 { f64::NAN } else { f64::from_bits(!bits) }).collect()
    }
}

/// A step that would improve a cell, if it ends in time.
pub(super) struct Step {
    pub to: Cell,
    pub index: usize,
    pub by_move: usize,
    pub ends: f64,
    pub deadline: f64,
}

/// The rule, compiled for one kind of traveller and one number of moves.
pub(super) struct Water<'a, const ON_FOOT: bool, const MOVES: usize> {
    rule: &'a Tide<'a>,
    task: &'a Task,
    pub shape: Shape,
}

impl<'a, const ON_FOOT: bool, const MOVES: usize> Water<'a, ON_FOOT, MOVES> {
    pub fn new(rule: &'a Tide<'a>, task: &'a Task) -> Self {
        Self { rule, task, shape: rule.grid.shape() }
    }

    /// The starts that can be stood on at time 0.
    pub fn starts(&self) -> impl Iterator<Item = usize> {
        let in_time = |&start: &usize| self.task.max >= 0.0 && (!ON_FOOT || self.closes(start) >= 0.0);
        self.task.starts.iter().copied().filter(in_time)
    }

    /// When a boat can first enter a cell: never is +∞.
    #[inline(always)]
    fn opens(&self, cell: usize) -> f64 {
        let lacking = self.rule.draft - (self.rule.level - self.rule.grid.value(cell));
        let wait = if lacking <= 0.0 { 0.0 } else { lacking / self.rule.rise };
        if wait.is_nan() { f64::INFINITY } else { wait }
    }

    /// When a walker can last stand on a cell: never is -∞.
    #[inline(always)]
    fn closes(&self, cell: usize) -> f64 {
        let spare = self.rule.wade - (self.rule.level - self.rule.grid.value(cell));
        match (spare >= 0.0, self.rule.rise > 0.0) {
            (true, true) => spare / self.rule.rise,
            (true, false) => f64::INFINITY,
            (false, _) => f64::NEG_INFINITY,
        }
    }

    /// Calls `visit` with each step from `here` that ends before its cell's present time.
    #[inline(always)]
    pub fn steps(&self, here: Cell, times: &mut Times, mut visit: impl FnMut(Step, &mut Times)) {
        let from = self.shape.index(here);
        let time = times.get(from);
        let must_leave = if ON_FOOT { earlier(self.task.max, self.closes(from)) } else { self.task.max };
        for (by_move, &(down, right)) in Moves::Eight.offsets()[..MOVES].iter().enumerate() {
            let Some(to) = self.shape.shifted(here, (down, right)) else { continue };
            let index = self.shape.index(to);
            let diagonal = down != 0 && right != 0;
            let soonest = time + if diagonal { SQRT_2 } else { 1.0 };
            if !times.improves(index, soonest) {
                continue;
            }
            let beside = [from.wrapping_add_signed(right), index.wrapping_add_signed(-right)];
            let corners = if diagonal { self.rule.corners } else { Corners::Any };
            let (ends, deadline) = if ON_FOOT {
                (soonest, earlier(must_leave, self.last_end(index, beside, corners)))
            } else {
                (later(soonest, self.first_end(index, beside, corners)), must_leave)
            };
            if times.improves(index, ends) {
                visit(Step { to, index, by_move, ends, deadline }, times);
            }
        }
    }

    #[inline(always)]
    fn first_end(&self, cell: usize, [a, b]: [usize; 2], corners: Corners) -> f64 {
        match corners {
            Corners::Any => self.opens(cell),
            Corners::One => later(self.opens(cell), earlier(self.opens(a), self.opens(b))),
            Corners::Both => later(self.opens(cell), later(self.opens(a), self.opens(b))),
        }
    }

    #[inline(always)]
    fn last_end(&self, cell: usize, [a, b]: [usize; 2], corners: Corners) -> f64 {
        match corners {
            Corners::Any => self.closes(cell),
            Corners::One => earlier(self.closes(cell), later(self.closes(a), self.closes(b))),
            Corners::Both => earlier(self.closes(cell), earlier(self.closes(a), self.closes(b))),
        }
    }
}

// No time is NaN, so these can be one instruction where `f64::min` and `f64::max` are several.

#[inline(always)]
fn earlier(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn later(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

//! A journey's goals: the best one reached, and the least that is left to pay from any cell (Hart, Nilsson and
//! Raphael 1968).

use super::course::Course;
use super::medium::Medium;
use super::values::Area;
use crate::cell::{Cell, Shape};
use crate::grid::{EAST, MoveLengths, Moves, NEIGHBOURS, SOUTH};
use crate::solve::cell_set::CellSet;

/// With steps priced outside this range, a sum of them could overflow, or round out of proportion.
pub(in crate::solve) const SAFE_PRICES: std::ops::Range<f64> = 1e-280..1e280;

pub(super) struct Aim<'a> {
    shape: Shape,
    pub goals: &'a [usize],
    goal_set: CellSet<'a>,
    /// The smallest rectangle that holds every goal.
    target: Area,
    run: Option<ClearRun>,
    /// The least value seen at a goal, and that goal.
    best: (f64, Option<usize>),
}

/// The price of a run over open ground, which takes diagonals until it is in line, and then goes straight.
#[derive(Clone, Copy)]
struct ClearRun {
    row: f64,
    col: f64,
    diagonal: f64,
}

impl ClearRun {
    /// The dearest such run that no move undercuts.
    fn below(lengths: &MoveLengths, moves: Moves, pace: f64) -> Option<Self> {
        let (row, col) = (lengths[SOUTH], lengths[EAST]);
        let diagonals = if moves == Moves::Four { &[] } else { &lengths[4..8] };
        let diagonal = diagonals.iter().copied().fold(row + col, f64::min);
        let run = Self { row: row.min(diagonal), col: col.min(diagonal), diagonal };
        let share = |by: usize| {
            lengths[by] / run.price(NEIGHBOURS[by].0.unsigned_abs(), NEIGHBOURS[by].1.unsigned_abs())
        };
        let scale = pace * (0..moves.offsets().len()).map(share).fold(1.0, f64::min);
        let [row, col, diagonal] = [run.row, run.col, run.diagonal].map(|length| scale * length);
        [row, col, diagonal].iter().all(|price| SAFE_PRICES.contains(price)).then_some(Self {
            row,
            col,
            diagonal,
        })
    }

    #[inline(always)]
    fn price(self, rows: usize, cols: usize) -> f64 {
        let both = rows.min(cols);
        let count = |steps: usize| f64::from(steps as u32);
        count(both) * self.diagonal + count(rows - both) * self.row + count(cols - both) * self.col
    }
}

impl<'a> Aim<'a> {
    /// No step costs less than `pace` times its length.
    pub fn new<M: Medium>(course: &Course<M>, goals: &'a [usize], pace: f64) -> Self {
        let shape = course.shape;
        let mut target = Area::NONE;
        goals.iter().for_each(|&goal| target.grow(&Area::of(shape.cell(goal))));
        let run =
            (pace > 0.0).then(|| ClearRun::below(&course.lengths.shortest(), course.moves, pace)).flatten();
        Self { shape, goals, goal_set: CellSet::new(shape, goals), target, run, best: (f64::INFINITY, None) }
    }

    pub fn is_steered(&self) -> bool {
        self.run.is_some()
    }

    /// No way from `cell` to a goal adds less than this, but for rounding.
    #[inline(always)]
    pub fn left_to_pay(&self, cell: Cell) -> f64 {
        let Some(run) = self.run else { return 0.0 };
        let Area { rows, cols } = &self.target;
        let down = rows.start.saturating_sub(cell.row) + cell.row.saturating_sub(rows.end - 1);
        let mut across = cols.start.saturating_sub(cell.col) + cell.col.saturating_sub(cols.end - 1);
        if self.shape.wraps {
            across = across.min(self.shape.cols - (cols.len() - 1) - across);
        }
        run.price(down, across)
    }

    /// Takes note of a cell's value, in case it is a goal.
    #[inline(always)]
    pub fn see(&mut self, cell: usize, value: f64) {
        if self.goal_set.contains(cell) && value < self.best.0 {
            self.best = (value, Some(cell));
        }
    }

    /// Whether a journey that must come to at least `total` is no better than one that is known.
    #[inline(always)]
    pub fn is_met(&self, total: f64) -> bool {
        self.best.1.is_some() && self.best.0 <= total
    }

    pub fn best_goal(&self) -> Option<usize> {
        self.best.1
    }
}

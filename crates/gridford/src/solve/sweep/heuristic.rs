//! A* (Hart, Nilsson and Raphael 1968): a lower bound on the cost from any cell to a goal, and the best value at a goal
//! so far. A cell whose value and bound add up to that need not be looked at.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::labels::Rect;
use super::landmarks::{LandmarkBound, Landmarks};
use super::medium::{Medium, SAFE_PRICES};
use super::site_bound::SiteBound;
use super::stencil::Stencil;
use crate::cell::{Cell, Shape};
use crate::grid::{EAST, Lengths, MoveLengths, Moves, NEIGHBOURS, SOUTH};
use crate::real::Real;
use crate::solve::cell_set::CellSet;

/// More than rounding can add to a sum over any grid's cells.
const THOROUGHNESS: f64 = 1.0 + 1e-6;

/// What a journey is steered by.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Steering<'l> {
    /// No step costs less than this times its length. It may be 0.
    pub pace: f64,
    pub landmarks: Option<&'l Landmarks>,
}

pub(in crate::solve) struct Heuristic<'a> {
    shape: Shape,
    pub goals: &'a [usize],
    goal_set: CellSet<'a>,
    /// The smallest rectangle that holds every goal.
    target: Rect,
    octile: Option<OctileDistance>,
    landmarks: Option<LandmarkBound<'a>>,
    /// What one of their levels is worth, and what it counts for in a consistent bound.
    units: [f64; 2],
    /// If the goals are the cells of sites that are all wanted.
    sites: Option<SiteBound>,
    /// The bits of the least value seen at a goal, or of the bound for those sites.
    best: AtomicU64,
    is_thorough: AtomicBool,
}

/// The price of a run over open ground, which takes diagonals until it is in line, and then goes straight.
#[derive(Clone, Copy)]
struct OctileDistance {
    row: f64,
    col: f64,
    diagonal: f64,
}

impl OctileDistance {
    /// The greatest such distance that is admissible: no single move costs less than it says.
    fn below(lengths: &MoveLengths, moves: Moves, pace: f64) -> Option<Self> {
        let (row, col) = (lengths[SOUTH], lengths[EAST]);
        let diagonals = if moves == Moves::Four { &[] } else { &lengths[4..8] };
        let diagonal = diagonals.iter().copied().fold(row + col, f64::min);
        let octile = Self { row: row.min(diagonal), col: col.min(diagonal), diagonal };
        let share = |by: usize| {
            lengths[by] / octile.price(NEIGHBOURS[by].0.unsigned_abs(), NEIGHBOURS[by].1.unsigned_abs())
        };
        let scale = pace * (0..moves.offsets().len()).map(share).fold(1.0, f64::min);
        let [row, col, diagonal] = [octile.row, octile.col, octile.diagonal].map(|length| scale * length);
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

impl<'a> Heuristic<'a> {
    /// No step costs less than `pace` times its length.
    pub fn new<M: Medium>(stencil: &Stencil<M>, goals: &'a [usize], pace: f64) -> Self {
        Self::over(stencil.shape, stencil.lengths, stencil.moves, goals, pace)
    }

    pub fn over(shape: Shape, lengths: &Lengths, moves: Moves, goals: &'a [usize], pace: f64) -> Self {
        let mut target = Rect::NONE;
        goals.iter().for_each(|&goal| target.grow(&Rect::of(shape.cell(goal))));
        let octile = (pace > 0.0).then(|| OctileDistance::below(&lengths.shortest(), moves, pace)).flatten();
        Self {
            shape,
            goals,
            goal_set: CellSet::new(shape, goals),
            target,
            octile,
            landmarks: None,
            units: [0.0; 2],
            sites: None,
            best: AtomicU64::new(f64::INFINITY.to_bits()),
            is_thorough: AtomicBool::new(false),
        }
    }

    /// Rounding can add a level to what a step changes the bound by. A lesser unit makes up for that in the cheapest step.
    pub fn with(self, landmarks: Option<&'a Landmarks>) -> Self {
        let Some(landmarks) = landmarks else { return self };
        let (unit, step) = (landmarks.unit, self.octile.map_or(0.0, |octile| octile.row.min(octile.col)));
        let units = [unit, unit * (step / (step + unit))];
        Self { landmarks: Some(landmarks.towards(self.goals)), units, ..self }
    }

    /// Makes the search go on until each of `sites` has its final value. Their cells are the goals.
    pub fn for_each_site(self, sites: &[&[usize]]) -> Self {
        self.become_thorough();
        Self { sites: Some(SiteBound::new(sites)), ..self }
    }

    pub fn is_steered(&self) -> bool {
        self.octile.is_some() || self.landmarks.is_some()
    }

    /// No way from `cell` to a goal adds less than this, but for rounding. No step lowers it by more than its cost, so a heap
    /// takes each cell once.
    #[inline(always)]
    pub fn lower_bound(&self, cell: Cell) -> f64 {
        self.bound(cell, self.units[1])
    }

    /// A greater bound, which a step may lower by more than its cost.
    #[inline(always)]
    pub fn tight_bound(&self, cell: Cell) -> f64 {
        self.bound(cell, self.units[0])
    }

    #[inline(always)]
    fn bound(&self, cell: Cell, unit: f64) -> f64 {
        let over_open_ground = self.over_open_ground(cell);
        self.landmarks
            .as_ref()
            .map_or(over_open_ground, |it| (unit * it.levels_from(cell)).greater(over_open_ground))
    }

    #[inline(always)]
    fn over_open_ground(&self, cell: Cell) -> f64 {
        let Some(octile) = self.octile else { return 0.0 };
        let Rect { rows, cols } = &self.target;
        let down = rows.start.saturating_sub(cell.row) + cell.row.saturating_sub(rows.end - 1);
        let mut across = cols.start.saturating_sub(cell.col) + cell.col.saturating_sub(cols.end - 1);
        if self.shape.wraps {
            across = across.min(self.shape.cols - (cols.len() - 1) - across);
        }
        octile.price(down, across)
    }

    #[inline(always)]
    pub fn is_goal(&self, cell: usize) -> bool {
        self.goal_set.contains(cell)
    }

    /// Takes note of a cell's value, in case it is a goal.
    #[inline(always)]
    pub fn note_value(&self, cell: usize, value: f64) {
        if self.is_goal(cell) && value < self.best() {
            let best = self.sites.as_ref().map_or(value, |sites| sites.note(cell, value));
            self.best.fetch_min(best.to_bits(), Relaxed);
        }
    }

    #[inline(always)]
    fn best(&self) -> f64 {
        f64::from_bits(self.best.load(Relaxed))
    }

    /// Makes the search go on until every cell of every best route has its final value. The route that is traced
    /// then does not depend on the order of the work.
    pub fn become_thorough(&self) {
        self.is_thorough.store(true, Relaxed);
    }

    /// Whether a journey that must cost at least `total` can be left out.
    #[inline(always)]
    pub fn can_prune(&self, total: f64) -> bool {
        let best = self.best();
        best <= total
            && if self.is_thorough.load(Relaxed) { best * THOROUGHNESS < total } else { best < f64::INFINITY }
    }

    /// The first goal that has the best value.
    pub fn best_goal(&self, values: &[f64]) -> Option<usize> {
        self.goals.iter().copied().find(|&goal| values[goal] == self.best())
    }
}

//! The rule `jump`: the fewest jumps over gaps.

use super::{Arrival, Definition, Ground, Terms};
use crate::cell::{Cell, Offset, Shape};
use crate::error::{Error, Obstacle};
use crate::grid::{Grid, Moves};

/// The fewest jumps from ground to ground.
///
/// Walking to a neighbouring ground cell is free. A jump goes over anything, NoData too, and counts 1. Between
/// two jumps, a route walks the fewest steps. The field is `i32`.
///
/// ```
/// use gridford::{Grid, Jump, Rule};
///
/// let ground = Grid::new(1, 5, vec![1, 1, 0, 0, 1])?;
/// assert_eq!(Jump::new(&ground).route((0, 0), (0, 4))?.value(), None);
/// assert_eq!(Jump::new(&ground).gap(2).route((0, 0), (0, 4))?.value(), Some(1.0));
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Jump<'g> {
    pub(crate) grid: &'g Grid<'g>,
    pub(crate) ground: Ground,
    pub(crate) gap: usize,
    pub(crate) reach: Reach,
    pub(crate) moves: Moves,
}

/// The shape of a jump's range, for a change of `dr` rows and `dc` columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// `|dr| + |dc| <= gap + 1`
    Diamond,
    /// `dr² + dc² <= (gap + 1)²`
    Disc,
    /// `max(|dr|, |dc|) <= gap + 1`
    Square,
    /// As the diamond, but along a row or a column only.
    Line,
}

impl<'g> Jump<'g> {
    /// The rule where every cell but 0 is ground, with a gap of 1, a diamond's reach and four moves.
    pub fn new(grid: &'g Grid<'g>) -> Self {
        Self { grid, ground: Ground::Except(0.0), gap: 1, reach: Reach::Diamond, moves: Moves::Four }
    }

    /// Sets how many cells a straight jump clears.
    pub fn gap(self, gap: usize) -> Self {
        Self { gap, ..self }
    }

    /// Sets the shape of a jump's range.
    pub fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Sets which values are ground.
    pub fn ground(self, ground: Ground) -> Self {
        Self { ground: ground.rounded_for(self.grid), ..self }
    }

    /// Sets the neighbours that can be walked to.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Whether a cell is ground.
    pub fn is_ground(&self, cell: impl Into<Cell>) -> bool {
        self.grid.get(cell).is_some_and(|value| self.ground.contains(value))
    }

    pub(crate) fn in_reach(&self, rows_apart: usize, cols_apart: usize) -> bool {
        let (dr, dc) = (rows_apart as u128, cols_apart as u128);
        let range = self.gap as u128 + 1;
        match self.reach {
            Reach::Diamond => dr + dc <= range,
            Reach::Disc => dr * dr + dc * dc <= range.saturating_mul(range),
            Reach::Square => dr.max(dc) <= range,
            Reach::Line => dr + dc <= range && (dr == 0 || dc == 0),
        }
    }

    /// The definition without its jumps.
    pub(crate) fn walks(&self) -> impl Definition {
        JumpSteps { rule: self, jumps: false }
    }
}

impl Terms for Jump<'_> {
    fn grid(&self) -> &Grid<'_> {
        self.grid
    }

    fn neighbours(&self) -> Moves {
        self.moves
    }

    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }

    fn obstacle(&self, cell: usize) -> Option<Obstacle> {
        match self.grid.value(cell) {
            value if value.is_nan() => Some(Obstacle::NoData),
            value => (!self.ground.contains(value)).then_some(Obstacle::NotGround),
        }
    }

    fn definition(&self) -> impl Definition {
        JumpSteps { rule: self, jumps: true }
    }
}

struct JumpSteps<'r> {
    rule: &'r Jump<'r>,
    jumps: bool,
}

impl JumpSteps<'_> {
    fn can_jump(&self, (down, right): Offset) -> bool {
        self.jumps && (down, right) != (0, 0) && self.rule.in_reach(down.unsigned_abs(), right.unsigned_abs())
    }
}

impl Definition for JumpSteps<'_> {
    fn shape(&self) -> Shape {
        self.rule.grid.shape()
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        self.rule.obstacle(cell).is_none().then_some((cell, 0.0))
    }

    fn steps(&self, (cell, jumps): Arrival, mut visit: impl FnMut(Arrival)) {
        let shape = self.shape();
        let is_ground = |cell: &usize| self.rule.obstacle(*cell).is_none();
        for next in shape.around(cell, self.rule.moves.offsets()).filter(is_ground) {
            visit((next, jumps));
        }
        if self.jumps {
            let span = |cells: usize| self.rule.gap.min(cells) as isize + 1;
            let (rows, cols) = (span(shape.rows), span(shape.cols));
            let square = (-rows..=rows).flat_map(|down| (-cols..=cols).map(move |right| (down, right)));
            for offset in square.filter(|&offset| self.can_jump(offset)) {
                shape.around(cell, &[offset]).filter(is_ground).for_each(|next| visit((next, jumps + 1.0)));
            }
        }
    }

    /// Tests the one offset, since a wide gap has too many to list at each step of a route.
    fn step_to(&self, (from, jumps): Arrival, cell: usize, value: f64) -> Option<usize> {
        let (a, b) = (self.shape().cell(from), self.shape().cell(cell));
        let offset = (b.row as isize - a.row as isize, b.col as isize - a.col as isize);
        let walked = value == jumps && self.rule.moves.offsets().contains(&offset);
        let jumped = value == jumps + 1.0 && self.can_jump(offset);
        ((walked || jumped) && self.rule.obstacle(cell).is_none()).then_some(cell)
    }
}

//! The rule `jump`: the fewest jumps over gaps.

use super::{Arrival, Definition, Ground, Terms, bad_option, refuse_knights};
use crate::cell::{Cell, Offset, Shape};
use crate::error::{Error, Obstacle};
use crate::grid::{Grid, Moves};
use crate::place::Places;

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
    pub(crate) grid: Grid<'g>,
    pub(crate) avoid: Places,
    pub(crate) ground: Ground,
    pub(crate) gap: Gap,
    pub(crate) reach: Reach,
    pub(crate) moves: Moves,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Gap {
    Cells(usize),
    Metres(f64),
}

/// A gap in metres is widened by this share, since three cells of 0.1 m come to more than 0.3 m in binary.
const ROUNDING: f64 = 1e-9;

/// The shape of a jump's range, for a change of `dr` rows and `dc` columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        Self {
            grid: grid.view(),
            avoid: Places::none(),
            ground: Ground::Except(0.0),
            gap: Gap::Cells(1),
            reach: Reach::Diamond,
            moves: Moves::Four,
        }
    }

    /// Sets how many cells a straight jump clears.
    pub fn gap(self, gap: usize) -> Self {
        Self { gap: Gap::Cells(gap), ..self }
    }

    /// Sets the gap as the greatest distance between two cells' nearest edges, in place of a gap and a reach.
    ///
    /// It is measured with [`Grid::cell_size`].
    pub fn gap_metres(self, metres: f64) -> Self {
        Self { gap: Gap::Metres(metres * (1.0 + ROUNDING)), ..self }
    }

    /// Sets the shape of a jump's range.
    pub fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Sets which values are ground.
    pub fn ground(self, ground: Ground) -> Self {
        Self { ground: ground.rounded_for(&self.grid), ..self }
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
        let range = match self.gap {
            Gap::Cells(gap) => gap as u128 + 1,
            Gap::Metres(gap) => {
                let (width, height) = self.grid.lengths().cell_size();
                let between = |apart: usize, side: f64| apart.saturating_sub(1) as f64 * side;
                return libm::hypot(between(rows_apart, height), between(cols_apart, width)) <= gap;
            }
        };
        let (dr, dc) = (rows_apart as u128, cols_apart as u128);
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
        &self.grid
    }

    fn neighbours(&self) -> Moves {
        self.moves
    }

    fn validate(&self) -> Result<(), Error> {
        match self.gap {
            Gap::Metres(_) if self.grid.cell_size().is_none() => Err(Error::NoCellSize { option: "gap" }),
            Gap::Metres(gap) if gap.is_nan() || gap < 0.0 => bad_option("gap", "must be 0 metres or more"),
            _ => refuse_knights(self.moves),
        }
    }

    fn obstacle(&self, cell: usize) -> Option<Obstacle> {
        let is_ground = self.ground.contains(self.grid.value(cell));
        (!is_ground).then(|| self.grid.obstacle(cell).unwrap_or(Obstacle::NotGround))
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
            let rows = (1..shape.rows).take_while(|&rows| self.rule.in_reach(rows, 0)).count() as isize;
            let cols = (1..shape.cols).take_while(|&cols| self.rule.in_reach(0, cols)).count() as isize;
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

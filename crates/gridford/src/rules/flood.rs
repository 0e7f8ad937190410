//! The rule `flood`: the lowest pass.

use super::refusals::{refuse_infinite_heights, refuse_moves_of_cost};
use super::{Arrival, Definition, RuleSpec, Symmetry};
use crate::cell::Shape;
use crate::error::{Error, bad_option};
use crate::grid::{Grid, Moves};
use crate::place::Places;

/// The lowest water level that joins two places.
///
/// A route's value is its greatest height, both ends included. Among the routes at the best level, one with
/// the fewest steps is returned. The field from [`Place::Edge`](crate::Place::Edge) with [`Moves::Eight`] is
/// the depression-filled elevation model. It is `f32` for a grid of `f32` or of 16 bits or fewer, else `f64`.
///
/// ```
/// use gridford::{Flood, Grid, Rule};
///
/// let heights = Grid::new(2, 3, vec![1, 9, 2, 3, 5, 4])?;
/// let route = Flood::new(&heights).route((0, 0), (0, 2))?;
/// assert_eq!(route.value(), Some(5.0));
/// assert_eq!(route.pass(), Some((1, 1).into()));
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Flood<'g> {
    pub(crate) grid: Grid<'g>,
    pub(crate) avoid: Places,
    pub(crate) moves: Moves,
    pub(crate) ridge: bool,
}

impl<'g> Flood<'g> {
    /// The rule over a grid of finite heights, with four moves.
    pub fn new(heights: &'g Grid<'g>) -> Self {
        Self { grid: heights.view(), avoid: Places::none(), moves: Moves::Four, ridge: false }
    }

    /// Sets the neighbours. Every diagonal is open, as in hydrology.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Joins the left and right sides.
    pub fn wrap(self, wrap: bool) -> Self {
        Self { grid: self.grid.wrapped(wrap), ..self }
    }

    /// Turns the rule over: the value is the route's lowest height, and higher is better.
    ///
    /// Between two summits, the pass is then their key col.
    pub fn ridge(self, ridge: bool) -> Self {
        Self { ridge, ..self }
    }
}

impl RuleSpec for Flood<'_> {
    fn grid(&self) -> &Grid<'_> {
        &self.grid
    }

    fn neighbours(&self) -> Moves {
        self.moves
    }

    fn validate(&self) -> Result<(), Error> {
        refuse_moves_of_cost(self.moves)?;
        refuse_infinite_heights(&self.grid)
    }

    fn limit(&self, max: f64) -> Result<f64, Error> {
        if self.ridge {
            return bad_option("max", "has no meaning on a ridge, where higher is better");
        }
        Ok(self.grid.as_stored(max))
    }

    fn has_shores(&self) -> bool {
        !self.ridge
    }

    fn symmetry(&self) -> Symmetry {
        Symmetry::Exact
    }

    fn definition(&self) -> impl Definition {
        self.clone()
    }
}

impl Definition for Flood<'_> {
    fn shape(&self) -> Shape {
        self.grid.shape()
    }

    fn is_better(&self, value: f64, than: f64) -> bool {
        if self.ridge { value > than } else { value < than }
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        // Adding zero turns -0 into 0, so that equal levels have equal bits.
        let height = self.grid.value(cell) + 0.0;
        (!height.is_nan()).then_some((cell, height))
    }

    fn steps(&self, (cell, level): Arrival, mut visit: impl FnMut(Arrival)) {
        for (next, height) in
            self.shape().around(cell, self.moves.offsets()).filter_map(|next| self.start(next))
        {
            visit((next, if self.ridge { level.min(height) } else { level.max(height) }));
        }
    }
}

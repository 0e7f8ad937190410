//! Further steps between two cells: portals, ferries and tunnels.

use crate::cell::{Cell, Shape};
use crate::error::{Error, bad_option};

/// A step between two cells, however far apart they are and whatever lies between.
///
/// It can be taken only if both cells can be stood on.
///
/// ```
/// use gridford::Link;
///
/// let slide = Link::new((0, 0), (9, 4)).cost(2.5).one_way(true);
/// assert_eq!((slide.to.row, slide.cost), (9, 2.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Link {
    /// Where it begins.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// What it adds to a route's value. It is finite, and 0 or more.
    pub cost: f64,
    /// Whether there is no way back along it.
    pub one_way: bool,
}

impl Link {
    /// A link that costs 1, and leads both ways.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self { from: from.into(), to: to.into(), cost: 1.0, one_way: false }
    }

    /// Sets what it adds to a route's value.
    pub fn cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// Sets whether there is no way back along it.
    pub fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// The steps that it gives, each as its first cell and its last.
    pub(crate) fn ways(self) -> impl Iterator<Item = [Cell; 2]> {
        [[self.from, self.to], [self.to, self.from]].into_iter().take(if self.one_way { 1 } else { 2 })
    }

    /// Refuses a link that leaves a grid of this `shape`, or whose cost has no meaning.
    pub(crate) fn validate(self, shape: Shape) -> Result<(), Error> {
        let Self { from, to, cost, .. } = self;
        let problem = if !(shape.contains(from) && shape.contains(to)) {
            format!("leaves the grid of {} by {}", shape.rows, shape.cols)
        } else if !(cost.is_finite() && cost >= 0.0) {
            format!("costs {cost}, but a cost must be finite, and 0 or more")
        } else {
            return Ok(());
        };
        bad_option("links", format!("has one from {from} to {to} that {problem}"))
    }
}

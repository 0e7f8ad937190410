//! The rules: for each, its options and its definition.
//!
//! A definition is the plainest code that says which steps exist. The checker runs on it, and so does the solver
//! of a rule that has no faster one. The tuned solvers take only the options from here.

pub(crate) mod any_angle;
mod cost;
mod custom;
mod directions;
mod flood;
mod ground;
mod jump;
mod last_safe;
mod ledges;
mod legs;
mod links;
mod passage;
mod reach;
mod refusals;
pub(crate) mod slope;
mod teleport;
mod terrain;
mod tide;
mod walls;
mod water;

pub use cost::{Charge, Cost};
pub use custom::{Combine, Custom};
pub(crate) use directions::{bearing, bearing_of_step};
pub use flood::Flood;
pub use ground::{Ground, ParseGroundError};
pub(crate) use jump::JumpGap;
pub use jump::{Jump, Reach};
pub(crate) use last_safe::LastSafe;
pub use ledges::Ledges;
pub(crate) use legs::{LegRule, LegWater, Tidal, Transit, waypoints_of};
pub(crate) use links::Links;
pub use passage::Passage;
pub(crate) use refusals::refuse_unless_zero_or_more;
pub use slope::{SlopeModel, SlopeTable, WalkUnit};
pub use teleport::{Leads, Teleport};
pub use tide::Tide;
pub(crate) use walls::Walls;
pub(crate) use water::{LevelSeries, SafeInterval, intersection};

use crate::cell::Shape;
use crate::error::{Error, Obstacle, bad_option};
use crate::grid::{Grid, Moves};
use crate::place::Role;
use crate::runtime::soft;

/// Routes that are equally good can differ by this share, since their steps round as they are added up.
pub(crate) const SUM_ROUNDING: f64 = 1e-9;

/// What a search starts from, and where it gives up.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    /// Cells that can be stood on. Some may repeat. Only in a chunk may there be none.
    pub starts: Vec<usize>,
    /// No greater value is reached. It is never +∞, so neither is a value.
    pub max: f64,
}

impl Task {
    pub fn unlimited(&self) -> Self {
        Self { starts: soft::copy(&self.starts), max: f64::MAX }
    }
}

/// A start, and the number by which a map of nearest starts knows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberedStart {
    pub number: i32,
    pub cell: usize,
}

/// How the way back between two cells compares with the way there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// It has the same value, but for the rounding of a sum.
    Exact,
    /// It is the same on the ground, but fields at any angle differ a little.
    Rough,
    Directed,
}

/// What a rule accepts, of its grid and of a query, and where its definition is.
pub(crate) trait RuleSpec: Sized + Sync {
    fn grid(&self) -> &Grid<'_>;

    /// The moves by which a cell counts as next to NoData.
    fn neighbours(&self) -> Moves;

    /// Refuses options and cell values that have no meaning under the rule.
    fn validate(&self) -> Result<(), Error>;

    /// A query's `max`, as the rule's values are compared with it.
    fn limit(&self, max: f64) -> Result<f64, Error> {
        Ok(max)
    }

    /// Why a cell cannot be a start or a goal.
    fn obstacle(&self, cell: usize) -> Option<Obstacle> {
        self.grid().obstacle(cell)
    }

    /// The same, where a cell may do for one end of a journey and not for the other.
    fn obstacle_as(&self, cell: usize, _: Role) -> Option<Obstacle> {
        self.obstacle(cell)
    }

    /// The clearance that is kept from lasting obstacles.
    fn kept_distance(&self) -> f64 {
        0.0
    }

    /// Why a cell cannot be stood on at any time.
    fn lasting_obstacle(&self, cell: usize) -> Option<Obstacle> {
        self.obstacle(cell)
    }

    /// Whether the NoData under a mask is a sea, so that the mask stands for its shore too.
    fn has_shores(&self) -> bool {
        false
    }

    /// The rule with every step turned round, if the values of two parts of a route add up.
    fn reversed(&self) -> Option<Self> {
        None
    }

    fn symmetry(&self) -> Symmetry {
        Symmetry::Directed
    }

    fn definition(&self) -> impl Definition;
}

/// A query's `max`, as a [`Task`] takes it.
pub(crate) fn limit(rule: &impl RuleSpec, max: Option<f64>) -> Result<f64, Error> {
    match max {
        Some(max) if max.is_nan() => bad_option("max", "must be a number, not NaN"),
        Some(max) => Ok(rule.limit(max)?.min(f64::MAX)),
        None => Ok(f64::MAX),
    }
}

/// A state, and the value with which it is reached.
pub(crate) type Arrival = (usize, f64);

/// A rule's states and the steps between them.
///
/// A step never improves a value, and leaving with a better value never means arriving with a worse one.
/// That is why Dijkstra's method solves every rule.
pub(crate) trait Definition {
    fn shape(&self) -> Shape;

    /// How many states there are. Most rules have one for each cell.
    fn states(&self) -> usize {
        self.shape().cells()
    }

    /// The cell that a state is in.
    fn cell(&self, state: usize) -> usize {
        state
    }

    fn is_better(&self, value: f64, than: f64) -> bool {
        value < than
    }

    fn best_of(&self, values: impl Iterator<Item = f64>) -> Option<f64> {
        values.reduce(|best, value| if self.is_better(value, best) { value } else { best })
    }

    /// How far a journey's value may be from the field's, as a share of it.
    fn tolerance(&self) -> f64 {
        0.0
    }

    /// How a journey from `cell` begins, if it can.
    fn start(&self, cell: usize) -> Option<Arrival>;

    /// Calls `visit` with the end of every step from `from`.
    fn steps(&self, from: Arrival, visit: impl FnMut(Arrival));

    /// The state in `cell` that one step from `from` reaches with exactly `value`.
    fn step_to(&self, from: Arrival, cell: usize, value: f64) -> Option<usize> {
        let mut found = None;
        self.steps(from, |(state, reached)| {
            if self.cell(state) == cell && reached == value {
                found = Some(state);
            }
        });
        found
    }
}

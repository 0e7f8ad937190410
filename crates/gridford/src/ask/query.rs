//! What to ask of a rule.

use crate::place::Places;

/// A question for [`Rule::solve`](crate::Rule::solve): where from, where to, and what to return.
///
/// ```
/// use gridford::{Flood, Grid, Place, Query, Rule};
///
/// let heights = Grid::new(2, 3, vec![1, 9, 2, 3, 5, 4])?;
/// let query = Query::new(Place::Left).to(Place::Right).verify(true);
/// let answer = Flood::new(&heights).solve(&query)?;
/// assert!(answer.verified);
/// assert_eq!(answer.route.and_then(|route| route.value()), Some(5.0));
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    pub(super) starts: Places,
    pub(crate) goals: Option<Places>,
    pub(super) max: Option<f64>,
    pub(super) snap: bool,
    pub(super) keep_field: bool,
    pub(super) no_route: bool,
    pub(super) explain: bool,
    pub(crate) nearest: bool,
    pub(crate) corridor: bool,
    pub(crate) depth: bool,
    pub(crate) last_safe: bool,
    pub(crate) keep_ends: bool,
    pub(crate) verify: bool,
    pub(super) before_proof: fn(),
}

impl Query {
    /// Asks for the field from any of `starts`.
    pub fn new(starts: impl Into<Places>) -> Self {
        Self {
            starts: starts.into(),
            goals: None,
            max: None,
            snap: false,
            keep_field: false,
            no_route: false,
            explain: false,
            nearest: false,
            corridor: false,
            depth: false,
            last_safe: false,
            keep_ends: false,
            verify: false,
            before_proof: || (),
        }
    }

    /// Asks for a route to the best of `goals`, in place of the field.
    pub fn to(self, goals: impl Into<Places>) -> Self {
        Self { goals: Some(goals.into()), ..self }
    }

    /// Reaches nothing beyond this value.
    pub fn max(self, max: f64) -> Self {
        Self { max: Some(max), ..self }
    }

    /// Moves a start or goal that cannot be stood on to the nearest usable cell. Otherwise it is an error.
    pub fn snap(self, snap: bool) -> Self {
        Self { snap, ..self }
    }

    /// Returns the whole field beside the route.
    pub fn keep_field(self, keep_field: bool) -> Self {
        Self { keep_field, ..self }
    }

    /// Returns the cells of the starts and goals, as for a picture.
    pub fn keep_ends(self, keep_ends: bool) -> Self {
        Self { keep_ends, ..self }
    }

    /// Finds the journey's value, and skips the work of finding its [cells](crate::Route::cells).
    pub fn no_route(self, no_route: bool) -> Self {
        Self { no_route, ..self }
    }

    /// Where there is no route, finds what it [needs](crate::Route::needs). That takes several more searches.
    pub fn explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Also maps, for each cell, the lowest-numbered start from which a chain of exact steps reaches it.
    ///
    /// A step is exact if it gives the field's value. The places to start from count from 0, but the cells of a
    /// [`Mask`](crate::Mask) carry its values. It is for [`Cost`](crate::Cost), [`Flood`](crate::Flood) and
    /// [`Jump`](crate::Jump).
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    /// Also maps how much more than the best a journey through each cell costs. It is for [`Cost`](crate::Cost).
    ///
    /// Cells through which every journey exceeds [`Query::max`] are unreached.
    pub fn corridor(self, corridor: bool) -> Self {
        Self { corridor, ..self }
    }

    /// Also maps how deep water at the level [`Query::max`] stands on each cell that it reaches from the starts.
    ///
    /// It is for [`Flood`](crate::Flood), and has the type of its field.
    pub fn depth(self, depth: bool) -> Self {
        Self { depth, ..self }
    }

    /// Also maps the latest moment at which one can leave each cell and still reach a goal.
    ///
    /// It is for [`Tide`](crate::Tide) on foot, and depends on neither the starts nor [`Query::max`]. It is +∞ where a
    /// way out never closes, and unreached where time 0 is already too late.
    pub fn last_safe(self, last_safe: bool) -> Self {
        Self { last_safe, ..self }
    }

    pub(crate) fn before_proof(self, announce: fn()) -> Self {
        Self { before_proof: announce, ..self }
    }

    /// Proves the answer with a checker that knows only the rule's definition.
    ///
    /// The proof of a journey needs the whole field, so that is solved too.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Whether every cell's value is needed, to be returned or to make something of.
    pub(crate) fn solves_the_field(&self) -> bool {
        self.keep_field || self.goals.is_none() || self.verify || self.nearest || self.corridor || self.depth
    }
}

//! From a query to its answer: check the request, find its cells, solve, and prove.

pub(crate) mod between_sites;
pub(crate) mod burn;
pub(crate) mod checked_rule;
pub(crate) mod clearance;
pub(crate) mod corridor;
mod departure;
pub(crate) mod depth;
pub(crate) mod edge;
mod fixtures;
pub(crate) mod hooks;
pub(crate) mod locate;
mod needs;
mod plan;
pub(crate) mod point;
mod prepared;
mod rule;
pub(crate) mod shore;
mod usable;
mod windows;
pub(crate) mod workload;

pub use plan::{Clearance, Leg, Plan, Wait};
pub use prepared::Prepared;
pub use rule::Rule;

use crate::error::{Error, bad_option};
use crate::place::{Places, Role};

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
    pub(crate) starts: Option<Places>,
    pub(crate) goals: Option<Places>,
    max: Option<f64>,
    snap: bool,
    keep_field: bool,
    /// A field that is kept only to be drawn behind a journey need go no further than that, or than this.
    pub(crate) backdrop: Option<f64>,
    no_route: bool,
    explain: bool,
    pub(crate) nearest: bool,
    pub(crate) corridor: bool,
    pub(crate) directions: bool,
    pub(crate) depth: bool,
    pub(crate) last_safe: bool,
    pub(crate) keep_ends: bool,
    pub(crate) verify: bool,
    /// How many journeys have its starts. It alone decides whether they share a search, so no answer depends on a batch.
    pub(crate) company: usize,
    /// That of all the journeys that it is among. Only a query that has one uses what is prepared for them.
    pub(crate) workload: Option<f64>,
}

impl Query {
    /// Asks for the field from any of `starts`.
    pub fn new(starts: impl Into<Places>) -> Self {
        Self { starts: Some(starts.into()), ..Self::without_start() }
    }

    /// Begins a query for what depends on the goals alone, which is [`Query::last_safe`].
    ///
    /// Its answer has no route and no field. To ask for anything that needs a start is an error.
    ///
    /// ```
    /// use gridford::{Grid, Query, Rule, Tide};
    ///
    /// let bed = Grid::new(1, 3, vec![9, 5, 9])?;
    /// let query = Query::without_start().to((0, 2)).last_safe(true);
    /// let answer = Tide::new(&bed).on_foot(true).solve(&query)?;
    /// assert_eq!(answer.last_safe.and_then(|times| times.get((0, 0))), Some(3.0));
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn without_start() -> Self {
        Self {
            starts: None,
            goals: None,
            max: None,
            snap: false,
            keep_field: false,
            backdrop: None,
            no_route: false,
            explain: false,
            nearest: false,
            corridor: false,
            directions: false,
            depth: false,
            last_safe: false,
            keep_ends: false,
            verify: false,
            company: 1,
            workload: None,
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

    /// Also maps the way from each cell back towards its start, in degrees clockwise from up. It is for
    /// [`Cost`](crate::Cost), without links.
    ///
    /// The angle is one of rows and columns, so 45 leads to the cell above and to the right. A start has none. Where the
    /// way back costs more than the way there, [`Cost::reverse`](crate::Cost::reverse) makes it the best way back.
    ///
    /// ```
    /// use gridford::{Cost, Grid, Query, Rule};
    ///
    /// let friction = Grid::new(2, 2, vec![1; 4])?;
    /// let ways = Cost::new(&friction).solve(&Query::new((0, 1)).directions(true))?.directions.unwrap();
    /// assert_eq!([(0, 0), (1, 0), (0, 1)].map(|cell| ways.get(cell)), [Some(90.0), Some(45.0), None]);
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn directions(self, directions: bool) -> Self {
        Self { directions, ..self }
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

    /// Proves the answer with a checker that knows only the rule's definition.
    ///
    /// The proof of a journey needs the field, so that is solved too. That of legs does not: it shows that they are
    /// safe, and not that they are the earliest. If no legs are found, though steps reach a goal, nothing is proven.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Whether one search would serve both.
    fn is_in_company_with(&self, other: &Self) -> bool {
        let options = |query: &Self| (query.company, query.max, query.snap, query.no_route);
        options(self) == options(other) && self.starts == other.starts
    }

    /// Whether every cell's value is needed, to be returned or to make something of.
    pub(crate) fn solves_the_field(&self) -> bool {
        self.starts.is_some() && (self.verify || self.keep_field || self.uses_the_field())
    }

    /// Whether the whole of it is needed, and for more than a proof.
    fn uses_the_field(&self) -> bool {
        let is_kept = self.keep_field && self.backdrop().is_none();
        is_kept || self.goals.is_none() || self.nearest || self.corridor || self.directions || self.depth
    }

    fn backdrop(&self) -> Option<f64> {
        self.backdrop.filter(|_| self.keep_field && self.goals.is_some())
    }

    /// Refuses options that do not go together, under any rule.
    fn validate(&self) -> Result<(), Error> {
        if self.starts.is_none() {
            return self.validate_without_start();
        }
        if self.depth && !self.max.is_some_and(f64::is_finite) {
            return bad_option("max", "must give the water's level, for there to be a depth");
        }
        Ok(())
    }

    fn validate_without_start(&self) -> Result<(), Error> {
        let options = [
            ("keep_field", self.keep_field),
            ("nearest", self.nearest),
            ("corridor", self.corridor),
            ("directions", self.directions),
            ("depth", self.depth),
            ("max", self.max.is_some()),
        ];
        match options.into_iter().find(|&(_, is_set)| is_set) {
            Some((option, _)) => bad_option(option, "needs a start"),
            None if self.last_safe => Ok(()),
            None => Err(Error::NoPlace(Role::Start)),
        }
    }
}

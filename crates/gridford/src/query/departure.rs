//! The latest departure under a tide table that still arrives in time.

use super::{Prepared, Query, Rule};
use crate::error::{Error, bad_option};
use crate::place::Role;
use crate::rules::Passage;

/// The latest departure is found to within this many seconds.
const PRECISION: f64 = 1e-3;

impl Passage<'_> {
    /// The latest time of the table at which one can depart and still arrive by `arrive_by`, to a millisecond.
    ///
    /// It is no earlier than this rule's departure, and `None` if even that is too late. Only the places of `query`
    /// count.
    ///
    /// # Errors
    /// As [`Rule::solve`].
    pub fn latest_departure(&self, query: &Query, arrive_by: f64) -> Result<Option<f64>, Error> {
        self.latest_departure_by(query, arrive_by, |rule| rule.prepare())
    }

    pub(crate) fn latest_departure_by(
        &self,
        query: &Query,
        arrive_by: f64,
        prepare: impl for<'p> Fn(&'p Passage<'p>) -> Result<Prepared<'p>, Error>,
    ) -> Result<Option<f64>, Error> {
        let starts = query.starts.clone().ok_or(Error::NoPlace(Role::Start))?;
        let goals = query.goals.clone().ok_or(Error::NoPlace(Role::Goal))?;
        if !arrive_by.is_finite() {
            return bad_option("arrive_by", format!("must be a time, not {arrive_by}"));
        }
        let query = Query::new(starts).to(goals).snap(query.snap);
        let departing = |depart: f64| Self { depart, ..self.clone() }.may_come_later(true);
        let route = |depart: f64, no_route: bool| {
            let query = query.clone().no_route(no_route).max(arrive_by - depart);
            Ok::<_, Error>(prepare(&departing(depart))?.solve(&query)?.route.unwrap_or_default())
        };
        let is_in_time = |depart: f64| route(depart, true).map(|route| route.is_reachable());
        // One may set out later than the departure, so every departure before a good one is good. Short trials are
        // quick, so the search goes back from the end by doubling steps, and then narrows down by halves.
        let (mut late, mut step) = (arrive_by.min(self.table.span().1).max(self.depart), 64.0);
        let mut early = late;
        while !is_in_time(early)? {
            if early == self.depart {
                return Ok(None);
            }
            (late, early, step) = (early, (early - step).max(self.depart), 2.0 * step);
        }
        while late - early > PRECISION {
            let middle = early.midpoint(late);
            *if is_in_time(middle)? { &mut early } else { &mut late } = middle;
        }
        // A walker's start may open only within the last millisecond.
        let plan = if self.on_foot { departing(early).plan(&route(early, false)?) } else { None };
        Ok(Some(plan.map_or(early, |plan| early + plan.leaves)))
    }
}

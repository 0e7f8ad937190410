//! Prepare once, ask often.

use std::fmt;
use std::num::NonZeroUsize;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::Query;
use crate::answer::{Answer, Field, Route};
use crate::error::Error;
use crate::place::Places;

/// A rule that is checked, and keeps what its searches learn of the grid. [`Rule::prepare`](super::Rule::prepare) makes it.
///
/// Threads may share it.
///
/// ```
/// use gridford::{Cost, Grid, Query, Rule};
///
/// let friction = Grid::new(3, 4, vec![1; 12])?;
/// let rule = Cost::new(&friction);
/// let prepared = rule.prepare()?;
/// assert_eq!(prepared.route((0, 0), (0, 3))?.value(), Some(3.0));
///
/// let queries = [Query::new((0, 0)).to((2, 0)), Query::new((9, 9)).to((0, 0))];
/// let answers = prepared.solve_all(&queries);
/// assert!(answers[0].is_ok() && answers[1].is_err());
/// # Ok::<(), gridford::Error>(())
/// ```
#[must_use]
pub struct Prepared<'r> {
    rule: Box<dyn Answers + 'r>,
    threads: Option<NonZeroUsize>,
}

/// Any prepared rule.
pub(super) trait Answers: Send + Sync {
    fn answer(&self, query: &Query) -> Result<Answer, Error>;
}

impl<'r> Prepared<'r> {
    pub(super) fn new(rule: impl Answers + 'r) -> Self {
        Self { rule: Box::new(rule), threads: None }
    }

    /// Sets the most threads to use. The default is one for each core. No answer depends on it.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Answers one query.
    ///
    /// # Errors
    /// If the query does not suit the rule, a start or goal cannot be stood on, or the proof fails.
    pub fn solve(&self, query: &Query) -> Result<Answer, Error> {
        self.rule.answer(query)
    }

    /// Answers the queries side by side, and returns the answers in their order.
    pub fn solve_all(&self, queries: &[Query]) -> Vec<Result<Answer, Error>> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or(cores, NonZeroUsize::get).min(cores).min(queries.len());
        // A pool of its own leaves no thread behind, which a process that forks could not use.
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
        match pool {
            Some(pool) => {
                pool.install(|| queries.par_iter().with_max_len(1).map(|query| self.solve(query)).collect())
            }
            None => queries.iter().map(|query| self.solve(query)).collect(),
        }
    }

    /// A best route from any of `starts` to the best of `goals`.
    ///
    /// # Errors
    /// As [`Prepared::solve`].
    pub fn route(&self, starts: impl Into<Places>, goals: impl Into<Places>) -> Result<Route, Error> {
        let answer = self.solve(&Query::new(starts).to(goals))?;
        Ok(answer.route.expect("a query with a goal gives a route"))
    }

    /// The best value of every cell, from any of `starts`.
    ///
    /// # Errors
    /// As [`Prepared::solve`].
    pub fn field(&self, starts: impl Into<Places>) -> Result<Field, Error> {
        let answer = self.solve(&Query::new(starts))?;
        Ok(answer.field.expect("a query with no goal gives a field"))
    }
}

impl fmt::Debug for Prepared<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared").field("threads", &self.threads).finish_non_exhaustive()
    }
}

//! Prepare once, ask often.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::Query;
use crate::answer::{Answer, Field, Route};
use crate::error::Error;
use crate::interrupt::{self, Watcher};
use crate::place::Places;

/// How often the calling thread tests for an interruption while others work.
const WATCH: Duration = Duration::from_millis(20);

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
    watcher: Option<Watcher>,
}

/// Any prepared rule.
pub(super) trait Answers: Send + Sync {
    fn answer(&self, query: &Query) -> Result<Answer, Error>;
}

impl<'r> Prepared<'r> {
    pub(super) fn new(rule: impl Answers + 'r) -> Self {
        Self { rule: Box::new(rule), threads: None, watcher: None }
    }

    /// Sets the most threads to use. The default is one for each core. No answer depends on it.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Ends each solve with [`Error::Interrupted`] as soon as `is_wanted` is true.
    ///
    /// It is called often, from every thread that works and from the one that asked, so it must be quick. The
    /// solve is left by unwinding, which a program built with `panic = "abort"` cannot do.
    pub fn interrupt_when(self, is_wanted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(is_wanted)), ..self }
    }

    /// Answers one query.
    ///
    /// # Errors
    /// If the query does not suit the rule, a start or goal cannot be stood on, or the proof fails.
    pub fn solve(&self, query: &Query) -> Result<Answer, Error> {
        interrupt::watched(self.watcher.as_ref(), || self.rule.answer(query))
    }

    /// Answers the queries side by side, and returns the answers in their order.
    pub fn solve_all(&self, queries: &[Query]) -> Vec<Result<Answer, Error>> {
        // Asking for the cores takes longer than a small solve.
        let cores = if queries.len() > 1 {
            std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
        } else {
            1
        };
        let threads = self.threads.map_or(cores, NonZeroUsize::get).min(cores).min(queries.len());
        // A pool of its own leaves no thread behind, which a process that forks could not use.
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
        let Some(pool) = pool else { return queries.iter().map(|query| self.solve(query)).collect() };
        let mut answers = Vec::new();
        pool.in_place_scope(|scope| {
            let (working, done) = mpsc::channel::<()>();
            scope.spawn(|_| {
                let _working = working;
                queries
                    .par_iter()
                    .with_max_len(1)
                    .map(|query| self.solve(query))
                    .collect_into_vec(&mut answers);
            });
            while done.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
                self.watcher.iter().for_each(|watcher| _ = watcher());
            }
        });
        answers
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

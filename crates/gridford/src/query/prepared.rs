//! Prepare once, ask often.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Query, workload};
use crate::answer::{Answer, Field, Route};
use crate::cell::Shape;
use crate::error::Error;
use crate::matrix::Matrix;
use crate::patches::PatchGraph;
use crate::place::Places;
use crate::runtime::interrupt::Watch;
use crate::runtime::{parallel, soft};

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
    rule: Box<dyn AnyRule + 'r>,
    threads: Option<NonZeroUsize>,
    watch: Watch,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    before_proof: Box<dyn Fn() + Send + Sync>,
}

/// Any prepared rule.
pub(super) trait AnyRule: Send + Sync {
    fn shape(&self) -> Shape;
    fn matrix(&self, query: &Query, before_proof: &dyn Fn()) -> Result<Matrix, Error>;
    fn patch_graph(&self) -> Result<PatchGraph, Error>;
    fn shares_a_search(&self, query: &Query) -> bool;
    /// Makes the tables for the journeys that a query is among, unless they are made.
    fn prepare_for(&self, query: &Query, workload: f64);
    /// Those of queries that differ only in their goals, or none unless they share a search.
    fn routes(&self, queries: &[Query]) -> Vec<Route>;
    fn answer(&self, query: &Query, from_list: FromList, before_proof: &dyn Fn()) -> Result<Answer, Error>;
}

/// What a journey has from being one of many.
pub(super) struct FromList {
    /// Its route, if one search has served several journeys.
    pub found: Option<Route>,
    pub workload: Option<f64>,
}

impl<'r> Prepared<'r> {
    pub(super) fn new(rule: impl AnyRule + 'r, threads: Option<NonZeroUsize>) -> Self {
        let (watch, before_proof) = (Watch::default(), Box::new(|| ()));
        Self { rule: Box::new(rule), threads, watch, progress: None, before_proof }
    }

    pub(crate) fn before_proof(self, announce: impl Fn() + Send + Sync + 'static) -> Self {
        Self { before_proof: Box::new(announce), ..self }
    }

    /// Ends each solve with [`Error::Interrupted`] as soon as `is_wanted` is true.
    ///
    /// It is called often, from every thread that works and from the one that asked, so it must be quick. The
    /// solve is left by unwinding, which a program built with `panic = "abort"` cannot do.
    pub fn interrupt_when(self, is_wanted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { watch: Watch { stop: Some(Arc::new(is_wanted)), solved: None }, ..self }
    }

    /// Tells `report`, now and then during [`Prepared::solve`], roughly what share of the grid has its value.
    ///
    /// Any thread that works may call it. The share is at most 1, and a solve may end well short of that.
    pub fn report_progress(self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Answers one query.
    ///
    /// # Errors
    /// If the query does not suit the rule, a start or goal cannot be stood on, memory runs out, or the proof fails.
    pub fn solve(&self, query: &Query) -> Result<Answer, Error> {
        self.watched(1, || self.answer(query, query.workload))
    }

    /// The value from each place of a query's starts to each place of its goals. Without goals, they are the same.
    ///
    /// The values are those of the field, also at any angle. Of the query's options, [`Query::max`], [`Query::snap`] and
    /// [`Query::verify`] count. Memory is one search for each thread, and the matrix.
    ///
    /// ```
    /// use gridford::{Cost, Grid, Network, Query, Rule};
    ///
    /// let friction = Grid::new(1, 5, vec![1; 5])?;
    /// let rule = Cost::new(&friction);
    /// let matrix = rule.prepare()?.matrix(&Query::new([(0, 0), (0, 4), (0, 1)]))?;
    /// assert_eq!(matrix.get(1, 2), Some(3.0));
    /// assert_eq!(matrix.network(Network::Tree), [(0, 2), (1, 2)]);
    /// # Ok::<(), gridford::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Prepared::solve`].
    pub fn matrix(&self, query: &Query) -> Result<Matrix, Error> {
        let rows = query.starts.as_ref().map_or(1, |starts| starts.0.len().max(1));
        self.watched(rows, || self.rule.matrix(query, &self.before_proof))
    }

    pub(crate) fn patch_graph(&self) -> Result<PatchGraph, Error> {
        self.watched(1, || self.rule.patch_graph())
    }

    pub(crate) fn shares_a_search(&self, query: &Query) -> bool {
        self.rule.shares_a_search(query)
    }

    fn answer(&self, query: &Query, workload: Option<f64>) -> Result<Answer, Error> {
        let found = self.rule.routes(std::slice::from_ref(query)).pop();
        self.rule.answer(query, FromList { found, workload }, &self.before_proof)
    }

    /// Does a `job` of so many `searches`.
    fn watched<T>(&self, searches: usize, job: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let mut watch = self.watch.clone();
        if let Some(report) = self.progress.clone() {
            let (solved, all) = (AtomicUsize::new(0), self.rule.shape().cells().saturating_mul(searches));
            watch.solved = Some(Arc::new(move |more| {
                report((solved.fetch_add(more, Ordering::Relaxed) + more).min(all) as f64 / all as f64);
            }));
        }
        watch.over(|| parallel::with_threads(self.threads, job))
    }

    /// Answers the queries side by side, and returns the answers in their order.
    ///
    /// The first long list of journeys by [`Cost`](crate::Cost) prepares landmarks or a subgoal graph, of up to some
    /// hundred megabytes, which later lists use too. Of equal routes it may then give another than [`Prepared::solve`],
    /// and a value may differ in its last digit.
    ///
    /// A query for which memory runs out beside the others is tried again alone.
    pub fn solve_all(&self, queries: &[Query]) -> Vec<Result<Answer, Error>> {
        let answer_all = || {
            let workload = workload::of_list(queries, self.rule.shape());
            // Here all threads can work at it, and none has to wait.
            let alone = queries.iter().filter(|query| !self.rule.shares_a_search(query));
            alone.take(1).for_each(|query| self.rule.prepare_for(query, workload));
            let together = |a: &Query, b: &Query| self.rule.shares_a_search(a) && a.is_in_company_with(b);
            let (threads, groups) =
                (parallel::up_to(queries.len()), soft::collect(queries.chunk_by(together)));
            let shared = soft::collect(groups.iter().filter(|group| self.rule.shares_a_search(&group[0])));
            // What fails here fails again, for each query by itself.
            let routes_of =
                |group: &&[Query]| Watch::current().over(|| Ok::<_, Error>(self.rule.routes(group)));
            let mut found = parallel::map(threads, shared.into_iter(), routes_of).into_iter();
            let with_routes = soft::collect(groups.iter().flat_map(|group| {
                let routes = self.rule.shares_a_search(&group[0]).then(|| found.next()?.ok()).flatten();
                let mut routes = routes.unwrap_or_default().into_iter();
                group.iter().map(move |query| (query, routes.next()))
            }));
            let answer = |query, found: Option<Route>| {
                Watch::current().over(|| match found {
                    Some(_) => {
                        self.rule.answer(query, FromList { found, workload: None }, &self.before_proof)
                    }
                    None => self.answer(query, Some(workload)),
                })
            };
            let mut answers =
                parallel::map(threads, with_routes.into_iter(), |(query, route)| answer(query, route));
            for (query, first) in queries.iter().zip(&mut answers) {
                if threads > 1 && matches!(first, Err(Error::OutOfMemory { .. })) {
                    *first = answer(query, None);
                }
            }
            answers
        };
        let answers = self.watch.clone().over(|| Ok(parallel::with_threads(self.threads, answer_all)));
        answers.unwrap_or_else(|error: Error| soft::collect(queries.iter().map(|_| Err(error.clone()))))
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

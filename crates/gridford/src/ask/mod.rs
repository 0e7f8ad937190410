//! From a query to its answer: check the request, find its cells, solve, and prove.

mod edge;
mod locate;
mod query;

pub use query::Query;

use crate::answer::{Answer, Field, Route};
use crate::error::Error;
use crate::place::{Places, Role};
use crate::proof::Provable;
use crate::rules::{Flood, Jump, Task, Teleport, Tide};
use crate::solve::Solver;
use locate::Locator;

/// What every rule can be asked. Only this crate implements it.
pub trait Rule: sealed::Sealed {
    /// Answers a query.
    ///
    /// # Errors
    /// If an option or a cell's value makes no sense, a start or goal cannot be stood on, or the proof fails.
    fn solve(&self, query: &Query) -> Result<Answer, Error>;

    /// A best route from any of `starts` to the best of `goals`.
    ///
    /// # Errors
    /// As [`Rule::solve`].
    fn route(&self, starts: impl Into<Places>, goals: impl Into<Places>) -> Result<Route, Error>
    where
        Self: Sized,
    {
        let answer = self.solve(&Query::new(starts).to(goals))?;
        Ok(answer.route.expect("a query with a goal gives a route"))
    }

    /// The best value of every cell, from any of `starts`.
    ///
    /// # Errors
    /// As [`Rule::solve`].
    fn field(&self, starts: impl Into<Places>) -> Result<Field, Error>
    where
        Self: Sized,
    {
        let answer = self.solve(&Query::new(starts))?;
        Ok(answer.field.expect("a query with no goal gives a field"))
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! rules {
    ($($rule:ident),*) => {$(
        impl sealed::Sealed for $rule<'_> {}

        impl Rule for $rule<'_> {
            fn solve(&self, query: &Query) -> Result<Answer, Error> {
                answer(self, query)
            }
        }
    )*};
}
rules!(Jump, Teleport, Tide, Flood);

fn answer(rule: &(impl Solver + Provable), query: &Query) -> Result<Answer, Error> {
    let shape = rule.grid().shape();
    let max = match query.max {
        Some(max) if max.is_nan() => {
            return Err(Error::BadOption { option: "max", problem: "must be a number, not NaN".into() });
        }
        Some(max) => rule.limit(max)?.min(f64::MAX),
        None => f64::MAX,
    };
    rule.validate()?;
    if shape.cells() == 0 {
        return Err(Error::EmptyGrid);
    }

    let mut locator = Locator::new(rule, query.snap);
    let task = Task { starts: locator.cells(&query.starts, Role::Start)?, max };
    let goals = query.goals.as_ref().map(|goals| locator.cells(goals, Role::Goal)).transpose()?;

    let route = goals.as_ref().map(|goals| match query.value_only {
        true => Route::bare(rule.best_value(&task, goals)),
        false => rule.best_route(&task, goals),
    });
    let wants_field = query.keep_field || goals.is_none();
    let values = (wants_field || query.verify).then(|| rule.whole_field(&task));
    if let Some(values) = values.as_ref().filter(|_| query.verify) {
        let journey = goals.as_deref().zip(route.as_ref());
        rule.prove(&task, values, journey).map_err(|flaw| Error::Unproven(flaw.to_string()))?;
    }
    let field = values.filter(|_| wants_field).map(|values| Field { shape, values });
    Ok(Answer { field, route, verified: query.verify, snaps: locator.into_snaps() })
}

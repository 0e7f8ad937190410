//! What every rule can be asked.

use std::num::NonZeroUsize;

use super::checked_rule::CheckedRule;
use super::{Prepared, Query, locate};
use crate::answer::{Answer, Field, Route};
use crate::error::Error;
use crate::place::Places;
use crate::rules::{Cost, Flood, Jump, Passage, Teleport, Tide};
use crate::runtime::{parallel, soft};

/// What every rule can be asked. Only this crate implements it.
pub trait Rule: sealed::Sealed {
    /// Checks the options and the grid once, for any number of queries.
    ///
    /// # Errors
    /// If an option or a cell's value makes no sense, or memory runs out.
    fn prepare(&self) -> Result<Prepared<'_>, Error> {
        self.prepare_on(None)
    }

    /// The same, for work on at most so many threads. `None` is one for each core. No answer depends on it.
    ///
    /// # Errors
    /// As [`Rule::prepare`].
    fn prepare_on(&self, threads: Option<NonZeroUsize>) -> Result<Prepared<'_>, Error>;

    /// Answers one query.
    ///
    /// # Errors
    /// As [`Rule::prepare`] and [`Prepared::solve`].
    fn solve(&self, query: &Query) -> Result<Answer, Error> {
        self.prepare()?.solve(query)
    }

    /// A best route from any of `starts` to the best of `goals`.
    ///
    /// # Errors
    /// As [`Rule::solve`].
    fn route(&self, starts: impl Into<Places>, goals: impl Into<Places>) -> Result<Route, Error>
    where
        Self: Sized,
    {
        self.prepare()?.route(starts, goals)
    }

    /// The best value of every cell, from any of `starts`.
    ///
    /// # Errors
    /// As [`Rule::solve`].
    fn field(&self, starts: impl Into<Places>) -> Result<Field, Error>
    where
        Self: Sized,
    {
        self.prepare()?.field(starts)
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! rules {
    ($($rule:ident),*) => {$(
        impl $rule<'_> {
            /// Sets cells that cannot be stood on. Unlike NoData, they make no [`Edge`](crate::Place::Edge).
            pub fn avoid(self, places: impl Into<Places>) -> Self {
                Self { avoid: places.into(), ..self }
            }
        }

        impl sealed::Sealed for $rule<'_> {}

        impl Rule for $rule<'_> {
            fn prepare_on(&self, threads: Option<NonZeroUsize>) -> Result<Prepared<'_>, Error> {
                let prepare = || {
                    let mut rule = self.clone();
                    rule.grid.avoid(&locate::avoided(self, &self.avoid)?);
                    CheckedRule::prepare(rule, threads)
                };
                soft::catch(|| parallel::with_threads(threads, prepare))?
            }
        }
    )*};
}
rules!(Jump, Teleport, Tide, Passage, Flood, Cost);

//! What every rule can be asked.

use std::num::NonZeroUsize;

use super::checked_rule::CheckedRule;
use super::hooks::RuleHooks;
use super::{Prepared, Query, clearance, locate};
use crate::answer::{Answer, Field, Route};
use crate::error::Error;
use crate::grid::Grid;
use crate::link::Link;
use crate::place::{Places, Role};
use crate::rules::{Cost, Custom, Flood, Jump, Ledges, Links, Passage, RuleSpec, Teleport, Tide};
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

            /// The rule on a grid in which all that it keeps off reads as NaN.
            pub(crate) fn keeping_off(&self) -> Result<Self, Error> {
                let mut rule = self.clone();
                rule.grid.avoid(&locate::all_cells(self, &self.avoid, Role::Avoid)?);
                rule.fit_to_grid()?;
                if self.kept_distance() != 0.0 {
                    rule.grid.close(Some(clearance::obstacles(&rule)?));
                }
                Ok(rule)
            }
        }

        impl sealed::Sealed for $rule<'_> {}

        impl Rule for $rule<'_> {
            fn prepare_on(&self, threads: Option<NonZeroUsize>) -> Result<Prepared<'_>, Error> {
                let prepare = || CheckedRule::prepare(self.keeping_off()?, threads);
                soft::catch(|| parallel::with_threads(threads, prepare))?
            }
        }
    )*};
}
rules!(Jump, Teleport, Tide, Passage, Flood, Cost, Custom);

macro_rules! rules_that_walk {
    ($($rule:ident),*) => {$(
        impl $rule<'_> {
            /// Closes each cell whose centre is nearer than this to the edge of a cell that can never be stood on.
            ///
            /// It is in metres if the grid has a [`Spacing`](crate::Spacing), and otherwise in cells. The grid's sides
            /// do not count. The default is 0.
            pub fn clearance(self, clearance: f64) -> Self {
                Self { clearance, ..self }
            }
        }
    )*};
}
rules_that_walk!(Jump, Tide, Passage, Cost);

macro_rules! rules_of_levels {
    ($($rule:ident),*) => {$(
        impl<'g> $rule<'g> {
            /// Gives each cell a height, for [`climb`](Self::climb) and [`drop`](Self::drop). A cell whose height is
            /// NoData cannot be stood on.
            pub fn heights(self, heights: &'g Grid<'g>) -> Self {
                Self { ledges: Ledges { heights: Some(heights), ..self.ledges }, ..self }
            }

            /// Sets how much higher than it began a step or a jump may end, in the unit of the
            /// [`heights`](Self::heights). The default is infinity. What lies between its ends does not count.
            pub fn climb(self, climb: f64) -> Self {
                Self { ledges: Ledges { climb, ..self.ledges }, ..self }
            }

            /// Likewise, how much lower.
            pub fn drop(self, drop: f64) -> Self {
                Self { ledges: Ledges { drop, ..self.ledges }, ..self }
            }

            /// Sets further steps, which no wall or ledge stops. Under [`Jump`], a link's cost is a whole number of jumps.
            ///
            /// An end that cannot be stood on is an error. One that is avoided, or within the clearance, closes its link.
            pub fn links(self, links: impl IntoIterator<Item = Link>) -> Self {
                Self { links: Links::new(links), ..self }
            }
        }
    )*};
}
rules_of_levels!(Jump, Cost);

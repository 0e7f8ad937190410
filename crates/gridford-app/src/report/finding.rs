//! What a run comes to.

use std::fmt;

use crate::areas::Areas;
use crate::prelude::*;
use crate::problem::Problem;
use crate::tide_table::TideReport;

pub struct Report<'g> {
    pub problem: Problem<'g>,
    /// Those of pairs have gone to the observer. Between many sites, it is that of any field from them all.
    pub finding: Option<Finding>,
    /// A sentence for each output that went to files.
    pub written: Vec<String>,
    /// The PNG, if it was to be handed back.
    pub picture: Option<Vec<u8>>,
}

/// Which of many journeys an answer is for. Its text is safe to print.
#[derive(Clone, Copy)]
pub struct PairLabel<'a> {
    /// From 0.
    pub index: usize,
    pub name: Option<&'a str>,
    /// The file that lists it.
    pub source: &'a str,
}

impl PairLabel<'_> {
    /// For a message about it.
    pub fn subject(&self) -> String {
        format!("{}, journey {self}", self.source)
    }
}

/// As it opens the journey's line: `3`, or `3 (Ford to Mill)`.
impl fmt::Display for PairLabel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.index)?;
        self.name.map_or(Ok(()), |name| write!(f, " ({name})"))
    }
}

/// The answer to one query.
pub struct Finding {
    pub answer: Answer,
    pub tide: Option<TideReport>,
    pub areas: Areas,
}

impl Finding {
    pub(crate) fn new(problem: &Problem, answer: Answer, diagnostics: &dyn Diagnostics) -> RunResult<Self> {
        let tide = problem.rule.tide_report(&problem.inputs, answer.route.as_ref());
        tide.iter().try_for_each(|tide| tide.review(&answer, problem.inputs.max(), diagnostics))?;
        Ok(Self { answer, tide, areas: Areas::default() })
    }
}

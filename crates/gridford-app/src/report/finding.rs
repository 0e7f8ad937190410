//! What a run comes to.

use crate::prelude::*;
use crate::problem::Problem;
use crate::tide_table::TideReport;

pub struct Report<'g> {
    pub problem: Problem<'g>,
    /// Those of pairs have gone to the observer.
    pub finding: Option<Finding>,
    /// A sentence for each file.
    pub written: Vec<String>,
    /// The PNG, if it was to be handed back.
    pub picture: Option<Vec<u8>>,
}

/// The answer to one query.
pub struct Finding {
    pub answer: Answer,
    pub tide: Option<TideReport>,
}

impl Finding {
    pub(crate) fn new(problem: &Problem, answer: Answer, diagnostics: &dyn Diagnostics) -> RunResult<Self> {
        let tide = problem.rule.tide_report(&problem.inputs, answer.route.as_ref());
        tide.iter().try_for_each(|tide| tide.review(&answer, problem.inputs.max(), diagnostics))?;
        Ok(Self { answer, tide })
    }
}

//! The step that follows a solve: a landscape's patches, and a field's contours.

use gridford::internal::patch_graph;

use super::{Observer, Stage};
use crate::areas::{ContourLayer, SteppingStones};
use crate::options::Output;
use crate::prelude::*;
use crate::problem::Problem;
use crate::report::Finding;

/// Adds those that are wanted to the finding. Patches need no query, so they may be all of it.
///
/// `names` are those of the starts, by their numbers.
pub(super) fn find_areas(
    problem: &Problem,
    finding: &mut Option<Finding>,
    names: &[Option<String>],
    observer: &dyn Observer,
) -> RunResult {
    let inputs = &problem.inputs;
    if inputs.manifest.wants_patches() {
        let finding = match finding {
            Some(finding) => finding,
            None => {
                observer.begin(Stage::Solving);
                problem.rule.hint(inputs, &Answer::default(), observer);
                finding.insert(Finding::new(problem, Answer::default(), observer)?)
            }
        };
        let rule = problem.rule.engine(inputs);
        let graph = rule.prepare_on(inputs.journey.threads).and_then(|it| patch_graph(&observer.watch(it)));
        finding.areas.stones = Some(SteppingStones(graph.map_err(|error| problem.refusal(error))?));
    }
    if let Some(finding) = finding.as_mut().filter(|_| inputs.manifest.wants(Output::Contours)) {
        let contours = ContourLayer::new(problem, &finding.answer, names, &|| observer.is_stopped())?;
        finding.areas.contours = Some(contours);
    }
    Ok(())
}

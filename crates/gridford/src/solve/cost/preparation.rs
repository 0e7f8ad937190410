//! What is worth preparing for many journeys. It depends on the rule, the workload and free memory, and never on a clock.

use super::subgoals::SubgoalGraph;
use crate::cell::Shape;
use crate::solve::sweep::{Landmarks, MOST_GROUPS};

/// The workload from which a subgoal graph is quicker than jump point search.
pub(super) const REPAYS_SUBGOALS: f64 = 32.0;
/// The workload that repays each further group of landmarks.
const REPAYS_LANDMARKS: [f64; MOST_GROUPS] = [24.0, 120.0, 800.0, 2400.0];
pub(super) const REPAYS_ANYTHING: f64 = REPAYS_SUBGOALS.min(REPAYS_LANDMARKS[0]);
/// It holds one group for 4096² cells.
const MOST_BYTES: usize = 256 << 20;

pub(super) enum Preparation {
    Subgoals(Box<SubgoalGraph>),
    Landmarks(Landmarks),
}

impl Preparation {
    pub fn subgoals(&self) -> Option<&SubgoalGraph> {
        if let Self::Subgoals(graph) = self { Some(graph) } else { None }
    }

    pub fn landmarks(&self) -> Option<&Landmarks> {
        if let Self::Landmarks(landmarks) = self { Some(landmarks) } else { None }
    }
}

pub(super) fn groups_of_landmarks(shape: Shape, workload: f64) -> usize {
    let repaid = REPAYS_LANDMARKS.iter().filter(|&&least| workload >= least).count();
    repaid.min(MOST_BYTES / Landmarks::bytes(shape, 1))
}

//! The starts and goals of a journey, where the user has left some out.
//!
//! A corner stands in for a missing end. On a map, the top left may start a journey, but never a field.

use gridford::Places;

use super::Inputs;
use crate::options::Output;
use crate::prelude::*;

/// Each lies around the starts, or the goals, whether or not there is a journey too.
const MAPS: [Output; 6] =
    [Output::Field, Output::Nearest, Output::Directions, Output::Depth, Output::Contours, Output::LastSafe];

impl Inputs<'_> {
    /// `is_a_journey` says whether there is a goal, be it given or not.
    pub fn usual_starts(&self, is_a_journey: bool) -> RunResult<Places> {
        let raster @ Raster { starts, goals, .. } = &self.raster;
        let corner = option("start").word("top-left");
        let cause = match (&starts[..], &goals[..]) {
            ([_, ..], _) => return Ok(starts[..].into()),
            (_, [_, ..]) => message!("it has a goal but no start; mark one with S, or give {}", corner),
            _ if !raster.is_map() || (is_a_journey && !self.wants_a_map()) => {
                return Ok(Place::TopLeft.into());
            }
            _ => {
                let example =
                    option("start").word(if raster.has_system() { "lonlat:LON,LAT" } else { "edge" });
                message!("a field on a map needs a start, as in {} or {}", example, corner)
            }
        };
        Err(RunError::about(raster, cause))
    }

    pub(crate) fn usual_goals(&self) -> RunResult<Places> {
        let raster @ Raster { starts, goals, .. } = &self.raster;
        if !goals.is_empty() {
            return Ok(goals[..].into());
        } else if !starts.is_empty() {
            let corner = option("goal").word("bottom-right");
            let cause = message!("it has a start but no goal; mark one with G, or give {}", corner);
            return Err(RunError::about(raster, cause));
        }
        Ok(Place::BottomRight.into())
    }

    /// The goals for a map of last safe moments.
    pub(crate) fn usual_way_out(&self, diagnostics: &dyn Diagnostics) -> RunResult<Places> {
        let (last_safe, goal) = (option("last_safe").on(), option("goal"));
        let name = match self.raster.goals[..] {
            [] if self.raster.is_map() => {
                let cause = message!("on a map, {} needs {}, for where the way out leads", last_safe, goal);
                return Err(RunError::about(&self.raster, cause));
            }
            [] => "the bottom-right corner",
            _ => "the drawing's G",
        };
        let goals = self.usual_goals()?;
        let note = message!("the way out for {} leads to {name}; give {} for another", last_safe, goal);
        diagnostics.note(note);
        Ok(goals)
    }

    /// For a journey. In the real world, one who gives one end seldom means a corner for the other.
    pub(crate) fn doubt_of_an_end(&self) -> Option<Message> {
        let (end, corner) = match (self.journey.start.is_empty(), self.journey.goal.is_empty()) {
            (false, true) => ("goal", "bottom-right"),
            (true, false) => ("start", "top-left"),
            _ => return None,
        };
        (self.raster.has_system())
            .then(|| message!("No {} was given, so the {end} is the {corner} corner.", option(end)))
    }

    fn wants_a_map(&self) -> bool {
        self.manifest.has("levels") || MAPS.into_iter().any(|map| self.manifest.wants(map))
    }
}

//! The starts and goals of a journey, where the user has left some out.
//!
//! On a plain grid, a corner stands in for a missing end. On a map no one means a corner, so there the two corners
//! stand in only together, for a journey across the whole of it.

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
            _ if !raster.is_map() || (is_a_journey && self.is_across_the_map()) => {
                return Ok(Place::TopLeft.into());
            }
            _ => {
                let what = if is_a_journey && !self.wants_a_map() { "journey" } else { "field" };
                message!("a {what} on a map needs a start, as in {} or {}", self.example_of("start"), corner)
            }
        };
        Err(RunError::about(raster, cause))
    }

    pub fn usual_goals(&self) -> RunResult<Places> {
        let raster @ Raster { starts, goals, .. } = &self.raster;
        let corner = option("goal").word("bottom-right");
        let cause = match (&goals[..], &starts[..]) {
            ([_, ..], _) => return Ok(goals[..].into()),
            (_, [_, ..]) => message!("it has a start but no goal; mark one with G, or give {}", corner),
            _ if !raster.is_map() || self.is_across_the_map() => return Ok(Place::BottomRight.into()),
            _ if self.manifest.wants(Output::LastSafe) => {
                let (last_safe, goal) = (option("last_safe").on(), option("goal"));
                message!("on a map, {} needs {}, for where the way out leads", last_safe, goal)
            }
            _ => message!(
                "a journey on a map needs a goal, as in {} or {}; a field needs none",
                self.example_of("goal"),
                corner
            ),
        };
        Err(RunError::about(raster, cause))
    }

    /// The goals for a map of last safe moments.
    pub(crate) fn usual_way_out(&self, diagnostics: &dyn Diagnostics) -> RunResult<Places> {
        let goals = self.usual_goals()?;
        let name = if self.raster.goals.is_empty() { "the bottom-right corner" } else { "the drawing's G" };
        let (last_safe, goal) = (option("last_safe").on(), option("goal"));
        diagnostics.note(message!(
            "the way out for {} leads to {name}; give {} for another",
            last_safe,
            goal
        ));
        Ok(goals)
    }

    fn wants_a_map(&self) -> bool {
        self.manifest.has("levels") || MAPS.into_iter().any(|map| self.manifest.wants(map))
    }

    /// Whether a journey is all that is asked for, and neither of its ends is given.
    fn is_across_the_map(&self) -> bool {
        self.journey.start.is_empty() && self.journey.goal.is_empty() && !self.wants_a_map()
    }

    fn example_of(&self, end: &'static str) -> Message {
        option(end).word(if self.raster.has_system() { "lonlat:LON,LAT" } else { "edge" }).into()
    }
}

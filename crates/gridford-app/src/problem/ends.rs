//! The starts and goals of a journey, where the user has left some out.
//!
//! A corner stands in for a missing end. On a map, the top left may start a journey, but never a field.

use gridford::Places;

use super::{Inputs, Problem, places_of};
use crate::options::Output;
use crate::prelude::*;

/// An end of a journey: its option, its letter in a drawing, and the corner that stands in for it.
struct UsualEnd {
    name: &'static str,
    letter: char,
    corner: Place,
}

const START: UsualEnd = UsualEnd { name: "start", letter: 'S', corner: Place::TopLeft };
const GOAL: UsualEnd = UsualEnd { name: "goal", letter: 'G', corner: Place::BottomRight };

/// Each lies around the starts, or the goals, whether or not there is a journey too.
const MAPS: [Output; 6] =
    [Output::Field, Output::Nearest, Output::Directions, Output::Depth, Output::Contours, Output::LastSafe];

impl Problem<'_> {
    /// That of a single journey or field.
    pub(crate) fn single_query(&self, diagnostics: &dyn Diagnostics) -> RunResult<Query> {
        let inputs @ Inputs { journey, manifest, .. } = &self.inputs;
        // An empty list of places has no default.
        let places =
            |sites, is_given: bool| places_of(sites).or_else(|| is_given.then(|| Vec::<Place>::new().into()));
        let starts = places(&self.sites.starts, !journey.start.is_empty());
        let mut goals = places(&self.sites.goals, !journey.goal.is_empty());
        if manifest.wants(Output::LastSafe) && goals.is_none() {
            goals = Some(inputs.usual_way_out(diagnostics)?);
        }
        // On a map, one who draws from a start means all that is reached, and not the way to a corner.
        let draws_the_field = manifest.wants(Output::Picture) && starts.is_some() && inputs.raster.is_map();
        let has_goal = goals.is_some()
            || self.semantics.needs_goal
            || manifest.wants_any(&[Output::Corridor, Output::Route])
            || !(inputs.wants_a_map() || manifest.wants_patches() || draws_the_field);
        let query = match starts {
            Some(starts) => Query::new(starts),
            None if !inputs.has_no_start() => Query::new(inputs.usual_starts(has_goal)?),
            None if journey.max.is_none() => Query::without_start(),
            None => {
                let (max, last_safe) = (option("max"), option("last_safe").on());
                return Err(message!("{} limits a journey, and has no bearing on {}", max, last_safe).into());
            }
        };
        let goals = goals.map(Ok).or_else(|| has_goal.then(|| inputs.usual_goals())).transpose()?;
        Ok(goals.into_iter().fold(inputs.with_options(query), Query::to))
    }
}

impl Inputs<'_> {
    /// Whether last safe moments are wanted, and nothing that has a start.
    pub(crate) fn has_no_start(&self) -> bool {
        self.manifest.wants(Output::LastSafe)
            && !self.manifest.wants_any(&[Output::Field, Output::Route])
            && self.manifest.first_of(&["start", "contours", "levels"]).is_none()
    }

    /// `is_a_journey` says whether there is a goal, be it given or not.
    pub fn usual_starts(&self, is_a_journey: bool) -> RunResult<Places> {
        let raster @ Raster { starts, goals, .. } = &self.raster;
        let is_a_field = !is_a_journey || self.wants_a_map();
        if is_a_field && raster.is_map() && starts.is_empty() && goals.is_empty() {
            let place = if raster.has_system() { "lonlat:LON,LAT" } else { "edge" };
            let (example, corner) = (option("start").word(place), option("start").word(START.corner));
            let cause = message!("a field on a map needs a start, as in {} or {}", example, corner);
            return Err(RunError::about(raster, cause));
        }
        self.marked_or_corner(starts, START, GOAL)
    }

    fn usual_goals(&self) -> RunResult<Places> {
        self.marked_or_corner(&self.raster.goals, GOAL, START)
    }

    /// The cells that a drawing has `marked` for an end. One that marks only the `other` means no corner.
    fn marked_or_corner(&self, marked: &[Cell], end: UsualEnd, other: UsualEnd) -> RunResult<Places> {
        let (UsualEnd { name, letter, corner }, other) = (end, other.name);
        if !marked.is_empty() {
            Ok(marked.into())
        } else if self.raster.starts.is_empty() && self.raster.goals.is_empty() {
            Ok(corner.into())
        } else {
            let corner = option(name).word(corner);
            let cause =
                message!("it has a {other} but no {name}; mark one with {letter}, or give {}", corner);
            Err(RunError::about(&self.raster, cause))
        }
    }

    /// The goals for a map of last safe moments.
    fn usual_way_out(&self, diagnostics: &dyn Diagnostics) -> RunResult<Places> {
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
        let UsualEnd { name, corner, .. } =
            match (self.journey.start.is_empty(), self.journey.goal.is_empty()) {
                (false, true) => GOAL,
                (true, false) => START,
                _ => return None,
            };
        (self.raster.has_system())
            .then(|| message!("No {} was given, so the {name} is the {corner} corner.", option(name)))
    }

    fn wants_a_map(&self) -> bool {
        self.manifest.has("levels") || self.manifest.wants_any(&MAPS)
    }
}

//! The starts and goals of a journey, where the user has left some out.

use gridford::{Cell, Place, Places, Query};

use super::{Failure, Notice, QuerySettings, Scene};
use crate::Raster;

impl Scene<'_> {
    /// Without `needs_goal`, it has goals only if some are given.
    pub fn query(
        &self,
        asking: QuerySettings,
        [starts, goals]: [Option<Places>; 2],
        needs_goal: bool,
    ) -> Result<Query, Failure> {
        let has_goal = needs_goal || goals.is_some();
        let query = asking.query(starts.map_or_else(|| self.usual_starts(has_goal), Ok)?);
        let goals = goals.map(Ok).or_else(|| needs_goal.then(|| self.usual_goals())).transpose()?;
        Ok(goals.into_iter().fold(query, Query::to))
    }

    pub fn usual_starts(&self, has_goal: bool) -> Result<Places, Failure> {
        if !has_goal && self.raster.starts.is_empty() && self.raster.is_map() {
            return Err(self.refusal("a field on a map needs a start, as in --from edge or --from top-left"));
        }
        let Raster { starts, goals, .. } = &self.raster;
        marked_or(starts, goals, Place::TopLeft)
            .ok_or_else(|| self.refusal("it has a G but no S; mark the start, or give --from top-left"))
    }

    fn usual_goals(&self) -> Result<Places, Failure> {
        marked_or(&self.raster.goals, &self.raster.starts, Place::BottomRight)
            .ok_or_else(|| self.refusal("it has an S but no G; mark the goal, or give --to bottom-right"))
    }

    /// The goals of `--last-safe`.
    pub fn way_out(&self, goals: Option<Places>, tell: &mut dyn FnMut(Notice)) -> Result<Places, Failure> {
        let (goals, name) = match (goals, &self.raster.goals[..]) {
            (Some(goals), _) => return Ok(goals),
            (None, []) if self.raster.is_map() => {
                return Err(self.refusal("on a map, --last-safe needs --to, for where the way out leads"));
            }
            (None, []) => (self.usual_goals()?, "the bottom-right corner"),
            (None, marks) => (marks.into(), "the drawing's G"),
        };
        tell(Notice::Note(format!("the way out for --last-safe leads to {name}; give --to for another")));
        Ok(goals)
    }

    fn refusal(&self, cause: &str) -> Failure {
        Failure::new(format!("{}: {cause}", self.raster.name))
    }
}

/// `None` for a drawing that marks only the other end, since it has probably lost a mark.
fn marked_or(marks: &[Cell], others: &[Cell], corner: Place) -> Option<Places> {
    if marks.is_empty() { others.is_empty().then(|| corner.into()) } else { Some(marks.into()) }
}

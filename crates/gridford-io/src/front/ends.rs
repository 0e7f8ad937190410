//! The starts and goals of a journey, where the user has left some out.

use gridford::{Cell, Place, Places, Query};

use super::{Notice, QuerySettings, Scene};

const NO_START: &str = "a G but no S, so the start is top-left; --from";
const NO_GOAL: &str = "an S but no G, so the goal is bottom-right; --to";

impl Scene<'_> {
    /// Without `needs_goal`, it has goals only if some are given.
    pub fn query(
        &self,
        asking: QuerySettings,
        [starts, goals]: [Option<Places>; 2],
        needs_goal: bool,
        tell: &mut dyn FnMut(Notice),
    ) -> Query {
        // A drawing that marks only the other end has probably lost a mark.
        let mut marked_or = |marks: &[Cell], others: &[Cell], corner: Place, doubt: &str| {
            if marks.is_empty() && !others.is_empty() {
                tell(Notice::Warning(format!("{}: it has {doubt} names another", self.raster.name)));
            }
            if marks.is_empty() { Places::from(corner) } else { marks.into() }
        };
        let (marked_starts, marked_goals) = (&self.raster.starts, &self.raster.goals);
        let query = asking.query(
            starts.unwrap_or_else(|| marked_or(marked_starts, marked_goals, Place::TopLeft, NO_START)),
        );
        match goals {
            Some(goals) => query.to(goals),
            None if needs_goal => {
                query.to(marked_or(marked_goals, marked_starts, Place::BottomRight, NO_GOAL))
            }
            None => query,
        }
    }

    /// The goals of `--last-safe`.
    pub fn way_out(&self, goals: Option<Places>, tell: &mut dyn FnMut(Notice)) -> Places {
        goals.unwrap_or_else(|| {
            let (goals, name) = match &self.raster.goals[..] {
                [] => (Place::BottomRight.into(), "the bottom-right corner"),
                marks => (marks.into(), "the drawing's G"),
            };
            tell(Notice::Note(format!("the way out for --last-safe leads to {name}; give --to for another")));
            goals
        })
    }
}

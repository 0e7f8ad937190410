//! What the application asks of a rule. Each answers in its own file, in [`rules`](crate::rules).

use gridford::internal::chunk::ChunkRule;
use gridford::{Error, Ground, Moves, Prepared, Rule};
use gridford_io::HeightUnit;
use gridford_io::internal::{Resampling, SlopeRows};

use super::{Bytes, Inputs, LayerMeaning};
use crate::options::{Manifest, Options};
use crate::prelude::*;
use crate::tide_table::TideReport;

/// A rule as front ends list it.
pub struct RuleEntry {
    pub name: &'static str,
    pub about: &'static str,
    /// The arguments of commands, for the help.
    pub examples: &'static [&'static str],
    /// The names of its own options that most users need, which the help lists first.
    pub common: &'static [&'static str],
    pub settings: fn() -> Box<dyn RuleSettings>,
}

pub type EngineRule<'i> = Box<dyn Rule + Sync + 'i>;

/// Prepares a rule of the engine with the run's threads, and lets the observer watch it.
pub type Prepare<'p> = &'p dyn for<'r> Fn(&'r dyn Rule) -> Result<Prepared<'r>, Error>;

/// A rule with its options. The methods are in the order in which a run calls them.
pub trait RuleSettings: Options + Send + Sync {
    /// Refuses options that do not go together, before any file is read.
    fn check(&self, _given: &Manifest) -> Result<(), Message> {
        Ok(())
    }

    /// Whether its values are, so that a limit may be a duration.
    fn is_in_seconds(&self) -> bool {
        false
    }

    /// Whether its values are, so that a limit may have a unit of length.
    fn is_in_heights(&self) -> bool {
        false
    }

    fn bytes(&self) -> Bytes;

    /// Refuses the values of its own layer, before any resampling onto the grid blurs them.
    fn check_layer(&self, _layer: &Raster, _grid: &Raster) -> RunResult {
        Ok(())
    }

    /// For a layer that must be resampled. It refuses what the engine would no longer see after that.
    fn meaning_of(&self, _layer: &Raster) -> RunResult<LayerMeaning> {
        Ok(LayerMeaning { resampling: Resampling::Bilinear, uncovered: "NoData" })
    }

    /// Makes the grid's values and lengths those that the rule takes, or refuses them.
    fn settle(&mut self, _: &mut Inputs, _: &dyn Diagnostics) -> RunResult {
        Ok(())
    }

    fn semantics(&self, inputs: &Inputs) -> Semantics;

    /// Does any search on which the query itself depends.
    fn before_solving(&self, query: Query, _: &mut Inputs, _: Prepare) -> Result<Query, Error> {
        Ok(query)
    }

    fn engine<'i>(&'i self, inputs: &'i Inputs) -> EngineRule<'i>;

    fn in_chunks<'i>(&'i self, _: &'i Inputs) -> Option<ChunkRule<'i>> {
        None
    }

    /// A clause to follow the usual words for an error.
    fn advice_on(&self, _: &Inputs, _: &Error) -> Option<Message> {
        None
    }

    /// Speaks of a single answer that is right, but hardly what was wanted.
    fn hint(&self, _: &Inputs, _: &Answer, _: &dyn Diagnostics) {}

    /// What a tide adds to an answer.
    fn tide_report(&self, _: &Inputs, _: Option<&Route>) -> Option<TideReport> {
        None
    }

    /// A journey's value, as it opens a sentence.
    fn result(&self, value: f64) -> String;

    /// What follows "from A to B".
    fn details(&self, route: &Route) -> String {
        match route.line().map(|line| line.corners.len()) {
            Some(2) => ", in a straight line".into(),
            Some(corners @ 3..) => format!(", along a line with {}", counted(corners - 2, "turn")),
            _ if route.by_link().is_empty() => format!(", in {}", counted(route.cells().len() - 1, "step")),
            _ => {
                let (links, all) = (route.by_link().len(), route.cells().len() - 1);
                format!(", in {} and {}", counted(all - links, "step"), counted(links, "link"))
            }
        }
    }

    /// What follows that, where no picture shows the cells.
    fn listing(&self, _: &Route) -> String {
        String::new()
    }

    /// What was proven, where the usual words would claim something else.
    fn proven(&self, _: &Answer, _: &Inputs) -> Option<&'static str> {
        None
    }

    /// A sentence on the pass that leaves no route.
    fn pass(&self, _: &Inputs, _: Cell) -> Option<String> {
        None
    }

    /// What follows "No route".
    fn terms(&self, _: Option<Needs>) -> String {
        String::new()
    }

    /// A sentence on what would give a route, for the needs that are the rule's own.
    fn reason(&self, _: Needs) -> Option<Message> {
        None
    }
}

/// What a rule's grid, moves and values stand for, once its defaults are settled.
#[derive(Default)]
pub struct Semantics {
    pub contents: Contents,
    pub measure: Measure,
    /// What the field holds, as a picture's scale names it.
    pub quantity: &'static str,
    pub moves: Option<Moves>,
    /// Whether the left and right sides are joined.
    pub wraps: bool,
    /// Whether one travels from the goal to the start.
    pub is_reversed: bool,
    /// Whether a question has no meaning without a goal.
    pub needs_goal: bool,
    /// Whether steps are measured, so that a route has a length, and whether that is told in nautical miles.
    pub has_length: bool,
    pub is_nautical: bool,
    /// Whether one travels on the ground, so that a route has heights, and any unit that the user gave for those.
    pub has_heights: bool,
    pub height_unit: Option<HeightUnit>,
    /// Any classes and their frictions, so that no chunk needs their file.
    pub classes: Option<Vec<(f64, f64)>>,
    /// Likewise, the rows of a model's file.
    pub slopes: Option<SlopeRows>,
    /// What a walk's values count, if that has a name.
    pub unit: Option<&'static str>,
}

#[derive(Default)]
pub enum Contents {
    /// With the values that are ground, if the user has named them.
    Ground(Option<Ground>),
    Numbers,
    Friction,
    #[default]
    Heights,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Measure {
    /// A count of the leaps of this name.
    Leaps(&'static str),
    /// That of a cell of the route, which is its pass.
    Height,
    /// A sum along the route.
    #[default]
    Total,
}

impl Semantics {
    pub(crate) fn new(contents: Contents, measure: Measure, quantity: &'static str) -> Self {
        Self { contents, measure, quantity, ..Self::default() }
    }

    pub(crate) fn has_diagonals(&self) -> bool {
        self.moves.is_some_and(|moves| moves != Moves::Four)
    }
}

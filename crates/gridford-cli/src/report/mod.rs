//! An answer as JSON, or in words with a drawing.

pub mod drawing;
pub mod json;
pub mod number;
pub mod words;

use gridford::{Grid, Route};

/// How the user wants answers told.
pub struct Manner<'s> {
    pub story: &'s dyn Story,
    pub json: bool,
    pub with_route: bool,
    pub max: Option<f64>,
}

/// How one rule's answers are told.
pub trait Story {
    /// The rule's name.
    fn rule(&self) -> &'static str;

    fn has_pass(&self) -> bool {
        false
    }

    /// The words that open an answer, as in "4 jumps".
    fn result(&self, value: f64) -> String;

    /// Whether one travels from the goal to the start.
    fn is_reversed(&self) -> bool {
        false
    }

    /// What follows "from A to B", without the last full stop.
    fn details(&self, route: &Route) -> String;

    /// The sentence for no route, without its full stop.
    fn no_route(&self) -> String {
        "No route".into()
    }

    /// The route on its grid, if that is small enough.
    fn draw(&self, grid: &Grid, route: &Route) -> Option<String> {
        drawing::numbers(grid, route)
    }
}

/// ", in 6 steps"
pub fn steps(route: &Route) -> String {
    format!(", in {}", number::counted(route.cells().len().saturating_sub(1), "step"))
}

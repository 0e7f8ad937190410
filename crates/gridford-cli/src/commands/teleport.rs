//! `gridford teleport`

use gridford::{Leads, Route};
use gridford_io::front::{LEADS, Settings};

use crate::journey::{Files, Journey};
use crate::report::Story;
use crate::report::number::counted;
use crate::status::Outcome;
use crate::values::one_of;

/// More cells than this would not fit on a line.
const MOST_LISTED: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where x leads: by 'factor' to every cell with (row + 1) * (col + 1) = x; by 'step' exactly x cells up,
    /// down, left or right
    #[arg(long, value_name = "HOW", default_value = "factor",
        value_parser = one_of(LEADS))]
    leads: Leads,
    #[command(flatten)]
    journey: Journey,
}

pub fn run(arguments: Arguments) -> Outcome {
    arguments.journey.answer(Settings::Teleport(arguments.leads), &Files::default(), &Teleports)
}

struct Teleports;

impl Story for Teleports {
    fn rule(&self) -> &'static str {
        "teleport"
    }

    fn result(&self, teleports: f64) -> String {
        counted(teleports as usize, "teleport")
    }

    /// A drawing cannot show the order of cells that do not touch.
    fn details(&self, route: &Route) -> String {
        let [_, between @ .., _] = route.cells() else { return String::new() };
        let listed: Vec<_> = between.iter().take(MOST_LISTED).map(ToString::to_string).collect();
        match between.len() - listed.len() {
            _ if listed.is_empty() => String::new(),
            0 => format!(", by way of {}", listed.join(" then ")),
            more => format!(", by way of {} then {}", listed.join(" then "), counted(more, "more cell")),
        }
    }
}

//! `gridford flood`

use gridford::{Moves, Route};
use gridford_io::front::{FloodSettings, MOVES, Settings};

use crate::journey::{Journey, Nearest};
use crate::report::number::plain;
use crate::report::{Story, steps};
use crate::status::Outcome;
use crate::values::one_of;

#[derive(clap::Args)]
pub struct Arguments {
    /// Keep the lowest cell as high as possible; between two summits, the pass is their key col
    #[arg(long)]
    ridge: bool,
    /// The neighbours of a cell
    #[arg(long, value_name = "N", default_value = "4", value_parser = one_of(MOVES))]
    moves: Moves,
    /// Join the left and right sides
    #[arg(long)]
    wrap: bool,
    #[command(flatten)]
    journey: Journey,
    #[command(flatten)]
    nearest: Nearest,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { ridge, moves, wrap, .. } = arguments;
    let settings = Settings::Flood(FloodSettings { ridge, moves, wrap });
    arguments.journey.answer(settings, &arguments.nearest.files(), &arguments)
}

impl Story for Arguments {
    fn rule(&self) -> &'static str {
        "flood"
    }

    fn has_pass(&self) -> bool {
        true
    }

    fn result(&self, level: f64) -> String {
        format!("{} {}", if self.ridge { "No lower than" } else { "Level" }, plain(level))
    }

    fn details(&self, route: &Route) -> String {
        let pass = route.pass().map(|cell| format!(". The pass is at {cell}"));
        steps(route) + &pass.unwrap_or_default()
    }
}

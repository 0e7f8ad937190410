//! `gridford flood`

use gridford::{Flood, Moves, Route};

use crate::failure::Outcome;
use crate::journey::{Journey, Nearest};
use crate::report::number::plain;
use crate::report::{Story, steps};
use crate::{measure, values};

#[derive(clap::Args)]
pub struct Arguments {
    /// Keep the lowest cell as high as possible; between two summits, the pass is their key col
    #[arg(long)]
    ridge: bool,
    /// The neighbours of a cell
    #[arg(long, value_name = "N", default_value = "4", value_parser = values::moves())]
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
    let (raster, outputs) = arguments.journey.open(&arguments.nearest.files())?;
    measure::hint_at_wrap(&raster, arguments.wrap);
    let rule = Flood::new(&raster.grid).moves(arguments.moves).ridge(arguments.ridge).wrap(arguments.wrap);
    arguments.journey.answer(&raster, outputs, &rule.avoid(arguments.journey.avoided(&raster)?), &arguments)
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

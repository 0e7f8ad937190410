//! `gridford flood`

use std::path::PathBuf;

use gridford::Moves;
use gridford_io::internal::{FloodSettings, MOVES, Settings};

use crate::journey::{Files, Journey, Nearest, OUTPUT};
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
    /// Raise the water from the starts to the level --max, and write its depth to a file like --field's
    #[arg(long, value_name = "OUT", requires = "max", conflicts_with_all = ["pairs", "ridge"], help_heading = OUTPUT)]
    depth: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { ridge, moves, wrap, .. } = arguments;
    let settings = Settings::Flood(FloodSettings { ridge, moves, wrap });
    let files = Files { depth: arguments.depth.as_deref(), ..arguments.nearest.files() };
    arguments.journey.answer(settings, &files)
}

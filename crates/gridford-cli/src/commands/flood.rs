//! `gridford flood`

use std::path::PathBuf;

use gridford::Moves;
use gridford_io::internal::{FloodSettings, MOVES, Settings};

use crate::journey::{Files, Journey, Nearest, OUTPUT, Wrap};
use crate::status::Outcome;
use crate::values::one_of;

#[derive(clap::Args)]
pub struct Arguments {
    /// Keep the lowest cell as high as possible; between two summits, the pass is their key col
    #[arg(long)]
    ridge: bool,
    /// The neighbours of a cell [default: 4; on a map, 8 with --ridge, or from edge with no --max]
    #[arg(long, value_name = "N", value_parser = one_of(MOVES))]
    moves: Option<Moves>,
    #[command(flatten)]
    wrap: Wrap,
    #[command(flatten)]
    journey: Journey,
    #[command(flatten)]
    nearest: Nearest,
    /// Raise the water from the starts to the level --max, and write its depth to a file like --field's
    #[arg(long, value_name = "OUT", requires = "max", conflicts_with_all = ["pairs", "ridge"], help_heading = OUTPUT)]
    depth: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { ridge, moves, .. } = arguments;
    let (fills, wrap) = (arguments.journey.is_a_fill(), arguments.wrap.told());
    let settings = Settings::Flood(FloodSettings { ridge, fills, moves, wrap });
    let files = Files { depth: arguments.depth.as_deref(), ..arguments.nearest.files() };
    arguments.journey.answer(settings, &files)
}

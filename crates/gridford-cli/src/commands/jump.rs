//! `gridford jump`

use gridford::{Ground, Moves, Reach};
use gridford_io::internal::{Gap, JumpSettings, MOVES, REACHES, Settings};

use crate::journey::{Journey, Nearest};
use crate::status::Outcome;
use crate::values::one_of;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many cells a straight jump clears, or a distance between two cells' nearest edges, such as 150m
    #[arg(long, default_value = "1", allow_hyphen_values = true)]
    gap: Gap,
    /// The shape of a jump's range, for a gap in cells [default: diamond]
    #[arg(long, value_name = "SHAPE", value_parser = one_of(REACHES))]
    reach: Option<Reach>,
    /// The values that are ground, as in 41,42,43 or '>=0.5' [default: all but 0]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    ground: Option<Ground>,
    /// The neighbours that can be walked to [default: 4; 8 on a map]
    #[arg(long, value_name = "N", value_parser = one_of(MOVES))]
    moves: Option<Moves>,
    #[command(flatten)]
    journey: Journey,
    #[command(flatten)]
    nearest: Nearest,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { gap, reach, moves, .. } = arguments;
    let settings = Settings::Jump(JumpSettings { gap, reach, ground: arguments.ground.clone(), moves });
    arguments.journey.answer(settings, &arguments.nearest.files())
}

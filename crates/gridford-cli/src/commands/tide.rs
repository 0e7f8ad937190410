//! `gridford tide`

use gridford::{Corners, Moves};
use gridford_io::front::{CORNERS, MOVES, Settings, TideSettings};
use gridford_io::{Distance, HeightUnit, Rate, Speed};

use crate::journey::{Files, Journey};
use crate::status::Outcome;
use crate::values::one_of;

#[derive(clap::Args)]
pub struct Arguments {
    /// The water level at time 0
    #[arg(long, value_name = "HEIGHT", default_value = "0", allow_hyphen_values = true)]
    level: Distance,
    /// How far the water rises in the time of one side step [default: 1]; with --speed, a rate such as 0.3m/h.
    /// It may be 0
    #[arg(long, value_name = "RATE", allow_hyphen_values = true)]
    rise: Option<Rate>,
    /// As in 5kn or 4km/h; a bare number is lengths per second. Time is then in seconds, not in steps
    #[arg(long, allow_hyphen_values = true)]
    speed: Option<Speed>,
    /// The depth that the boat needs [default: 1]
    #[arg(long, value_name = "DEPTH", allow_hyphen_values = true)]
    draft: Option<Distance>,
    /// Walk, so that cells close as the water rises
    #[arg(long)]
    on_foot: bool,
    /// The depth that a walker can wade [default: 0]
    #[arg(long, value_name = "DEPTH", allow_hyphen_values = true)]
    wade: Option<Distance>,
    /// The unit of the grid's heights, and of bare numbers: m, cm, ft or us-ft [default: the file's, or m]
    #[arg(long, value_name = "UNIT")]
    height_unit: Option<HeightUnit>,
    /// The neighbours of a cell; a diagonal step takes longer
    #[arg(long, value_name = "N", default_value = "4", value_parser = one_of(MOVES))]
    moves: Moves,
    /// How many of the two cells beside a diagonal step must be open [default: one; both on Moving AI maps]
    #[arg(long, value_name = "RULE", value_parser = one_of(CORNERS))]
    corners: Option<Corners>,
    /// Search without A*, to measure what it gains
    #[arg(long)]
    no_heuristic: bool,
    #[command(flatten)]
    journey: Journey,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments {
        level,
        rise,
        speed,
        draft,
        on_foot,
        wade,
        height_unit,
        moves,
        corners,
        no_heuristic,
        journey,
    } = arguments;
    let tide =
        TideSettings { level, rise, speed, draft, on_foot, wade, height_unit, moves, corners, no_heuristic };
    journey.answer(Settings::Tide(tide), &Files::default())
}

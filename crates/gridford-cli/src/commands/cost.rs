//! `gridford cost`

use std::path::{Path, PathBuf};

use gridford::{Corners, Moves};
use gridford_io::HeightUnit;
use gridford_io::internal::{CORNERS, CostSettings, MOVES_OF_COST, Settings, Slope};

use crate::journey::{Files, Journey, Nearest, OUTPUT, Wrap};
use crate::status::Outcome;
use crate::values::one_of;

#[derive(clap::Args)]
pub struct Arguments {
    /// The neighbours of a cell; 16 adds a knight's moves
    #[arg(long, value_name = "N", default_value = "8",
        value_parser = one_of(MOVES_OF_COST))]
    moves: Moves,
    /// How many of the two cells beside a diagonal step must not be barriers [default: one; both on Moving AI maps]
    #[arg(long, value_name = "RULE", value_parser = one_of(CORNERS))]
    corners: Option<Corners>,
    #[command(flatten)]
    wrap: Wrap,
    /// The friction of each class, as in 11=inf,41=3,42=4, or a table's file. With --walk, it is for --slowdown
    #[arg(long, value_name = "CLASSES", allow_hyphen_values = true)]
    friction: Option<String>,
    /// The grid holds heights, and a step costs its seconds of hiking
    #[arg(long)]
    walk: bool,
    /// A walk's steepest step, and the steepest face that it can cross, as in 30deg or 60%; 90deg lifts the limit
    /// [default: 45deg]
    #[arg(long, value_name = "SLOPE", allow_hyphen_values = true)]
    max_slope: Option<Slope>,
    /// Multiply each step's time by the mean of this grid
    #[arg(long, value_name = "GRID")]
    slowdown: Option<PathBuf>,
    /// The unit of a walk's heights, such as m, cm, ft or us-ft [default: the file's, or m]
    #[arg(long, value_name = "UNIT")]
    height_unit: Option<HeightUnit>,
    /// Find the cost of travelling to the starts, not from them
    #[arg(long)]
    reverse: bool,
    /// Search without A* or jump points, to measure what they gain
    #[arg(long)]
    no_heuristic: bool,
    #[command(flatten)]
    journey: Journey,
    #[command(flatten)]
    nearest: Nearest,
    /// Write what a detour through each cell would add, to a file like --field's
    #[arg(long, value_name = "OUT", conflicts_with = "pairs", help_heading = OUTPUT)]
    corridor: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { moves, corners, walk, height_unit, max_slope, reverse, no_heuristic, .. } = arguments;
    let (friction, wrap) = (arguments.friction.clone(), arguments.wrap.told());
    let cost =
        CostSettings { moves, corners, wrap, friction, walk, height_unit, max_slope, reverse, no_heuristic };
    let files = Files {
        corridor: arguments.corridor.as_deref(),
        table: arguments.friction.as_deref().map(Path::new),
        second: arguments.slowdown.as_deref(),
        ..arguments.nearest.files()
    };
    arguments.journey.answer(Settings::Cost(cost), &files)
}

//! `gridford tide`

use gridford::{Corners, Moves, Route, Tide};

use crate::failure::Outcome;
use crate::journey::Journey;
use crate::report::Story;
use crate::report::number::rounded;
use crate::values::{self, number};

#[derive(clap::Args)]
pub struct Arguments {
    /// The water level at time 0
    #[arg(long, value_name = "HEIGHT", default_value = "0", allow_hyphen_values = true, value_parser = number)]
    level: f64,
    /// How far the water rises in the time of one side step; it may be 0
    #[arg(long, value_name = "HEIGHT", default_value = "1", allow_hyphen_values = true, value_parser = number)]
    rise: f64,
    /// The depth that the boat needs
    #[arg(long, value_name = "DEPTH", default_value = "1", allow_hyphen_values = true, value_parser = number,
        conflicts_with_all = ["on_foot", "wade"])]
    draft: f64,
    /// Walk, so that cells close as the water rises
    #[arg(long)]
    on_foot: bool,
    /// The depth that a walker can wade
    #[arg(long, value_name = "DEPTH", default_value = "0", allow_hyphen_values = true, value_parser = number,
        requires = "on_foot")]
    wade: f64,
    /// The neighbours of a cell; a diagonal step takes 1.414
    #[arg(long, value_name = "N", default_value = "4", value_parser = values::moves())]
    moves: Moves,
    /// How many of the two cells beside a diagonal step must be open
    #[arg(long, value_name = "RULE", default_value = "one", value_parser = values::corners())]
    corners: Corners,
    /// Search without A*, to measure what it gains
    #[arg(long)]
    no_heuristic: bool,
    #[command(flatten)]
    journey: Journey,
}

pub fn run(arguments: Arguments) -> Outcome {
    let raster = arguments.journey.read()?;
    let rule = Tide::new(&raster.grid)
        .level(arguments.level)
        .rise(arguments.rise)
        .draft(arguments.draft)
        .on_foot(arguments.on_foot)
        .wade(arguments.wade)
        .moves(arguments.moves)
        .corners(arguments.corners)
        .heuristic(!arguments.no_heuristic);
    arguments.journey.answer(&raster, &rule, &arguments)
}

impl Story for Arguments {
    fn rule(&self) -> &'static str {
        "tide"
    }

    fn result(&self, time: f64) -> String {
        format!("Arrival at time {}", rounded(time))
    }

    fn no_route(&self) -> String {
        match self.on_foot {
            true => format!("No route on foot, wading at most {}", rounded(self.wade)),
            false => format!("No route with a draft of {}", rounded(self.draft)),
        }
    }

    fn details(&self, route: &Route) -> String {
        crate::report::steps(route)
    }
}

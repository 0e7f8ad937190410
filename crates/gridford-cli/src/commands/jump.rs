//! `gridford jump`

use gridford::{Cell, Ground, Jump, Moves, Reach, Route};

use crate::failure::Outcome;
use crate::journey::Journey;
use crate::report::number::counted;
use crate::report::{Story, drawing};
use crate::values::{self, one_of};

#[derive(clap::Args)]
pub struct Arguments {
    /// How many cells a straight jump clears
    #[arg(long, value_name = "CELLS", default_value = "1", allow_hyphen_values = true, value_parser = gap)]
    gap: usize,
    /// The shape of a jump's range
    #[arg(long, value_name = "SHAPE", default_value = "diamond", value_parser = one_of(&REACHES))]
    reach: Reach,
    /// The values that are ground, as in 41,42,43 or '>=0.5' [default: all but 0]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    ground: Option<Ground>,
    /// The neighbours that can be walked to
    #[arg(long, value_name = "N", default_value = "4", value_parser = values::moves())]
    moves: Moves,
    #[command(flatten)]
    journey: Journey,
}

const REACHES: [(&str, Reach); 4] =
    [("diamond", Reach::Diamond), ("disc", Reach::Disc), ("square", Reach::Square), ("line", Reach::Line)];

fn gap(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "a gap is a whole number of cells, from 0 up")
}

pub fn run(arguments: Arguments) -> Outcome {
    let raster = arguments.journey.read()?;
    let mut rule = Jump::new(&raster.grid).gap(arguments.gap).reach(arguments.reach).moves(arguments.moves);
    if let Some(ground) = arguments.ground {
        rule = rule.ground(ground);
    }
    arguments.journey.answer(&raster, &rule, &Jumps { rule: &rule, gap: arguments.gap })
}

struct Jumps<'r> {
    rule: &'r Jump<'r>,
    gap: usize,
}

impl Story for Jumps<'_> {
    fn rule(&self) -> &'static str {
        "jump"
    }

    fn result(&self, jumps: f64) -> String {
        counted(jumps as usize, "jump")
    }

    fn details(&self, route: &Route) -> String {
        let walked = route.values().windows(2).filter(|step| step[0] == step[1]).count();
        format!(", with {} of walking", counted(walked, "step"))
    }

    fn no_route(&self) -> String {
        format!("No route with a gap of {}", self.gap)
    }

    fn draw(&self, grid: &gridford::Grid, route: &Route) -> Option<String> {
        drawing::jumps(grid, |cell: Cell| self.rule.is_ground(cell), route)
    }
}

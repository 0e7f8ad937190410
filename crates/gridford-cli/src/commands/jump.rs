//! `gridford jump`

use gridford::{Cell, Ground, Jump, Moves, Reach, Route};
use gridford_io::{Distance, Raster};

use crate::failure::{Failure, Outcome};
use crate::journey::{Journey, Nearest};
use crate::report::number::{counted, rounded};
use crate::report::{Story, drawing};
use crate::values::{self, one_of};
use crate::{measure, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// How many cells a straight jump clears, or a distance between two cells' nearest edges, such as 150m
    #[arg(long, default_value = "1", allow_hyphen_values = true, value_parser = gap)]
    gap: Gap,
    /// The shape of a jump's range, for a gap in cells [default: diamond]
    #[arg(long, value_name = "SHAPE", value_parser = one_of(&REACHES))]
    reach: Option<Reach>,
    /// The values that are ground, as in 41,42,43 or '>=0.5' [default: all but 0]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    ground: Option<Ground>,
    /// The neighbours that can be walked to
    #[arg(long, value_name = "N", default_value = "4", value_parser = values::moves())]
    moves: Moves,
    #[command(flatten)]
    journey: Journey,
    #[command(flatten)]
    nearest: Nearest,
}

const REACHES: [(&str, Reach); 4] =
    [("diamond", Reach::Diamond), ("disc", Reach::Disc), ("square", Reach::Square), ("line", Reach::Line)];

#[derive(Clone, Copy)]
enum Gap {
    Cells(usize),
    Distance(Distance),
}

fn gap(text: &str) -> Result<Gap, &'static str> {
    let distance = text.parse().ok().filter(|gap: &Distance| gap.unit.is_some() && gap.number >= 0.0);
    let gap = text.trim().parse().ok().map(Gap::Cells).or(distance.map(Gap::Distance));
    gap.ok_or("a gap is a whole number of cells, from 0 up, or a distance such as 150m or 500ft")
}

pub fn run(arguments: Arguments) -> Outcome {
    if let (Gap::Distance(gap), Some(_)) = (arguments.gap, arguments.reach) {
        return Err(Failure::new(format!(
            "--gap {gap} is a distance in any direction, so it takes no --reach"
        )));
    }
    let (mut raster, outputs) = arguments.journey.open(&arguments.nearest.files())?;
    if let Gap::Distance(_) = arguments.gap {
        measure_gaps(&mut raster)?;
    }
    let rule = Jump::new(&raster.grid).moves(arguments.moves).avoid(arguments.journey.avoided(&raster)?);
    let rule = match arguments.gap {
        Gap::Cells(gap) => rule.gap(gap).reach(arguments.reach.unwrap_or(Reach::Diamond)),
        Gap::Distance(gap) => rule.gap_metres(gap.in_units_of(1.0)),
    };
    let rule = arguments.ground.into_iter().fold(rule, Jump::ground);
    arguments.journey.answer(&raster, outputs, &rule, &Jumps { rule: &rule, gap: arguments.gap })
}

fn measure_gaps(raster: &mut Raster) -> Result<(), Failure> {
    if measure::cells(raster)?.on_globe
        && let Some((width, height)) = raster.grid.cell_size()
    {
        let size = format!("{} by {} m", rounded(width), rounded(height));
        terminal::note(&format!(
            "{}: gaps are measured with the cells of its middle row, {size}",
            raster.name
        ));
    }
    Ok(())
}

struct Jumps<'r> {
    rule: &'r Jump<'r>,
    gap: Gap,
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
        match self.gap {
            Gap::Cells(gap) => format!("No route with a gap of {gap}"),
            Gap::Distance(gap) => format!("No route with a gap of {gap}"),
        }
    }

    fn draw(&self, grid: &gridford::Grid, route: &Route) -> Option<String> {
        drawing::jumps(grid, |cell: Cell| self.rule.is_ground(cell), route)
    }
}

//! `gridford tide`

use gridford::{Corners, Moves, Route, Tide};
use gridford_io::{Distance, HeightUnit, Measured, Rate, Speed};

use crate::failure::{Failure, Outcome};
use crate::journey::{Files, Journey};
use crate::report::Story;
use crate::report::number::{duration, rounded};
use crate::{measure, values};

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
    /// The depth that the boat needs
    #[arg(long, value_name = "DEPTH", default_value = "1", allow_hyphen_values = true,
        conflicts_with_all = ["on_foot", "wade"])]
    draft: Distance,
    /// Walk, so that cells close as the water rises
    #[arg(long)]
    on_foot: bool,
    /// The depth that a walker can wade
    #[arg(long, value_name = "DEPTH", default_value = "0", allow_hyphen_values = true, requires = "on_foot")]
    wade: Distance,
    /// The unit of the grid's heights, and of bare numbers: m, cm, ft or us-ft [default: the file's, or m]
    #[arg(long, value_name = "UNIT")]
    height_unit: Option<HeightUnit>,
    /// The neighbours of a cell; a diagonal step takes longer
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
    let rise = arguments.rise()?;
    let (mut raster, outputs) = arguments.journey.open(&Files::default())?;
    let units = [arguments.level.unit, arguments.draft.unit, arguments.wade.unit, rise.height];
    let has_units = units.iter().any(Option::is_some);
    let measured = match arguments.speed {
        Some(_) => measure::cells(&mut raster)?,
        // Lengths do not matter here, but coordinates in feet cast doubt on the heights.
        None if has_units => raster.measure().unwrap_or_default(),
        None => Measured::default(),
    };
    let metres = if has_units { measure::heights(&raster, &measured, arguments.height_unit) } else { 1.0 };

    let mut rule = Tide::new(&raster.grid)
        .avoid(arguments.journey.avoided(&raster)?)
        .level(arguments.level.in_units_of(metres))
        .rise(rise.in_units_of(metres))
        .draft(arguments.draft.in_units_of(metres))
        .on_foot(arguments.on_foot)
        .wade(arguments.wade.in_units_of(metres))
        .moves(arguments.moves)
        .corners(arguments.corners)
        .heuristic(!arguments.no_heuristic);
    if let Some(speed) = arguments.speed {
        if speed.unit.is_some() && raster.grid.cell_size().is_none() {
            return Err(Failure::no_cell_size(&format!("--speed {speed}"), &raster.name));
        }
        rule = rule.speed(speed.per_second());
    }
    arguments.journey.answer(&raster, outputs, &rule, &arguments)
}

impl Arguments {
    fn rise(&self) -> Result<Rate, Failure> {
        match (self.rise, self.speed) {
            (None, None) => Ok(Rate { number: 1.0, height: None, seconds: None }),
            (None, Some(_)) => {
                Err(Failure::new("--speed makes time seconds, so --rise must be given, as in --rise 0.3m/h"))
            }
            (Some(rise), None) if rise.seconds.is_some() => Err(Failure::new(format!(
                "--rise {rise} needs a --speed; without one, time is counted in steps"
            ))),
            (Some(rise), _) => Ok(rise),
        }
    }
}

impl Story for Arguments {
    fn rule(&self) -> &'static str {
        "tide"
    }

    fn result(&self, time: f64) -> String {
        match self.speed {
            Some(_) => format!("A passage of {}", duration(time)),
            None => format!("Arrival at time {}", rounded(time)),
        }
    }

    fn no_route(&self) -> String {
        match self.on_foot {
            true => format!("No route on foot, wading at most {}", self.wade),
            false => format!("No route with a draft of {}", self.draft),
        }
    }

    fn details(&self, route: &Route) -> String {
        crate::report::steps(route)
    }
}

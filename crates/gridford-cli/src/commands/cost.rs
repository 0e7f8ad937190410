//! `gridford cost`

use std::path::PathBuf;

use gridford::{Corners, Cost, Error, Moves, Route};
use gridford_io::{Format, HeightUnit, Raster, read_friction};

use crate::failure::{Failure, Outcome};
use crate::input::read_beside;
use crate::journey::{Files, Journey, Nearest, OUTPUT};
use crate::report::number::{duration, plain, rounded};
use crate::report::{Story, steps};
use crate::values::{self, one_of};
use crate::{measure, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The neighbours of a cell; 16 adds a knight's moves
    #[arg(long, value_name = "N", default_value = "8",
        value_parser = one_of(&[("4", Moves::Four), ("8", Moves::Eight), ("16", Moves::Sixteen)]))]
    moves: Moves,
    /// How many of the two cells beside a diagonal step must not be barriers [default: one; both on Moving AI maps]
    #[arg(long, value_name = "RULE", value_parser = values::corners())]
    corners: Option<Corners>,
    /// Join the left and right sides
    #[arg(long)]
    wrap: bool,
    /// The friction of each class, as in 11=inf,41=3,42=4, or a table's file. With --walk, it is for --slowdown
    #[arg(long, value_name = "CLASSES", allow_hyphen_values = true)]
    friction: Option<String>,
    /// The grid holds heights, and a step costs its seconds of hiking
    #[arg(long)]
    walk: bool,
    /// Multiply each step's time by the mean of this grid
    #[arg(long, value_name = "GRID", requires = "walk")]
    slowdown: Option<PathBuf>,
    /// m, cm, ft or us-ft [default: the file's, or m]
    #[arg(long, value_name = "UNIT", requires = "walk")]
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
    /// Write what a detour through each cell would add to a .npy file
    #[arg(long, value_name = "OUT", conflicts_with = "pairs", help_heading = OUTPUT)]
    corridor: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    if arguments.walk && arguments.friction.is_some() && arguments.slowdown.is_none() {
        return Err(Failure::new(
            "with --walk the grid holds heights, so --friction needs the classes in --slowdown GRID",
        ));
    }
    let (mut raster, outputs) = arguments.journey.open(&Files {
        corridor: arguments.corridor.as_deref(),
        second_grid: arguments.slowdown.as_deref(),
        ..arguments.nearest.files()
    })?;
    let measured = measure::cells(&mut raster)?;
    measure::hint_at_wrap(&raster, arguments.wrap);
    let mut slowdown = arguments.slowdown.as_deref().map(|path| read_beside(&raster, path)).transpose()?;
    if let Some(friction) = &arguments.friction {
        reclass(slowdown.as_mut().unwrap_or(&mut raster), friction)?;
    }

    let usual_corners = if raster.format == Format::MovingAi { Corners::Both } else { Corners::One };
    let mut rule = Cost::new(&raster.grid)
        .avoid(arguments.journey.avoided(&raster)?)
        .moves(arguments.moves)
        .corners(arguments.corners.unwrap_or(usual_corners))
        .wrap(arguments.wrap)
        .reverse(arguments.reverse)
        .heuristic(!arguments.no_heuristic);
    if arguments.walk {
        rule = rule.walk(true).height_unit(measure::heights(&raster, &measured, arguments.height_unit));
    }
    if let Some(slowdown) = &slowdown {
        rule = rule.slowdown(&slowdown.grid);
    }
    arguments.journey.answer(
        &raster,
        outputs,
        &rule,
        &Costs { arguments: &arguments, slowdown: slowdown.as_ref() },
    )
}

fn reclass(classes: &mut Raster, friction: &str) -> Result<(), Failure> {
    let friction = read_friction(friction)?;
    friction.notes.iter().for_each(|note| terminal::note(note));
    let frictions = classes.grid.reclassed(&friction.classes);
    classes.grid = frictions.map_err(|error| Failure::of_engine(error, &classes.name))?;
    Ok(())
}

struct Costs<'a> {
    arguments: &'a Arguments,
    slowdown: Option<&'a Raster>,
}

impl Story for Costs<'_> {
    fn rule(&self) -> &'static str {
        "cost"
    }

    fn result(&self, cost: f64) -> String {
        if self.arguments.walk {
            format!("A walk of {}", duration(cost))
        } else {
            format!("Cost {}", rounded(cost))
        }
    }

    fn is_reversed(&self) -> bool {
        self.arguments.reverse
    }

    fn details(&self, route: &Route) -> String {
        steps(route)
    }

    fn failure(&self, error: Error, raster: &Raster) -> Failure {
        match (error, self.slowdown) {
            (Error::BadValue { option: Some(_), cell, value, need, .. }, Some(slowdown)) => {
                Failure::new(format!("{}: cell {cell} holds {}, but {need}", slowdown.name, plain(value)))
            }
            (error, _) => Failure::of_engine(error, &raster.name),
        }
    }
}

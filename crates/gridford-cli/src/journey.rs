//! What the commands of all rules share: where from, where to, and what to put out.

use std::path::PathBuf;

use gridford::{Cell, Place, Places, Query, Rule};
use gridford_io::{FieldFile, Raster, printable};

use crate::failure::{Failure, Outcome, Status, flag_of};
use crate::input::Input;
use crate::report::{self, Story};
use crate::{terminal, values};

const PLACES: &str = "The journey";
const OUTPUT: &str = "Output";

#[derive(clap::Args)]
pub struct Journey {
    /// A start: ROW,COL from 0, a corner such as top-left, a side such as left, or edge. May be repeated
    /// [default: a drawing's S, or top-left]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = PLACES)]
    from: Vec<Place>,
    /// A goal; of several, the best is taken [default: a drawing's G, or bottom-right; none with --field]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = PLACES)]
    to: Vec<Place>,
    /// Move a start or goal that cannot be stood on to the nearest usable cell
    #[arg(long, help_heading = PLACES)]
    snap: bool,
    /// Reach nothing beyond this value
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = values::number,
        help_heading = PLACES)]
    max: Option<f64>,
    /// Print one JSON object, and nothing else
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    /// Write the best value of every cell to a .npy file
    #[arg(long, value_name = "OUT", help_heading = OUTPUT)]
    field: Option<PathBuf>,
    /// Give the value only, and skip the work of finding the route
    #[arg(long, help_heading = OUTPUT)]
    no_route: bool,
    /// Prove the answer with a checker that shares no code with the solver
    #[arg(long, help_heading = OUTPUT)]
    verify: bool,
    #[command(flatten)]
    input: Input,
}

impl Journey {
    /// Reads the grid, once it is known that the outputs can be written.
    pub fn read(&self) -> Result<Raster, Failure> {
        self.field_file()?;
        self.input.read()
    }

    /// Solves, writes the files and reports.
    pub fn answer(&self, raster: &Raster, rule: &dyn Rule, story: &dyn Story) -> Outcome {
        let answer = rule.solve(&self.query(raster));
        let answer = answer.map_err(|error| Failure::of_engine(error, &self.input.name()))?;
        for snap in &answer.snaps {
            terminal::note(&format!("{} {} was moved to {}", flag_of(snap.role), snap.place, snap.cell));
        }
        if let (Some(file), Some(field)) = (self.field_file()?, &answer.field) {
            file.write(field.rows(), field.cols(), field.values())?;
        }

        if self.json {
            terminal::print_plain(&report::json::answer(story, &answer, !self.no_route))?;
        } else {
            let written = self.field.as_ref().map(|path| printable(&path.to_string_lossy()));
            terminal::print(&report::words::answer(story, raster, &answer, self.max, written))?;
        }
        let is_stuck = answer.route.is_some_and(|route| !route.is_reachable());
        Ok(if is_stuck { Status::NoRoute } else { Status::Answer })
    }

    fn field_file(&self) -> Result<Option<FieldFile>, Failure> {
        Ok(self.field.as_ref().map(|path| FieldFile::prepare(path, self.input.path())).transpose()?)
    }

    fn query(&self, raster: &Raster) -> Query {
        let mut query = Query::new(first_given(&self.from, &raster.starts, Place::TopLeft))
            .snap(self.snap)
            .keep_field(self.field.is_some())
            .value_only(self.no_route)
            .verify(self.verify);
        if self.field.is_none() || !self.to.is_empty() {
            query = query.to(first_given(&self.to, &raster.goals, Place::BottomRight));
        }
        match self.max {
            Some(max) => query.max(max),
            None => query,
        }
    }
}

fn first_given(flags: &[Place], marks: &[Cell], corner: Place) -> Places {
    match (flags, marks) {
        ([], []) => corner.into(),
        ([], _) => marks.into(),
        _ => flags.into(),
    }
}

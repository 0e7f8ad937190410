//! What the commands of all rules share: where from, where to, and what to put out.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridford::{Cell, Place, Places, Query, Rule};
use gridford_io::Raster;

use crate::failure::{Failure, Outcome, Status, flag_of};
use crate::input::Input;
use crate::outputs::{Map, Outputs};
use crate::places::{self, GivenPlace};
use crate::report::{self, Manner, Story};
use crate::{pairs, terminal, values};

const PLACES: &str = "The journey";
pub const OUTPUT: &str = "Output";

#[derive(clap::Args)]
pub struct Journey {
    /// A start: ROW,COL from 0, a corner such as top-left, a side such as left, edge, or a grid's file whose
    /// cells other than 0 count. May be repeated [default: a drawing's S, or top-left]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, value_parser = places::parse, help_heading = PLACES)]
    from: Vec<GivenPlace>,
    /// A goal; of several, the best is taken [default: a drawing's G, or bottom-right; none with --field]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, value_parser = places::parse, help_heading = PLACES)]
    to: Vec<GivenPlace>,
    /// Many journeys, from a Moving AI .scen file or a table of from_row,from_col,to_row,to_col
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "field"], help_heading = PLACES)]
    pairs: Option<PathBuf>,
    /// Cells that cannot be stood on; unlike NoData, they make no edge. May be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, value_parser = places::parse, help_heading = PLACES)]
    avoid: Vec<GivenPlace>,
    /// Move a start or goal that cannot be stood on to the nearest usable cell
    #[arg(long, help_heading = PLACES)]
    snap: bool,
    /// Reach nothing beyond this value
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = values::number,
        help_heading = PLACES)]
    max: Option<f64>,
    /// The most threads to use; the output never depends on it [default: all cores]
    #[arg(long, value_name = "N", help_heading = PLACES)]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object, and nothing else; with --pairs, one on each line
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

/// The flag of the rules that can map nearest starts.
#[derive(clap::Args)]
pub struct Nearest {
    /// Write the number of each cell's nearest start to a .npy file. Starts count from 0, but the cells of a
    /// grid's file carry its values
    #[arg(long, value_name = "OUT", conflicts_with = "pairs", help_heading = OUTPUT)]
    nearest: Option<PathBuf>,
}

impl Nearest {
    pub fn files(&self) -> Files<'_> {
        Files { nearest: self.nearest.as_deref(), ..Files::default() }
    }
}

/// The files that one command has beside those of every journey.
#[derive(Default)]
pub struct Files<'f> {
    pub nearest: Option<&'f Path>,
    pub corridor: Option<&'f Path>,
    pub second_grid: Option<&'f Path>,
}

impl Journey {
    /// Reads the grid, once it is known that the outputs can be written.
    pub fn open(&self, files: &Files) -> Result<(Raster, Outputs), Failure> {
        let masks = [&self.from, &self.to, &self.avoid].into_iter().flatten().filter_map(GivenPlace::path);
        let inputs = Vec::from_iter(masks.chain(self.input.path()).chain(files.second_grid));
        let wanted = [
            (Map::Field, self.field.as_deref()),
            (Map::Nearest, files.nearest),
            (Map::Corridor, files.corridor),
        ];
        let outputs = Outputs::prepare(&wanted, &inputs)?;
        Ok((self.input.read()?, outputs))
    }

    pub fn avoided(&self, raster: &Raster) -> Result<Places, Failure> {
        places::read(&self.avoid, raster)
    }

    /// Solves, writes the files and reports.
    pub fn answer(&self, raster: &Raster, outputs: Outputs, rule: &dyn Rule, story: &dyn Story) -> Outcome {
        let mut rule = rule.prepare().map_err(|error| story.failure(error, raster))?;
        if let Some(threads) = self.threads {
            rule = rule.threads(threads);
        }
        let manner = Manner { story, json: self.json, with_route: !self.no_route, max: self.max };
        if let Some(path) = &self.pairs {
            return pairs::answer(path, raster, &rule, &manner, |start, goal| {
                self.query(start.into()).to(goal)
            });
        }

        let answer = rule
            .solve(&self.single_query(raster, &outputs)?)
            .map_err(|error| story.failure(error, raster))?;
        for snap in &answer.snaps {
            terminal::note(&format!("{} {} was moved to {}", flag_of(snap.role), snap.place, snap.cell));
        }
        let written = outputs.write(&answer)?;
        if self.json {
            terminal::print_plain(&report::json::answer(&manner, &answer, None))?;
        } else {
            terminal::print(&report::words::answer(&manner, &raster.grid, &answer, &written))?;
        }
        Ok(Status::of(&answer))
    }

    fn query(&self, starts: Places) -> Query {
        let query = Query::new(starts).snap(self.snap).value_only(self.no_route).verify(self.verify);
        self.max.into_iter().fold(query, Query::max)
    }

    fn single_query(&self, raster: &Raster, outputs: &Outputs) -> Result<Query, Failure> {
        let first_given = |flags: &[GivenPlace], marks: &[Cell], corner: Place| match (flags, marks) {
            ([], []) => Ok(corner.into()),
            ([], _) => Ok(marks.into()),
            _ => places::read(flags, raster),
        };
        let [field, nearest, corridor] =
            [Map::Field, Map::Nearest, Map::Corridor].map(|map| outputs.wants(map));
        let query = self.query(first_given(&self.from, &raster.starts, Place::TopLeft)?);
        let query = query.keep_field(field).nearest(nearest).corridor(corridor);
        let has_goal = !self.to.is_empty() || corridor || !(field || nearest);
        Ok(if has_goal { query.to(first_given(&self.to, &raster.goals, Place::BottomRight)?) } else { query })
    }
}

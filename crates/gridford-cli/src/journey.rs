//! What the commands of all rules share: where from, where to, and what to put out.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridford::{Places, Query};
use gridford_io::front::{Failure, QuerySettings, Scene, Settings, snap_notes};

use crate::input::{Input, read_beside};
use crate::outputs::{Map, Outputs};
use crate::places::{self, GivenPlace};
use crate::report::{self, Manner, Story};
use crate::status::{Outcome, Status};
use crate::{pairs, terminal, values};

const PLACES: &str = "The journey";
pub const OUTPUT: &str = "Output";

#[derive(clap::Args)]
pub struct Journey {
    /// A start: ROW,COL from 0, lonlat:LON,LAT, xy:X,Y, a corner such as top-left, a side such as left, edge, a
    /// CSV or GeoJSON file of points, or a grid's file whose cells other than 0 count. May be repeated
    /// [default: a drawing's S, or top-left]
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
    /// Reach nothing beyond this value, which is in seconds for a walk or with --speed
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = values::number,
        help_heading = PLACES)]
    max: Option<f64>,
    /// The most threads to use; the output never depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads, help_heading = PLACES)]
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
    /// Prove the answer with a checker that knows only the rule's definition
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
    pub slowdown: Option<&'f Path>,
}

impl Journey {
    /// Reads the grids, solves, writes the files and reports.
    pub fn answer(&self, settings: Settings, files: &Files, story: &dyn Story) -> Outcome {
        settings.check(files.slowdown.is_some())?;
        let outputs = self.outputs(files)?;
        let raster = self.input.read_with(self.threads, &settings)?;
        let slowdown = files.slowdown.map(|path| read_beside(&raster, path)).transpose()?;
        let scene = Scene::new(raster, settings, slowdown, &mut terminal::notice)?;
        let rule = scene.rule(places::read(&self.avoid, &scene.raster)?);
        let mut rule = rule.prepare().map_err(|error| scene.failure(error))?;
        if let Some(threads) = self.threads {
            rule = rule.threads(threads);
        }
        let manner = Manner { story, json: self.json, with_route: !self.no_route, max: self.max };
        if let Some(path) = &self.pairs {
            return pairs::answer(path, &scene, &rule, &manner, |start, goal| {
                self.query(start.into()).to(goal)
            });
        }

        let answer =
            rule.solve(&self.single_query(&scene, &outputs)?).map_err(|error| scene.failure(error))?;
        snap_notes(&answer.snaps, &scene.raster).iter().for_each(|note| terminal::note(note));
        let written = outputs.write(&answer)?;
        if self.json {
            terminal::print_plain(&report::json::answer(&manner, &answer, None))?;
        } else {
            terminal::print(&report::words::answer(&manner, &scene.raster.grid, &answer, &written))?;
        }
        Ok(Status::of(&answer))
    }

    fn outputs(&self, files: &Files) -> Result<Outputs, Failure> {
        let masks = [&self.from, &self.to, &self.avoid].into_iter().flatten().filter_map(GivenPlace::path);
        let inputs = Vec::from_iter(masks.chain(self.input.path()).chain(files.slowdown));
        let wanted = [
            (Map::Field, self.field.as_deref()),
            (Map::Nearest, files.nearest),
            (Map::Corridor, files.corridor),
        ];
        Outputs::prepare(&wanted, &inputs)
    }

    fn query(&self, starts: Places) -> Query {
        let Self { snap, no_route, verify, max, .. } = *self;
        QuerySettings { snap, no_route, verify, max }.query(starts)
    }

    fn single_query(&self, scene: &Scene, outputs: &Outputs) -> Result<Query, Failure> {
        let given_or = |given: &[GivenPlace], usual| {
            if given.is_empty() { Ok(usual) } else { places::read(given, &scene.raster) }
        };
        let [field, nearest, corridor] =
            [Map::Field, Map::Nearest, Map::Corridor].map(|map| outputs.wants(map));
        let query = self.query(given_or(&self.from, scene.usual_starts())?);
        let query = query.keep_field(field).nearest(nearest).corridor(corridor);
        let has_goal = !self.to.is_empty() || corridor || !(field || nearest);
        Ok(if has_goal { query.to(given_or(&self.to, scene.usual_goals())?) } else { query })
    }
}

//! What the commands of all rules share: where from, where to, and what to put out.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridford::{Answer, Place, Places, Prepared, Query};
use gridford_io::internal::report::{Effort, Output, Outputs, Story, Voyages};
use gridford_io::internal::{
    Failure, Limit, QuerySettings, Scene, Settings, check_snaps, has_system, is_a_fill, read_beside,
    snap_notes, without_journey,
};

use crate::input::Input;
use crate::places::{self, GivenPlace};
use crate::progress::{self, Progress};
use crate::report::{self, Manner};
use crate::status::{Outcome, Status};
use crate::{pairs, signals, terminal, values};

const PLACES: &str = "The journey";
pub const OUTPUT: &str = "Output";

#[derive(clap::Args)]
pub struct Journey {
    /// A start: ROW,COL from 0, lonlat:LON,LAT, xy:X,Y, a corner such as top-left, a side such as left, edge, a
    /// CSV or GeoJSON file of points, or a grid's file whose cells other than 0 count. May be repeated
    /// [default: a drawing's S, or top-left; a field on a map has none]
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
    /// Reach nothing beyond this value, which is in seconds for a walk or with --speed, and may then be a duration such as 25h
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, help_heading = PLACES)]
    max: Option<Limit>,
    /// The most threads to use; the output never depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads, help_heading = PLACES)]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object, and nothing else; with --pairs, one on each line
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    /// Write the best value of every cell to a .tif, .asc, .csv or .npy file
    #[arg(long, value_name = "OUT", help_heading = OUTPUT)]
    field: Option<PathBuf>,
    /// Write the route to a .csv, .gpx or .geojson file
    #[arg(long, value_name = "OUT", conflicts_with_all = ["pairs", "no_route"], help_heading = OUTPUT)]
    route: Option<PathBuf>,
    /// Draw the grid, the field and the route in a .png file
    #[arg(long, value_name = "OUT", conflicts_with_all = ["pairs", "no_route"], help_heading = OUTPUT)]
    picture: Option<PathBuf>,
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
    /// Write the number of each cell's nearest start to a file like --field's. Starts count from 0, but the cells of a
    /// grid's file carry its values
    #[arg(long, value_name = "OUT", conflicts_with = "pairs", help_heading = OUTPUT)]
    nearest: Option<PathBuf>,
}

impl Nearest {
    pub fn files(&self) -> Files<'_> {
        Files { nearest: self.nearest.as_deref(), ..Files::default() }
    }
}

/// The flags of the rules that can join a grid's sides.
#[derive(clap::Args)]
pub struct Wrap {
    /// Join the left and right sides, as they are by default on a map that spans 360°
    #[arg(long)]
    wrap: bool,
    /// Keep the sides of such a map apart
    #[arg(long, conflicts_with = "wrap")]
    no_wrap: bool,
}

impl Wrap {
    pub fn told(&self) -> Option<bool> {
        (self.wrap || self.no_wrap).then_some(self.wrap)
    }
}

/// The files that one command has beside those of every journey.
#[derive(Default)]
pub struct Files<'f> {
    pub nearest: Option<&'f Path>,
    pub corridor: Option<&'f Path>,
    pub depth: Option<&'f Path>,
    pub last_safe: Option<&'f Path>,
    /// A grid that lies over the first.
    pub second: Option<&'f Path>,
    /// Of tides or frictions. Frictions may be a list, which names no file.
    pub table: Option<&'f Path>,
}

impl Journey {
    /// Reads the grids, solves, writes the files and reports.
    pub fn answer(&self, settings: Settings, files: &Files) -> Outcome {
        settings.check(files.second.is_some())?;
        settings.check_manner(self.pairs.is_some(), self.no_route)?;
        let max = self.max.map(|max| max.under(&settings)).transpose()?;
        let asking = QuerySettings { snap: self.snap, no_route: self.no_route, verify: self.verify, max };
        let outputs = self.outputs(files)?;
        // A grid that is being typed must not be drawn over.
        let is_typed = self.input.path().is_none() && std::io::stdin().is_terminal();
        let progress = (!is_typed).then(Progress::start);
        progress::stage("reading");
        let raster = self.input.read_with(self.threads, &settings)?;
        let outputs = outputs.over(&raster)?;
        let progress = progress.unwrap_or_else(Progress::start);
        let second =
            files.second.map(|path| read_beside(&raster, path, &mut terminal::notice)).transpose()?;
        let mut scene = Scene::new(raster, settings, second, &mut terminal::notice)?;
        let avoid = places::read(&self.avoid, &scene.raster)?;
        if let Some(path) = &self.pairs {
            let manner =
                self.manner(Story { settings: &scene.settings, raster: &scene.raster, max, voyage: None });
            let typical = asking.query(Place::TopLeft.into()).to(Place::BottomRight);
            let threads = scene.admit(&typical, pairs::LARGEST_BATCH, self.threads)?;
            return with_rule(&scene, &avoid, threads, |rule| {
                pairs::answer(path, &scene, &rule, &avoid, manner, asking)
            });
        }
        let answer = self.solve(&mut scene, &avoid, &outputs, asking)?;
        let mut voyages = Voyages::new(&scene, &avoid, max);
        voyages.check(&answer)?;
        let voyage = voyages.of(&answer, &mut terminal::notice);
        voyages.finish(&mut terminal::notice);
        let story = Story { settings: &scene.settings, raster: &scene.raster, max, voyage: voyage.as_ref() };
        self.report(story, &scene, answer, &outputs, progress)
    }

    fn solve(
        &self,
        scene: &mut Scene,
        avoid: &Places,
        outputs: &Outputs,
        asking: QuerySettings,
    ) -> Result<Answer, Failure> {
        let query = self.single_query(scene, outputs, asking)?;
        let threads = scene.admit(&query, 1, self.threads)?;
        progress::stage("solving");
        let query = scene.settle_departure(query, avoid, threads, || false);
        let query = query.map_err(|error| scene.failure(error))?;
        let answer = with_rule(scene, avoid, threads, |rule| {
            let rule = gridford::internal::before_proof(rule, || progress::stage("verifying"));
            let outcome = rule.solve(&query);
            let outcome = if self.is_escape_only(outputs) { without_journey(outcome) } else { outcome };
            outcome.map_err(|error| scene.failure(error))
        })?;
        check_snaps(&answer.snaps, &scene.raster)?;
        snap_notes(&answer.snaps, &scene.raster).iter().for_each(|note| terminal::note(note));
        scene.tell_of_slips(&answer, &mut terminal::notice);
        Ok(answer)
    }

    fn report(
        &self,
        story: Story,
        scene: &Scene,
        mut answer: Answer,
        outputs: &Outputs,
        progress: Progress,
    ) -> Outcome {
        let mut written = Vec::new();
        if !outputs.is_empty() {
            progress::stage("writing");
            written = signals::held_back(|is_stopped| {
                let effort = Effort { threads: self.threads, is_stopped };
                outputs.write(story, &scene.raster, &answer, effort, &mut terminal::notice)
            })?;
        }
        drop(progress);
        if answer.route.is_some() && !outputs.wants(Output::Field) && answer.depth.is_none() {
            // It was kept only for the picture, which must not change the report.
            answer.field = None;
        }
        let manner = self.manner(story);
        if self.json {
            terminal::print_plain(&report::json::answer(&manner, &answer, None))?;
        } else {
            terminal::print(&report::words::answer(&manner, &scene.raster.grid, &answer, &written))?;
        }
        Ok(Status::of(&answer))
    }

    pub fn is_a_fill(&self) -> bool {
        self.from.iter().any(|start| is_a_fill(start, self.max.is_some()))
    }

    fn manner<'s>(&self, story: Story<'s>) -> Manner<'s> {
        Manner { story, json: self.json, with_route: !self.no_route }
    }

    fn outputs(&self, files: &Files) -> Result<Outputs, Failure> {
        let masks = [&self.from, &self.to, &self.avoid].into_iter().flatten().filter_map(GivenPlace::path);
        // Standard input may be a file too.
        let grid = self.input.path().unwrap_or(Path::new("/dev/stdin"));
        let inputs = masks.chain([grid]).chain(files.second).chain(files.table);
        let wanted = [
            (Output::Field, self.field.as_deref()),
            (Output::Nearest, files.nearest),
            (Output::Corridor, files.corridor),
            (Output::Depth, files.depth),
            (Output::LastSafe, files.last_safe),
            (Output::Route, self.route.as_deref()),
            (Output::Picture, self.picture.as_deref()),
        ];
        Ok(Outputs::prepare(&wanted, &Vec::from_iter(inputs.map(Path::to_owned)))?)
    }

    /// Whether last safe moments are wanted, and nothing that has a start.
    fn is_escape_only(&self, outputs: &Outputs) -> bool {
        outputs.wants(Output::LastSafe)
            && self.from.is_empty()
            && self.field.is_none()
            && self.route.is_none()
    }

    fn single_query(
        &self,
        scene: &Scene,
        outputs: &Outputs,
        asking: QuerySettings,
    ) -> Result<Query, Failure> {
        let read = |given: &[GivenPlace]| {
            (!given.is_empty()).then(|| places::read(given, &scene.raster)).transpose()
        };
        let (starts, mut goals) = (read(&self.from)?, read(&self.to)?);
        if outputs.wants(Output::LastSafe) {
            let way_out = scene.way_out(goals, &mut terminal::notice)?;
            if self.is_escape_only(outputs) {
                return Ok(outputs.asked_by(asking.escape_query(way_out)?).keep_field(false));
            }
            goals = Some(way_out);
        }
        let wants_any = |kinds: &[Output]| kinds.iter().any(|&kind| outputs.wants(kind));
        let needs_goal = matches!(&scene.settings, Settings::Tide(tide) if tide.needs_goal())
            || wants_any(&[Output::Corridor, Output::Route])
            || !wants_any(&[Output::Field, Output::Nearest, Output::Depth]);
        // On a map of the real world, one who draws from a start seldom means to go to a corner.
        let draws_from_a_start = outputs.wants(Output::Picture) && starts.is_some() && goals.is_none();
        if needs_goal && draws_from_a_start && has_system(&scene.raster) {
            terminal::note(
                "no --to was given, so the goal is bottom-right; --field maps all that is reached",
            );
        }
        Ok(outputs.asked_by(scene.query(asking, [starts, goals], needs_goal)?))
    }
}

fn with_rule<T>(
    scene: &Scene,
    avoid: &Places,
    threads: Option<NonZeroUsize>,
    ask: impl FnOnce(Prepared) -> Result<T, Failure>,
) -> Result<T, Failure> {
    progress::stage("solving");
    let rule = scene.rule(avoid.clone()).map_err(|error| scene.failure(error))?;
    let rule = rule.prepare_on(threads).map_err(|error| scene.failure(error))?;
    ask(rule.report_progress(|share| progress::share(share, "")))
}

//! All that is asked in one run.

use std::path::PathBuf;

use gridford::Network;
use gridford_io::ReadOptions;
use gridford_io::internal::ros_image_of;

use crate::areas;
use crate::options::{Declaration, Give, Journey, Manifest, Output, Reading, fill};
use crate::prelude::*;
use crate::problem::{RuleEntry, RuleSettings};

pub enum GridSource<'g> {
    File(PathBuf),
    Stdin,
    /// It has been made with [`Request::read_options`].
    Array(Box<Raster<'g>>),
}

impl<'g> GridSource<'g> {
    pub fn read(self, options: &ReadOptions, diagnostics: &dyn Diagnostics) -> RunResult<Raster<'g>> {
        let raster = match self {
            Self::File(path) => gridford_io::read(path, options)?,
            Self::Stdin => gridford_io::read_stream(std::io::stdin().lock(), "stdin", options)?,
            Self::Array(raster) => *raster,
        };
        diagnostics.notes(&raster.messages);
        Ok(raster)
    }
}

pub struct Request<'g> {
    pub grid: GridSource<'g>,
    /// The layers and masks that are in memory, to which [values](crate::options::Value::Array) refer.
    pub arrays: Vec<Raster<'g>>,
    pub(super) entry: &'static RuleEntry,
    pub(super) rule: Box<dyn RuleSettings>,
    pub(super) journey: Journey,
    pub(super) manifest: Manifest,
    reading: Reading,
    /// Among pairs, the one to solve as a single journey.
    pub(super) only_pair: Option<usize>,
}

impl Request<'_> {
    /// Offers each option of a rule to `front_end`. The grid is on standard input, until another is set.
    pub fn new<E>(
        entry: &'static RuleEntry,
        front_end: impl FnMut(&'static Declaration, Give) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut rule = (entry.settings)();
        let (mut journey, mut reading) = (Journey::default(), Reading::default());
        let manifest = fill(&mut [&mut journey, &mut *rule, &mut reading], front_end)?;
        let (grid, arrays) = (GridSource::Stdin, Vec::new());
        Ok(Self { grid, arrays, entry, rule, journey, manifest, reading, only_pair: None })
    }

    /// They refuse a grid on which the rule's search would not fit in memory.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = self.reading.options();
        options.threads = self.journey.threads;
        options.work_bytes_per_cell = self.rule.bytes().search;
        options
    }

    /// Asks for an output in the report.
    pub fn keep(&mut self, output: Output) {
        self.manifest.outputs.push((output, None));
    }

    pub fn wants(&self, output: Output) -> bool {
        self.manifest.wants(output)
    }

    /// Asks for the picture of its journey, or of this one among its pairs.
    pub fn draw(&mut self, index: usize) {
        self.keep(Output::Picture);
        self.only_pair = Some(index);
    }

    /// Refuses options that do not go together. That needs no grid, so it comes before one is read.
    pub(super) fn check(&self) -> RunResult {
        for given in &self.manifest.given {
            if let Some(rival) = self.manifest.first_of(given.excludes) {
                return Err(message!("{} cannot be used with {}", given.mention(), rival).into());
            }
        }
        self.check_many_sites()?;
        self.rule.check(&self.manifest)?;
        areas::check(&self.manifest)?;
        self.journey.check_units(&*self.rule)
    }

    fn check_many_sites(&self) -> Result<(), Message> {
        let (given, network, pairs) = (&self.manifest, option("network"), option("pairs"));
        if let Some(density) = given.first_of(&["density"]).filter(|_| !self.has_many_routes()) {
            return Err(message!("{} counts many routes, so it needs {} or {}", density, network, pairs));
        }
        let Some(asker) = given.first_of(&["network", "matrix"]) else { return Ok(()) };
        if let Some(rival) =
            given.first_of(&["corridor", "directions", "last_safe", "arrive_by", "windows", "reverse"])
        {
            return Err(message!("{} cannot be used with {}", asker, rival));
        }
        if self.journey.network == Some(Network::Tree) && given.has("goal") {
            let (tree, start, goal) = (network.word("tree"), option("start"), option("goal"));
            return Err(message!(
                "{} joins the sites of {} with one another, so it takes no {}",
                tree,
                start,
                goal
            ));
        }
        match given.first_of(&["route"]).filter(|_| !self.has_many_routes()) {
            Some(route) => {
                Err(message!("{} has no routes; {} needs {} too", asker, route, network.word("all")))
            }
            None => Ok(()),
        }
    }

    pub(super) fn has_many_routes(&self) -> bool {
        self.journey.pairs.is_some() || self.journey.network.is_some()
    }

    /// The files that no output may replace.
    pub(super) fn input_files(&self) -> Vec<PathBuf> {
        let grid = match &self.grid {
            GridSource::File(path) => Some(path.clone()),
            // Standard input may be a file too.
            GridSource::Stdin => Some("/dev/stdin".into()),
            GridSource::Array(_) => None,
        };
        let image = grid.as_ref().and_then(|path| ros_image_of(path, self.reading.encoding));
        self.manifest.inputs.iter().cloned().chain(grid).chain(image).collect()
    }
}

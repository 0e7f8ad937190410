//! The benchmark's rows that are timed in Rust. It prints them as CSV, which `bench/run` gathers with the rest.
//!
//! It exits with 1 if a must is missed, and with 2 if answers differ.

mod areas;
mod callers;
mod coast;
mod contest;
mod estuary;
mod fields;
mod game;
mod generate;
mod grids;
mod growth;
mod jobs;
mod programs;
mod python;
mod race;
mod scenarios;
mod services;
mod sites;
mod steering;
mod textbook;
mod walls;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use grids::Grids;
use jobs::{Input, Job};
use programs::Programs;
use race::Race;
use services::Service;

/// Times each solver beside a textbook method, and compares their answers
#[derive(Parser)]
struct Bench {
    /// The side of the grids. The required ratios hold for the default only
    #[arg(long, default_value_t = SIDE, value_parser = clap::value_parser!(u16).range(32..))]
    side: u16,
    /// Run only this part
    #[arg(long)]
    part: Option<Part>,
    #[command(flatten)]
    programs: Programs,
    #[command(flatten)]
    race: Race,
    #[command(flatten)]
    grids: Grids,
    #[command(subcommand)]
    service: Option<Service>,
}

const SIDE: u16 = 2048;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Textbook,
    Scenarios,
    Tides,
    Features,
}

fn main() -> ExitCode {
    let mut bench = Bench::parse();
    if let Err(error) = bench.run() {
        eprintln!("error: {error:#}");
        return ExitCode::from(2);
    }
    bench.race.missed.iter().for_each(|name| eprintln!("missed: {name}"));
    ExitCode::from(u8::from(!bench.race.missed.is_empty()))
}

impl Bench {
    fn run(&mut self) -> Result<()> {
        type Rows = fn(&mut Bench) -> Result<()>;
        const ROWS: &[(Part, Rows)] = &[
            (Part::Textbook, Bench::beside_the_textbook),
            (Part::Textbook, Bench::walls),
            (Part::Scenarios, Bench::beside_pathfinding),
            (Part::Tides, Bench::in_an_estuary),
            (Part::Tides, Bench::down_a_coast),
            (Part::Features, Bench::contest),
            (Part::Features, Bench::wide_gaps),
            (Part::Features, Bench::ten_times_the_cells),
            (Part::Features, Bench::areas),
            (Part::Features, Bench::steered_journeys),
            (Part::Features, Bench::matrices),
            (Part::Features, Bench::game_loop),
            (Part::Features, Bench::through_python),
        ];
        if let Some(service) = &self.service {
            return service.give(&self.grids);
        }
        self.race.begin(self.side == SIDE);
        let wanted = self.part;
        ROWS.iter()
            .filter(|(part, _)| wanted.is_none_or(|it| it == *part))
            .try_for_each(|(_, rows)| rows(self))
    }

    /// `None` if the row is not to be run.
    fn input(&self, name: &str, job: Job, grid: &str, side: usize) -> Result<Option<Input>> {
        if !self.race.wants(name) {
            return Ok(None);
        }
        let values = self.grids.get(grid, side)?;
        if values.is_none() {
            self.race.skip(name);
        }
        Ok(values.map(|values| job.input(generate::size_of(grid, side), values)))
    }
}

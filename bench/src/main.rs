//! The benchmark's rows that are timed in Rust. It prints them as CSV, which `bench/run` gathers with the rest.
//!
//! It exits with 1 if a must is missed, and with 2 if answers differ.

mod areas;
mod coast;
mod contest;
mod estuary;
mod game;
mod generate;
mod grids;
mod jobs;
mod programs;
mod python;
mod race;
mod scenarios;
mod services;
mod sites;
mod textbook;
mod walls;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use gridford::{Cost, FieldValues, Query, Reach, Tide};

use grids::Grids;
use jobs::{Friction, Input, Job, on_one_thread};
use programs::Programs;
use python::Callers;
use race::{Must, Race};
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

    fn beside_the_textbook(&mut self) -> Result<()> {
        let either = |below, above| Job::Cost(Friction::Either(below, above));
        const THIN: &[&str] = &["row", "column", "strip", "pillar"];

        let usual = Job::Cost(Friction::Usual);
        let no_slower = Must::AtLeast(0.8);
        let rows: &[(Job, &[&str], Must)] = &[
            (Job::Fill, &["terrain", "noise", "nrw_dom1.tif"], Must::AtLeast(3.0)),
            (Job::Fill, &["snake", "maze", "spiral", "chequers", "lace", "plateau", "terraces"], no_slower),
            (Job::Fill, THIN, no_slower),
            (Job::FloodFromLowest, &["terrain", "spiral", "labyrinth", "plateau"], no_slower),
            (Job::FloodFromLowest, THIN, no_slower),
            (usual, &["terrain", "nrw_dom1.tif", "cairns.tif", "zion_srtm.tif"], Must::AtLeast(4.0)),
            (usual, &["noise"], Must::AtLeast(2.5)),
            (usual, &["snake", "maze", "spiral", "labyrinth", "halls", "lace", "plateau"], no_slower),
            (usual, THIN, no_slower),
            (either(0.0, 0.0), &["noise", "maze"], no_slower),
            (either(0.0, 1.0), &["noise", "snake"], no_slower),
            (either(1e-6, 1e9), &["terrain", "noise", "snake", "spiral"], no_slower),
            (Job::Knights, &["terrain", "nrw_dom1.tif", "zion_srtm.tif", "noise"], Must::AtLeast(2.5)),
            (Job::Knights, &["maze"], no_slower),
            (Job::Walk, &["terrain", "zion_srtm.tif", "maze"], no_slower),
            (Job::Tide(1.0), &["terrain", "noise"], Must::AtLeast(3.0)),
            (Job::Tide(1.0), &["maze", "labyrinth", "lace"], no_slower),
            (Job::Tide(1.0), THIN, no_slower),
            (Job::Tide(2e6), &["noise", "snake", "spiral"], no_slower),
            (Job::Jump(9, Reach::Diamond), &["islands", "stones"], Must::AtLeast(25.0)),
            (Job::Jump(2, Reach::Diamond), &["stones"], Must::AtLeast(4.0)),
            (Job::Jump(0, Reach::Diamond), &["maze", "labyrinth", "spiral"], no_slower),
            (Job::Jump(1, Reach::Diamond), &["maze", "chequers", "plateau"], no_slower),
            (Job::Jump(19, Reach::Diamond), THIN, no_slower),
            (Job::Teleport, &["long_room"], no_slower),
        ];
        self.race.between("gridford", "textbook");
        for &(job, grids, must) in rows {
            for grid in grids {
                let name = job.name(grid);
                let Some(input) = self.input(&name, job, grid, self.side.into())? else { continue };
                let (ours, theirs) =
                    self.race.run(&name, must, || job.solve(&input, false), || job.textbook(&input))?;
                ensure!(agree(ours.values(), &theirs, job.tolerance()), "{name}: the answers differ");
            }
        }
        Ok(())
    }

    fn in_an_estuary(&mut self) -> Result<()> {
        let (side, name) = (usize::from(self.side), estuary::NAMES[0]);
        match self.grids.public("tides/san_francisco_6min.csv") {
            _ if !estuary::NAMES.iter().any(|name| self.race.wants(name)) => {}
            None => self.race.skip(name),
            Some(table) => {
                let terrain = self.grids.get("terrain", side)?.context("terrain is generated")?;
                estuary::race(&mut self.race, &self.programs.gridford()?, side, &terrain, &table)?;
            }
        }
        Ok(())
    }

    fn down_a_coast(&mut self) -> Result<()> {
        match self.grids.public("real/cairns.tif").zip(self.grids.public("tides/san_francisco_6min.csv")) {
            _ if !self.race.wants(coast::NAME) => {}
            None => self.race.skip(coast::NAME),
            Some((bed, table)) => coast::race(&mut self.race, &bed, &table)?,
        }
        Ok(())
    }

    /// The peer takes seconds on the larger maps, so a small benchmark has the small ones only.
    fn beside_pathfinding(&mut self) -> Result<()> {
        let maps = [
            ("arena2", Must::AtLeast(20.0)),
            ("den520d", Must::AtLeast(20.0)),
            ("Berlin_0_256", Must::AtLeast(20.0)),
            ("random512-25-0", Must::AtLeast(2.0)),
        ];
        self.race.between("gridford", "pathfinding");
        for &(map, must) in if self.side < SIDE { &maps[..1] } else { &maps } {
            let name = format!("all scenarios of {map}, with routes");
            match self.grids.public(&format!("movingai/{map}.map")) {
                _ if !self.race.wants(&name) => {}
                Some(file) => scenarios::race(&mut self.race, &name, must, &file)?,
                None => self.race.skip(&name),
            }
        }
        Ok(())
    }

    /// No textbook method ends in good time here, so the checker judges the answers.
    fn wide_gaps(&mut self) -> Result<()> {
        self.race.between("gap 9", "gap 200");
        for grid in ["islands", "stones"] {
            for reach in [Reach::Diamond, Reach::Disc, Reach::Square, Reach::Line] {
                let (narrow, wide) = (Job::Jump(9, reach), Job::Jump(200, reach));
                let name = wide.name(grid);
                let Some(input) = self.input(&name, wide, grid, self.side.into())? else { continue };
                let must = Must::AtMost(4.0);
                self.race.run(&name, must, || narrow.solve(&input, false), || wide.solve(&input, false))?;
                narrow.solve(&input, true)?;
                wide.solve(&input, true)?;
            }
        }
        Ok(())
    }

    fn ten_times_the_cells(&mut self) -> Result<()> {
        let rows: [(Job, &[&str], f64); 7] = [
            (Job::Fill, &["snake"], 20.0),
            (Job::FloodFromCorner, &["snake", "maze"], 20.0),
            (Job::Tide(1.0), &["snake", "maze"], 20.0),
            (Job::Jump(0, Reach::Diamond), &["maze"], 20.0),
            (Job::Jump(2, Reach::Diamond), &["stones"], 20.0),
            (Job::Jump(9, Reach::Diamond), &["stones"], 20.0),
            (Job::Teleport, &["long_room"], 50.0),
        ];
        let side = usize::from(self.side);
        let small_side = (side as f64 / 10_f64.sqrt()).round() as usize;
        self.race.between(&format!("{small_side}²"), &format!("{side}²"));
        for (job, grids, bound) in rows {
            for grid in grids {
                let name = format!("{}, 10× the cells", job.name(grid));
                let inputs =
                    self.input(&name, job, grid, small_side)?.zip(self.input(&name, job, grid, side)?);
                let Some((small, large)) = inputs else { continue };
                let must = Must::AtMost(bound);
                self.race.run(&name, must, || job.solve(&small, false), || job.solve(&large, false))?;
                job.solve(&large, true)?;
            }
        }
        Ok(())
    }

    fn steered_journeys(&mut self) -> Result<()> {
        self.race.between("A*", "no heuristic");
        let (cost, tide) = (Job::Cost(Friction::Usual), Job::Tide(1.0));
        let mild = Job::Cost(Friction::Either(1.0, 1.2));
        let rows = [
            (tide, "terrain"),
            (Job::Tide(20.0), "terrain"),
            (tide, "noise"),
            (tide, "maze"),
            (cost, "terrain"),
            (cost, "noise"),
            (mild, "terrain"),
        ];
        for (job, grid) in rows {
            let name = format!("{}, one journey", job.name(grid));
            let Some(input) = self.input(&name, job, grid, self.side.into())? else { continue };
            let grid = input.grid()?;
            let query = Query::new((input.size.0 / 8, input.size.0 / 4))
                .to((input.size.0 * 7 / 8, input.size.0 * 3 / 4))
                .snap(true);
            let journey = |heuristic| match job {
                Job::Tide(_) => Ok(on_one_thread(&Tide::new(&grid).heuristic(heuristic), &query)?.route),
                _ => Ok(on_one_thread(&Cost::new(&grid).heuristic(heuristic), &query)?.route),
            };
            let routes = self.race.run(&name, Must::Nothing, || journey(true), || journey(false))?;
            let value = |route: Option<gridford::Route>| route?.value();
            let (steered, plain) = value(routes.0).zip(value(routes.1)).context("there is a route")?;
            ensure!((steered - plain).abs() <= 1e-9 * plain, "{name}: the answers differ");
        }
        Ok(())
    }

    fn through_python(&mut self) -> Result<()> {
        const SMALL_SIDE: usize = 10;

        let Some(python) = self.programs.python.clone() else { return Ok(()) };
        self.race.between("Rust", "Python");
        for (side, times) in [(usize::from(self.side), 1), (SMALL_SIDE, 1000 / Callers::PROCESSES)] {
            for (job, grid, call) in python::CALLS {
                let name = format!("{}, from Python, on {side}²", job.name(grid));
                let Some(input) = self.input(&name, job, grid, side)? else { continue };
                let mut in_rust = Callers::new(None, &input, call, times)?;
                let mut in_python = Callers::new(Some(&python), &input, call, times)?;
                let (ours, theirs) = (in_rust.sum()?, in_python.sum()?);
                ensure!((ours - theirs).abs() <= 1e-9 * ours, "{name}: the answers differ");

                if side == SMALL_SIDE {
                    self.race.run_thousand(&name, Must::AtMost(30.0), || in_python.call())?;
                } else {
                    self.race.run(&name, Must::AtMost(1.05), || in_rust.call(), || in_python.call())?;
                }
            }
        }
        Ok(())
    }
}

fn agree(ours: &FieldValues, theirs: &FieldValues, tolerance: f64) -> bool {
    let agree = |ours: f64, theirs: f64| {
        (ours.is_nan() && theirs.is_nan()) || (ours - theirs).abs() <= tolerance * theirs.abs()
    };
    match (ours, theirs) {
        (FieldValues::I32(ours), FieldValues::I32(theirs)) => ours == theirs,
        (FieldValues::F32(ours), FieldValues::F32(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(&a, &b)| agree(a.into(), b.into()))
        }
        (FieldValues::F64(ours), FieldValues::F64(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(&a, &b)| agree(a, b))
        }
        _ => false,
    }
}

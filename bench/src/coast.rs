//! A passage down the coast at Cairns, in steps and in legs.

use std::path::Path;

use anyhow::{Context, Result};
use gridford::{Corners, Curve, Moves, Passage, Query, TideTable};

use crate::Bench;
use crate::estuary::KNOT;
use crate::jobs::on_one_thread;
use crate::race::{Must, Race};

const NAME: &str = "coast at Cairns";

/// Both lie close inshore, with two capes between them.
const ENDS: [(usize, usize); 2] = [(345, 180), (770, 446)];
const MOST_LEGS: f64 = 15.0;

impl Bench {
    pub(crate) fn down_a_coast(&mut self) -> Result<()> {
        match self.grids.public("real/cairns.tif").zip(self.grids.public("tides/san_francisco_6min.csv")) {
            _ if !self.race.wants(NAME) => {}
            None => self.race.skip(NAME),
            Some((bed, table)) => race(&mut self.race, &bed, &table)?,
        }
        Ok(())
    }
}

/// No public table is for Cairns, so `table` is another port's.
fn race(race: &mut Race, bed: &Path, table: &Path) -> Result<()> {
    let mut bed = gridford_io::read(bed, &Default::default())?;
    bed.measure()?;
    let tides = gridford_io::read_tides(table, &Default::default())?;
    let levels = tides.levels.iter().map(|level| level * tides.unit.metres());
    let table = TideTable::new(tides.times.clone(), levels.collect(), Curve::Linear)?;
    let boat = Passage::new(&bed.grid, &table, tides.times[0], 6.0 * KNOT).draft(2.0).corners(Corners::Both);
    let route = |moves| {
        on_one_thread(&boat.clone().moves(moves), &Query::new(ENDS[0]).to(ENDS[1]))?.route.context(NAME)
    };

    let legs = boat.plan(&route(Moves::Any)?).context("there is a way")?.legs;
    let miles = legs.iter().map(|leg| leg.length).sum::<f64>() / 1852.0;
    race.count(&format!("{NAME}, {miles:.1} nmi"), "legs", legs.len(), Must::AtMost(MOST_LEGS));
    race.between("steps", "legs");
    race.run(NAME, Must::Nothing, || route(Moves::Eight), || route(Moves::Any))?;
    Ok(())
}

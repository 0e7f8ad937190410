//! A boat's whole field in an estuary, under a real tide table.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridford::{Curve, Grid, Passage, Query, Spacing, TideTable};

use crate::jobs::on_one_thread;
use crate::race::{Must, Race};
use crate::textbook;

const KNOT: f64 = 1852.0 / 3600.0;
const TWO_TIDES: f64 = 25.0 * 3600.0;

pub const NAMES: [&str; 3] = [
    "estuary for 25 h, beside a heap on rising water",
    "estuary for 25 h, with a month's table and a year's",
    "estuary for 25 h, and for the month",
];

/// `terrain` has heights from 0 to 1000. Each row's two sides are in the order of its name.
pub fn race(
    race: &mut Race,
    must: impl Fn(Must) -> Must,
    side: usize,
    terrain: &[f64],
    table: &Path,
) -> Result<()> {
    let heights = Vec::from_iter(terrain.iter().map(|height| (height * 0.011 - 8.0) as f32));
    let deepest =
        (0..heights.len()).min_by(|&a, &b| heights[a].total_cmp(&heights[b])).context("it has cells")?;
    let bed = Grid::new(side, side, &heights[..])?.with_spacing(&Spacing::metres(10.0, 10.0))?;
    let tides = gridford_io::read_tides(table, &Default::default())?;
    let (depart, rows) = (tides.times[0], tides.times.len());
    let period = tides.times[rows - 1] + (tides.times[1] - depart) - depart;
    let repeated = |months: u8| {
        let times = (0..months)
            .flat_map(|month| tides.times.iter().map(move |time| time + f64::from(month) * period));
        let levels = tides.levels.iter().map(|level| level * tides.unit.metres()).cycle();
        TideTable::new(times.collect(), levels.take(usize::from(months) * rows).collect(), Curve::Linear)
    };
    let (month, year) = (repeated(1)?, repeated(12)?);
    let solve = |table: &TideTable, max: f64, verify: bool| {
        let query = Query::new((deepest / side, deepest % side)).max(max).verify(verify);
        on_one_thread(&Passage::new(&bed, table, depart, 5.0 * KNOT).draft(1.5), &query)?
            .field
            .context("there is no goal")
    };

    let ours = || solve(&month, TWO_TIDES, false);
    race.run(NAMES[0], must(Must::AtLeast(1.0 / 3.0)), ours, || {
        Ok(textbook::tide::field((side, side), &heights))
    })?;
    let (short, long) =
        race.run(NAMES[1], must(Must::AtMost(1.1)), ours, || solve(&year, TWO_TIDES, false))?;
    ensure!(short.reached() == long.reached(), "{}: the answers differ", NAMES[1]);
    race.run(NAMES[2], Must::Nothing, ours, || solve(&month, f64::INFINITY, false))?;
    solve(&month, TWO_TIDES, true).map(drop)
}

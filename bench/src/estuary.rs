//! A boat in an estuary, under a real tide table.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gridford::{Corners, Curve, Field, FieldValues, Grid, Moves, Needs, Passage, Query, Spacing, TideTable};
use gridford_io::FieldFile;

use crate::fields::agree;
use crate::jobs::on_one_thread;
use crate::race::{Must, Race};
use crate::{Bench, programs, textbook};

pub const KNOT: f64 = 1852.0 / 3600.0;
const TWO_TIDES: f64 = 25.0 * 3600.0;
const DAY: f64 = 24.0 * 3600.0;
const SHORT_PASSAGE: f64 = 60.0;
const JOURNEY: &str = "tide bed.npy --cell-size 10 --speed 5kn --draft 1.5 --depart 0 --threads 1 --verify --picture passage.png";

const NAMES: [&str; 6] = [
    "estuary, a field of 25 h",
    "estuary, the length of the table",
    "estuary, a field with no --max",
    "estuary, the reason for no route",
    "estuary, legs with --verify and --picture",
    "estuary, 8 moves with --verify and --picture",
];

impl Bench {
    pub(crate) fn in_an_estuary(&mut self) -> Result<()> {
        let (side, name) = (usize::from(self.side), NAMES[0]);
        match self.grids.public("tides/san_francisco_6min.csv") {
            _ if !NAMES.iter().any(|name| self.race.wants(name)) => {}
            None => self.race.skip(name),
            Some(table) => {
                let terrain = self.grids.get("terrain", side)?.context("terrain is generated")?;
                race(&mut self.race, &self.programs.gridford()?, side, &terrain, &table)?;
            }
        }
        Ok(())
    }
}

/// `terrain` has heights from 0 to 1000.
fn race(race: &mut Race, gridford: &Path, side: usize, terrain: &[f64], table: &Path) -> Result<()> {
    let heights = Vec::from_iter(terrain.iter().map(|height| (height * 0.011 - 8.0) as f32));
    let deepest =
        (0..heights.len()).min_by(|&a, &b| heights[a].total_cmp(&heights[b])).context("it has cells")?;
    let start = (deepest / side, deepest % side);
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
        let query = Query::new(start).max(max).verify(verify);
        on_one_thread(&Passage::new(&bed, table, depart, 5.0 * KNOT).draft(1.5), &query)?
            .field
            .context("there is no goal")
    };

    let ours = || solve(&month, TWO_TIDES, false);
    race.between("gridford", "heap on rising water");
    race.run(NAMES[0], Must::AtLeast(1.0 / 3.0), ours, || Ok(textbook::tide::field((side, side), &heights)))?;
    race.between("a month", "a year");
    let (short, long) =
        race.run_often(NAMES[1], Must::AtMost(1.1), 3, ours, || solve(&year, TWO_TIDES, false))?;
    ensure!(agree(short.values(), long.values(), 0.0), "{}: the answers differ", NAMES[1]);
    race.between("25 h", "the month");
    race.run(NAMES[2], Must::AtMost(8.0), ours, || solve(&month, f64::INFINITY, false))?;
    solve(&month, TWO_TIDES, true)?;

    // The last cell that this boat reaches is far too shallow for one of 8 m.
    let cells = || (0..heights.len()).map(|cell| (cell / side, cell % side));
    let last_by = |limit: f64| {
        let reached = cells().filter_map(|cell| Some((short.get(cell).filter(|&time| time <= limit)?, cell)));
        reached.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(start, |last| last.1)
    };
    let too_deep = Passage::new(&bed, &month, depart, 5.0 * KNOT).draft(8.0);
    let (too_deep, query) =
        (too_deep.moves(Moves::Any).corners(Corners::Both), Query::new(start).explain(true));
    let query = query.to(last_by(TWO_TIDES));
    race.between("a field of 25 h", "the reason");
    let (_, answer) = race.run(NAMES[3], Must::AtMost(10.0), ours, || on_one_thread(&too_deep, &query))?;
    let needs = answer.route.and_then(|route| route.needs());
    ensure!(matches!(needs, Some(Needs::Draft { .. })), "{}: the reason is {needs:?}", NAMES[3]);

    let folder = tempfile::tempdir()?;
    let as_a_field = Field::new(side, side, FieldValues::F32(heights.clone()))?;
    FieldFile::prepare(folder.path().join("bed.npy"), [])?.write(&as_a_field)?;
    for (name, end) in [("day.csv", depart + DAY), ("year.csv", year.span().1)] {
        let times = (0..)
            .map(|row| depart + f64::from(row) * (tides.times[1] - depart))
            .take_while(|&time| time <= end);
        let rows = times.filter_map(|time| Some(format!("{},{:.3}\n", time - depart, year.level_at(time)?)));
        std::fs::write(folder.path().join(name), format!("seconds,level_m\n{}", String::from_iter(rows)))?;
    }
    let goal = last_by(SHORT_PASSAGE);
    let ends = format!("--from {},{} --to {},{}", start.0, start.1, goal.0, goal.1);
    race.between("a day's table", "a year's");
    for (name, moves) in [(NAMES[4], "any"), (NAMES[5], "8")] {
        let journey = |table: &str| {
            let arguments = format!("{JOURNEY} {ends} --moves {moves} --table {table}");
            programs::output(Command::new(gridford).args(arguments.split(' ')).current_dir(&folder))
        };
        race.run(name, Must::AtMost(2.0), || journey("day.csv"), || journey("year.csv"))?;
    }
    Ok(())
}

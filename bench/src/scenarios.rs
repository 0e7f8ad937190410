//! The Moving AI scenarios, beside A* from the `pathfinding` crate.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridford::{Corners, Cost, Grid, Place, Rule};
use pathfinding::prelude::astar;

use crate::Bench;
use crate::race::{Must, Race};

/// The peer needs whole costs. These make √2 to 7 places.
const SIDE: u32 = 2378;
const DIAGONAL: u32 = 3363;

type Journey = [(usize, usize); 2];

impl Bench {
    /// The peer takes seconds on the larger maps, so a small benchmark has the small ones only.
    pub(crate) fn beside_pathfinding(&mut self) -> Result<()> {
        let maps = [
            ("arena2", Must::AtLeast(20.0)),
            ("den520d", Must::AtLeast(20.0)),
            ("Berlin_0_256", Must::AtLeast(20.0)),
            ("random512-25-0", Must::AtLeast(2.0)),
        ];
        self.race.between("gridford", "pathfinding");
        for &(map, must) in if self.side < crate::SIDE { &maps[..1] } else { &maps } {
            let name = format!("all scenarios of {map}, with routes");
            match self.grids.public(&format!("movingai/{map}.map")) {
                _ if !self.race.wants(&name) => {}
                Some(file) => race(&mut self.race, &name, must, &file)?,
                None => self.race.skip(&name),
            }
        }
        Ok(())
    }
}

/// Times all the journeys of a map on one thread, each with its route, and with the map's preparation.
fn race(race: &mut Race, name: &str, must: Must, map: &Path) -> Result<()> {
    let raster = gridford_io::read(map, &Default::default())?;
    let pairs = gridford_io::read_pairs(map.with_extension("map.scen"), &raster)?.journeys;
    let cell = |place: &Place| match *place {
        Place::At(row, col) => Some((row as usize, col as usize)),
        _ => None,
    };
    let journeys: Option<Vec<Journey>> =
        pairs.iter().map(|pair| Some([cell(&pair.start)?, cell(&pair.goal)?])).collect();
    let journeys = journeys.context("a scenario names cells")?;

    let (ours, theirs) = race.run(
        name,
        must,
        || with_gridford(&raster.grid, &journeys),
        || with_pathfinding(&raster.grid, &journeys),
    )?;
    for ((ours, theirs), pair) in ours.into_iter().zip(theirs).zip(pairs) {
        let published = pair.published.context("a scenario has lengths")?;
        let agrees = |other: f64| (ours - other).abs() <= 1e-5 * other;
        ensure!(agrees(theirs) && agrees(published), "{name}: {ours}, {theirs} and {published} differ");
    }
    Ok(())
}

fn with_gridford(map: &Grid, journeys: &[Journey]) -> Result<Vec<f64>> {
    let rule = Cost::new(map).corners(Corners::Both);
    let prepared = rule.prepare_on(Some(std::num::NonZeroUsize::MIN))?;
    journeys
        .iter()
        .map(|&[start, goal]| prepared.route(start, goal)?.value().context("there is a route"))
        .collect()
}

/// A node is an index into a map with a closed margin, and its successors need no allocation.
fn with_pathfinding(map: &Grid, journeys: &[Journey]) -> Result<Vec<f64>> {
    let stride = map.cols() as u32 + 2;
    let node = |(row, col): (usize, usize)| (row as u32 + 1) * stride + col as u32 + 1;
    let mut open = vec![false; (map.rows() + 2) * stride as usize];
    for cell in (0..map.rows()).flat_map(|row| (0..map.cols()).map(move |col| (row, col))) {
        open[node(cell) as usize] = map.get(cell).is_some();
    }
    let successors = |&here: &u32| {
        let (mut found, mut count) = ([(0, 0); 8], 0);
        let [up, left, right, down] = [here - stride, here - 1, here + 1, here + stride];
        let is_open = |node: u32| open[node as usize];
        for next in [up, left, right, down] {
            found[count] = (next, SIDE);
            count += usize::from(is_open(next));
        }
        for (one, other) in [(up, left), (up, right), (down, left), (down, right)] {
            found[count] = (one + other - here, DIAGONAL);
            count += usize::from(is_open(one) & is_open(other) & is_open(one + other - here));
        }
        found.into_iter().take(count)
    };
    let length = |&[start, goal]: &Journey| {
        let (start, goal) = (node(start), node(goal));
        let (goal_row, goal_col) = (goal / stride, goal % stride);
        let octile = |&here: &u32| {
            let (rows, cols) = ((here / stride).abs_diff(goal_row), (here % stride).abs_diff(goal_col));
            rows.max(cols) * SIDE + rows.min(cols) * (DIAGONAL - SIDE)
        };
        let (_, cost) =
            astar(&start, successors, octile, |&here| here == goal).context("there is a route")?;
        Ok(f64::from(cost) / f64::from(SIDE))
    };
    journeys.iter().map(length).collect()
}

//! A route as its writers see it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// A route that is borrowed, from the engine or from Python. It has no cells if there is no route.
#[derive(Clone, Copy)]
pub struct RouteView<'r> {
    pub rule: &'r str,
    /// Those of the sites at its first and last cell.
    pub names: [Option<&'r str>; 2],
    pub cells: &'r [Cell],
    pub values: &'r [f64],
    pub line: Option<LineView<'r>>,
    pub pass: Option<Cell>,
    /// Those of its line's corners, or else of its cells.
    pub heights: Option<&'r Heights>,
    /// Under a tide table, one for each cell.
    pub stamps: Option<&'r [StopTime]>,
}

impl RouteView<'_> {
    /// Those of its line, or the centres of its cells. On a grid that is so many columns `around`, they run on past a side.
    pub fn corners(&self, around: Option<usize>) -> Vec<[f64; 2]> {
        if let Some(line) = self.line {
            return soft::copy(line.corners);
        }
        let mut last = self.cells.first().map_or(0.0, |cell| cell.col as f64);
        soft::collect(self.cells.iter().map(|cell| {
            let (col, turn) = (cell.col as f64, around.map(|cols| cols as f64));
            let turns = turn.filter(|turn| (last - col).abs() > turn / 2.0);
            last = col + turns.map_or(0.0, |turn| turn * ((last - col) / turn).round());
            [cell.row as f64, last]
        }))
    }
}

/// As a [`gridford::Polyline`].
#[derive(Clone, Copy)]
pub struct LineView<'r> {
    pub corners: &'r [[f64; 2]],
    pub values: &'r [f64],
    /// The grid's, past which those of a corner may run.
    pub columns: usize,
}

/// The heights along a route. There are none if their unit is in doubt.
pub struct Heights {
    pub values: Vec<f64>,
    pub unit: HeightUnit,
}

impl Heights {
    /// `values` are those of `raster`, which may be depths. `told` is the user's unit, which overrides its own.
    pub fn new(mut values: Vec<f64>, told: Option<HeightUnit>, raster: &Raster) -> Self {
        if raster.positive_down() {
            values.iter_mut().for_each(|depth| *depth = -*depth);
        }
        Self::upwards(values, told, raster)
    }

    /// For `values` that are heights, whatever `raster` holds.
    pub fn upwards(values: Vec<f64>, told: Option<HeightUnit>, raster: &Raster) -> Self {
        match told.or_else(|| raster.unit_of_heights().ok()) {
            Some(unit) => Self { values, unit },
            None => Self { values: Vec::new(), unit: HeightUnit::Metre },
        }
    }

    /// To a millimetre.
    pub(crate) fn metres_at(&self, step: usize) -> Option<f64> {
        let metres = (self.values.get(step)? * self.unit.metres() * 1e3).round() / 1e3 + 0.0;
        metres.is_finite().then_some(metres)
    }
}

/// A moment on a table's clock.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Time {
    /// In ISO 8601, to the second, with the offset if the zone is known.
    Dated(String),
    /// For a table whose times are bare numbers, in their unit.
    Count(f64),
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dated(text) => text.fmt(f),
            Self::Count(count) => count.fmt(f),
        }
    }
}

/// When a cell of a route is reached, and for how many seconds one waits there. Users' pickles hold these.
#[derive(Serialize, Deserialize)]
pub struct StopTime {
    pub time: Time,
    pub utc: Option<String>,
    pub wait: f64,
    pub utc_after_wait: Option<String>,
}

/// The centre of a cell of the route, or a corner of its line.
pub(crate) struct Stop<'r> {
    pub cell: Cell,
    pub value: f64,
    pub metres_high: Option<f64>,
    pub stamp: Option<&'r StopTime>,
    pub xy: Option<[f64; 2]>,
    /// Only a table can do without.
    pub lonlat: Option<[f64; 2]>,
    /// The longitudes and latitudes on the way here, where a straight line on the grid is a curve in those.
    pub by_way_of: Vec<[f64; 2]>,
}

/// Nine decimals are a tenth of a millimetre. Adding zero turns -0 into 0.
pub(crate) fn rounded_degrees(degrees: f64) -> f64 {
    (degrees * 1e9).round() / 1e9 + 0.0
}

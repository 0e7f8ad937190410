//! What a scene does for the rule `tide`: its grid, its two rules, and the questions about time.

use std::num::NonZeroUsize;

use gridford::{Error, Grid, Passage, Places, Query, Rule, Tide};

use super::marks::{warn_of_marked_depths, warn_of_pits};
use super::scene::{measure, measure_heights};
use super::{Failure, Notice, Scene, Settings, TideSettings, Water};
use crate::{HeightUnit, Measured, Raster};

/// Sets the options that [`Tide`] and [`Passage`] share, though no trait does.
macro_rules! with_traveller {
    ($rule:expr, $scene:expr, $tide:expr) => {{
        let metres = $scene.height_unit.metres();
        $rule
            .draft($tide.draft().in_units_of(metres))
            .on_foot($tide.on_foot)
            .wade($tide.wade().in_units_of(metres))
            .margin($tide.margin().in_units_of(metres))
            .moves($tide.moves)
            .corners($scene.corners($tide.corners))
            .heuristic(!$tide.no_heuristic)
    }};
}

impl Scene<'_> {
    pub(super) fn tide(&self, tide: &TideSettings) -> Tide<'_> {
        let metres = self.height_unit.metres();
        let rule = Tide::new(&self.raster.grid)
            .level(tide.level().in_units_of(metres))
            .rise(tide.rise().in_units_of(metres));
        let rule = with_traveller!(rule, self, tide);
        let rule = tide.speed.iter().fold(rule, |rule, speed| rule.speed(speed.per_second()));
        self.second.iter().fold(rule, |rule, closes| rule.closes(&closes.grid))
    }

    /// The rule under a tide table, and the table. `depart` picks the time from which values count.
    pub(crate) fn passage(&self, avoid: &Places, depart: fn(&Water) -> f64) -> Option<(Passage<'_>, &Water)> {
        let (Settings::Tide(tide), Some(water)) = (&self.settings, &self.water) else { return None };
        let rule = Passage::new(&self.raster.grid, &water.table, depart(water), tide.speed?.per_second());
        Some((with_traveller!(rule, self, tide).avoid(avoid.clone()), water))
    }

    /// With a time to arrive by, moves the departure to the latest that will do. Returns the query to solve then.
    pub fn settle_departure(
        &mut self,
        query: Query,
        avoid: &Places,
        threads: Option<NonZeroUsize>,
        is_stopped: impl Fn() -> bool + Clone + Send + Sync + 'static,
    ) -> Result<Query, Error> {
        let Some((passage, &Water { earliest, arrive_by: Some(arrive_by), .. })) =
            self.passage(avoid, |water| water.earliest)
        else {
            return Ok(query);
        };
        let latest = gridford::internal::latest_departure(&passage, &query, arrive_by, |passage| {
            Ok(passage.prepare_on(threads)?.interrupt_when(is_stopped.clone()))
        })?;
        drop(passage);
        let Some((latest, water)) = latest.zip(self.water.as_mut()) else {
            // Even the earliest departure is too late, and the answer says when that one arrives.
            return Ok(query.max(arrive_by - earliest));
        };
        water.depart = latest;
        Ok(query)
    }
}

/// Turns depths into heights, measures the cells, and returns the unit of height.
pub(super) fn ready_bed(
    raster: &mut Raster,
    tide: &TideSettings,
    tell: &mut dyn FnMut(Notice),
) -> Result<HeightUnit, Failure> {
    if tide.positive_down {
        warn_of_marked_depths(raster, tell);
        raster.grid = negated(&raster.grid).map_err(|error| Failure::of_engine(error, &raster.name))?;
    } else if !tide.closes {
        warn_of_pits(raster, tell);
        if raster.survey.points_down {
            let doubt =
                "its vertical system is one of depths; if its values count downwards, give --positive-down";
            tell(Notice::Warning(format!("{}: {doubt}", raster.name)));
        }
    }
    let measured = match tide.speed {
        Some(_) => measure(raster, tell)?,
        // Lengths do not matter here, but coordinates in feet cast doubt on the heights.
        None if tide.has_units() => raster.measure().unwrap_or_default(),
        None => Measured::default(),
    };
    if let Some(speed) = tide.speed.filter(|speed| speed.unit.is_some()) {
        if raster.grid.cell_size().is_none() {
            return Err(Failure::no_cell_size(&format!("a speed of {speed}"), &raster.name));
        }
        if let Some(rise) = tide.rise.filter(|rise| rise.seconds.is_none() && rise.number != 0.0) {
            tell(Notice::Warning(format!(
                "a rise of {rise} is taken per second; for another unit, write it as in --rise 0.3m/h"
            )));
        }
    }
    Ok(if tide.has_units() {
        measure_heights(raster, &measured, tide.height_unit, tell)
    } else {
        HeightUnit::Metre
    })
}

/// The copy is of `f32` where that holds every value.
fn negated(grid: &Grid) -> Result<Grid<'static>, Error> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let heights = || {
        let depths =
            (0..rows).flat_map(|row| (0..cols).map(move |col| grid.get((row, col)).unwrap_or(f64::NAN)));
        // An infinity is an error, which must quote the value that the file holds.
        depths.map(|depth| if depth.is_finite() { 0.0 - depth } else { depth })
    };
    match heights().all(|height| height.is_nan() || f64::from(height as f32) == height) {
        true => Grid::new(rows, cols, Vec::from_iter(heights().map(|height| height as f32))),
        false => Grid::new(rows, cols, Vec::from_iter(heights())),
    }
}

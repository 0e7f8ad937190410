//! What a scene does for the rule `tide`: its two rules, and the questions about time.

use std::num::NonZeroUsize;

use gridford::{Error, Passage, Places, Query, Rule, Tide};

use super::{Failure, Scene, Settings, TideSettings, Water};
use crate::crs::same_datum;
use crate::words::printable;

/// Sets the options that [`Tide`] and [`Passage`] share, though no trait does.
macro_rules! with_traveller {
    ($rule:expr, $scene:expr, $tide:expr) => {{
        let metres = $scene.height_unit.metres();
        $rule
            .draft($tide.draft().in_units_of(metres))
            .on_foot($tide.on_foot)
            .wade($tide.wade().in_units_of(metres))
            .margin($tide.margin().in_units_of(metres))
            .moves($scene.moves())
            .corners($scene.settings.corners(&$scene.raster))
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

    /// Refuses a table and a grid that name different datums, unless the height between those is given.
    pub fn check_datums(&self) -> Result<(), Failure> {
        let (Settings::Tide(tide), Some(Water { tides, .. })) = (&self.settings, &self.water) else {
            return Ok(());
        };
        match (&tides.datum, self.raster.vertical_datum(), tide.table.datum_offset) {
            (Some(of_table), Some(of_grid), None) if !same_datum(of_table, of_grid) => {
                let of_grid = printable(of_grid);
                Err(Failure::new(format!(
                    "{}: its levels count from {of_table}, but the heights of {} from {of_grid}; give --datum-offset, \
                     the height of {of_table} above {of_grid} there, which is negative if it lies below",
                    tides.name, self.raster.name
                )))
            }
            _ => Ok(()),
        }
    }

    /// The rule under a tide table, and the table. `depart` picks the time from which values count.
    pub(crate) fn passage(&self, avoid: &Places, depart: fn(&Water) -> f64) -> Option<(Passage<'_>, &Water)> {
        let (Settings::Tide(tide), Some(water)) = (&self.settings, &self.water) else { return None };
        let rule = Passage::new(&self.raster.grid, &water.table, depart(water), tide.speed?.per_second());
        // A walker is free to choose any departure, so the reason why none will do must hold for all.
        let rule = rule.may_come_later(water.is_too_late);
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
        let Some((passage, water)) = self.passage(avoid, |water| water.earliest) else { return Ok(query) };
        let Some(arrive_by) = water.deadline() else { return Ok(query) };
        let latest = gridford::internal::latest_departure(&passage, &query, arrive_by, |passage| {
            Ok(passage.prepare_on(threads)?.interrupt_when(is_stopped.clone()))
        })?;
        drop(passage);
        let Some(water) = &mut self.water else { return Ok(query) };
        (water.depart, water.is_too_late) = (latest.unwrap_or(water.earliest), latest.is_none());
        // If even the earliest departure is too late, the answer says when that one arrives.
        Ok(if water.is_too_late { query.max(arrive_by - water.earliest) } else { query })
    }
}

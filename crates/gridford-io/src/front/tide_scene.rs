//! What a scene does for the rule `tide`: its two rules, and the questions about time.

use std::num::NonZeroUsize;

use gridford::{Error, Passage, Places, Query, Rule, Tide};

use super::{Scene, Settings, TideSettings, Water};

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

//! Makes the [`Voyage`] of each answer under a tide table, and warns of what it rests on.

use gridford::{Answer, Clearance, Field, Needs, Places, Route};

use super::Voyage;
use crate::front::{Failure, Notice, Scene, Settings, Water};

/// Those of one run or call. Without a tide table, there are none.
pub struct Voyages<'s> {
    scene: &'s Scene<'s>,
    avoid: &'s Places,
    max: Option<f64>,
    /// The span of the table on which the answers so far rest.
    in_use: Option<(f64, f64)>,
}

impl<'s> Voyages<'s> {
    pub fn new(scene: &'s Scene<'s>, avoid: &'s Places, max: Option<f64>) -> Self {
        Self { scene, avoid, max, in_use: None }
    }

    /// What holds for all of them, in words.
    pub fn assumptions(&self) -> Option<String> {
        self.scene.voyage(self.avoid, None).as_ref().map(Voyage::assumptions)
    }

    /// Refuses an answer that rests on rows which may span a clock change.
    pub fn check(&self, answer: &Answer) -> Result<(), Failure> {
        let (Settings::Tide(tide), Some(water)) = (&self.scene.settings, &self.scene.water) else {
            return Ok(());
        };
        let route = answer.route.as_ref();
        if tide.table.windows && route.is_some_and(Route::is_reachable) {
            return Ok(water.tides.check_clock(water.earliest, f64::INFINITY)?);
        }
        let limit = water.arrive_by.unwrap_or(water.depart + self.max.unwrap_or(f64::INFINITY));
        let of_journey = route.and_then(|route| journey_rests_until(route, water, limit));
        // A field is read through only if it could matter.
        let field =
            answer.field.as_ref().filter(|_| water.tides.check_clock(water.depart, water.end()).is_err());
        let of_field = field.map(|field| water.depart + last_arrival(field));
        let until = of_journey.into_iter().chain(of_field).reduce(f64::max);
        Ok(until.map_or(Ok(()), |until| water.tides.check_clock(water.depart, until))?)
    }

    /// It warns of a wait at a start that is closed.
    pub fn of(&mut self, answer: &Answer, tell: &mut dyn FnMut(Notice)) -> Option<Voyage<'s>> {
        let voyage = self.scene.voyage(self.avoid, answer.route.as_ref())?;
        self.in_use = Some(voyage.span_in_use(answer.field.is_some(), self.max, self.in_use));
        voyage.closed_start().map(Notice::Warning).into_iter().for_each(tell);
        Some(voyage)
    }

    /// Warns once of each gap in the table on which any of them rests.
    pub fn finish(self, tell: &mut dyn FnMut(Notice)) {
        if let (Settings::Tide(tide), Some(water), Some(in_use)) =
            (&self.scene.settings, &self.scene.water, self.in_use)
        {
            water.warn_of_gaps(in_use, tide.on_foot, tell);
        }
    }
}

/// The last time on whose clock a route rests, or the reason for none. A cut or a level rests on no clock.
fn journey_rests_until(route: &Route, water: &Water, limit: f64) -> Option<f64> {
    Some(match (route.value(), route.needs()) {
        (Some(value), _) => water.arrive_by.unwrap_or(water.depart + value),
        (_, Some(Needs::Crossing { .. } | Needs::Level { .. })) => return None,
        (_, Some(Needs::Max { value, .. })) => water.depart + value,
        (_, Some(Needs::Depart { depart, value, .. })) => depart + value,
        _ => limit,
    })
}

fn last_arrival(field: &Field) -> f64 {
    let cells = (0..field.rows()).flat_map(|row| (0..field.cols()).map(move |col| (row, col)));
    cells.filter_map(|cell| field.get(cell)).fold(0.0, f64::max)
}

impl Scene<'_> {
    fn voyage(&self, avoid: &Places, route: Option<&Route>) -> Option<Voyage<'_>> {
        let Settings::Tide(tide) = &self.settings else { return None };
        let (passage, water) = self.passage(avoid, |water| water.depart)?;
        let windows = |route| {
            let (passage, _) = self.passage(avoid, |water| water.earliest)?;
            let on_the_table = |(from, until)| (water.earliest + from, water.earliest + until);
            Some(passage.windows(route).into_iter().map(on_the_table).collect())
        };
        Some(Voyage {
            water,
            tide,
            value: route.and_then(Route::value),
            needs: route.and_then(Route::needs),
            plan: route.and_then(|route| passage.plan(route)),
            windows: route.filter(|_| tide.table.windows).and_then(windows),
        })
    }
}

impl Voyage<'_> {
    /// The span of the table on which the answer rests. A field rests on all that its limit allows.
    ///
    /// It takes in the span of the journeys `so_far`, which all have the same departure.
    fn span_in_use(&self, has_field: bool, max: Option<f64>, so_far: Option<(f64, f64)>) -> (f64, f64) {
        let Water { earliest, depart, arrive_by, .. } = *self.water;
        let from = if self.windows.is_some() { earliest } else { depart };
        let until = match (self.value.filter(|_| !has_field), arrive_by) {
            _ if self.windows.is_some() => f64::INFINITY,
            (Some(_), Some(arrive_by)) => arrive_by,
            (Some(value), None) => depart + value,
            (None, _) => depart + max.unwrap_or(f64::INFINITY),
        };
        // The reason for no route is sought beyond the limit.
        let until = match self.needs {
            Some(Needs::Max { value, .. }) => until.max(depart + value),
            Some(Needs::Depart { depart, value, .. }) => depart + value,
            None | Some(Needs::Crossing { .. }) => until,
            Some(_) => f64::INFINITY,
        };
        (from, so_far.map_or(until, |span| span.1.max(until)))
    }

    /// A warning, if a boat waits at a start that is closed meanwhile.
    fn closed_start(&self) -> Option<String> {
        let Clearance { depth: value, cell, at: time, .. } = self.plan.as_ref()?.closed_start?;
        let (state, worst) = if value < 0.0 {
            ("leaves the boat aground", format!("{} short of its draft", self.depth(-value, f64::ceil)))
        } else {
            ("does not keep the margin", format!("with {} to spare", self.depth(value, f64::floor)))
        };
        Some(format!("the start {cell} {state} during the wait there, {worst} at {}", self.when(time)))
    }
}

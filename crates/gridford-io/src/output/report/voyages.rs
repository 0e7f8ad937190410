//! Makes the [`Voyage`] of each answer under a tide table, and warns of what it rests on.

use gridford::{Answer, Clearance, Needs, Places, Route};

use super::Voyage;
use crate::front::{Notice, Scene, Settings, Water};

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

    /// It warns of a wait at a start that is closed.
    pub fn of(&mut self, answer: &Answer, tell: &mut dyn FnMut(Notice)) -> Option<Voyage<'s>> {
        let voyage = self.scene.voyage(self.avoid, answer.route.as_ref())?;
        self.in_use = Some(voyage.span_in_use(answer.field.is_some(), self.max, self.in_use));
        voyage.closed_start().map(Notice::Warning).into_iter().for_each(tell);
        Some(voyage)
    }

    /// Warns once of each gap in the table on which any of them rests.
    pub fn finish(self, tell: &mut dyn FnMut(Notice)) {
        if let Some((water, in_use)) = self.scene.water.as_ref().zip(self.in_use) {
            water.warn_of_gaps(in_use, tell);
        }
    }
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
            None | Some(Needs::Crossing { .. }) => until,
            Some(_) => f64::INFINITY,
        };
        (from, so_far.map_or(until, |span| span.1.max(until)))
    }

    /// A warning, if the plan waits at a start that is closed meanwhile.
    fn closed_start(&self) -> Option<String> {
        let Clearance { depth: value, cell, at: time, .. } = self.plan.as_ref()?.closed_start?;
        let (state, worst) = match (value < 0.0, self.tide.on_foot) {
            (true, true) => {
                let depth = self.tide.wade().in_units_of(self.water.unit.metres()) - value;
                ("is flooded", format!("under {} of water", self.depth(depth, f64::round)))
            }
            (true, false) => {
                ("leaves the boat aground", format!("{} short of its draft", self.depth(-value, f64::ceil)))
            }
            (false, _) => {
                ("does not keep the margin", format!("with {} to spare", self.depth(value, f64::floor)))
            }
        };
        Some(format!("the start {cell} {state} during the wait there, {worst} at {}", self.when(time)))
    }
}

//! When one can set out along a route under a tide table, and follow it with no stop.

use super::plan::{Itinerary, Leg};
use crate::answer::Route;
use crate::cell::Cell;
use crate::grid::Corners;
use crate::polyline::Polyline;
use crate::rules::{LegRule, LegWater, Passage, SafeInterval, Tidal, intersection};
use crate::solve::legs::TimedLeg;

impl Passage<'_> {
    /// The spans of time in which one can set out along a route of this rule, and follow it with no stop.
    ///
    /// They are seconds since the rule's departure, from then until the table's end.
    pub fn windows(&self, route: &Route) -> Vec<(f64, f64)> {
        let Ok(Self { grid: bed, .. }) = self.keeping_off() else { return Vec::new() };
        let water = self.water(f64::MAX).closing_exactly();
        if let Some(line) = route.line() {
            let rule = LegRule { grid: bed, water: LegWater::Table(water), ..self.leg_rule(0.0) };
            return windows_of_legs(&rule, line).unwrap_or_default();
        }
        let Some(durations) = self.durations(route) else { return Vec::new() };
        // The departures with which a cell is open for all of a time after them.
        let open_for = |cell: Cell, from: f64, until: f64| -> Vec<SafeInterval> {
            let intervals = water.safe_intervals(bed.get(cell).unwrap_or(f64::NAN)).into_iter();
            intervals
                .map(|(opens, closes)| (opens - from, closes - until))
                .filter(|span| span.0 <= span.1)
                .collect()
        };
        let (mut windows, mut time) = (vec![(0.0, f64::INFINITY)], 0.0);
        for (step, duration) in route.cells.windows(2).zip(durations) {
            let (from, to, end) = (step[0], step[1], time + duration);
            windows = intersection(&windows, &open_for(from, time, end));
            if from.row != to.row && from.col != to.col && self.corners != Corners::Any {
                // One height is open whenever the other is, so one side decides.
                let mut sides = [Cell { col: to.col, ..from }, Cell { row: to.row, ..from }];
                let merit = |side: Cell| {
                    bed.get(side).map_or(f64::NEG_INFINITY, |it| if self.on_foot { it } else { -it })
                };
                sides.sort_by(|&a, &b| merit(a).total_cmp(&merit(b)));
                windows = intersection(
                    &windows,
                    &open_for(sides[usize::from(self.corners == Corners::One)], end, end),
                );
            }
            time = end;
        }
        intersection(&windows, &open_for(route.cells[route.cells.len() - 1], time, time))
    }
}

fn windows_of_legs(rule: &LegRule, line: &Polyline) -> Option<Vec<SafeInterval>> {
    let Itinerary { start, legs, .. } = Itinerary::of_legs(rule, line)?;
    let (mut windows, mut time) = (intersection(&[(0.0, f64::INFINITY)], &rule.open(start)), 0.0);
    for Leg { from, to, .. } in legs {
        let leg = TimedLeg::new(rule, [from, to])?;
        let departures = Vec::from_iter(leg.windows.iter().map(|(first, last)| (first - time, last - time)));
        windows = intersection(&windows, &departures);
        time += leg.duration;
    }
    Some(windows)
}

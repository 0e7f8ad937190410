//! What a route under a tide table asks of the traveller: when to leave, where to wait, and how little is to spare.

use super::locate;
use crate::answer::Route;
use crate::cell::Cell;
use crate::grid::Corners;
use crate::rules::{Passage, SafeInterval, intersection};
use crate::runtime::soft;

/// A shorter wait is only the rounding of a sum.
const SHORTEST_WAIT: f64 = 1e-6;

/// A passage plan. Its times are seconds since the departure that the rule was given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// When the first step begins.
    pub leaves: f64,
    /// When the last one ends.
    pub arrives: f64,
    /// In order, with any at the start.
    pub waits: Vec<Wait>,
    /// The first moment with the least to spare, unless there is no step.
    pub least_clearance: Option<Clearance>,
    /// The worst moment before leaving, if the start is closed at any. A boat may lie aground there, which may not be safe.
    pub closed_start: Option<Clearance>,
}

/// A stop for the tide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// Where it is.
    pub cell: Cell,
    /// When it begins.
    pub since: f64,
    /// When the next step begins.
    pub until: f64,
}

/// The water under a boat's keel, or the depth that a walker could wade beyond what there is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clearance {
    /// In the unit of the heights. The margin is not taken off.
    pub depth: f64,
    /// Where it is.
    pub cell: Cell,
    /// When it is.
    pub at: f64,
}

impl Passage<'_> {
    /// The plan of a route that this rule gave, or `None` if it has no cells.
    pub fn plan(&self, route: &Route) -> Option<Plan> {
        let (durations, arrives) = (self.durations(route)?, *route.values.last()?);
        let stops = || route.cells.iter().copied().zip(route.values.windows(2)).zip(&durations);
        let waits = stops().map(|((cell, times), duration)| Wait {
            cell,
            since: times[0],
            until: times[1] - duration,
        });
        let waits = soft::collect(waits.filter(|wait| wait.until - wait.since > SHORTEST_WAIT));
        let leaves = waits
            .first()
            .filter(|wait| wait.cell == route.cells[0] && wait.since == 0.0)
            .map_or(0.0, |wait| wait.until);

        let stays = stops().map(|((cell, times), _)| (cell, times[0].max(leaves), times[1]));
        let at_the_goal =
            route.cells.last().filter(|_| !durations.is_empty()).map(|&goal| (goal, arrives, arrives));
        let clearances =
            stays.chain(at_the_goal).flat_map(|(cell, from, until)| self.clearances(cell, from, until));
        // The rule has kept the margin, so anything less is rounding.
        let least_clearance =
            least(clearances.map(|it| Clearance { depth: it.depth.max(self.margin), ..it }));
        let closed_start = self.closed_start(route.cells[0], leaves);
        Some(Plan { leaves, arrives, waits, least_clearance, closed_start })
    }

    fn closed_start(&self, start: Cell, leaves: f64) -> Option<Clearance> {
        let intervals = self.water(leaves).safe_intervals(self.grid.value(self.grid.shape().index(start)));
        let stays_open = intervals.iter().any(|&(opens, closes)| opens <= SHORTEST_WAIT && closes >= leaves);
        if leaves == 0.0 || stays_open { None } else { least(self.clearances(start, 0.0, leaves)) }
    }

    /// The spans of time in which one can set out along a route of this rule, and follow it with no stop.
    ///
    /// They are seconds since the rule's departure, from then until the table's end.
    pub fn windows(&self, route: &Route) -> Vec<(f64, f64)> {
        let Some(durations) = self.durations(route) else { return Vec::new() };
        let Ok(avoided) = locate::avoided(self, &self.avoid) else { return Vec::new() };
        let (water, mut bed) = (self.water(f64::MAX).closing_exactly(), self.grid.view());
        bed.avoid(&avoided);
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

    /// The seconds of each step, or `None` if the route has no cells or is not one of this rule.
    fn durations(&self, route: &Route) -> Option<Vec<f64>> {
        let shape = self.grid.shape();
        let duration = |step: &[Cell]| {
            let by = self
                .moves
                .offsets()
                .iter()
                .position(|&offset| shape.shifted(step[0], offset) == Some(step[1]))?;
            Some(self.grid.lengths().of_move(step[0], by) / self.speed)
        };
        route.cells.first().filter(|&&start| shape.contains(start))?;
        soft::expect(2 * size_of_val(&route.values[..]));
        route.cells.windows(2).map(duration).collect()
    }

    /// At the two ends of a stay, and at each row of the table between. The level turns nowhere else.
    fn clearances(&self, cell: Cell, from: f64, until: f64) -> impl Iterator<Item = Clearance> {
        let (table, height) = (self.table, self.grid.value(self.grid.shape().index(cell)));
        let levels = table.levels(self.on_foot);
        let rows = (table.row_before(self.depart + from) + 1..levels.len())
            .map(|row| (table.times[row] - self.depart, levels[row]))
            .take_while(move |row| row.0 < until);
        let at = |time: f64| {
            Some((time, table.worst_level_at((self.depart + time).min(table.span().1), self.on_foot)?))
        };
        at(from).into_iter().chain(rows).chain(at(until)).map(move |(time, level)| {
            let spare =
                if self.on_foot { self.wade - (level - height) } else { (level - height) - self.draft };
            Clearance { depth: spare, cell, at: time }
        })
    }
}

/// The first of those that differ by rounding alone.
fn least(clearances: impl Iterator<Item = Clearance>) -> Option<Clearance> {
    clearances.reduce(|least, next| if next.depth < least.depth - 1e-9 { next } else { least })
}

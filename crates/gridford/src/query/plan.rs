//! What a route under a tide asks of the traveller: when to leave, where to wait, and how little is to spare.

use crate::answer::Route;
use crate::cell::Cell;
use crate::polyline::Polyline;
use crate::rules::{LegRule, Passage, Tidal, Tide, Transit, waypoints_of};
use crate::runtime::soft::{self, Grow};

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
    /// In order. A route in steps has none.
    pub legs: Vec<Leg>,
    /// When the goal next closes to the traveller, unless it stays open for as long as the water is known.
    pub goal_closes: Option<f64>,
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

/// A straight part of a route under [`Moves::Any`](crate::Moves::Any), from the centre of one cell to that of another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// Where it begins.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// In metres, if the grid has a [`Spacing`](crate::Spacing), and otherwise in cells.
    pub length: f64,
    /// When it is begun.
    pub since: f64,
    /// When it is ended.
    pub until: f64,
}

/// A cell, and the first and last moment of a time in it.
type Visit = (Cell, f64, f64);

/// A route as its plan sees it.
pub(super) struct Itinerary {
    pub start: Cell,
    arrives: f64,
    /// Before each step or leg, however short.
    waits: Vec<Wait>,
    pub legs: Vec<Leg>,
    visits: Vec<Visit>,
}

impl Itinerary {
    pub fn of_legs(rule: &LegRule, line: &Polyline) -> Option<Self> {
        let waypoints = soft::collect(waypoints_of(line));
        let (start, is_timed) = (*waypoints.first()?, line.departures.len() + 1 == waypoints.len());
        (is_timed && waypoints.iter().all(|&cell| rule.grid.shape().contains(cell))).then_some(())?;
        let (mut waits, mut legs, mut visits) = (Vec::new(), Vec::new(), Vec::new());
        for (at, &since) in line.departures.iter().enumerate() {
            let (from, to, arrived) = (waypoints[at], waypoints[at + 1], line.values[at]);
            waits.soft_push(Wait { cell: from, since: arrived, until: since });
            visits.soft_push((from, arrived, since));
            let mut duration = 0.0;
            for Transit { cell, enters, leaves, .. } in rule.transits([from, to]) {
                visits.soft_push((cell, since + enters, since + leaves));
                duration = leaves;
            }
            legs.soft_push(Leg { from, to, length: duration * rule.speed, since, until: since + duration });
        }
        Some(Self { start, arrives: *line.values.last()?, waits, legs, visits })
    }

    fn of_steps(route: &Route, durations: &[f64]) -> Option<Self> {
        let (start, goal, arrives) = (route.cells[0], *route.cells.last()?, *route.values.last()?);
        let stays =
            route.cells.iter().zip(route.values.windows(2)).map(|(&cell, times)| (cell, times[0], times[1]));
        let wait =
            |((cell, since, until), duration): (Visit, &f64)| Wait { cell, since, until: until - duration };
        let waits = soft::collect(stays.clone().zip(durations).map(wait));
        let visits = soft::collect(stays.chain((!durations.is_empty()).then_some((goal, arrives, arrives))));
        Some(Self { start, arrives, waits, legs: Vec::new(), visits })
    }

    /// `clearances` gives those of a visit, among which is its least.
    fn plan<C>(self, rule: &LegRule, margin: f64, clearances: impl Fn(Visit) -> C) -> Plan
    where
        C: Iterator<Item = Clearance>,
    {
        let Self { start, arrives, mut waits, legs, visits } = self;
        let leaves =
            waits.first().map(|wait| wait.until).filter(|&until| until > SHORTEST_WAIT).unwrap_or(0.0);
        waits.retain(|wait| wait.until - wait.since > SHORTEST_WAIT);

        let under_way =
            visits.into_iter().flat_map(|(cell, from, until)| clearances((cell, from.max(leaves), until)));
        // The rule has kept the margin, so anything less is rounding.
        let least_clearance = least(under_way.map(|it| Clearance { depth: it.depth.max(margin), ..it }));
        let stays_open =
            rule.open(start).iter().any(|&(opens, closes)| opens <= SHORTEST_WAIT && closes >= leaves);
        let closed_start =
            if leaves == 0.0 || stays_open { None } else { least(clearances((start, 0.0, leaves))) };
        Plan { leaves, arrives, waits, least_clearance, closed_start, legs, goal_closes: None }
    }
}

impl Tide<'_> {
    /// The plan of a route that this rule gave under [`Moves::Any`](crate::Moves::Any), or `None` for any other.
    ///
    /// With [`Tide::closes`] it has no clearances.
    pub fn plan(&self, route: &Route) -> Option<Plan> {
        let rule = self.leg_rule(0.0);
        let clearances = |(cell, from, until): Visit| {
            let at = if self.on_foot { until } else { from };
            let depth = self.grid.get(cell).map(|height| self.level + self.rise * at - height);
            let spare = depth.map(|depth| if self.on_foot { self.wade - depth } else { depth - self.draft });
            spare.filter(|_| self.closes.is_none()).map(|depth| Clearance { depth, cell, at }).into_iter()
        };
        let plan = Itinerary::of_legs(&rule, route.line()?)?.plan(&rule, self.margin, clearances);
        let closes =
            self.closing_time(*route.cells.last()?, 0.0).filter(|closes| self.on_foot && closes.is_finite());
        Some(Plan { goal_closes: closes.map(|closes| closes.max(plan.arrives)), ..plan })
    }
}

impl Passage<'_> {
    /// The plan of a route that this rule gave, or `None` if it has no cells.
    pub fn plan(&self, route: &Route) -> Option<Plan> {
        let rule = self.leg_rule(route.value?);
        let itinerary = match route.line() {
            Some(line) => Itinerary::of_legs(&rule, line)?,
            None => Itinerary::of_steps(route, &self.durations(route)?)?,
        };
        let plan =
            itinerary.plan(&rule, self.margin, |(cell, from, until)| self.clearances(cell, from, until));
        Some(Plan { goal_closes: self.next_closing(*route.cells.last()?, plan.arrives), ..plan })
    }

    /// When a cell that is open at `time` closes, unless the table ends first.
    fn next_closing(&self, cell: Cell, time: f64) -> Option<f64> {
        let (height, [lowest, highest]) = (self.grid.get(cell)?, self.table.extremes);
        if self.water(0.0).is_enough(if self.on_foot { -highest } else { lowest }, height) {
            return None;
        }
        // Most cells close within a tide, so the table is read only as far as it takes.
        let mut until = time.max(1.0);
        loop {
            until = (4.0 * until).min(self.water_ends());
            let intervals = self.water(until).closing_exactly().safe_intervals(height);
            let &(_, closes) = intervals.iter().rfind(|interval| interval.0 <= time)?;
            if closes < until || until == self.water_ends() {
                return (closes < until).then_some(closes.max(time));
            }
        }
    }

    /// The seconds of each step, or `None` if the route has no cells or is not one of this rule.
    pub(super) fn durations(&self, route: &Route) -> Option<Vec<f64>> {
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

//! When to begin each of some given legs.
//!
//! A leg has windows: the times at which it can be begun. Going forwards, each waypoint keeps its earliest arrival in
//! each of its safe intervals, since the first may strand the traveller. Going backwards then gives the latest times.
//! Both take O(legs × tides).

use crate::answer::Route;
use crate::cell::Cell;
use crate::grid::Corners;
use crate::rules::{LegRule, LegWater, SafeInterval, Transit, intersection};
use crate::runtime::interrupt;
use crate::runtime::soft::{self, Grow};

/// The share by which the same time can differ, if it is summed in other parts.
pub(super) const ROUNDING: f64 = 1e-12;
/// A departure is not put off by fewer seconds than this. A latest departure is not found more finely.
const LEAST_DELAY: f64 = 0.01;
/// What a leg and its stays take on the heap, for one tide.
const BYTES_PER_LEG: usize = 256;

/// A time at a waypoint, from an arrival until the cell closes.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    pub arrives: f64,
    pub closes: f64,
}

/// A halt that a schedule uses, and the last moment at which it can end.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub halt: Halt,
    pub latest: f64,
}

#[derive(Clone)]
pub(crate) struct TimedLeg {
    pub to: Cell,
    pub duration: f64,
    /// In order, and never none.
    pub windows: Vec<SafeInterval>,
    /// The safe intervals of `to`.
    at_the_end: Vec<SafeInterval>,
}

impl TimedLeg {
    /// `None` if there is no time at which it can be begun.
    pub fn new(rule: &LegRule, ends @ [_, to]: [Cell; 2]) -> Option<Self> {
        let (mut windows, mut duration) = (vec![(0.0, f64::INFINITY)], 0.0);
        for (count, Transit { cell, enters, leaves, beside }) in rule.transits(ends).enumerate() {
            interrupt::poll_at(count + 1);
            let open_for = |cell: Cell, until: f64| {
                let mut open = rule.open(cell);
                open.iter_mut()
                    .for_each(|(opens, closes)| (*opens, *closes) = (*opens - enters, *closes - until));
                open.retain(|span| span.0 <= span.1);
                open
            };
            // The last cell brings in the table's end.
            if cell == to || !never_closes(rule, cell) {
                windows = intersection(&windows, &open_for(cell, leaves));
            }
            if let Some(sides) = beside.filter(|_| rule.corners != Corners::Any) {
                let [one, other] = sides.map(|side| intersection(&windows, &open_for(side, enters)));
                windows = if rule.corners == Corners::Both {
                    intersection(&one, &other)
                } else {
                    union(one, other)
                };
            }
            (!windows.is_empty()).then_some(())?;
            duration = leaves;
        }
        (ends[0] != to).then(|| Self { to, duration, windows, at_the_end: rule.open(to) })
    }

    /// Each way to go on from one of `halts`: that halt, the span in which to begin, and the first halt at the end.
    fn hops(&self, halts: &[Halt]) -> impl Iterator<Item = (Halt, SafeInterval, Halt)> {
        halts.iter().flat_map(move |&halt| {
            let later = &self.windows[self.windows.partition_point(|window| window.1 < halt.arrives)..];
            later.iter().take_while(move |window| window.0 <= halt.closes).filter_map(move |window| {
                let span = (window.0.max(halt.arrives), window.1.min(halt.closes));
                let interval = self.at_the_end.partition_point(|it| it.1 - self.duration < span.0);
                Some((
                    halt,
                    span,
                    Halt { arrives: span.0 + self.duration, closes: self.at_the_end.get(interval)?.1 },
                ))
            })
        })
    }

    /// The halts at its end, in order, after those at its beginning.
    pub(super) fn after(&self, halts: &[Halt]) -> Vec<Halt> {
        let mut next = Vec::from_iter(self.hops(halts).map(|hop| hop.2));
        next.dedup_by_key(|halt| halt.closes);
        next
    }
}

fn never_closes(rule: &LegRule, cell: Cell) -> bool {
    match &rule.water {
        LegWater::Rising(tide) => tide.safe_interval(cell) == Some((0.0, f64::INFINITY)),
        LegWater::Table(water) => water.never_closes(rule.grid.value(rule.grid.shape().index(cell))),
    }
}

/// The times that are in either of two ordered lists.
fn union(mut spans: Vec<SafeInterval>, others: Vec<SafeInterval>) -> Vec<SafeInterval> {
    spans.extend(others);
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    spans.dedup_by(|next, last| {
        let overlaps = next.0 <= last.1;
        last.1 = if overlaps { last.1.max(next.1) } else { last.1 };
        overlaps
    });
    spans
}

/// Legs that can be followed to their end.
pub(super) struct Track {
    pub start: Cell,
    /// The halts at the start from which one can set out.
    pub moorings: Vec<Halt>,
    pub legs: Vec<TimedLeg>,
    /// The earliest arrival at the end.
    pub arrives: f64,
}

impl Track {
    pub fn through(rule: &LegRule, waypoints: &[Cell]) -> Option<Self> {
        let start = *waypoints.first()?;
        let in_time = rule.open(start).into_iter().filter(|interval| interval.0 <= rule.sets_out_by);
        let moorings =
            Vec::from_iter(in_time.map(|(opens, closes)| Halt { arrives: opens.max(0.0), closes }));
        soft::expect(waypoints.len().saturating_mul(BYTES_PER_LEG * moorings.len().max(1)));
        let mut legs = soft::with_capacity(waypoints.len());
        for (count, ends) in waypoints.windows(2).enumerate() {
            interrupt::poll_at(count);
            legs.push(TimedLeg::new(rule, [ends[0], ends[1]])?);
        }
        Self::new(start, moorings, legs)
    }

    pub fn new(start: Cell, moorings: Vec<Halt>, legs: Vec<TimedLeg>) -> Option<Self> {
        let arrives = if legs.is_empty() { 0.0 } else { arrival(&legs, &moorings)? };
        Some(Self { start, moorings, legs, arrives })
    }

    /// For each waypoint, the halt of the schedule that is as late as it can be, and still arrives `by` then.
    pub fn deadlines(&self, moorings: &[Halt], by: f64) -> Option<Vec<Deadline>> {
        let mut halts = soft::with_capacity(self.legs.len() + 1);
        halts.push(moorings.to_vec());
        self.legs.iter().enumerate().for_each(|(at, leg)| halts.push(leg.after(&halts[at])));
        let halt = *halts.last()?.first().filter(|halt| halt.arrives <= by)?;
        let mut deadlines = vec![Deadline { halt, latest: by }];
        for (leg, halts) in self.legs.iter().zip(&halts).rev() {
            let next = *deadlines.last()?;
            let in_time = leg
                .hops(halts)
                .filter(|(.., end)| end.closes == next.halt.closes && end.arrives <= next.latest);
            let (halt, (first, last), _) = in_time.last()?;
            deadlines.soft_push(Deadline { halt, latest: last.min(next.latest - leg.duration).max(first) });
        }
        deadlines.reverse();
        Some(deadlines)
    }

    /// The number of the first mooring from which one arrives as soon as from any.
    pub fn first_mooring(&self) -> Option<usize> {
        self.moorings.iter().position(|&mooring| arrival(&self.legs, &[mooring]) == Some(self.arrives))
    }

    /// The earliest arrival. It sets out on the first tide that gives it, as late as will do, and then never dawdles.
    pub fn route(&self, rule: &LegRule) -> Option<Route> {
        let waypoints = soft::collect([self.start].into_iter().chain(self.legs.iter().map(|leg| leg.to)));
        if self.legs.is_empty() {
            return rule.route_along(&waypoints, &[]);
        }
        let mooring = self.moorings[self.first_mooring()?];
        let latest = self.deadlines(&[mooring], self.arrives)?[0].latest;
        // Rounding may take the very last moment past a closing.
        let delayed =
            [latest, latest * (1.0 - ROUNDING)].into_iter().filter(|it| it - mooring.arrives >= LEAST_DELAY);
        delayed.chain([mooring.arrives]).find_map(|arrives| {
            let departures = self.departures(Halt { arrives, ..mooring })?;
            rule.route_along(&waypoints, &departures)
        })
    }

    /// The earliest departures of the legs from this mooring, if they arrive as soon as any can.
    fn departures(&self, mooring: Halt) -> Option<Vec<f64>> {
        let deadlines = self.deadlines(&[mooring], self.arrives * (1.0 + ROUNDING))?;
        let (mut halt, mut departures) = (mooring, soft::with_capacity(self.legs.len()));
        for (leg, next) in self.legs.iter().zip(&deadlines[1..]) {
            let (_, (begins, _), end) = leg.hops(&[halt]).find(|(.., end)| end.closes == next.halt.closes)?;
            departures.push(begins);
            halt = end;
        }
        Some(departures)
    }
}

fn arrival(legs: &[TimedLeg], moorings: &[Halt]) -> Option<f64> {
    Some(legs.iter().fold(moorings.to_vec(), |halts, leg| leg.after(&halts)).first()?.arrives)
}

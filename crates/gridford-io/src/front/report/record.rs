//! What a tide table adds to an answer, for programs: the keys of the JSON, and the plan in Python.

use gridford::{Cell, Plan};
use serde::Serialize;

use super::Voyage;
use super::voyage::{shown_down, shown_up};
use crate::Clock;
use crate::front::{CURVES, Water};
use crate::vector::Time;

#[derive(Serialize)]
pub struct Record<N> {
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<PlanRecord<N>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    windows: Option<Vec<Span<N>>>,
    table: Assumed<N>,
}

#[derive(Serialize)]
struct Moment<N> {
    time: Time,
    /// Since the departure, as a route's values are.
    value: N,
}

#[derive(Serialize)]
struct Span<N> {
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[usize; 2]>,
    since: Moment<N>,
    until: Moment<N>,
    seconds: N,
}

#[derive(Serialize)]
struct PlanRecord<N> {
    leaves: Moment<N>,
    arrives: Moment<N>,
    waits: Vec<Span<N>>,
    least_clearance: Option<Least<N>>,
}

#[derive(Serialize)]
struct Least<N> {
    depth: N,
    cell: [usize; 2],
    at: Moment<N>,
}

#[derive(Serialize)]
struct Assumed<N> {
    depart: Time,
    time_zone: Option<String>,
    datum: Option<String>,
    datum_offset: N,
    height_unit: String,
    table_unit: String,
    curve: Option<&'static str>,
}

impl Voyage<'_> {
    /// `number` gives each number the type in which it is written.
    pub fn record<N>(&self, number: fn(f64) -> N) -> Record<N> {
        let Water { tides, depart, offset, unit, curve, arrive_by, .. } = self.water;
        let clock = self.clock();
        let pair = |cell: Cell| [cell.row, cell.col];
        let moment = |value: f64| Moment { time: Time::of(clock, depart + value), value: number(value) };
        // Dates are in whole seconds. A limit is rounded to the side on which it holds.
        let rounded = |time: f64, round: fn(&Clock, f64) -> f64| Moment {
            time: Time::of(clock, round(clock, time)),
            value: number(time - depart),
        };
        let plan = |plan: &Plan| PlanRecord {
            leaves: if arrive_by.is_some() {
                rounded(depart + plan.leaves, shown_down)
            } else {
                moment(plan.leaves)
            },
            arrives: moment(plan.arrives),
            waits: Vec::from_iter(plan.waits.iter().map(|wait| Span {
                cell: Some(pair(wait.cell)),
                since: moment(wait.since),
                until: moment(wait.until),
                seconds: number(wait.until - wait.since),
            })),
            least_clearance: plan.least_clearance.as_ref().map(|least| Least {
                depth: number(least.depth),
                cell: pair(least.cell),
                at: moment(least.at),
            }),
        };
        let window = |&(from, until): &(f64, f64)| {
            let has_a_second = shown_up(clock, from) <= shown_down(clock, until);
            Span {
                cell: None,
                since: rounded(from, if has_a_second { shown_up } else { shown_down }),
                until: rounded(until, shown_down),
                seconds: number(until - from),
            }
        };
        Record {
            plan: self.plan.as_ref().map(plan),
            windows: self.windows.as_ref().map(|windows| windows.iter().map(window).collect()),
            table: Assumed {
                depart: Time::of(clock, shown_down(clock, *depart)),
                time_zone: clock.zone().map(str::to_owned),
                datum: tides.datum.clone(),
                datum_offset: number(*offset),
                height_unit: unit.to_string(),
                table_unit: tides.unit.to_string(),
                curve: CURVES.iter().find(|choice| choice.1 == *curve).map(|choice| choice.0),
            },
        }
    }
}

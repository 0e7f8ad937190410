//! What a tide table adds to an answer, for programs: the keys of the JSON, and the plan in Python.

use gridford::Plan;
use gridford_io::Clock;
use gridford_io::internal::{StopTime, Time};
use serde::Serialize;

use super::{TideReport, WaterLevels};
use crate::options::word_for;
use crate::prelude::*;

#[derive(Serialize)]
pub struct TideRecord<N> {
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<PlanRecord<N>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    windows: Option<Vec<SpanRecord<N>>>,
    table: TableRecord<N>,
}

#[derive(Serialize)]
struct MomentRecord<N> {
    time: Time,
    /// Since the departure, as a route's values are.
    value: N,
}

#[derive(Serialize)]
struct SpanRecord<N> {
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[usize; 2]>,
    since: MomentRecord<N>,
    until: MomentRecord<N>,
    seconds: N,
}

#[derive(Serialize)]
struct PlanRecord<N> {
    leaves: MomentRecord<N>,
    arrives: MomentRecord<N>,
    waits: Vec<SpanRecord<N>>,
    least_clearance: Option<ClearanceRecord<N>>,
}

#[derive(Serialize)]
struct ClearanceRecord<N> {
    depth: N,
    cell: [usize; 2],
    at: MomentRecord<N>,
}

#[derive(Serialize)]
struct TableRecord<N> {
    depart: Time,
    time_zone: Option<String>,
    datum: Option<String>,
    datum_offset: N,
    height_unit: String,
    table_unit: String,
    curve: Option<&'static str>,
}

impl TideReport {
    /// The times of each cell of the route, for its file.
    pub fn stamps(&self, route: &Route) -> Vec<StopTime> {
        // A stamp holds up to three times as text.
        soft::expect(route.cells().len() * (size_of::<StopTime>() + 128));
        let (clock, depart) = (self.clock(), self.water.depart);
        let mut waits = self.plan.iter().flat_map(|plan| &plan.waits).peekable();
        let stamp = |(step, (&cell, &value)): (usize, (&Cell, &f64))| {
            // A route may come back to a cell, and wait there only then.
            let next = route.values().get(step + 1).copied().unwrap_or(f64::INFINITY);
            let wait = waits.next_if(|wait| wait.cell == cell && wait.since < next);
            StopTime {
                time: Time::of(clock, depart + value),
                utc: clock.utc((depart + value).round()),
                wait: wait.map_or(0.0, |wait| wait.until - wait.since),
                utc_after_wait: wait.and_then(|wait| clock.utc((depart + wait.until).round())),
            }
        };
        route.cells().iter().zip(route.values()).enumerate().map(stamp).collect()
    }

    /// `number` gives each number the type in which it is written.
    pub fn record<N>(&self, number: fn(f64) -> N) -> TideRecord<N> {
        let WaterLevels { tides, depart, offset, unit, curve, arrive_by, .. } = &*self.water;
        let clock = self.clock();
        let pair = |cell: Cell| [cell.row, cell.col];
        let moment =
            |value: f64| MomentRecord { time: Time::of(clock, depart + value), value: number(value) };
        // A limit is rounded to the side on which it holds.
        let limit = |time: f64, round: fn(&Clock, f64) -> f64| MomentRecord {
            time: Time::rounded(clock, time, round),
            value: number(time - depart),
        };
        let plan = |plan: &Plan| PlanRecord {
            leaves: arrive_by.map_or(moment(plan.leaves), |_| limit(depart + plan.leaves, Clock::round_down)),
            arrives: moment(plan.arrives),
            waits: Vec::from_iter(plan.waits.iter().map(|wait| SpanRecord {
                cell: Some(pair(wait.cell)),
                since: moment(wait.since),
                until: moment(wait.until),
                seconds: number(wait.until - wait.since),
            })),
            least_clearance: plan.least_clearance.as_ref().map(|least| ClearanceRecord {
                depth: number(least.depth),
                cell: pair(least.cell),
                at: moment(least.at),
            }),
        };
        let window = |&(from, until): &(f64, f64)| {
            let has_a_second = clock.round_up(from) <= clock.round_down(until);
            SpanRecord {
                cell: None,
                since: limit(from, if has_a_second { Clock::round_up } else { Clock::round_down }),
                until: limit(until, Clock::round_down),
                seconds: number(until - from),
            }
        };
        TideRecord {
            plan: self.plan.as_ref().map(plan),
            windows: self.windows.as_ref().map(|windows| windows.iter().map(window).collect()),
            table: TableRecord {
                depart: Time::rounded(clock, *depart, Clock::round_down),
                time_zone: clock.zone().map(str::to_owned),
                datum: tides.datum.clone(),
                datum_offset: number(*offset),
                height_unit: unit.to_string(),
                table_unit: tides.unit.to_string(),
                curve: word_for(*curve),
            },
        }
    }
}

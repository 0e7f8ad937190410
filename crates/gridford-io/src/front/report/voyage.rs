//! What a tide table adds to an answer, and its words.

use gridford::internal::soft;
use gridford::{Cell, Clearance, Needs, Plan, Route, Wait};

use super::{Stamp, Time};
use crate::Clock;
use crate::front::{TideSettings, Water};
use crate::units::Distance;
use crate::words::number::{counted, pause, plain, rounded};

/// More waits or windows than these would bury the answer.
const MOST_LISTED: usize = 12;

pub struct Voyage<'v> {
    pub(crate) water: &'v Water,
    pub(crate) tide: &'v TideSettings,
    /// The journey's, if there is a way.
    pub(crate) value: Option<f64>,
    /// Why there is no way, if that is known.
    pub(crate) needs: Option<Needs>,
    pub(crate) plan: Option<Plan>,
    /// On the table's times.
    pub(crate) windows: Option<Vec<(f64, f64)>>,
}

impl Voyage<'_> {
    pub(crate) fn clock(&self) -> &Clock {
        &self.water.tides.clock
    }

    /// The time at which a route has this value.
    pub(crate) fn when(&self, value: f64) -> String {
        self.clock().show(self.water.depart + value)
    }

    /// A depth in the grid's unit, in that of the user's draft or wading depth. `round` acts on hundredths.
    pub(crate) fn depth(&self, depth: f64, round: fn(f64) -> f64) -> String {
        let metres = self.water.unit.metres();
        let unit = self.tide.draft.or(self.tide.wade).and_then(|given| given.unit).unwrap_or(metres);
        // What binary fractions leave over is dropped first, so that 1.2 is not rounded down to 1.19.
        let hundredths = round((depth * (metres / unit) * 1e8).round() / 1e6);
        Distance { number: hundredths / 100.0 + 0.0, unit: Some(unit) }.to_string()
    }

    /// When to leave and when one arrives, in one sentence.
    pub fn ends(&self) -> Option<String> {
        let arrives = self.when(self.value?);
        Some(match (&self.plan, self.water.arrive_by) {
            (_, Some(_)) => {
                let latest = self.clock().show(self.clock().round_down(self.water.depart));
                format!("Leave by {latest} at the latest, to arrive at {arrives}.")
            }
            (Some(plan), None) => {
                // The passage's length counts from the time given, and so takes in a wait at the start.
                let later =
                    (plan.leaves > 0.0).then(|| format!(", {} later", pause(plan.arrives - plan.leaves)));
                format!(
                    "Leave at {}, and arrive at {arrives}{}.",
                    self.when(plan.leaves),
                    later.unwrap_or_default()
                )
            }
            (None, None) => format!("Arrive at {arrives}."),
        })
    }

    /// The plan and the windows, a line for each fact.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.ends());
        if let Some(plan) = &self.plan {
            lines.extend(plan.waits.iter().take(MOST_LISTED).map(|wait| self.wait(wait)));
            if let Some(rest @ [_, ..]) = plan.waits.get(MOST_LISTED..) {
                let total = pause(rest.iter().map(|wait| wait.until - wait.since).sum());
                lines.push(format!(
                    "  and {}, of {total} in all; --json lists them.",
                    counted(rest.len(), "more wait")
                ));
            }
            lines.extend(plan.least_clearance.as_ref().map(|least| self.clearance(least)));
        }
        lines.extend(self.window_lines());
        lines
    }

    fn wait(&self, &Wait { cell, since: from, until, .. }: &Wait) -> String {
        format!("  Wait at {cell} for {}, until {}.", pause(until - from), self.when(until))
    }

    fn clearance(&self, &Clearance { depth: value, cell, at: time, .. }: &Clearance) -> String {
        let what = if self.tide.on_foot { "of wading depth to spare" } else { "under the keel" };
        format!(
            "The least clearance is {} {what}, at {cell} at {}.",
            self.depth(value, f64::floor),
            self.when(time)
        )
    }

    /// There are none unless windows were asked for, and there is a route.
    pub fn window_lines(&self) -> Vec<String> {
        let (Some(windows), Some(_)) = (&self.windows, self.value) else { return Vec::new() };
        if windows.is_empty() {
            return vec!["At no time in the table can this route be followed without a stop.".into()];
        }
        let clock = self.clock();
        let line = |&(from, until): &(f64, f64)| {
            // Rounded inwards, so that the times shown will do.
            let inner =
                Some([clock.round_up(from), clock.round_down(until)]).filter(|ends| ends[0] <= ends[1]);
            let [from, until] = inner.unwrap_or([from, until]).map(|time| clock.show(time));
            format!("  from {from} to {until}")
        };
        let mut lines = vec!["To follow this route without a stop, leave:".to_owned()];
        lines.extend(windows.iter().take(MOST_LISTED).map(line));
        if let Some(rest @ [_, ..]) = windows.get(MOST_LISTED..) {
            lines.push(format!("  and in {}; --json lists them.", counted(rest.len(), "more window")));
        }
        lines
    }

    /// The reasons for no route that a tide table gives. Each figure is rounded so that it will do.
    pub(super) fn reason(&self) -> Option<String> {
        let (water, clock) = (self.water, self.clock());
        let or_more_rows = |might_do: bool| match might_do {
            true => format!(" So might a longer table: this one ends at {}.", clock.show(water.end())),
            false => String::new(),
        };
        Some(match *self.needs.as_ref()? {
            Needs::Max { value, .. } if water.arrive_by.is_some() => {
                format!("The earliest arrival is at {}.", clock.show(clock.round_up(water.depart + value)))
            }
            Needs::Depart { depart, .. } => {
                let within_a_second = clock.iso(depart).filter(|_| depart.fract() != 0.0);
                let depart = within_a_second.unwrap_or_else(|| clock.show(clock.round_up(depart)));
                format!("The start floods before a way opens. Departing at {depart} would do it.")
            }
            Needs::Draft { draft, or_longer_table, .. } => {
                format!(
                    "A draft of {} would do it.{}",
                    self.depth(draft, f64::floor),
                    or_more_rows(or_longer_table)
                )
            }
            Needs::Wade { wade, or_longer_table, .. } => {
                format!(
                    "Wading {} would do it.{}",
                    self.depth(wade, f64::ceil),
                    or_more_rows(or_longer_table)
                )
            }
            Needs::LongerTable { .. } => format!("The table ends too soon, at {}.", clock.show(water.end())),
            Needs::Level { level, .. } => format!(
                "It needs a level of {} {} on the grid, to which the table never comes.",
                plain(level),
                water.unit
            ),
            _ => return None,
        })
    }

    /// The datum, the time zone and any draft that the answer takes for granted.
    pub fn assumptions(&self) -> String {
        let Water { tides, offset, unit, .. } = self.water;
        let datum = tides.datum.as_deref().map(|datum| format!(", {datum},"));
        let place = match *offset {
            0.0 => "the grid's zero".to_owned(),
            offset => {
                let side = if offset > 0.0 { "above" } else { "below" };
                format!("{} {unit} {side} the grid's", rounded(offset.abs()))
            }
        };
        let draft = (!self.tide.on_foot && self.tide.draft.is_none())
            .then(|| format!(" The draft is taken to be {} {unit}.", self.tide.draft()));
        format!(
            "The table's zero{} is taken to be {place}, with the grid in {unit}. Times follow {}.{}",
            datum.unwrap_or_default(),
            tides.clock.in_words(),
            draft.unwrap_or_default()
        )
    }

    /// The times of each cell of the route, for its file.
    pub fn stamps(&self, route: &Route) -> Vec<Stamp> {
        // A stamp holds up to three times as text.
        soft::expect(route.cells().len() * (size_of::<Stamp>() + 128));
        let (clock, depart) = (self.clock(), self.water.depart);
        let mut waits = self.plan.iter().flat_map(|plan| &plan.waits).peekable();
        let stamp = |(step, (&cell, &value)): (usize, (&Cell, &f64))| {
            // A route may come back to a cell, and wait there only then.
            let next = route.values().get(step + 1).copied().unwrap_or(f64::INFINITY);
            let wait = waits.next_if(|wait| wait.cell == cell && wait.since < next);
            Stamp {
                time: Time::of(clock, depart + value),
                utc: clock.utc((depart + value).round()),
                wait: wait.map_or(0.0, |wait| wait.until - wait.since),
                utc_after_wait: wait.and_then(|wait| clock.utc((depart + wait.until).round())),
            }
        };
        route.cells().iter().zip(route.values()).enumerate().map(stamp).collect()
    }
}

/// The last whole second of a clock with dates, no later than `time`.
pub(super) fn shown_down(clock: &Clock, time: f64) -> f64 {
    if clock.iso(time).is_some() { clock.round_down(time) } else { time }
}

pub(super) fn shown_up(clock: &Clock, time: f64) -> f64 {
    if clock.iso(time).is_some() { clock.round_up(time) } else { time }
}

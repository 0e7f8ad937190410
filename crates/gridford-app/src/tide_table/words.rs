//! A passage's plan, its windows and the reason for none, in words.

use gridford::Wait;
use gridford_io::internal::number::pause;

use super::report::TideReport;
use crate::prelude::*;

/// More waits or windows than these would bury the answer.
const MOST_LISTED: usize = 12;

impl TideReport {
    /// When to leave and when one arrives, in one sentence.
    pub(crate) fn ends(&self) -> Option<String> {
        let arrives = self.when(self.value?);
        Some(match (&self.plan, self.water.arrive_by) {
            (_, Some(_)) => {
                let latest = self.clock().show(self.clock().round_down(self.water.depart));
                format!("Leave by {latest} at the latest, to arrive at {arrives}.")
            }
            // The passage's length counts from the time given, and so takes in a wait at the start.
            (Some(plan), None) if plan.leaves > 0.0 => {
                let (leaves, under_way) = (self.when(plan.leaves), pause(plan.arrives - plan.leaves));
                format!("Leave at {leaves}, and arrive at {arrives}, {under_way} later.")
            }
            (Some(plan), None) => format!("Leave at {}, and arrive at {arrives}.", self.when(plan.leaves)),
            (None, None) => format!("Arrive at {arrives}."),
        })
    }

    /// The plan and the windows, a line for each fact.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.ends());
        let waits = self.plan.as_ref().map_or(&[][..], |plan| &plan.waits);
        lines.extend(waits.iter().take(MOST_LISTED).map(|&Wait { cell, since, until, .. }| {
            format!("  Wait at {cell} for {}, until {}.", pause(until - since), self.when(until))
        }));
        if let Some(rest @ [_, ..]) = waits.get(MOST_LISTED..) {
            let total = pause(rest.iter().map(|wait| wait.until - wait.since).sum());
            let count = counted(rest.len(), "more wait");
            lines.push(format!("  and {count}, of {total} in all; --json lists them."));
        }
        if let Some(least) = self.plan.as_ref().and_then(|plan| plan.least_clearance) {
            let on_foot = self.water.traveller.on_foot;
            let what = if on_foot { "of wading depth to spare" } else { "under the keel" };
            let (depth, at) = (self.depth(least.depth, f64::floor), self.when(least.at));
            lines.push(format!("The least clearance is {depth} {what}, at {} at {at}.", least.cell));
        }
        lines.extend(self.window_lines());
        lines
    }

    /// There are none unless windows were asked for, and there is a route.
    pub(crate) fn window_lines(&self) -> Vec<String> {
        let (Some(windows), Some(_)) = (&self.windows, self.value) else { return Vec::new() };
        if windows.is_empty() {
            return vec!["At no time in the table can this route be followed without a stop.".into()];
        }
        let clock = self.clock();
        let line = |&(from, until): &(f64, f64)| {
            // Rounded inwards, so that the times shown will do.
            let inner = [clock.round_up(from), clock.round_down(until)];
            let shown = if inner[0] <= inner[1] { inner } else { [from, until] };
            let [from, until] = shown.map(|time| clock.show(time));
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
    pub(crate) fn reason(&self) -> Option<String> {
        let (water, clock) = (&self.water, self.clock());
        let end = clock.show(water.table.span().1);
        let would_do = |what: &str, depth: String, or_longer_table: bool| match or_longer_table {
            true => format!("{what} {depth} would do it. So might a longer table: this one ends at {end}."),
            false => format!("{what} {depth} would do it."),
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
                would_do("A draft of", self.depth(draft, f64::floor), or_longer_table)
            }
            Needs::Wade { wade, or_longer_table, .. } => {
                would_do("Wading", self.depth(wade, f64::ceil), or_longer_table)
            }
            Needs::LongerTable { .. } => format!("The table ends too soon, at {end}."),
            Needs::Level { level, .. } => format!(
                "It needs a level of {} {} on the grid, to which the table never comes.",
                plain(level),
                water.unit
            ),
            _ => return None,
        })
    }
}

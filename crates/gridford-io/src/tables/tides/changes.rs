//! When a table's clock may have been put forward or back, if its zone is not known.

use jiff::tz::TimeZone;

use super::zone::timestamp;
use crate::units::DAY;

/// Nearly every coast changes its clocks when one of these does. NOAA keeps to the first.
#[rustfmt::skip]
const CHANGING_ZONES: [&str; 15] = [
    "America/New_York", "America/Havana", "America/Nuuk", "America/Santiago",
    "Atlantic/Azores", "Europe/London", "Europe/Paris", "Europe/Athens",
    "Africa/Cairo", "Africa/Casablanca", "Asia/Beirut", "Asia/Jerusalem",
    "Australia/Sydney", "Pacific/Auckland", "Pacific/Chatham",
];

/// Spans of a wall clock's times that may be skipped, or come twice. They are in order, and apart.
#[derive(Clone, Debug)]
pub(super) struct Changes(Vec<(f64, f64)>);

impl Changes {
    pub fn new(mut spans: Vec<(f64, f64)>) -> Self {
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        spans.dedup_by(|next, last| {
            let overlaps = next.0 <= last.1;
            if overlaps {
                last.1 = last.1.max(next.1);
            }
            overlaps
        });
        Self(spans)
    }

    /// Those of any coast, or of NOAA's alone, that come near these times.
    pub fn possible(times: impl Iterator<Item = f64>, is_noaa: bool) -> Self {
        let (first, last) = times.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let names = &CHANGING_ZONES[..if is_noaa { 1 } else { CHANGING_ZONES.len() }];
        let mut spans = Vec::new();
        for rules in names.iter().filter_map(|name| TimeZone::get(name).ok()) {
            let changes = rules.following(timestamp(first - DAY));
            for change in changes.take_while(|change| change.timestamp() <= timestamp(last + DAY)) {
                let instant = change.timestamp().as_second() as f64;
                let [before, after] = [rules.to_offset(timestamp(instant - 1.0)), change.offset()]
                    .map(|offset| instant + f64::from(offset.seconds()));
                spans.extend((before != after).then_some((before.min(after), before.max(after))));
            }
        }
        Self::new(spans)
    }

    /// The end of the first that may lie between the times `from` and `until`, or hold either.
    pub fn first_between(&self, from: f64, until: f64) -> Option<f64> {
        let &(begins, ends) = self.0.get(self.0.partition_point(|span| span.1 <= from))?;
        (begins <= until).then_some(ends)
    }
}

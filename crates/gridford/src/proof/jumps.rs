//! Proves counts of jumps. A wide gap has too many jumps to try one by one, so the best jump into every cell is found
//! in bulk, by a sliding minimum for each row of the reach.
//!
//! Seen from one row, the reach is a window on each other row. So each row's minimum is widened step by step, and
//! handed to the rows whose window is that wide.
//!
//! Time is O(cells × rows of the reach), where listing the jumps would be O(cells × area of the reach). A
//! reach that is sheared, varies along a row, or is cut by walls or ledges has no such windows, and its jumps are listed.

use super::field::check_field;
use super::route::check_route;
use super::{ClaimedRoute, Flaw, check_nearest};
use crate::answer::FieldValues;
use crate::rules::{Arrival, Jump, NumberedStart, RuleSpec, Task};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

const NONE: u32 = u32::MAX;

/// Proves a field, and then a journey against it.
pub(crate) fn check(
    rule: &Jump,
    task: &Task,
    field: &FieldValues,
    journey: Option<ClaimedRoute>,
) -> Result<(), Flaw> {
    let recorded = |cell| field.get(cell);
    check_field(&rule.walks(), task, recorded, best_into_each_cell(rule, recorded))?;
    journey.map_or(Ok(()), |(goals, route)| check_route(&rule.definition(), task, goals, recorded, route))
}

/// Proves a map of nearest starts against a proven field.
///
/// A landing's number is read from the map itself, at its takeoff. That is sound by induction: a takeoff has a lower
/// count than its landing, and the cells with a count of 0 are proven from the starts alone.
pub(crate) fn check_nearest_starts(
    rule: &Jump,
    starts: &[NumberedStart],
    field: &FieldValues,
    nearest: &[i32],
) -> Result<(), Flaw> {
    let proven = |cell| field.get(cell);
    check_nearest(&rule.walks(), starts, landings(rule, proven, |cell| nearest[cell]), proven, nearest)
}

/// Each landing that has its `proven` count, with the lowest number of the takeoffs that give it that.
pub(crate) fn landings(
    rule: &Jump,
    proven: impl Fn(usize) -> Option<f64>,
    number: impl Fn(usize) -> i32,
) -> impl Iterator<Item = (i32, Arrival)> {
    let count_and_number = |cell| Some((proven(cell)? as u64) << u32::BITS | u64::from(number(cell) as u32));
    let takeoffs = least_in_reach(rule, u64::MAX, count_and_number);
    takeoffs.into_iter().enumerate().filter_map(move |(cell, takeoff)| {
        let jumps = (takeoff >> u32::BITS) as f64 + 1.0;
        (proven(cell) == Some(jumps)).then_some((takeoff as i32, (cell, jumps)))
    })
}

/// For each ground cell, one more than the least of the `recorded` counts in its reach.
///
/// That may include the cell's own count, which does no harm: one more than itself neither improves nor
/// supports it. A recorded value that is no count is passed over here, and found unsupported later.
pub(crate) fn best_into_each_cell(
    rule: &Jump,
    recorded: impl Fn(usize) -> Option<f64>,
) -> impl Fn(usize) -> Option<f64> {
    let least = least_in_reach(rule, NONE, |cell| {
        recorded(cell).filter(|&count| count >= 0.0).map(|count| count as u32)
    });
    move |cell| (least[cell] != NONE && rule.obstacle(cell).is_none()).then(|| f64::from(least[cell]) + 1.0)
}

/// For each cell of ground, the least `key` that can jump to it, or `none`, which is greater than any.
fn least_in_reach<K: Copy + Ord + Default>(rule: &Jump, none: K, key: impl Fn(usize) -> Option<K>) -> Vec<K> {
    let (rows, cols) = (rule.grid.rows(), rule.grid.cols());
    let mut least = soft::filled(rows * cols, none);
    let mut window = SlidingMinimum::default();
    let mut meter = Meter::default();
    if !(rule.is_upright() && rule.jumps_over_anything()) {
        let shape = rule.grid.shape();
        for (from, key) in (0..rows * cols).filter_map(|cell| Some((shape.cell(cell), key(cell)?))) {
            rule.each_near(from, |to| {
                meter.count(1);
                let index = shape.index(to);
                if key < least[index] && rule.obstacle(index).is_none() && rule.can_jump(from, to) {
                    least[index] = key;
                }
            });
        }
        return least;
    }
    for row in 0..rows {
        let windows = windows_from(rule, row);
        meter.count(cols * windows.len());
        window.reset((row * cols..(row + 1) * cols).map(|cell| key(cell).unwrap_or(none)));
        for (half_width, target) in windows {
            lower(&mut least[target * cols..], window.widen_to(half_width));
        }
    }
    least
}

/// How many columns the reach extends to either side in each row that it comes to, and that row. The narrowest are first.
fn windows_from(rule: &Jump, row: usize) -> Vec<(usize, usize)> {
    let mut half_width = 0;
    let fitted = |target| {
        while half_width + 1 < rule.grid.cols() && rule.in_reach([row, target], half_width + 1) {
            half_width += 1;
        }
        while !rule.in_reach([row, target], half_width) {
            half_width -= 1;
        }
        (half_width, target)
    };
    let mut windows = soft::collect(rule.rows_in_reach(row).map(fitted));
    windows.sort_unstable();
    windows
}

fn lower<K: Copy + Ord>(values: &mut [K], others: &[K]) {
    values.iter_mut().zip(others).for_each(|(value, &other)| *value = other.min(*value));
}

/// The minimum of a row within `half_width` of each column.
#[derive(Default)]
struct SlidingMinimum<K> {
    minima: Vec<K>,
    before: Vec<K>,
    half_width: usize,
}

impl<K: Copy + Ord> SlidingMinimum<K> {
    fn reset(&mut self, row: impl Iterator<Item = K>) {
        self.minima.clear();
        self.minima.soft_extend(row);
        self.half_width = 0;
    }

    /// `half_width` must be less than the row's length.
    fn widen_to(&mut self, half_width: usize) -> &[K] {
        while self.half_width < half_width {
            // A longer shift could miss cells at the row's ends, where the shifted window's centre is off it.
            let shift = (half_width - self.half_width).min(self.half_width + 1);
            self.before.clear();
            self.before.soft_extend(self.minima.iter().copied());
            lower(&mut self.minima, &self.before[shift..]);
            lower(&mut self.minima[shift..], &self.before);
            self.half_width += shift;
        }
        &self.minima
    }
}

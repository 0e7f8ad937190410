//! Earliest arrivals with a bucket queue (Dinitz 1978).
//!
//! A bucket is one unit of time wide, and no step takes less, so no cell can improve another in its own bucket.
//! Any order within a bucket is then exact. The radix queue passes over empty buckets, so a wait of 2e9 costs
//! no more than a short one.
//!
//! Time is O(cells).

use super::water::{Spot, Times, Water};
use crate::solve::radix_queue::RadixQueue;

/// From here on a step may round to no time at all, so each time is a bucket of its own.
const EXACT_INTEGERS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

#[inline(always)]
fn bucket(time: f64) -> u64 {
    if time < EXACT_INTEGERS { time as i64 as u64 } else { time.to_bits() }
}

/// Searches until the earliest goal is known, and tells `enter` of each move that improves a cell.
pub(super) fn search<const ON_FOOT: bool, const MOVES: usize>(
    water: &Water<ON_FOOT, MOVES>,
    mut enter: impl FnMut(usize, usize),
    is_goal: impl Fn(usize) -> bool,
) -> (Times, Option<usize>) {
    let mut times = Times::new(water.shape);
    let mut queue = RadixQueue::new();
    for start in water.starts() {
        times.set(start, 0.0);
        queue.push(0, Spot::new(water.shape.cell(start)));
    }

    let mut batch = Vec::new();
    let mut goal = None;
    while let (None, Some(now)) = (goal, queue.take_least(&mut batch)) {
        for &(_, spot) in &batch {
            let index = water.shape.index(spot.cell());
            let time = times.get(index);
            let has_moved_up = bucket(time) != now;
            if has_moved_up {
                continue;
            }
            if is_goal(index) && goal.is_none_or(|best| time < times.get(best)) {
                goal = Some(index);
            }
            water.steps(spot.cell(), &mut times, |step, times| {
                if step.ends <= step.deadline {
                    // The NaN of an unreached cell has a bucket that no time has.
                    if bucket(step.ends) != bucket(times.get(step.index)) {
                        queue.push(bucket(step.ends), Spot::new(step.to));
                    }
                    times.set(step.index, step.ends);
                    enter(step.index, step.by_move);
                }
            });
        }
    }
    (times, goal)
}

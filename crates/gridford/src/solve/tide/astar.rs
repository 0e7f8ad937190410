//! One journey by A* (Hart, Nilsson and Raphael 1968).
//!
//! Cells are taken by their time plus the length of a clear run to the box around the goals. That sum never
//! falls along a step, so a cell's time is final when it is taken. Of equal sums the newest goes first, which
//! crosses open water in one line. Each cell is taken once, so the result may differ from the field's by the
//! rounding of its steps.
//!
//! Time is O(cells), and much less where the boat seldom waits or detours.

use std::f64::consts::SQRT_2;

use super::water::{Spot, Times, Water};
use crate::cell::{Cell, Shape};
use crate::solve::radix_queue::RadixQueue;

/// Two sums that differ by this share are equal but for the rounding of one step and its estimate.
const ROUNDING: f64 = 4.0 * f64::EPSILON;
/// A step that misses its deadline by this share might meet it on an equal route that rounds differently.
const NEAR_MISS: f64 = 1e-9;

/// The smallest rectangle that holds every goal.
struct Target {
    first: Cell,
    last: Cell,
}

impl Target {
    fn around(goals: &[usize], shape: Shape) -> Self {
        let mut target = Self { first: shape.cell(goals[0]), last: shape.cell(goals[0]) };
        for Cell { row, col } in goals.iter().map(|&goal| shape.cell(goal)) {
            target.first = Cell { row: target.first.row.min(row), col: target.first.col.min(col) };
            target.last = Cell { row: target.last.row.max(row), col: target.last.col.max(col) };
        }
        target
    }

    #[inline(always)]
    fn clear_run<const MOVES: usize>(&self, from: Cell) -> f64 {
        let rows = self.first.row.saturating_sub(from.row) + from.row.saturating_sub(self.last.row);
        let cols = self.first.col.saturating_sub(from.col) + from.col.saturating_sub(self.last.col);
        match MOVES {
            4 => (rows + cols) as f64,
            _ => rows.abs_diff(cols) as f64 + rows.min(cols) as f64 * SQRT_2,
        }
    }
}

/// The times found and the earliest goal, or `None` if rounding could decide whether a step is in time.
pub(super) fn search<const ON_FOOT: bool, const MOVES: usize>(
    water: &Water<ON_FOOT, MOVES>,
    goals: &[usize],
    mut enter: impl FnMut(usize, usize),
    is_goal: impl Fn(usize) -> bool,
) -> Option<(Times, Option<usize>)> {
    let shape = water.shape;
    let target = Target::around(goals, shape);
    let mut times = Times::new(shape);
    let mut queue = RadixQueue::new();
    for start in water.starts() {
        times.set(start, 0.0);
        queue.push(target.clear_run::<MOVES>(shape.cell(start)).to_bits(), Spot::new(shape.cell(start)));
    }

    let mut taken = vec![false; shape.cells()];
    let mut near_miss = false;
    let mut stack = Vec::new();
    while let Some(now) = queue.take_least(&mut stack) {
        while let Some((_, spot)) = stack.pop() {
            let index = shape.index(spot.cell());
            if std::mem::replace(&mut taken[index], true) {
                continue;
            }
            if is_goal(index) {
                return Some((times, Some(index)));
            }
            let on_course = (times.get(index) + target.clear_run::<MOVES>(spot.cell())) * (1.0 + ROUNDING);
            water.steps(spot.cell(), &mut times, |step, times| {
                if step.ends > step.deadline {
                    near_miss |= step.ends - step.deadline <= step.deadline.max(0.0) * NEAR_MISS;
                } else if !taken[step.index] {
                    times.set(step.index, step.ends);
                    enter(step.index, step.by_move);
                    let sum = step.ends + target.clear_run::<MOVES>(step.to);
                    if sum <= on_course || sum.to_bits() <= now {
                        stack.push((now, Spot::new(step.to)));
                    } else {
                        queue.push(sum.to_bits(), Spot::new(step.to));
                    }
                }
            });
            if near_miss {
                return None;
            }
        }
    }
    Some((times, None))
}

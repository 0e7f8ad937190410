//! The last safe moment of each cell, by Dijkstra's method backwards from the goals, with the latest time first.
//!
//! Time is O(cells × log cells).

use std::collections::BinaryHeap;

use super::tide::closing_times;
use crate::cell::Cell;
use crate::grid::Corners;
use crate::rules::Tide;
use crate::runtime::interrupt::ProgressMeter;
use crate::runtime::memory;
use crate::runtime::soft::Grow;

/// It is +∞ where a way out never closes, and NaN where time 0 is too late.
pub(crate) fn last_safe(rule: &Tide, goals: &[usize]) -> Vec<f64> {
    let (shape, lengths, closes) = (rule.grid.shape(), rule.lengths(), closing_times(rule));
    let mut last = memory::filled(shape.cells(), f64::NAN);
    // Times are not negative, so they are ordered as their bits are.
    let (mut heap, mut progress) = (BinaryHeap::new(), ProgressMeter::default());
    let offer = |last: &mut [f64], heap: &mut BinaryHeap<(u64, usize)>, cell: usize, time: f64| {
        if time >= 0.0 && (last[cell].is_nan() || time > last[cell]) {
            last[cell] = time + 0.0;
            heap.soft_push((last[cell].to_bits(), cell));
        }
    };
    goals.iter().for_each(|&goal| offer(&mut last, &mut heap, goal, closes[goal]));
    while let Some((bits, cell)) = heap.pop() {
        if bits != last[cell].to_bits() {
            continue;
        }
        progress.count(1, 1);
        let to = shape.cell(cell);
        for (by, &(down, right)) in rule.moves.offsets().iter().enumerate() {
            let Some(from) = shape.shifted(to, (-down, -right)) else { continue };
            let mut end = last[cell].min(closes[shape.index(from)]);
            if down != 0 && right != 0 && rule.corners != Corners::Any {
                let [one, other] = [Cell { col: to.col, ..from }, Cell { row: to.row, ..from }]
                    .map(|side| closes[shape.index(side)]);
                end = end.min(if rule.corners == Corners::Both { one.min(other) } else { one.max(other) });
            }
            let duration = lengths.of_row(from.row)[by] / rule.speed.unwrap_or(1.0);
            if let Some(leave) = Tide::latest_beginning(end, duration) {
                offer(&mut last, &mut heap, shape.index(from), leave);
            }
        }
    }
    last
}

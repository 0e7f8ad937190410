//! Dijkstra's method with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Padded, Size};

/// A boat's earliest arrivals from the top left, with the default options.
pub fn field(size: Size, heights: &[f32]) -> Vec<f64> {
    let layout = Padded { size, margin: 1 };
    // All steps take as long, so a cell's first time is its best. NaN marks the cells that have one.
    let mut waiting = layout.pad(heights, f32::NAN, |height| height);
    let mut times = vec![f64::NAN; waiting.len()];
    let start = layout.index(0, 0);
    (waiting[start], times[start]) = (f32::NAN, 0.0);
    let mut heap = BinaryHeap::from([Reverse(start as u128)]);
    while let Some(Reverse(key)) = heap.pop() {
        let (time, cell) = (f64::from_bits((key >> 64) as u64), key as usize);
        for next in layout.sides().map(|offset| cell.wrapping_add_signed(offset)) {
            let height = waiting[next];
            if !height.is_nan() {
                waiting[next] = f32::NAN;
                times[next] = (time + 1.0).max(f64::from(height) + 1.0);
                heap.push(Reverse(u128::from(times[next].to_bits()) << 64 | next as u128));
            }
        }
    }
    layout.unpad(&times, |time| time)
}

//! Priority-Flood with a plain queue for pits (Barnes, Lehman and Mulla 2014).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Padded;

/// One integer that sorts by height.
fn key(height: f32, cell: usize) -> Reverse<u64> {
    let bits = height.to_bits();
    let ordered = if height.is_sign_negative() { !bits } else { bits | 1 << 31 };
    Reverse(u64::from(ordered) << 32 | cell as u64)
}

/// Fills every depression, with eight moves. Water leaves at the grid's sides and into NaN.
pub fn fill(side: usize, heights: &[f32]) -> Vec<f32> {
    let layout = Padded { side, margin: 1 };
    let ring = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    let ring = ring.map(|(down, right)| layout.offset(down, right));
    let mut levels = layout.pad(heights, f32::NAN, |height| height);
    let mut closed: Vec<bool> = levels.iter().map(|level| level.is_nan()).collect();

    let mut heap = BinaryHeap::new();
    for outside in (0..levels.len()).filter(|&cell| levels[cell].is_nan()) {
        for next in ring.map(|offset| outside.wrapping_add_signed(offset)) {
            if closed.get(next) == Some(&false) {
                closed[next] = true;
                heap.push(key(levels[next], next));
            }
        }
    }
    let mut pit = VecDeque::new();
    while let Some(cell) = pit.pop_front().or_else(|| heap.pop().map(|key| key.0 as u32)) {
        let level = levels[cell as usize];
        for next in ring.map(|offset| (cell as usize).wrapping_add_signed(offset)) {
            if !closed[next] {
                closed[next] = true;
                if levels[next] <= level {
                    levels[next] = level;
                    pit.push_back(next as u32);
                } else {
                    heap.push(key(levels[next], next));
                }
            }
        }
    }
    layout.unpad(&levels, |level| level)
}

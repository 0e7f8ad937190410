//! Priority-Flood with a plain queue for pits (Barnes, Lehman and Mulla 2014).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Padded, Size};

/// One integer that sorts by height.
fn key(height: f32, cell: usize) -> Reverse<u64> {
    let bits = height.to_bits();
    let ordered = if height.is_sign_negative() { !bits } else { bits | 1 << 31 };
    Reverse(u64::from(ordered) << 32 | cell as u64)
}

/// The levels with eight moves, from `start`. Without one, water enters at the grid's sides and from NaN.
pub fn field(size: Size, heights: &[f32], start: Option<(usize, usize)>) -> Vec<f32> {
    let layout = Padded { size, margin: 1 };
    let ring = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    let ring = ring.map(|(down, right)| layout.offset(down, right));
    let mut levels = layout.pad(heights, f32::NAN, |height| height);
    let mut closed: Vec<bool> = levels.iter().map(|level| level.is_nan()).collect();

    let mut heap = BinaryHeap::new();
    if let Some(start) = start.map(|(row, col)| layout.index(row, col)) {
        closed[start] = true;
        heap.push(key(levels[start], start));
    }
    for outside in (0..if start.is_none() { levels.len() } else { 0 }).filter(|&cell| levels[cell].is_nan()) {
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
    levels.iter_mut().zip(closed).filter(|(_, closed)| !closed).for_each(|(level, _)| *level = f32::NAN);
    layout.unpad(&levels, |level| level)
}

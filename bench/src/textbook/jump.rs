//! 0-1 breadth-first search over every offset in reach.

use std::collections::VecDeque;

use super::{Padded, Size};

/// No count improves on this, so one comparison tests both for ground and for a gain.
const GAP: i32 = -1;

/// The fewest jumps from the top left, with a diamond's reach.
pub fn field(size: Size, ground: &[u8], gap: usize) -> Vec<i32> {
    let layout = Padded { size, margin: gap + 1 };
    let range = gap as isize + 1;
    let square = (-range..=range).flat_map(|down| (-range..=range).map(move |right| (down, right)));
    let diamond = square.filter(|(down, right)| (2..=range).contains(&(down.abs() + right.abs())));
    let jumps: Vec<isize> = diamond.map(|(down, right)| layout.offset(down, right)).collect();

    let mut counts = layout.pad(ground, GAP, |ground| if ground == 0 { GAP } else { i32::MAX });
    let mut queue = VecDeque::from([(layout.index(0, 0) as u32, 0)]);
    counts[layout.index(0, 0)] = 0;
    while let Some((cell, count)) = queue.pop_front() {
        let cell = cell as usize;
        if count > counts[cell] {
            continue;
        }
        for next in layout.sides().map(|offset| cell.wrapping_add_signed(offset)) {
            if count < counts[next] {
                counts[next] = count;
                queue.push_front((next as u32, count));
            }
        }
        for next in jumps.iter().map(|&offset| cell.wrapping_add_signed(offset)) {
            if count + 1 < counts[next] {
                counts[next] = count + 1;
                queue.push_back((next as u32, count + 1));
            }
        }
    }
    layout.unpad(&counts, |count| if count == i32::MAX { -1 } else { count })
}

//! Breadth-first search over cells, with a table of the cells of each product.

use std::collections::VecDeque;

use super::Size;

/// The fewest teleports from the top left.
pub fn field((rows, cols): Size, room: &[i32]) -> Vec<i32> {
    let mut of_product = vec![Vec::new(); room.len() + 1];
    for row in 0..rows {
        for col in 0..cols {
            of_product[(row + 1) * (col + 1)].push((row * cols + col) as u32);
        }
    }
    let mut counts = vec![-1; room.len()];
    counts[0] = 0;
    let mut queue = VecDeque::from([0]);
    while let Some(cell) = queue.pop_front() {
        let Some(group) = of_product.get_mut(room[cell] as usize) else { continue };
        for next in std::mem::take(group).into_iter().map(|next| next as usize) {
            if counts[next] < 0 {
                counts[next] = counts[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    counts
}

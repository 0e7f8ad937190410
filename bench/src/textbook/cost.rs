//! Dijkstra's method with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::Padded;

/// The least costs from `start`, with eight moves, and no squeezing between two barriers.
pub fn field(side: usize, friction: &[f32], start: (usize, usize)) -> Vec<f64> {
    let layout = Padded { side, margin: 1 };
    let friction = layout.pad(friction, f32::INFINITY, |friction| friction.min(f32::INFINITY));
    let mut costs = vec![f64::INFINITY; friction.len()];
    let start = layout.index(start.0, start.1);
    costs[start] = 0.0;
    let mut heap = BinaryHeap::from([Reverse(start as u128)]);
    while let Some(Reverse(key)) = heap.pop() {
        let (cost, cell) = (f64::from_bits((key >> 64) as u64), key as usize);
        if cost > costs[cell] {
            continue;
        }
        let at = |offset: isize| cell.wrapping_add_signed(offset);
        let mut relax = |next: usize, half_length: f64| {
            let arrival = cost + (f64::from(friction[cell]) + f64::from(friction[next])) * half_length;
            if arrival < costs[next] {
                costs[next] = arrival;
                heap.push(Reverse(u128::from(arrival.to_bits()) << 64 | next as u128));
            }
        };
        let [up, left, right, down] = layout.sides();
        for offset in [up, left, right, down] {
            relax(at(offset), 0.5);
        }
        for (one, other) in [(up, left), (up, right), (down, left), (down, right)] {
            if friction[at(one)] < f32::INFINITY || friction[at(other)] < f32::INFINITY {
                relax(at(one + other), 0.5 * SQRT_2);
            }
        }
    }
    layout.unpad(&costs, |cost| if cost < f64::INFINITY { cost } else { f64::NAN })
}

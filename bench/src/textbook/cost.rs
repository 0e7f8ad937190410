//! Dijkstra's method with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::{Padded, Size};

/// The least costs from `start`, with no squeezing between two barriers, and with knight's moves if asked.
pub fn field<const KNIGHTS: bool>(size: Size, friction: &[f32], start: (usize, usize)) -> Vec<f64> {
    search::<KNIGHTS>(size, friction, start, |from, to, length| (from + to) * (0.5 * length))
}

/// The least seconds at Tobler's speed, over cells of so many `metres`.
pub fn walk(size: Size, heights: &[f32], start: (usize, usize), metres: f64) -> Vec<f64> {
    search::<false>(size, heights, start, |from, to, length| {
        let length = length * metres;
        0.6 * length * (3.5 * ((to - from) / length + 0.05).abs()).exp()
    })
}

/// `price` is given the values of a step's two cells, and its length.
fn search<const KNIGHTS: bool>(
    size: Size,
    values: &[f32],
    start: (usize, usize),
    price: impl Fn(f64, f64, f64) -> f64,
) -> Vec<f64> {
    let layout = Padded { size, margin: 1 + usize::from(KNIGHTS) };
    let values = layout.pad(values, f32::INFINITY, |value| value.min(f32::INFINITY));
    let mut costs = vec![f64::INFINITY; values.len()];
    let start = layout.index(start.0, start.1);
    costs[start] = 0.0;
    let mut heap = BinaryHeap::from([Reverse(start as u128)]);
    while let Some(Reverse(key)) = heap.pop() {
        let (cost, cell) = (f64::from_bits((key >> 64) as u64), key as usize);
        if cost > costs[cell] {
            continue;
        }
        let value = |offset: isize| f64::from(values[cell.wrapping_add_signed(offset)]);
        let mut relax = |offset: isize, from: f64, to: f64, length: f64| {
            let next = cell.wrapping_add_signed(offset);
            if to < f64::INFINITY && cost < costs[next] {
                let arrival = cost + price(from, to, length);
                if arrival < costs[next] {
                    costs[next] = arrival;
                    heap.push(Reverse(u128::from(arrival.to_bits()) << 64 | next as u128));
                }
            }
        };
        let [up, left, right, down] = layout.sides();
        for offset in [up, left, right, down] {
            relax(offset, value(0), value(offset), 1.0);
        }
        for (one, other) in [(up, left), (up, right), (down, left), (down, right)] {
            if value(one) < f64::INFINITY || value(other) < f64::INFINITY {
                relax(one + other, value(0), value(one + other), SQRT_2);
            }
            for side in [one, other].into_iter().filter(|_| KNIGHTS) {
                let end = one + other + side;
                relax(end, value(0) + value(end), value(side) + value(one + other), 0.5 * 5_f64.sqrt());
            }
        }
    }
    layout.unpad(&costs, |cost| if cost < f64::INFINITY { cost } else { f64::NAN })
}

//! The best jump into every cell, by a sliding minimum for each row of the reach.
//!
//! Seen from one row, the reach is a window on each other row, and the windows widen as the rows get nearer.
//! So each row's minimum is widened step by step, and handed to the rows at the matching distance.
//!
//! Time is O(cells × rows of the reach), where listing the jumps would be O(cells × area of the reach).

use crate::interrupt::Meter;
use crate::rules::{Jump, Terms};
use crate::soft::{self, Grow};

const NONE: u32 = u32::MAX;

/// For each ground cell, one more than the least of the `recorded` counts in its reach.
///
/// That includes the cell's own count, which does no harm: one more than itself neither improves nor
/// supports it. A recorded value that is no count is passed over here, and found unsupported later.
pub(crate) fn best_into_each_cell(
    rule: &Jump,
    recorded: impl Fn(usize) -> Option<f64>,
) -> impl Fn(usize) -> Option<f64> {
    let least = least_in_reach(rule, NONE, |cell| {
        recorded(cell).filter(|&count| count >= 0.0).map(|count| count as u32)
    });
    move |cell| (least[cell] != NONE && rule.obstacle(cell).is_none()).then(|| f64::from(least[cell]) + 1.0)
}

/// For each cell, the least `key` in its reach, or `none`, which is greater than any.
pub(super) fn least_in_reach<K: Copy + Ord + Default>(
    rule: &Jump,
    none: K,
    key: impl Fn(usize) -> Option<K>,
) -> Vec<K> {
    let (rows, cols) = (rule.grid.rows(), rule.grid.cols());
    let half_widths = half_widths(rule);
    let mut least = soft::filled(rows * cols, none);
    let mut window = SlidingMinimum::default();
    let mut meter = Meter::default();
    for row in 0..rows {
        meter.count(cols * half_widths.len());
        window.reset((row * cols..(row + 1) * cols).map(|cell| key(cell).unwrap_or(none)));
        for (rows_apart, &half_width) in half_widths.iter().enumerate().rev() {
            let minima = window.widen_to(half_width);
            for target in
                [row.wrapping_sub(rows_apart), row + rows_apart].into_iter().filter(|&row| row < rows)
            {
                lower(&mut least[target * cols..], minima);
            }
        }
    }
    least
}

/// How many columns the reach extends to either side, at each distance in rows.
fn half_widths(rule: &Jump) -> Vec<usize> {
    let mut half_width = rule.grid.cols() - 1;
    let distances = (0..rule.grid.rows()).take_while(|&rows_apart| rule.in_reach(rows_apart, 0));
    let narrowed = |rows_apart| {
        while !rule.in_reach(rows_apart, half_width) {
            half_width -= 1;
        }
        half_width
    };
    soft::collect(distances.map(narrowed))
}

fn lower<K: Copy + Ord>(values: &mut [K], others: &[K]) {
    values.iter_mut().zip(others).for_each(|(value, &other)| *value = other.min(*value));
}

/// The minimum of a row within `half_width` of each column.
#[derive(Default)]
struct SlidingMinimum<K> {
    minima: Vec<K>,
    before: Vec<K>,
    half_width: usize,
}

impl<K: Copy + Ord> SlidingMinimum<K> {
    fn reset(&mut self, row: impl Iterator<Item = K>) {
        self.minima.clear();
        self.minima.soft_extend(row);
        self.half_width = 0;
    }

    /// `half_width` must be less than the row's length.
    fn widen_to(&mut self, half_width: usize) -> &[K] {
        while self.half_width < half_width {
            // A longer shift could miss cells at the row's ends, where the shifted window's centre is off it.
            let shift = (half_width - self.half_width).min(self.half_width + 1);
            self.before.clear();
            self.before.soft_extend(self.minima.iter().copied());
            lower(&mut self.minima, &self.before[shift..]);
            lower(&mut self.minima[shift..], &self.before);
            self.half_width += shift;
        }
        &self.minima
    }
}

//! Shaded relief, lit from the top left. Slopes are scaled to the grid's own, so that flats and peaks both show.

use super::canvas::block;
use super::view::View;
use crate::prelude::*;

/// How much lighter or darker a slope of the usual steepness is, and the steepest.
const USUAL: f64 = 0.2;
const MOST: f64 = 0.5;

/// For each pixel of the map, how much lighter it is, from `-MOST` to `MOST`.
pub(super) fn light(view: View, grid: &Grid) -> Vec<f64> {
    let [width, height] = view.size.map(|length| length as usize);
    let pixels = || block(0..width, 0..height);
    let heights = soft::collect(pixels().map(|(x, y)| height_at(view, grid, x, y)));
    // Looking half a cell each way hides the creases between cells.
    let reach = (view.side() / 2.0).round().max(1.0) as usize;
    let mut slopes = soft::collect(pixels().map(|(x, y)| {
        let here = heights[y * width + x];
        let at = |x: usize, y: usize| {
            let there = heights[y.min(height - 1) * width + x.min(width - 1)];
            if there.is_finite() { there } else { here }
        };
        let rise = at(x + reach, y) - at(x.saturating_sub(reach), y) + at(x, y + reach)
            - at(x, y.saturating_sub(reach));
        if rise.is_finite() { rise } else { 0.0 }
    }));
    let sloping = slopes.iter().filter(|&&slope| slope != 0.0);
    let usual = sloping.clone().map(|slope| slope.abs()).sum::<f64>() / sloping.count().max(1) as f64;
    for slope in slopes.iter_mut().filter(|slope| **slope != 0.0) {
        let light = *slope / usual * USUAL / MOST;
        *slope = MOST * light / (1.0 + light * light).sqrt();
    }
    slopes
}

/// Between the four nearest centres. NaN where none has a height.
fn height_at(view: View, grid: &Grid, x: usize, y: usize) -> f64 {
    let [row, col] = view.position([x as f64 + 0.5, y as f64 + 0.5]).map(|at| (at - 0.5).max(0.0));
    let (mut sum, mut weights) = (0.0, 0.0);
    for (down, share) in [(0.0, 1.0 - row.fract()), (1.0, row.fract())] {
        for (right, weight) in [(0.0, share * (1.0 - col.fract())), (1.0, share * col.fract())] {
            if let Some(height) = grid.get(view.cell_at([row + down, col + right])) {
                (sum, weights) = (sum + weight * height, weights + weight);
            }
        }
    }
    // What the weights leave over must not pass for a slope on a flat.
    f64::from((sum / weights) as f32)
}

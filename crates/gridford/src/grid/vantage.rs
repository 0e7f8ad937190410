//! Distances on the ground from one point to the cells of a grid, and the nearest of some of them.

use std::cmp::Ordering;
use std::ops::Range;

use libm::{sin, sincos};

use super::geodesic::{EQUATOR, FLATTENING};
use super::parallelogram::Parallelogram;
use super::spacing::{Spacing, Surface};
use crate::cell::Cell;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// A point, which may lie outside the grid.
///
/// A cell's *remoteness* grows with its distance from the point. It is the sum of a part that depends on the row
/// alone, and one that is least at a single column of each row.
pub struct Vantage<'s> {
    /// The cell whose row and column are nearest to the point's.
    anchor: Cell,
    metric: Metric<'s>,
}

enum Metric<'s> {
    /// Remoteness is the squared distance in widths of a cell, less the anchor's, which keeps a far point's digits.
    Plane {
        /// The columns by which a row leads sideways, and the square of how far it leads across.
        shear: f64,
        depth: f64,
        /// The rows from the point to the anchor, and the columns once the shear is undone.
        to_anchor: [f64; 2],
    },
    /// Remoteness is the square of the chord.
    Globe { latitudes: &'s [f64], degrees_per_col: f64, col: f64, parallel: [f64; 2] },
}

/// Ascending runs of columns.
type Runs = [Range<u32>];

impl<'s> Vantage<'s> {
    /// The grid must have cells. Without a spacing, they are squares.
    pub fn new(spacing: Option<&'s Spacing>, (rows, cols): (usize, usize), (row, col): (i64, i64)) -> Self {
        let within = |at: i64, count: usize| at.clamp(0, count as i64 - 1) as usize;
        let anchor = Cell { row: within(row, rows), col: within(col, cols) };
        let (down, right) = (anchor.row as f64 - row as f64, anchor.col as f64 - col as f64);
        let plane = |[a, b]: [f64; 2], [c, d]: [f64; 2]| {
            let (shear, across) = ((a * c + b * d) / (a * a + b * b), (a * d - b * c) / (a * a + b * b));
            Metric::Plane { shear, depth: across * across, to_anchor: [down, right + shear * down] }
        };
        let metric = match spacing.map(Spacing::surface) {
            None => plane([1.0, 0.0], [0.0, 1.0]),
            Some(&Surface::Plane { per_col, per_row }) => plane(per_col, per_row),
            // What is nearest is seldom far, so the cell at the point stands for all.
            Some(Surface::Curved(surface)) => match surface.shape_of(anchor).map(Parallelogram::sides) {
                Some([per_col, per_row]) => plane(per_col, per_row),
                None => plane([1.0, 0.0], [0.0, 1.0]),
            },
            Some(Surface::Globe { latitudes, degrees_per_col }) => {
                let degrees_per_col = degrees_per_col.abs();
                let near = &latitudes[anchor.row.min(rows.saturating_sub(2))..];
                let per_row = near.get(1).map_or(-degrees_per_col, |next| next - near[0]);
                let parallel = parallel((latitudes[anchor.row] - down * per_row).clamp(-90.0, 90.0));
                let col =
                    if right == 0.0 { col as f64 } else { (col as f64).rem_euclid(360.0 / degrees_per_col) };
                Metric::Globe { latitudes, degrees_per_col, col, parallel }
            }
        };
        Self { anchor, metric }
    }

    /// The nearest cell among the runs that `runs_of` gives for `rows`, and its remoteness.
    ///
    /// Of equals it is the first in reading order. It asks only for rows that could hold a nearer cell, and the time
    /// for each does not grow with the distance.
    pub fn nearest<'r>(
        &self,
        rows: Range<usize>,
        runs_of: impl Fn(usize) -> &'r Runs,
    ) -> Option<(f64, Cell)> {
        let middle = self.anchor.row.clamp(rows.start, rows.end);
        let (mut above, mut below) = ((rows.start..middle).rev(), middle..rows.end);
        let (mut best, mut meter) = (None::<(f64, Cell)>, Meter::default());
        loop {
            let mut is_done = true;
            for row in [below.next(), above.next()].into_iter().flatten() {
                meter.count(1);
                let line = self.line(row);
                if best.is_none_or(|best| line.least <= best.0) {
                    is_done = false;
                    let found =
                        candidates(runs_of(row), line.foot).map(|col| (line.to(col), Cell { row, col }));
                    best = found.chain(best).min_by(by_remoteness);
                }
            }
            if is_done {
                return best;
            }
        }
    }

    /// The same on a grid that is held in `chunks`, each of which is its rows and its columns.
    ///
    /// `runs_in` gives the runs of each row of the chunk with that number. It is asked for the nearest chunks first, and
    /// for none whose every cell would lose to one that is known.
    pub fn nearest_in_chunks<E>(
        &self,
        chunks: &[[Range<usize>; 2]],
        mut runs_in: impl FnMut(usize) -> Result<Vec<Vec<Range<u32>>>, E>,
    ) -> Result<Option<Cell>, E> {
        let bound = |(number, [rows, cols]): (usize, &[Range<usize>; 2])| {
            let whole_row = cols.start as u32..cols.end as u32;
            Some((self.nearest(rows.clone(), |_| std::slice::from_ref(&whole_row))?, number))
        };
        let mut bounds = soft::collect(chunks.iter().enumerate().filter_map(bound));
        bounds.sort_unstable_by(|a, b| by_remoteness(&a.0, &b.0));
        let mut best = None;
        for (bound, number) in bounds {
            if best.is_some_and(|best| by_remoteness(&best, &bound).is_lt()) {
                break;
            }
            let (rows, runs) = (&chunks[number][0], runs_in(number)?);
            let found = self.nearest(rows.clone(), |row| &runs[row - rows.start]);
            best = found.into_iter().chain(best).min_by(by_remoteness);
        }
        Ok(best.map(|(_, cell)| cell))
    }

    fn line(&self, row: usize) -> RowDistances {
        match self.metric {
            Metric::Plane { shear, depth, to_anchor: [down, right] } => {
                let rows = row as f64 - self.anchor.row as f64;
                let (base, origin) =
                    (depth * rows * (rows + 2.0 * down), self.anchor.col as f64 - shear * rows);
                RowDistances {
                    base,
                    least: base - right * right,
                    foot: origin - right,
                    along: Along::Straight { origin, right },
                }
            }
            Metric::Globe { latitudes, degrees_per_col, col, parallel: [radius, height] } => {
                let [other_radius, other_height] = parallel(latitudes[row]);
                let (out, up) = (other_radius - radius, other_height - height);
                let along = Along::Round { weight: 4.0 * radius * other_radius, degrees_per_col };
                RowDistances { base: out * out + up * up, least: out * out + up * up, foot: col, along }
            }
        }
    }
}

/// Of equals, the first in reading order comes first.
fn by_remoteness(a: &(f64, Cell), b: &(f64, Cell)) -> Ordering {
    a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
}

/// The remoteness of the cells of one row.
struct RowDistances {
    base: f64,
    /// No cell of this row is less remote, nor any of a row that is farther from the anchor.
    least: f64,
    /// The column that is nearest, if there were one at every fraction.
    foot: f64,
    along: Along,
}

enum Along {
    Straight { origin: f64, right: f64 },
    Round { weight: f64, degrees_per_col: f64 },
}

impl RowDistances {
    fn to(&self, col: usize) -> f64 {
        let along = match self.along {
            Along::Straight { origin, right } => (col as f64 - origin) * (col as f64 - origin + 2.0 * right),
            Along::Round { weight, degrees_per_col } => {
                let half = sin((0.5 * (col as f64 - self.foot) * degrees_per_col).to_radians());
                weight * half * half
            }
        };
        // Adding zero turns -0 into 0, so that equals are equal.
        self.base + along + 0.0
    }
}

/// The columns next to `foot` on each side, and the outermost, which may be nearer round the globe.
fn candidates(runs: &Runs, foot: f64) -> impl Iterator<Item = usize> {
    let before = foot as u32;
    let at = runs.partition_point(|run| run.end <= before);
    let near = &runs[at.saturating_sub(1)..runs.len().min(at + 2)];
    let near = near
        .iter()
        .flat_map(move |run| [before, before.saturating_add(1)].map(|col| col.clamp(run.start, run.end - 1)));
    near.chain(runs.first().map(|run| run.start))
        .chain(runs.last().map(|run| run.end - 1))
        .map(|col| col as usize)
}

/// A parallel's radius, and its height above the equator.
fn parallel(latitude: f64) -> [f64; 2] {
    let (sin, cos) = sincos(latitude.to_radians());
    let squashed = (1.0 - FLATTENING) * (1.0 - FLATTENING);
    let normal = EQUATOR / (cos * cos + squashed * sin * sin).sqrt();
    [normal * cos, normal * squashed * sin]
}

/// The runs of the columns whose flags are set, where the first flag is that of column `first`.
pub fn runs(first: usize, flags: impl Iterator<Item = bool>) -> Vec<Range<u32>> {
    let mut runs = Vec::<Range<u32>>::new();
    for (col, _) in (first as u32..).zip(flags).filter(|&(_, flag)| flag) {
        match runs.last_mut() {
            Some(run) if run.end == col => run.end += 1,
            _ => runs.soft_push(col..col + 1),
        }
    }
    runs
}

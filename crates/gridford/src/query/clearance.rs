//! The cells whose centres are too near to a cell that can never be stood on.
//!
//! A sweep keeps the last such cell that it has met in each column. That cell covers a run of the row that the sweep is
//! at, and those behind it cover no more. So one sweep down and one up mark all, in O(cells) whatever the distance.
//!
//! In sheared cells, one that is behind may be nearer. It is then not behind another in its row, unless cells have an
//! angle under 60°, so two more sweeps run along the columns.

use std::ops::Range;

use crate::cell::{Cell, Shape};
use crate::error::{Error, Obstacle};
use crate::grid::{Lengths, Parallelogram};
use crate::rules::{RuleSpec, refuse_unless_zero_or_more};
use crate::runtime::{interrupt, soft};

/// A clearance is narrowed by this share, since 0.15 m is more than one and a half cells of 0.1 m in binary.
const ROUNDING: f64 = 1e-9;

/// Why each cell cannot be stood on, with the rule's clearance.
pub(crate) fn obstacles(rule: &impl RuleSpec) -> Result<Vec<Option<Obstacle>>, Error> {
    let clearance = rule.kept_distance();
    refuse_unless_zero_or_more([("clearance", clearance)])?;
    rule.validate()?;
    let (shape, lengths) = (rule.grid().shape(), rule.grid().lengths());
    let closed = soft::collect((0..shape.cells()).map(|cell| {
        interrupt::poll_at(cell);
        rule.lasting_obstacle(cell)
    }));
    let mut obstacles = soft::copy(&closed);
    for is_transposed in [false, true].into_iter().take(if lengths.are_upright() { 1 } else { 2 }) {
        let sweep = Sweep { shape, lengths, is_transposed, clearance: clearance * (1.0 - ROUNDING) };
        sweep.mark(0..sweep.size().0, &closed, &mut obstacles);
        sweep.mark((0..sweep.size().0).rev(), &closed, &mut obstacles);
    }
    Ok(obstacles)
}

/// It takes one line after another. Lines are rows, unless it is transposed.
struct Sweep<'s> {
    shape: Shape,
    lengths: &'s Lengths,
    is_transposed: bool,
    clearance: f64,
}

impl Sweep<'_> {
    /// The number of lines, and of places in each.
    fn size(&self) -> (usize, usize) {
        let Cell { row, col } = self.cell(self.shape.rows, self.shape.cols);
        (row, col)
    }

    fn cell(&self, line: usize, place: usize) -> Cell {
        if self.is_transposed { Cell { row: place, col: line } } else { Cell { row: line, col: place } }
    }

    fn mark(
        &self,
        lines: impl Iterator<Item = usize>,
        closed: &[Option<Obstacle>],
        obstacles: &mut [Option<Obstacle>],
    ) {
        let (places, turns) = (self.size().1 as isize, isize::from(self.shape.wraps && !self.is_transposed));
        // For each place: the last line in which it was closed, and the end of the longest run that begins there.
        let (mut last, mut ends) =
            (soft::filled(places as usize, None), soft::zeros::<usize>(places as usize));
        for line in lines {
            for (place, last) in last.iter_mut().enumerate() {
                let index = self.shape.index(self.cell(line, place));
                interrupt::poll_at(index);
                *last = closed[index].map(|_| line).or(*last);
                let Some(run) = last.and_then(|from| self.covered(from, line, place)) else { continue };
                for turn in -turns..=turns {
                    let [first, end] = [run.start, run.end]
                        .map(|at| at.saturating_add(turn * places).clamp(0, places) as usize);
                    if first < end {
                        ends[first] = ends[first].max(end);
                    }
                }
            }
            let mut end = 0;
            for (place, run) in ends.iter_mut().enumerate() {
                end = end.max(std::mem::take(run));
                if place < end {
                    obstacles[self.shape.index(self.cell(line, place))].get_or_insert(Obstacle::TooNear);
                }
            }
        }
    }

    /// The places of a `line` that are too near to the cell at this `place` of the line `from`.
    fn covered(&self, from: usize, line: usize, place: usize) -> Option<Range<isize>> {
        let cell = self.lengths.shape_between(self.cell(from, place), self.cell(line, place));
        let [per_col, per_row] = cell.sides();
        let Parallelogram { width, shear, depth } =
            if self.is_transposed { Parallelogram::new([per_row, per_col]) } else { cell };
        let lines = line as f64 - from as f64;
        if depth * (lines.abs() - 0.5) >= self.clearance {
            return None;
        }
        // How far it reaches in one direction, from the point of its side that reaches furthest.
        let reach = |shear: f64| {
            let best = -shear * width * self.clearance / (depth * libm::hypot(depth, shear * width));
            let lines = best.clamp(lines - 0.5, lines + 0.5);
            let across = depth * lines;
            0.5 - shear * lines + ((self.clearance - across) * (self.clearance + across)).sqrt() / width
        };
        Some(
            (place as f64 - reach(-shear) + 1.0).floor() as isize
                ..(place as f64 + reach(shear)).ceil() as isize,
        )
    }
}

//! Lays a second grid upon the cells of the first, as GDAL's warper does.
//!
//! A cell is NoData if its centre falls outside the second grid, or in NoData. Time and memory are in line with the
//! first grid's cells. For a mask, and for quantities on finer cells, time is in line with the second's too.

use std::convert::Infallible;
use std::ops::Range;

use gridford::Values;

use super::grid_of;
use super::overlay::{CellPosition, Overlay};
use crate::limits::Usage;
use crate::limits::threads::for_each_in_order;
use crate::prelude::*;

/// A thread takes about so many cells at a time, and so many such bands are under way.
const BAND: usize = 1 << 17;
const BANDS_AT_ONCE: usize = 16;

/// Like GDAL, take four cells unless the first grid's are more than this many times as long.
const NEARLY_AS_FINE: f64 = 1.0 / 0.95;

/// How a cell gets its value, which depends on what the values mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resampling {
    /// For classes: that of the cell in which its centre falls.
    Nearest,
    /// For quantities: a mean of the finite values around its centre. An infinity is kept as a class is.
    Bilinear,
    /// For a mask: as for classes, or else that of the first marked cell whose centre falls in it.
    Marks,
}

/// What was done to a second grid.
pub struct Resampled {
    /// As in "cover.tif: resampled to the cells of dem.tif, by the nearest cell".
    pub note: String,
    /// The share of the first grid's cells that it does not cover.
    pub uncovered: f64,
}

impl Raster<'_> {
    /// Gives `layer` the cells of this grid.
    #[doc(hidden)]
    pub fn resample(&self, layer: &mut Raster, resampling: Resampling) -> Result<Resampled, Error> {
        let (overlay, systems) = self.overlay(layer)?;
        let (shape, (rows, cols)) = (layer.size(), self.size());
        let (values, nodata) = layer.take_grid().into_values();
        let refusal = |fault: ParseError| fault.in_file(&layer.name);
        let is_wide = matches!(values, Values::I32(_) | Values::F64(_));
        let usage = Usage { cells: rows * cols, cell_bytes: if is_wide { 8 } else { 4 }, ..Usage::default() };
        ReadOptions::default().admit(usage).map_err(refusal)?;

        let source = grid_of(shape, values, &nodata).map_err(refusal)?;
        let warp = Warp { target: self, source: &source, overlay, resampling };
        let (values, covered) =
            if is_wide { warp.run(|value| value) } else { warp.run(|value| value as f32) };
        let Some(covered) = covered else {
            layer.grid = source;
            return Err(self.missed_by(layer));
        };
        layer.grid = grid_of((rows, cols), values, &[]).map_err(refusal)?;
        (layer.georeference, layer.srs) = (self.georeference.clone(), self.srs.clone());

        let way = match resampling {
            Resampling::Nearest => "by the nearest cell",
            Resampling::Bilinear => "bilinearly",
            Resampling::Marks => "keeping every mark",
        };
        let note = format!("{}: resampled to the cells of {}{systems}, {way}", layer.name, self.name);
        Ok(Resampled { note, uncovered: (rows * cols - covered) as f64 / (rows * cols) as f64 })
    }
}

struct Warp<'a> {
    target: &'a Raster<'a>,
    source: &'a Grid<'a>,
    /// From the target's cells onto the source's.
    overlay: Overlay,
    resampling: Resampling,
}

impl Warp<'_> {
    /// The values, and the number of cells that are covered. That is `None` if the source adds nothing to any.
    fn run<F>(&self, stored: impl Fn(f64) -> F + Sync) -> (Values<'static>, Option<usize>)
    where
        F: Copy + Into<f64> + Send,
        Vec<F>: Into<Values<'static>>,
    {
        let (size @ (rows, cols), source) = (self.target.size(), self.source);
        let radius = (self.resampling == Resampling::Bilinear).then(|| self.radius());
        let band = |rows: Range<usize>| {
            let (mut values, mut covered) = (soft::with_capacity(rows.len() * cols), 0);
            let mut positions = soft::filled(cols, [0.0; 2]);
            for row in rows {
                self.overlay.row(row, &mut positions);
                values.extend(positions.iter().map(|&position| {
                    let cell = cell_at(position, (source.rows(), source.cols()));
                    covered += usize::from(cell.is_some());
                    stored(match (cell.and_then(|cell| source.get(cell)), radius) {
                        (Some(own), Some(radius)) if own.is_finite() => {
                            mean_around(source, position, radius, own)
                        }
                        (own, _) => own.unwrap_or(f64::NAN),
                    })
                }));
            }
            (values, covered)
        };
        let (mut values, mut covered) = (soft::with_capacity(rows * cols), 0);
        self.in_bands(size, band, |(band, count)| {
            values.extend(band);
            covered += count;
        });
        let mut is_used = covered > 0;
        if self.resampling == Resampling::Marks {
            self.for_each_mark(|cell, mark| {
                is_used = true;
                if !is_marked(values[cell].into()) {
                    values[cell] = stored(mark);
                }
            });
        }
        (values.into(), is_used.then_some(covered))
    }

    /// Visits the target's cell under the centre of each marked cell, in the source's order.
    fn for_each_mark(&self, mut visit: impl FnMut(usize, f64)) {
        let (size, source, overlay) = (self.target.size(), self.source, self.overlay.reversed());
        let band = |rows: Range<usize>| {
            let (mut marks, mut positions) = (Vec::new(), soft::filled(source.cols(), [0.0; 2]));
            for row in rows {
                let mark = |col| Some((col, source.get((row, col)).filter(|&value| is_marked(value))?));
                let mut in_row = (0..source.cols()).filter_map(mark).peekable();
                if in_row.peek().is_some() {
                    overlay.row(row, &mut positions);
                    marks.soft_extend(
                        in_row.filter_map(|(col, mark)| Some((cell_at(positions[col], size)?, mark))),
                    );
                }
            }
            marks
        };
        self.in_bands((source.rows(), source.cols()), band, |marks| {
            marks.into_iter().for_each(|((row, col), mark)| visit(row * size.1 + col, mark));
        });
    }

    fn in_bands<R: Send>(
        &self,
        (rows, cols): (usize, usize),
        work: impl Fn(Range<usize>) -> R + Sync,
        mut take: impl FnMut(R),
    ) {
        let height = BAND.div_ceil(cols.max(1));
        let bands = (0..rows).step_by(height).map(|first| first..rows.min(first + height));
        let Ok(()) = for_each_in_order(self.target.threads, bands, BANDS_AT_ONCE, work, |result| {
            take(result);
            Ok::<(), Infallible>(())
        });
    }

    /// The source's rows and columns that a cell of the target spans, and at least 1. Where that varies, it is
    /// the least, so that no more is blurred or read than is needed.
    fn radius(&self) -> [f64; 2] {
        let (rows, cols) = self.target.size();
        let span_at = |row, col, axis: usize| {
            let [here, below, beside] =
                [(0, 0), (1, 0), (0, 1)].map(|by| self.overlay.exact(row + by.0, col + by.1)[axis]);
            libm::hypot(below - here, beside - here)
        };
        let samples = |cells: usize| (0..=8).map(move |eighth| cells.saturating_sub(1) * eighth / 8);
        let least = [0, 1].map(|axis| {
            let spans = samples(rows).flat_map(|row| samples(cols).map(move |col| span_at(row, col, axis)));
            spans.fold(f64::NAN, f64::min).max(1.0)
        });
        if least.iter().all(|&span| span <= NEARLY_AS_FINE) { [1.0; 2] } else { least }
    }
}

fn is_marked(value: f64) -> bool {
    value.abs() > 0.0
}

fn cell_at([row, col]: CellPosition, (rows, cols): (usize, usize)) -> Option<(usize, usize)> {
    let is_inside = (0.0..rows as f64).contains(&row) && (0.0..cols as f64).contains(&col);
    is_inside.then_some((row as usize, col as usize))
}

/// Weights fall in a straight line, from 1 at `position` to 0 at `radius`. `own` is the value at `position`.
fn mean_around(grid: &Grid, position: CellPosition, radius: [f64; 2], own: f64) -> f64 {
    let weights = |axis: usize, cells: usize| {
        let (at, radius) = (position[axis], radius[axis]);
        let within = (at - radius + 0.5) as usize..((at + radius + 0.5) as usize).min(cells);
        within.map(move |index| (index, radius - (index as f64 + 0.5 - at).abs()))
    };
    // Differences from its own value are summed, so that even ground keeps its value to the bit.
    let (mut sum, mut total) = (0.0, 0.0);
    for (row, down) in weights(0, grid.rows()) {
        for (col, across) in weights(1, grid.cols()) {
            if let Some(value) = grid.get((row, col)).filter(|value| value.is_finite()) {
                sum += down * across * (value - own);
                total += down * across;
            }
        }
    }
    own + sum / total
}

//! Every cell's level from one set of starts, with each band of rows on a thread of its own.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::dispatch;

use super::bands::{BandGraph, levels_of_ports};
use super::basins::{Basins, basin_of};
use super::boruvka::{Pass, SOURCE};
use super::relief::Relief;
use crate::grid::Float;
use crate::rules::{Arrival, Task};
use crate::runtime::soft::{self, Grow};
use crate::runtime::{interrupt, memory, parallel, vector};

/// A lower band stays in a faster cache, but has more ports for its cells.
pub(super) const BAND_ROWS: usize = if cfg!(test) { 1 } else { 128 };

pub(super) struct BandedLevels<'r, F> {
    relief: Relief<'r>,
    /// Each band's part begins with its cells' links, until it is overwritten with their levels.
    field: Vec<F>,
    /// With the levels of their ports.
    bands: Vec<(BandGraph<F>, Vec<F>)>,
    max: F,
}

impl<'r, F: Float> BandedLevels<'r, F> {
    /// `seeds` ascend by cell, and have their levels in the solver's terms.
    pub fn new(relief: Relief<'r>, task: &Task, seeds: &[Arrival]) -> Self {
        let (shape, starts) = (relief.shape(), sorted(&task.starts));
        let mut field = memory::zeros(shape.cells());
        let solved =
            parallel::map(parallel::for_cells(shape.cells()), parts(relief, &mut field), |(rows, part)| {
                let cells = shape.cells_of(&rows);
                let links = &mut cast_slice_mut(part)[..cells.len()];
                let [first, end] =
                    [cells.start, cells.end].map(|bound| seeds.partition_point(|seed| seed.0 < bound));
                let Basins { count, passes } = graph_of(relief, &rows, &starts, &seeds[first..end], links);
                let row_from =
                    |first: usize| soft::collect(links[first..][..shape.cols].iter().copied().map(basin_of));
                let band = BandGraph::new(relief, rows, count as usize, passes, || {
                    [0, links.len() - shape.cols].map(row_from)
                });
                interrupt::solved(cells.len());
                band
            });
        let (bands, outlines): (Vec<_>, Vec<_>) = solved.into_iter().unzip();
        let bands = bands.into_iter().zip(levels_of_ports(relief, &outlines)).collect();
        Self { relief, field, bands, max: F::at_most(task.max) }
    }

    /// It is NaN where no start reaches within the limit.
    pub fn into_field(self) -> Vec<F> {
        let Self { relief, mut field, bands, max } = self;
        let threads = parallel::for_cells(field.len());
        parallel::map(threads, parts(relief, &mut field).zip(bands), |((rows, part), (band, of_ports))| {
            let of_basins = band.levels(&of_ports);
            dispatch!(vector::level(), _ => write_levels(relief, rows, &of_basins, max, part));
        });
        field
    }

    pub fn lowest_of(self, goals: &[usize]) -> Option<f64> {
        let Self { relief, mut field, bands, max } = self;
        let (shape, goals) = (relief.shape(), sorted(goals));
        let threads = parallel::for_cells(shape.cells()).min(goals.len());
        let lowest = parallel::map(threads, parts(relief, &mut field).zip(bands), |((rows, part), band)| {
            let cells = shape.cells_of(&rows);
            let goals = within(&goals, &cells);
            let of_basins = if goals.is_empty() { Vec::new() } else { band.0.levels(&band.1) };
            let level = |&goal: &usize| {
                let basin = basin_of(cast_slice(part)[goal - cells.start]);
                F::from_number(relief.height(goal)).higher(of_basins[basin as usize])
            };
            goals.iter().map(level).fold(F::INFINITY, F::lower)
        });
        lowest.into_iter().reduce(F::lower).filter(|&level| level <= max).map(F::to_f64)
    }
}

/// The rows of each band, with its part of the field.
fn parts<'f, F: Send>(
    relief: Relief,
    field: &'f mut [F],
) -> impl Iterator<Item = (Range<usize>, &'f mut [F])> + Send + use<'f, F> {
    let shape = relief.shape();
    shape.bands(BAND_ROWS).zip(field.chunks_mut(shape.band_height(BAND_ROWS) * shape.cols))
}

/// The basins of a band, with a pass from the source to each that holds a start or a seed. `starts` are sorted.
pub(super) fn graph_of<F: Float>(
    relief: Relief,
    rows: &Range<usize>,
    starts: &[usize],
    seeds: &[Arrival],
    links: &mut [u32],
) -> Basins<F> {
    let cells = relief.shape().cells_of(rows);
    let mut basins = Basins::find(relief, rows.clone(), links);
    let basin = |cell: usize| basin_of(links[cell - cells.start]);
    basins.passes.soft_extend(within(starts, &cells).chunk_by(|&a, &b| basin(a) == basin(b)).map(|run| {
        Pass {
            ends: [SOURCE, basin(run[0])],
            height: run.iter().map(|&start| F::from_number(relief.height(start))).fold(F::INFINITY, F::lower),
        }
    }));
    let entrance =
        |&(cell, level): &Arrival| Pass { ends: [SOURCE, basin(cell)], height: F::from_number(level) };
    basins.passes.soft_extend(seeds.iter().map(entrance));
    basins
}

/// It goes from the last row to the first, since a row of levels may be longer than its links.
#[inline(always)]
fn write_levels<F: Float>(relief: Relief, rows: Range<usize>, of_basins: &[F], max: F, part: &mut [F]) {
    /// The cache can wait for about so many cells at a time.
    const AT_ONCE: usize = 128;

    let cols = relief.shape().cols;
    let [mut heights, mut levels] = [(); 2].map(|()| soft::filled(cols, F::ZERO));
    for (number, row) in rows.enumerate().rev() {
        relief.read_row(row, &mut heights);
        let (above, links) = cast_slice::<F, u32>(part).split_at(number * cols);
        for (levels, first) in levels.chunks_mut(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
            // The processor does not prefetch rows in reverse.
            if number > 0 {
                let cells = |row: usize| row * cols + first..row * cols + first + levels.len();
                vector::prefetch(&above[cells(number - 1)]);
                relief.0.grid.prefetch(cells(row - 1));
            }
            look_up(of_basins, &links[first..][..levels.len()], levels);
        }
        for ((cell, &height), &of_basin) in part[number * cols..].iter_mut().zip(&heights).zip(&levels) {
            let level = height.higher(of_basin);
            // A branch would keep this loop from vector code.
            *cell = select_unpredictable(level <= max, relief.oriented(level), F::NAN);
        }
    }
}

/// Apart from the vector code, since plain loads are quicker than a gather with its tests of bounds.
#[inline(never)]
fn look_up<F: Float>(of_basins: &[F], links: &[u32], levels: &mut [F]) {
    let ((links, last_links), (levels, last_levels)) = (links.as_chunks::<4>(), levels.as_chunks_mut::<4>());
    let level = |link: u32| of_basins[basin_of(link) as usize];
    levels.iter_mut().zip(links).for_each(|(levels, links)| *levels = links.map(level));
    last_levels.iter_mut().zip(last_links).for_each(|(found, &link)| *found = level(link));
}

pub(super) fn sorted(cells: &[usize]) -> Cow<'_, [usize]> {
    if cells.is_sorted() {
        return Cow::Borrowed(cells);
    }
    let mut cells = soft::copy(cells);
    cells.sort_unstable();
    Cow::Owned(cells)
}

fn within<'c>(sorted: &'c [usize], cells: &Range<usize>) -> &'c [usize] {
    let [first, end] = [cells.start, cells.end].map(|bound| sorted.partition_point(|&cell| cell < bound));
    &sorted[first..end]
}

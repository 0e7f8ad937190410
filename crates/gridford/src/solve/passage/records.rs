//! What the search knows of each cell. It lies together, so that a cell costs one miss of the cache.

use crate::cell::{Cell, Shape};
use crate::grid::Grid;
use crate::rules::LevelSeries;
use crate::runtime::{interrupt, memory, parallel, vector};
use crate::solve::sparse::WrittenCells;

/// The end of the latest stay in a cell that has had none. A cell that never opens has NaN, which is neither earlier
/// nor later than any time.
pub(super) const UNREACHED: f64 = f64::MIN;
/// The same for a cell that never closes, whose height then need not be read.
pub(super) const UNREACHED_AND_OPEN: f64 = f64::NEG_INFINITY;

const CLOSES: usize = 0;
const DUE: usize = 1;
const BEGAN: usize = 2;
const FIRST: usize = 3;

pub(super) struct CellRecords {
    shape: Shape,
    cells: Vec<[f64; 4]>,
    /// The water that they were made for, and the cells that a journey has changed since.
    made_for: [f64; 4],
    pub written: WrittenCells,
    /// The number of each cell's latest stay, if stays are kept. Only those of the present search are read.
    pub numbers: Vec<u32>,
}

impl CellRecords {
    /// It reuses the `spare` records of a journey on the same grid, if there are any.
    pub fn new(grid: &Grid, water: &LevelSeries, spare: Option<Self>) -> Self {
        const RUN: usize = 1 << 16;

        let shape = grid.shape();
        let blank = |height: f64| {
            let unreached = if water.never_closes(height) { UNREACHED_AND_OPEN } else { UNREACHED };
            [if water.ever_open(height) { unreached } else { f64::NAN }, f64::INFINITY, f64::NAN, f64::NAN]
        };
        let mut all = spare.unwrap_or_else(|| Self {
            shape,
            cells: memory::zeros(shape.cells()),
            made_for: [f64::NAN; 4],
            written: WrittenCells::new(shape.cells()),
            numbers: Vec::new(),
        });
        let is_clear = all.written.clear(|cell| all.cells[cell] = blank(grid.value(cell)));
        if std::mem::replace(&mut all.made_for, water.range_and_depth()) == all.made_for && is_clear {
            return all;
        }
        let threads = parallel::for_cells(shape.cells());
        parallel::map(threads, all.cells.chunks_mut(RUN).enumerate(), |(number, records)| {
            grid.scan_run(number * RUN..number * RUN + records.len(), |first, heights| {
                records[first % RUN..]
                    .iter_mut()
                    .zip(heights)
                    .for_each(|(record, &height)| *record = blank(height));
                None::<()>
            })
        });
        all
    }

    /// When the latest stay ends.
    #[inline(always)]
    pub fn closes(&self, cell: Cell) -> f64 {
        self.cells[self.shape.index(cell)][CLOSES]
    }

    pub fn has_been_reached(&self, index: usize) -> bool {
        !self.cells[index][FIRST].is_nan()
    }

    /// Keeps a cell's first arrival, and from now on takes it for one that never opens.
    pub fn leave_out(&mut self, index: usize) {
        self.cells[index][CLOSES..=DUE].fill(f64::NAN);
    }

    /// When the latest stay began.
    #[inline(always)]
    pub fn began(&self, cell: Cell) -> f64 {
        self.cells[self.shape.index(cell)][BEGAN]
    }

    /// The earliest arrival that is on its way.
    #[inline(always)]
    pub fn due(&self, cell: Cell) -> f64 {
        self.cells[self.shape.index(cell)][DUE].abs()
    }

    /// Whether a step that ends no sooner than `time` may still be the first to arrive.
    #[inline(always)]
    pub fn may_be_beaten(&self, cell: Cell, time: f64) -> bool {
        time < self.cells[self.shape.index(cell)][DUE]
    }

    /// Notes an arrival that is on its way. One that nothing can beat is kept negated.
    #[inline(always)]
    pub fn expect(&mut self, cell: Cell, time: f64, is_unbeatable: bool) {
        self.cells[self.shape.index(cell)][DUE] = if is_unbeatable { -time } else { time };
    }

    #[inline(always)]
    pub fn begin_a_stay(&mut self, cell: Cell, time: f64, closes: f64) {
        let record = &mut self.cells[self.shape.index(cell)];
        let first = if record[CLOSES] <= UNREACHED { time } else { record[FIRST] };
        *record = [closes, f64::INFINITY, time, first];
    }

    #[inline(always)]
    pub fn fetch_around(&self, cell: Cell, heights: &Grid) {
        let (index, cols) = (self.shape.index(cell), self.shape.cols);
        for index in [index.wrapping_sub(cols), index.wrapping_sub(1), index + 1, index + cols] {
            if let Some(record) = self.cells.get(index) {
                vector::prefetch(&record[CLOSES..=CLOSES]);
                heights.prefetch(index..index + 1);
            }
        }
    }

    /// Each cell's first arrival. They are gathered in place, which spares a quarter of the memory.
    pub fn into_field(self) -> Vec<f64> {
        let (cells, mut numbers) = (self.cells.len(), self.cells.into_flattened());
        for cell in 0..cells {
            interrupt::poll_at(cell);
            numbers[cell] = numbers[4 * cell + FIRST];
        }
        numbers.truncate(cells);
        numbers.shrink_to_fit();
        numbers
    }
}

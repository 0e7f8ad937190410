//! The length of each step, and the area of each cell.

use std::sync::LazyLock;

use super::geodesic;
use super::lattice::Lattice;
use super::moves::{EAST, MoveLengths, NEIGHBOURS, SHORTEST, SOUTH, number_of};
use super::parallelogram::{Parallelogram, SizeBounds};
use super::spacing::{Spacing, Surface};
use crate::cell::{Cell, Offset};
use crate::runtime::soft;

/// Heights of rows are rounded to this many metres, so that their sums are exact, and the same in any chunk.
const GRAIN: f64 = 1.0 / (1 << 24) as f64;

/// A cell whose rows lead sideways by less than this share of its height is a rectangle, but for rounding.
const UPRIGHT: f64 = 1e-9;

/// The lengths of the moves from each cell. A step is as long one way as the other, to the last bit.
#[derive(Clone, Debug)]
pub(crate) struct Lengths {
    /// One entry stands for all rows. Beside a lattice, it is that of the cell in the middle.
    of_row: Vec<MoveLengths>,
    /// For each move, the least of those.
    shortest: MoveLengths,
    /// On the globe, the metres from the first row to each.
    down_to: Vec<f64>,
    /// On a plane, a cell that is no rectangle.
    sheared: Option<Parallelogram>,
    /// Where lengths vary along a row.
    lattice: Option<Box<Lattice>>,
}

impl Lengths {
    pub(super) fn new(spacing: &Spacing) -> Self {
        match spacing.surface() {
            &Surface::Plane { per_col, per_row } => Self::on_a_plane(per_col, per_row),
            Surface::Globe { latitudes, degrees_per_col } => Self::on_the_globe(latitudes, *degrees_per_col),
            Surface::Curved(surface) => {
                let lattice = Lattice::new(surface);
                let middle = Cell { row: surface.rows.len() / 2, col: surface.whole.cols / 2 };
                let [per_col, per_row] = lattice.shape(middle, (0, 0)).sides();
                Self { lattice: Some(Box::new(lattice)), ..Self::on_a_plane(per_col, per_row) }
            }
        }
    }

    /// A side step is 1.
    pub fn plain() -> &'static Self {
        static PLAIN: LazyLock<Lengths> = LazyLock::new(|| Lengths::on_a_plane([1.0, 0.0], [0.0, 1.0]));
        &PLAIN
    }

    fn on_a_plane(per_col: [f64; 2], per_row: [f64; 2]) -> Self {
        let length = |(down, right): Offset| {
            let [x, y] = [0, 1].map(|axis| down as f64 * per_row[axis] + right as f64 * per_col[axis]);
            (x * x + y * y).sqrt().max(SHORTEST)
        };
        let sheared = Some(Parallelogram::new([per_col, per_row]))
            .filter(|cell| (cell.shear * cell.width).abs() > UPRIGHT * cell.depth);
        let shortest = NEIGHBOURS.map(length);
        Self { of_row: vec![shortest], shortest, down_to: Vec::new(), sheared, lattice: None }
    }

    fn on_the_globe(latitudes: &[f64], degrees_per_col: f64) -> Self {
        if latitudes.is_empty() {
            return Self::plain().clone();
        }
        // Sixteen moves need five geodesics for each row: to so many rows below it, and columns beside it.
        let mut known = soft::filled(latitudes.len(), [[f64::NAN; 4]; 3]);
        let mut length = |row: usize, (down, right): Offset| {
            // A move that leaves the grid is never made. Its mirror image keeps the table free of outliers.
            let on_grid = |down| row.checked_add_signed(down).filter(|&row| row < latitudes.len());
            let (other, cols) = match on_grid(down).or(on_grid(-down)) {
                Some(other) => (other, right.abs()),
                None => (row, right.abs() + down.abs()),
            };
            let (upper, lower) = (row.min(other), row.max(other));
            let metres = &mut known[upper][lower - upper][cols as usize];
            if metres.is_nan() {
                let across = cols as f64 * degrees_per_col.abs();
                *metres = geodesic::metres(latitudes[upper], latitudes[lower], across).max(SHORTEST);
            }
            *metres
        };
        let of_row = (0..latitudes.len()).map(|row| NEIGHBOURS.map(|offset| length(row, offset)));
        let of_row = soft::collect(of_row);
        let down_to = of_row
            .iter()
            .scan(0.0, |sum, row| Some(std::mem::replace(sum, *sum + (row[SOUTH] / GRAIN).round() * GRAIN)));
        let shortest =
            std::array::from_fn(|by| of_row.iter().map(|row| row[by]).fold(f64::INFINITY, f64::min));
        Self { down_to: soft::collect(down_to), of_row, shortest, sheared: None, lattice: None }
    }

    /// Only where lengths do not [vary by column](Self::vary_by_col). Rows past the last have its lengths.
    #[inline(always)]
    pub fn of_row(&self, row: usize) -> &MoveLengths {
        &self.of_row[row.min(self.of_row.len() - 1)]
    }

    /// That of the move with this number. The cell may lie just off the grid.
    #[inline(always)]
    pub fn of_move(&self, from: Cell, by: usize) -> f64 {
        match &self.lattice {
            None => self.of_row(from.row)[by],
            Some(lattice) => lattice.shape(from, NEIGHBOURS[by]).length(NEIGHBOURS[by]),
        }
    }

    /// That of the move with this number, if it is the same from every cell.
    #[inline(always)]
    pub fn everywhere(&self, by: usize) -> Option<f64> {
        (!self.vary_by_row() && !self.vary_by_col()).then(|| self.of_row[0][by])
    }

    /// `None` if no move has this offset.
    pub fn of_step(&self, from: Cell, offset: Offset) -> Option<f64> {
        NEIGHBOURS.iter().position(|&known| known == offset).map(|by| self.of_move(from, by))
    }

    /// Those of one move from each cell of a row, beginning with `first`.
    #[inline(always)]
    pub fn along_row(&self, mut first: Cell, by: usize, mut lengths: &mut [f64]) {
        let Some(lattice) = &self.lattice else { return lengths.fill(self.of_row(first.row)[by]) };
        while !lengths.is_empty() {
            let (shape, cells) = lattice.run(first, NEIGHBOURS[by]);
            let run;
            (run, lengths) = lengths.split_at_mut(cells.min(lengths.len()));
            run.fill(shape.length(NEIGHBOURS[by]));
            first.col = first.col.wrapping_add(cells);
        }
    }

    /// A number for the square from a cell before `first` to so many `after` it. Squares with the same number
    /// have the same lengths. One that has none must be measured afresh.
    #[inline(always)]
    pub fn zone(&self, first: Cell, after: isize) -> Option<u64> {
        match &self.lattice {
            None => Some(if self.vary_by_row() { first.row as u64 } else { 0 }),
            Some(lattice) => lattice.zone(first, after),
        }
    }

    /// The area of a cell, and how many cells in a row have it, beginning with that one.
    pub fn area_from(&self, cell: Cell) -> (f64, usize) {
        if let Some((shape, cells)) = self.lattice.as_ref().map(|lattice| lattice.run(cell, (0, 0))) {
            return (shape.area(), cells);
        }
        // That of the parallelogram with a cell's two sides and its diagonal.
        let [width, height, diagonal] = [EAST, SOUTH, number_of((1, 1))].map(|by| self.of_row(cell.row)[by]);
        let cosine = (diagonal * diagonal - width * width - height * height) / (2.0 * width * height);
        (width * height * (1.0 - cosine * cosine).max(0.0).sqrt(), usize::MAX)
    }

    /// Whether cells are rectangles that depend on their row alone.
    pub fn are_upright(&self) -> bool {
        self.sheared.is_none() && self.lattice.is_none()
    }

    /// The shape halfway from a cell to the one at `offset`, unless cells [are upright](Self::are_upright).
    #[inline(always)]
    pub fn shape(&self, from: Cell, offset: Offset) -> Option<Parallelogram> {
        self.lattice.as_ref().map(|lattice| lattice.shape(from, offset)).or(self.sheared)
    }

    /// That of a cell halfway between two.
    pub fn shape_between(&self, from: Cell, to: Cell) -> Parallelogram {
        let offset = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
        self.shape(from, offset).unwrap_or_else(|| {
            let lengths = self.of_row(from.row.midpoint(to.row));
            Parallelogram { width: lengths[EAST], shear: 0.0, depth: lengths[SOUTH] }
        })
    }

    /// The distance between the nearest edges of two rows.
    pub fn between_rows(&self, [a, b]: [usize; 2]) -> f64 {
        let (upper, lower) = (a.min(b), a.max(b));
        if !self.vary_by_row() || upper == lower {
            return (lower - upper).saturating_sub(1) as f64 * self.of_row(0)[SOUTH];
        }
        let edge_above = |row: usize| 0.5 * (self.down_to[row - 1] + self.down_to[row]);
        edge_above(lower) - edge_above(upper + 1)
    }

    /// The square of a column's width between two rows. As in the haversine formula, it is the product of
    /// theirs.
    pub fn width_squared(&self, [a, b]: [usize; 2]) -> f64 {
        self.of_row(a)[EAST] * self.of_row(b)[EAST]
    }

    /// The least width and height of a cell, and the greatest, as [`Lengths::between_rows`] counts heights.
    /// Cells that are not upright lie between those two rectangles in every direction.
    pub fn extreme_sizes(&self) -> [(f64, f64); 2] {
        let of_the_lattice = self.lattice.as_ref().and_then(|lattice| lattice.bounds);
        if let Some(bounds) = of_the_lattice.or(self.sheared.map(SizeBounds::of)) {
            return bounds.rectangles();
        }
        let widths = self.of_row.iter().map(|row| row[EAST]);
        let heights = self.down_to.windows(2).map(|rows| rows[1] - rows[0]);
        let (width, height) = self.cell_size();
        [f64::min, f64::max]
            .map(|pick| (widths.clone().fold(width, pick), heights.clone().reduce(pick).unwrap_or(height)))
    }

    pub fn vary_by_row(&self) -> bool {
        self.of_row.len() > 1
    }

    #[inline(always)]
    pub fn vary_by_col(&self) -> bool {
        self.lattice.is_some()
    }

    /// Whether all cells are equal squares, but for rounding.
    pub fn are_square(&self) -> bool {
        let (lengths, plain) = (self.of_row(0), Self::plain().of_row(0));
        let is_in_scale = |by: usize| (lengths[by] / lengths[EAST] - plain[by]).abs() < 1e-11;
        !self.vary_by_row() && !self.vary_by_col() && (0..lengths.len()).all(is_in_scale)
    }

    /// For each move, a length that it has nowhere less than.
    pub fn shortest(&self) -> MoveLengths {
        self.lattice.as_ref().map_or(self.shortest, |lattice| lattice.shortest)
    }

    /// A cell's width and height, in the middle of the grid.
    pub fn cell_size(&self) -> (f64, f64) {
        let middle = self.of_row(self.of_row.len() / 2);
        (middle[EAST], middle[SOUTH])
    }
}

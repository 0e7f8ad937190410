//! A tile's numbers, with the halo of cells around it, in the fastest cache.

use fearless_simd::{Simd, f64x8, prelude::*};

use super::labels::Rect;
use crate::cell::{Cell, Offset, Shape};

/// A tile's side. Smaller tiles spend their time being copied, and larger ones need more sweeps to settle.
pub(in crate::solve) const SIDE: usize = 16;
/// With the halo.
pub(super) const WHOLE: usize = SIDE + 2;
/// With a halo of two cells, which a knight can reach.
pub(super) const WIDE: usize = SIDE + 4;
pub(super) const LANES: usize = 8;
/// The vectors in one line of a tile.
pub(super) const VECTORS: usize = SIDE / LANES;

/// The ways that sweeps run. The first two are along rows. Each pair is forwards, then backwards.
pub(super) const HEADINGS: [Offset; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// A grid's tiles, as the cells of a smaller grid.
pub(in crate::solve) fn layout_of(shape: Shape) -> Shape {
    Shape::new(shape.rows.div_ceil(SIDE), shape.cols.div_ceil(SIDE))
}

/// The line that a sweep is at after so many steps.
#[inline(always)]
pub(super) fn line_of(heading: usize, step: usize) -> usize {
    if heading.is_multiple_of(2) { step } else { SIDE + 1 - step }
}

/// The numbers at the places before those of one vector of a line, and at the places after.
#[inline(always)]
pub(super) fn beside<S: Simd>(line: &[f64x8<S>; VECTORS], halo: [f64; 2], vector: usize) -> [f64x8<S>; 2] {
    let own = line[vector];
    let before = if vector == 0 { f64x8::splat(own.simd, halo[0]) } else { line[vector - 1] };
    let after = if vector + 1 == VECTORS { f64x8::splat(own.simd, halo[1]) } else { line[vector + 1] };
    [before.slide::<{ LANES - 1 }>(own), own.slide::<1>(after)]
}

/// Fills the lines of a tile and its halo through `read`, which is given a width and lines. Places off the grid become
/// NaN.
#[inline(always)]
pub(super) fn fill<const LINES: usize, const N: usize>(
    lines: &mut [[f64; N]; LINES],
    on_grid: &Rect,
    read: impl Fn(usize, &mut [[f64; N]]),
) {
    if on_grid.rows.len() == LINES && on_grid.cols.len() == LINES {
        return read(LINES, lines);
    }
    lines.as_flattened_mut().fill(f64::NAN);
    read(on_grid.cols.len(), &mut lines[on_grid.rows.clone()]);
    lines.iter_mut().for_each(|line| line.rotate_right(on_grid.cols.start));
}

/// The outermost lines are halo, and so are those places in each line.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct PaddedTile<const LINES: usize = WHOLE, const PADDING: usize = { LANES - 1 }> {
    /// Puts the tile's own places at the beginning of a cache line.
    padding: [f64; PADDING],
    pub lines: [[f64; SIDE + LANES]; LINES],
}

pub(super) type WideTile = PaddedTile<WIDE, { LANES - 2 }>;

impl<const LINES: usize, const PADDING: usize> PaddedTile<LINES, PADDING> {
    pub const BLANK: Self = Self { padding: [0.0; PADDING], lines: [[0.0; SIDE + LANES]; LINES] };
    /// Also the number of the tile's own first line, and of its first place.
    pub const HALO: usize = (LINES - SIDE) / 2;

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, line: usize, place: usize) -> f64x8<S> {
        f64x8::from_slice(simd, &self.lines[line][place..place + LANES])
    }

    /// All of a line but its halo.
    #[inline(always)]
    pub fn load_line<S: Simd>(&self, simd: S, line: usize) -> [f64x8<S>; VECTORS] {
        [self.load(simd, line, Self::HALO), self.load(simd, line, Self::HALO + LANES)]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, line: usize, place: usize, numbers: f64x8<S>) {
        numbers.store_slice(&mut self.lines[line][place..place + LANES]);
    }

    /// The lines and places that are on the grid, if `window` is, and the tile's first cell is `corner`.
    #[inline(always)]
    pub fn on_grid(corner: Cell, window: &Rect) -> Rect {
        let top = window.rows.start + Self::HALO - corner.row;
        let left = window.cols.start + Self::HALO - corner.col;
        Rect { rows: top..top + window.rows.len(), cols: left..left + window.cols.len() }
    }

    /// Copies the halo to `other`, with rows and columns exchanged.
    #[inline(always)]
    pub fn transpose_halo_into(&self, other: &mut Self) {
        for at in 0..LINES {
            for ring in 0..Self::HALO {
                for halo in [ring, LINES - 1 - ring] {
                    other.lines[halo][at] = self.lines[at][halo];
                    other.lines[at][halo] = self.lines[halo][at];
                }
            }
        }
    }

    /// Copies all but the halo to `other`, with rows and columns exchanged.
    #[inline(always)]
    pub fn transpose_tile_into<S: Simd>(&self, simd: S, other: &mut Self) {
        transpose(simd, &self.lines, &mut other.lines);
    }
}

/// Copies the lines of a tile, but not its halo, with rows and columns exchanged.
#[inline(always)]
pub(super) fn transpose<S: Simd, const LINES: usize, const N: usize>(
    simd: S,
    from: &[[f64; N]; LINES],
    to: &mut [[f64; N]; LINES],
) {
    let halo = (LINES - SIDE) / 2;
    for down in 0..VECTORS {
        for across in 0..VECTORS {
            let (line, place) = (halo + down * LANES, halo + across * LANES);
            let mut block = [f64x8::splat(simd, 0.0); LANES];
            for (at, numbers) in block.iter_mut().enumerate() {
                *numbers = f64x8::from_slice(simd, &from[line + at][place..place + LANES]);
            }
            // Three perfect shuffles transpose eight by eight.
            for (at, numbers) in shuffled(shuffled(shuffled(block))).into_iter().enumerate() {
                numbers.store_slice(&mut to[place + at][line..line + LANES]);
            }
        }
    }
}

#[inline(always)]
fn shuffled<S: Simd>([a, b, c, d, e, f, g, h]: [f64x8<S>; LANES]) -> [f64x8<S>; LANES] {
    let ((a, e), (b, f), (c, g), (d, h)) =
        (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [a, e, b, f, c, g, d, h]
}

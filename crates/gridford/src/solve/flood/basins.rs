//! Labels each cell with the pit that it drains to, and lists the passes between those basins.
//!
//! Of two cells of one height, the earlier counts as lower, so no drain runs in a circle. NoData is NaN, which
//! is neither lower nor higher than anything: no cell drains into it or passes over it.
//!
//! Only saddles make passes (see `ring`), so there are far fewer than there are cells on basins' borders.

use std::ops::Range;

use fearless_simd::dispatch;

use super::Relief;
use super::boruvka::{FIRST_BASIN, NOWHERE, Pass};
use super::ring::{self, RING};
use crate::cell::Cell;
use crate::grid::Float;
use crate::interrupt;
use crate::solve::{memory, vector};

/// Marks a link as a basin's number, not a cell's index. No index reaches it.
const BASIN: u32 = 1 << 31;

pub(super) struct Basins {
    /// For each cell, a cell further down or its basin. In the end, always its basin.
    links: Vec<u32>,
    count: u32,
}

/// The basins, and the passes between different ones.
pub(super) fn find<F: Float>(relief: Relief) -> (Basins, Vec<Pass<F>>) {
    let (mut basins, mut passes) = dispatch!(vector::level(), _ => drain::<F>(relief));
    if relief.0.grid.shape().wraps {
        passes.extend(across_the_seam(relief));
    }
    basins.follow_links();
    Pass::renumber(&mut passes, |cell| basins.of(cell as usize));
    (basins, passes)
}

/// A pass for each move from the last column into the first.
fn across_the_seam<F: Float>(relief: Relief) -> impl Iterator<Item = Pass<F>> {
    let shape = relief.0.grid.shape();
    let rightwards = relief.0.moves.offsets().iter().filter(|offset| offset.1 == 1);
    let moves = (0..shape.rows).flat_map(move |row| rightwards.clone().map(move |&offset| (row, offset)));
    moves.filter_map(move |(row, offset)| {
        let last = Cell { row, col: shape.cols - 1 };
        let ends = [last, shape.shifted(last, offset)?].map(|cell| shape.index(cell));
        let [a, b] = ends.map(|cell| relief.height(cell));
        (!a.is_nan() && !b.is_nan())
            .then(|| Pass { ends: ends.map(|cell| cell as u32), height: F::from_number(a.max(b)) })
    })
}

/// Links each cell to a lower one. The passes returned are between cells, not yet between basins.
#[inline(always)]
fn drain<F: Float>(relief: Relief) -> (Basins, Vec<Pass<F>>) {
    let shape = relief.0.grid.shape();
    let cols = shape.cols;
    let outlets = ring::outlets(relief.0.moves);
    let steps = RING.map(|(down, right)| (down * cols as isize + right) as u32);
    let first_step = outlets.map(|outlets| *steps.get(outlets.trailing_zeros() as usize).unwrap_or(&0));
    let is_slope = outlets.map(u8::is_power_of_two);

    let mut basins = Basins { links: memory::with_room(shape.cells()), count: FIRST_BASIN };
    let mut passes = Vec::new();
    let mut window = [(); 3].map(|()| vec![F::NAN; cols + 2]);
    let mut lower = vec![0; cols];
    let mut unusual = vec![0; cols];
    relief.read_row(0, &mut window[2][1..=cols]);
    basins.links.extend(0..cols as u32);
    for row in 0..shape.rows {
        let first = row * cols;
        window.rotate_left(1);
        if row + 1 < shape.rows {
            relief.read_row(row + 1, &mut window[2][1..=cols]);
            basins.links.extend((first + cols) as u32..(first + 2 * cols) as u32);
        } else {
            window[2].fill(F::NAN);
        }
        find_lower_cells(&window, &mut lower);

        let mut count = 0;
        for (col, &lower) in lower.iter().enumerate() {
            unusual[count] = col as u32;
            count += usize::from(!is_slope[usize::from(lower)]);
        }
        for &col in &unusual[..count] {
            let (cell, height) = (first as u32 + col, window[1][col as usize + 1]);
            let mut outlets = outlets[usize::from(lower[col as usize])];
            if outlets == 0 {
                basins.add_pit(cell, height.is_nan());
                continue;
            }
            while outlets & (outlets - 1) != 0 {
                let last = outlets.ilog2();
                passes.push(Pass { ends: [cell, cell.wrapping_add(steps[last as usize])], height });
                outlets ^= 1 << last;
            }
        }

        // A cell that comes later still links to itself, so taking over the outlet's link is always right.
        for (cell, &lower) in (first..).zip(&lower) {
            let outlet = (cell as u32).wrapping_add(first_step[usize::from(lower)]);
            basins.links[cell] = basins.links[outlet as usize];
        }
    }
    (basins, passes)
}

/// For each cell of the window's middle row, a mask of the lower cells in its ring.
#[inline(always)]
fn find_lower_cells<F: Float>(window: &[Vec<F>; 3], lower: &mut [u8]) {
    let cols = lower.len();
    let centre = &window[1][1..][..cols];
    let ring = RING.map(|(down, right)| &window[(1 + down) as usize][(1 + right) as usize..][..cols]);
    for col in 0..cols {
        let mut mask = 0;
        for bit in 0..RING.len() {
            let is_earlier = RING[bit] < (0, 0);
            let is_lower =
                if is_earlier { ring[bit][col] <= centre[col] } else { ring[bit][col] < centre[col] };
            mask |= u8::from(is_lower) << bit;
        }
        lower[col] = mask;
    }
}

impl Basins {
    pub fn count(&self) -> usize {
        self.count as usize
    }

    #[inline(always)]
    pub fn of(&self, cell: usize) -> u32 {
        self.links[cell] & !BASIN
    }

    #[inline(always)]
    pub fn of_each(&self, cells: Range<usize>) -> impl Iterator<Item = u32> {
        self.links[cells].iter().map(|link| link & !BASIN)
    }

    #[inline(always)]
    fn add_pit(&mut self, cell: u32, is_nodata: bool) {
        self.links[cell as usize] = BASIN | if is_nodata { NOWHERE } else { self.count };
        self.count += u32::from(!is_nodata);
    }

    /// A sweep settles every stretch of a drain that runs against it, with no branch to mispredict. Few drains
    /// turn often enough to be left for the last one, which follows them to their end.
    fn follow_links(&mut self) {
        let cells = 0..self.links.len();
        cells.clone().rev().for_each(|cell| _ = self.skip_a_link(cell));
        interrupt::poll();
        cells.clone().for_each(|cell| _ = self.skip_a_link(cell));
        interrupt::poll();
        for cell in cells.rev() {
            if self.skip_a_link(cell) < BASIN {
                self.follow_to_the_pit(cell);
            }
        }
    }

    #[inline(always)]
    fn skip_a_link(&mut self, cell: usize) -> u32 {
        let link = self.links[cell];
        let further = self.links[std::hint::select_unpredictable(link < BASIN, link as usize, cell)];
        self.links[cell] = further;
        further
    }

    fn follow_to_the_pit(&mut self, cell: usize) {
        let mut basin = cell as u32;
        while basin < BASIN {
            basin = self.links[basin as usize];
        }
        let mut link = cell as u32;
        while link < BASIN {
            link = std::mem::replace(&mut self.links[link as usize], basin);
        }
    }
}

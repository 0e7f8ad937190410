//! The landings of long jumps, by sweeping up and down the columns.
//!
//! In each column, a row's frontier reaches as many rows on as the reach is high at the nearest takeoff. A sweep
//! keeps, for each column, the row up to which anything behind it reaches. So a cell costs the same for any
//! gap.
//!
//! The grid is swept in sectors as large as the reach. The ground of one sector is a few jumps across, so each
//! sector is swept a few times only.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u32x16};

use super::blocks::{BlockBits, BlockLayout, HEIGHT, WIDTH, any};
use super::footprint::Footprint;
use super::frontier::Frontier;
use crate::runtime::interrupt;
use crate::runtime::soft::{self, Grow};

/// A word's takeoffs are looked up four at a time, which keeps the table in the fastest cache.
const GROUP: usize = 4;
/// The columns that a group can be from a cell of its own word, on both sides together.
const GROUP_SPAN: usize = 2 * WIDTH - GROUP;
const HALF: usize = WIDTH / 2;

/// A rectangle of whole blocks. Its rows are those of the grid.
#[derive(Clone)]
struct BlockRect {
    strips: Range<usize>,
    rows: Range<usize>,
}

impl BlockRect {
    fn of_block(strip: usize, first_row: usize) -> Self {
        Self { strips: strip..strip + 1, rows: first_row..first_row + HEIGHT }
    }

    #[inline(always)]
    fn around(&self, other: &Self) -> Self {
        let hull = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { strips: hull(&self.strips, &other.strips), rows: hull(&self.rows, &other.rows) }
    }
}

pub(super) struct Far {
    layout: BlockLayout,
    /// The size of a sector, which is also how far a jump goes, rounded up to whole blocks.
    sector_strips: usize,
    sector_rows: usize,
    /// Whether a jump can leave its strip, and its row.
    sideways: bool,
    upright: bool,
    /// For each sector, the frontier that may reach it, and the sectors that have some.
    takeoffs: Vec<Option<BlockRect>>,
    in_range: Vec<usize>,
    heights: ReachHeights,
    /// For each column of the sector, the first step of the sweep that nothing reaches yet.
    until: Vec<[u32; WIDTH]>,
    /// For each strip of the sector, how far from its end the nearest takeoff on the right is.
    to_the_right: Vec<usize>,
    reached: Vec<BlockBits>,
}

/// How many rows a takeoff reaches, its own included, in the columns around it.
struct ReachHeights {
    /// By distance to the right, and then 0 for a whole word.
    falling: Vec<u32>,
    /// The same backwards.
    rising: Vec<u32>,
    /// The least distance that is out of reach.
    beyond: usize,
    /// For each pattern of takeoffs in a group, from `WIDTH - GROUP` columns before it.
    of_group: [[u32; GROUP_SPAN]; 1 << GROUP],
}

impl ReachHeights {
    fn new(footprint: &Footprint) -> Self {
        let beyond = footprint.cols() + 1;
        let rows_reached = |cols: usize| footprint.half_widths.partition_point(|&width| width >= cols) as u32;
        let falling: Vec<u32> = soft::collect((0..beyond + WIDTH).map(rows_reached));
        let of_group = std::array::from_fn(|pattern| {
            std::array::from_fn(|col| {
                let takeoffs = (0..GROUP).filter(|bit| pattern >> bit & 1 == 1);
                takeoffs.map(|bit| rows_reached(col.abs_diff(WIDTH - GROUP + bit))).max().unwrap_or(0)
            })
        });
        Self { rising: soft::collect(falling.iter().rev().copied()), falling, beyond, of_group }
    }

    /// For a word, given its takeoffs and the distances from its ends to the nearest ones beside it.
    #[inline(always)]
    fn of_half<S: Simd>(&self, simd: S, half: usize, word: u32, left: usize, right: usize) -> u32x16<S> {
        let load = |heights: &[u32], first: usize| u32x16::from_slice(simd, &heights[first + half..][..HALF]);
        let from_left = load(&self.falling, left.min(self.beyond));
        let mut heights = from_left.max(load(&self.rising, self.beyond.saturating_sub(right)));
        if word != 0 {
            for group in (0..WIDTH).step_by(GROUP) {
                let pattern = (word >> group) as usize % self.of_group.len();
                heights = heights.max(load(&self.of_group[pattern], WIDTH - GROUP - group));
            }
        }
        heights
    }
}

impl Far {
    pub fn new(layout: BlockLayout, footprint: &Footprint) -> Self {
        let sector_strips = footprint.cols().div_ceil(WIDTH).max(1);
        let sector_rows = footprint.rows().max(1).next_multiple_of(HEIGHT);
        let sectors = layout.strips.div_ceil(sector_strips) * layout.shape.rows.div_ceil(sector_rows);
        Self {
            layout,
            sector_strips,
            sector_rows,
            sideways: footprint.cols() > 0,
            upright: footprint.rows() > 0,
            takeoffs: soft::filled(sectors, None),
            in_range: Vec::new(),
            heights: ReachHeights::new(footprint),
            until: Vec::new(),
            to_the_right: Vec::new(),
            reached: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn find_landings<S: Simd>(
        &mut self,
        simd: S,
        frontier: &Frontier,
        landings: &mut Vec<(usize, BlockBits)>,
    ) {
        frontier.blocks().iter().for_each(|&block| self.note_sectors_in_range(block));
        while let Some(sector) = self.in_range.pop() {
            let Some(takeoffs) = self.takeoffs[sector].take() else { continue };
            let Some(target) = self.open_part(simd, frontier, sector, &takeoffs) else { continue };

            interrupt::poll();
            let blocks_high = target.rows.len() / HEIGHT;
            self.reached.clear();
            self.reached.soft_extend(std::iter::repeat_n([0; HEIGHT], target.strips.len() * blocks_high));
            self.sweep(simd, frontier, &takeoffs, &target, takeoffs.rows.start..target.rows.end);
            if self.upright {
                self.sweep(simd, frontier, &takeoffs, &target, (target.rows.start..takeoffs.rows.end).rev());
            }
            for (number, bits) in self.reached.iter().enumerate() {
                let (strip, row) = (number / blocks_high, number % blocks_high * HEIGHT);
                let block = self.layout.word(target.strips.start + strip, target.rows.start + row);
                let landed = u32x16::load_array_ref(simd, bits) & frontier.open().load(simd, block);
                if any(landed) {
                    landings.soft_push((block, landed.to_array()));
                }
            }
        }
    }

    fn sectors_across(&self) -> usize {
        self.layout.strips.div_ceil(self.sector_strips)
    }

    fn note_sectors_in_range(&mut self, block: usize) {
        let (strip, row) = self.layout.place(block);
        let area = BlockRect::of_block(strip, row);
        let (across, down) = (self.sectors_across(), self.layout.shape.rows.div_ceil(self.sector_rows));
        for sector_row in widened(&single(row / self.sector_rows), usize::from(self.upright), 0..down) {
            for sector_col in
                widened(&single(strip / self.sector_strips), usize::from(self.sideways), 0..across)
            {
                let sector = sector_row * across + sector_col;
                match &mut self.takeoffs[sector] {
                    Some(takeoffs) => *takeoffs = takeoffs.around(&area),
                    none => {
                        *none = Some(area.clone());
                        self.in_range.soft_push(sector);
                    }
                }
            }
        }
    }

    /// The part of a sector that has open ground near enough to the takeoffs.
    #[inline(always)]
    fn open_part<S: Simd>(
        &self,
        simd: S,
        frontier: &Frontier,
        sector: usize,
        takeoffs: &BlockRect,
    ) -> Option<BlockRect> {
        let first_strip = sector % self.sectors_across() * self.sector_strips;
        let first_row = sector / self.sectors_across() * self.sector_rows;
        let strips = first_strip..self.layout.strips.min(first_strip + self.sector_strips);
        let rows = first_row..self.layout.shape.rows.min(first_row + self.sector_rows);
        let mut part: Option<BlockRect> = None;
        for strip in widened(&takeoffs.strips, self.sector_strips, strips) {
            for row in widened(&takeoffs.rows, self.sector_rows, rows.clone()).step_by(HEIGHT) {
                if any(frontier.open().load(simd, self.layout.word(strip, row))) {
                    let block = BlockRect::of_block(strip, row);
                    part = Some(part.map_or(block.clone(), |part| part.around(&block)));
                }
            }
        }
        part
    }

    /// Marks the cells of `target` that are in reach of a takeoff in their own row or an earlier one.
    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        simd: S,
        frontier: &Frontier,
        takeoffs: &BlockRect,
        target: &BlockRect,
        rows: impl Iterator<Item = usize>,
    ) {
        self.until.clear();
        self.until.soft_extend(std::iter::repeat_n([0; WIDTH], target.strips.len()));
        for (step, row) in (0_u32..).zip(rows) {
            if takeoffs.rows.contains(&row) {
                self.take_off(simd, frontier, takeoffs, target, row, step);
            }
            if target.rows.contains(&row) {
                let (down, blocks_high) = (row - target.rows.start, target.rows.len() / HEIGHT);
                for (strip, until) in self.until.iter().enumerate() {
                    let low = u32x16::from_slice(simd, &until[..HALF]).simd_gt(step).to_bitmask();
                    let high = u32x16::from_slice(simd, &until[HALF..]).simd_gt(step).to_bitmask();
                    self.reached[strip * blocks_high + down / HEIGHT][down % HEIGHT] |=
                        (low | high << HALF) as u32;
                }
            }
        }
    }

    /// Extends each column's reach by the takeoffs of one row.
    #[inline(always)]
    fn take_off<S: Simd>(
        &mut self,
        simd: S,
        frontier: &Frontier,
        takeoffs: &BlockRect,
        target: &BlockRect,
        row: usize,
        step: u32,
    ) {
        let word = |strip: usize| frontier.fresh().words()[self.layout.word(strip, row)];
        let beyond = self.heights.beyond;

        self.to_the_right.clear();
        let mut right = beyond;
        for strip in (target.strips.start..target.strips.end.max(takeoffs.strips.end)).rev() {
            self.to_the_right.soft_push(right);
            right = distance_past(word(strip), word(strip).trailing_zeros(), right);
        }
        let mut left = beyond;
        for strip in takeoffs.strips.start..target.strips.start {
            left = distance_past(word(strip), word(strip).leading_zeros(), left);
        }
        let columns = self.until.iter_mut().zip(self.to_the_right.iter().rev());
        for (strip, (until, &right)) in target.strips.clone().zip(columns) {
            if word(strip) != 0 || left.min(right) < beyond {
                for half in [0, HALF] {
                    let until = &mut until[half..half + HALF];
                    let reach = self.heights.of_half(simd, half, word(strip), left, right) + step;
                    reach.max(u32x16::from_slice(simd, until)).store_slice(until);
                }
            }
            left = distance_past(word(strip), word(strip).leading_zeros(), left);
        }
    }
}

/// The distance to the nearest takeoff once a word is passed, in which `empty` columns come last.
#[inline(always)]
fn distance_past(word: u32, empty: u32, before: usize) -> usize {
    std::hint::select_unpredictable(word == 0, before + WIDTH, empty as usize + 1)
}

fn single(number: usize) -> Range<usize> {
    number..number + 1
}

fn widened(range: &Range<usize>, by: usize, within: Range<usize>) -> Range<usize> {
    range.start.saturating_sub(by).max(within.start)..(range.end + by).min(within.end)
}

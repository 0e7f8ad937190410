//! Grids of bits, in blocks that fill one vector.
//!
//! The grid is cut into strips of 32 columns. A strip holds one word for each row, with its leftmost column in
//! the lowest bit, so 16 words in a run are a block, and the same block shifted up or down is just another run.
//! A block is known by the index of its first word. Empty margins on all sides spare every test for the edge.

use std::collections::BTreeMap;

use fearless_simd::{Simd, i32x16, mask32x16, prelude::*, u32x16};

use crate::cell::{Cell, Shape};
use crate::runtime::{interrupt, memory, soft};
use crate::solve::ones;

pub(super) const WIDTH: usize = 32;
pub(super) const HEIGHT: usize = 16;
/// The empty rows between strips: as many as the longest jump that `near` takes.
pub(super) const MARGIN: usize = 32;

/// A pass over bits takes so many times less than others do, and so needs more cells to be worth a thread.
pub(super) const LIGHT_WORK: usize = if cfg!(test) { 1 } else { 8 };

/// The words of a block.
pub(super) type BlockBits = [u32; HEIGHT];

#[derive(Clone, Copy)]
pub(super) struct BlockLayout {
    pub shape: Shape,
    pub strips: usize,
    /// The words from one strip to the next.
    pub stride: usize,
}

impl BlockLayout {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            strips: shape.cols.div_ceil(WIDTH),
            stride: shape.rows.next_multiple_of(HEIGHT) + MARGIN,
        }
    }

    pub fn words(self) -> usize {
        (self.strips + 2) * self.stride + MARGIN
    }

    #[inline(always)]
    pub fn word(self, strip: usize, row: usize) -> usize {
        (strip + 1) * self.stride + MARGIN + row
    }

    /// The strip and the first row of a block.
    #[inline(always)]
    pub fn place(self, block: usize) -> (usize, usize) {
        (block / self.stride - 1, block % self.stride - MARGIN)
    }

    /// The blocks that hold these cells, each with its bits.
    pub fn blocks_of(self, cells: impl Iterator<Item = usize>) -> Vec<(usize, BlockBits)> {
        let mut blocks = BTreeMap::<usize, BlockBits>::new();
        for (seen, Cell { row, col }) in cells.map(|cell| self.shape.cell(cell)).enumerate() {
            interrupt::poll_at(seen);
            let block = blocks.entry(self.word(col / WIDTH, row - row % HEIGHT)).or_insert_with(|| {
                // A node of the tree may be half empty.
                soft::expect(2 * size_of::<(usize, BlockBits)>());
                BlockBits::default()
            });
            block[row % HEIGHT] |= 1 << (col % WIDTH);
        }
        soft::collect(blocks)
    }

    /// Gives `count` to the cells of a block that are in `bits`.
    #[inline(always)]
    pub fn write<S: Simd>(self, simd: S, block: usize, bits: &BlockBits, count: i32, counts: &mut [i32]) {
        let (strip, first_row) = self.place(block);
        let corner = first_row * self.shape.cols + strip * WIDTH;
        for lane in ones(rows_in_use(u32x16::load_array_ref(simd, bits))) {
            let (word, row) = (bits[lane], &mut counts[corner + lane * self.shape.cols..]);
            // The last strip may run on into the next row, where its bits are 0. At the very end it is cut short.
            let Some(row) = row.get_mut(..WIDTH) else {
                ones(word).for_each(|col| row[col] = count);
                continue;
            };
            for (half, cells) in row.chunks_exact_mut(WIDTH / 2).enumerate() {
                let chosen = mask32x16::from_bitmask(simd, u64::from(word >> (half * WIDTH / 2)));
                chosen.select(i32x16::splat(simd, count), i32x16::from_slice(simd, cells)).store_slice(cells);
            }
        }
    }
}

/// One bit for each row of a block that is not empty.
#[inline(always)]
pub(super) fn rows_in_use<S: Simd>(bits: u32x16<S>) -> u32 {
    bits.simd_ne(0).to_bitmask() as u32
}

#[inline(always)]
pub(super) fn any<S: Simd>(bits: u32x16<S>) -> bool {
    bits.simd_ne(0).any_true()
}

/// One bit for each cell.
pub(super) struct BitPlane {
    buffer: Vec<u32>,
    /// Where the words begin, so that each block fills one cache line.
    first: usize,
}

impl Clone for BitPlane {
    fn clone(&self) -> Self {
        let mut plane = Self::of_length(self.words().len());
        plane.words_mut().copy_from_slice(self.words());
        plane
    }
}

impl BitPlane {
    pub fn new(layout: BlockLayout) -> Self {
        Self::of_length(layout.words())
    }

    pub fn of_length(words: usize) -> Self {
        let (buffer, first) = memory::aligned_zeros(words);
        Self { buffer, first }
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        &self.buffer[self.first..]
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u32] {
        &mut self.buffer[self.first..]
    }

    /// A block with a margin of rows above and below it.
    #[inline(always)]
    pub fn around(&self, block: usize) -> &[u32; HEIGHT + 2 * MARGIN] {
        self.words()[block - MARGIN..].first_chunk().expect("the margins hold every neighbour of a block")
    }

    pub fn of_cells(layout: BlockLayout, cells: &[usize]) -> Self {
        let mut plane = Self::new(layout);
        layout.blocks_of(cells.iter().copied()).iter().for_each(|(block, bits)| plane.add(*block, bits));
        plane
    }

    pub fn has(&self, layout: BlockLayout, cell: Cell) -> bool {
        self.words()[layout.word(cell.col / WIDTH, cell.row)] >> (cell.col % WIDTH) & 1 == 1
    }

    #[inline(always)]
    pub fn block(&self, first_word: usize) -> &BlockBits {
        self.words()[first_word..].first_chunk().expect("the margins hold every neighbour of a block")
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first_word: usize) -> u32x16<S> {
        u32x16::load_array_ref(simd, self.block(first_word))
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, block: usize, bits: u32x16<S>) {
        bits.store_slice(&mut self.words_mut()[block..][..HEIGHT]);
    }

    #[inline(always)]
    pub fn add(&mut self, block: usize, bits: &BlockBits) {
        self.words_mut()[block..][..HEIGHT].iter_mut().zip(bits).for_each(|(word, bits)| *word |= bits);
    }

    #[inline(always)]
    pub fn meets(&self, block: usize, bits: &BlockBits) -> bool {
        self.block(block).iter().zip(bits).fold(0, |both, (word, bits)| both | word & bits) != 0
    }
}

/// Blocks in the order added, each at most once.
pub(super) struct BlockSet {
    /// It has room for every block and one more, so that a block can be written before it is known to count.
    list: Vec<usize>,
    len: usize,
    is_listed: Vec<bool>,
}

impl BlockSet {
    pub fn new(layout: BlockLayout) -> Self {
        let blocks = layout.words() / HEIGHT;
        Self { list: soft::zeros(blocks + 1), len: 0, is_listed: soft::zeros(blocks) }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[usize] {
        &self.list[..self.len]
    }

    #[inline(always)]
    pub fn insert(&mut self, block: usize) {
        self.insert_if(true, block);
    }

    /// It has no branch to mispredict.
    #[inline(always)]
    pub fn insert_if(&mut self, wanted: bool, block: usize) {
        let is_listed = &mut self.is_listed[block / HEIGHT];
        self.list[self.len] = block;
        self.len += usize::from(wanted & !*is_listed);
        *is_listed |= wanted;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        let block = self.list[self.len];
        self.is_listed[block / HEIGHT] = false;
        Some(block)
    }
}

//! Decodes the cells of one band of an image.

use std::num::NonZeroUsize;
use std::ops::Range;

use gridford::Values;
use gridford::internal::memory::{self, Pool};
use tiff_reader::{ByteOrder, Ifd, RasterLayout, TiffError, TiffFile};

use super::blocks::{Block, block_shape, blocks, lists_exactly};
use super::direct::{BlockBuffers, DirectDecoder};
use crate::formats::cells::cell_count;
use crate::formats::samples::{NumberType, Sink};
use crate::limits::Usage;
use crate::limits::threads::for_each_in_order;
use crate::prelude::*;
use crate::raster::{Scaling, grid_of};

/// Thin strips are decoded this many cells at a time, to spread the cost of a call.
const WINDOW_CELLS: usize = 1 << 18;

/// A smaller image is decoded before threads would pay for their start.
const THREADED_CELLS: usize = 1 << 20;

/// Threads decode windows of about this many bytes in all at a time, and at least `FEWEST_AT_ONCE`.
const BYTES_AT_ONCE: usize = 1 << 24;
const FEWEST_AT_ONCE: usize = 4;

/// Deflate and LZW cannot shrink a block this many times, and other codecs do so only if it is all but constant.
const SUSPECT_RATIO: u64 = 4096;

/// With an offset of up to this many steps of the scale, `f32` holds 16-bit values to a hundredth of a step.
const LARGEST_F32_OFFSET: f64 = 100_000.0;

/// The code of that compression.
const LERC: u16 = 34887;

/// One band of an image whose blocks all lie within the file.
pub(super) struct Image<'a> {
    file: &'a TiffFile,
    ifd: &'a Ifd,
    /// From 0.
    band: usize,
    options: &'a ReadOptions,
    direct: Option<DirectDecoder<'a>>,
    pub layout: RasterLayout,
    pub number_type: NumberType,
    /// Row after row.
    pub blocks: Vec<Block>,
    /// The value, as bytes, of the cells in sparse blocks. With `None`, it is 0.
    pub filler: Option<Vec<u8>>,
}

impl<'a> Image<'a> {
    pub fn new(file: &'a TiffFile, ifd: &'a Ifd, band: usize, options: &'a ReadOptions) -> Result<Self> {
        let layout = ifd.raster_layout()?;
        cell_count(layout.height as u64, layout.width as u64)?;
        let kind = match layout.sample_format {
            1 => 'u',
            2 => 'i',
            3 => 'f',
            other => return Err(TiffError::UnsupportedSampleFormat(other).into()),
        };
        let number_type = NumberType::of(kind, layout.bytes_per_sample)
            .ok_or(TiffError::UnsupportedBitsPerSample(layout.bits_per_sample))?;
        let blocks = blocks(ifd, &layout, band)?;
        let direct =
            DirectDecoder::new(file, ifd, &layout).filter(|_| lists_exactly(ifd, &layout, blocks.len()));
        Ok(Self { file, ifd, band, options, direct, layout, number_type, blocks, filler: None })
    }

    /// Refuses an image that memory cannot hold at `cell_bytes` for each cell, or whose size is a false claim.
    fn admit(&self, cell_bytes: usize) -> Result<()> {
        let (height, width) = block_shape(self.ifd);
        let bands = if self.layout.planar_configuration == 1 { self.layout.samples_per_pixel } else { 1 };
        let block_bytes = (height * width * bands * self.number_type.bytes) as u64;
        let at_once = self.windows_at_once().min(self.windows().len()) as u64;
        // A block is held as it is stored and as it is decoded.
        let scratch = at_once * (self.window_bytes() as u64 + 2 * block_bytes);
        let cells = self.layout.height * self.layout.width;
        self.options.admit(Usage { cells, cell_bytes, held: 0, scratch })?;
        // One block that claims many cells for its bytes is decoded before memory is spent on the whole claim.
        let is_suspect =
            |block: &&Block| !block.is_sparse() && block.cells() / SUSPECT_RATIO > block.stored_bytes;
        if let Some(Block { rows, cols, .. }) = self.blocks.iter().find(is_suspect) {
            self.file.read_band_window_bytes_from_ifd(self.ifd, self.band, rows.start, cols.start, 1, 1)?;
        }
        Ok(())
    }

    pub fn grid(&self, nodata: &[f64], scaling: Scaling) -> Result<Grid<'static>> {
        let is_near = scaling.offset.abs() <= LARGEST_F32_OFFSET * scaling.scale.abs();
        if scaling == Scaling::NONE {
            self.admit(self.number_type.stored_bytes())?;
            let shape = (self.layout.height, self.layout.width);
            let in_place = self.number_type.decode_in_place(shape, nodata, &mut |bytes| self.fill(bytes));
            in_place.unwrap_or_else(|| self.number_type.decode(shape, nodata, &mut |sink| self.feed(sink)))
        } else if self.number_type.fits_f32() && is_near {
            self.scaled_grid(nodata, |value| scaling.apply(value) as f32)
        } else {
            self.scaled_grid(nodata, |value| scaling.apply(value))
        }
    }

    fn scaled_grid<F>(&self, nodata: &[f64], scale: impl Fn(f64) -> F) -> Result<Grid<'static>>
    where
        Vec<F>: Into<Values<'static>>,
    {
        self.admit(size_of::<F>())?;
        let mut values = memory::with_room(self.layout.height * self.layout.width);
        self.feed(&mut |bytes| {
            let count = bytes.len() / self.number_type.bytes;
            let stored = self.number_type.decode((1, count), nodata, &mut |sink| sink(bytes))?;
            values.extend((0..count).map(|col| scale(stored.get((0, col)).unwrap_or(f64::NAN))));
            Ok(())
        })?;
        grid_of((self.layout.height, self.layout.width), values, &[])
    }

    /// A window is a few whole rows of blocks.
    fn window_rows(&self) -> usize {
        let height = block_shape(self.ifd).0;
        height * WINDOW_CELLS.div_ceil(height * self.layout.width.max(1))
    }

    fn window_bytes(&self) -> usize {
        self.window_rows().min(self.layout.height) * self.layout.width * self.number_type.bytes
    }

    fn windows(&self) -> std::slice::Chunks<'_, Block> {
        let (height, width) = block_shape(self.ifd);
        self.blocks.chunks(self.window_rows() / height * self.layout.width.div_ceil(width).max(1))
    }

    fn windows_at_once(&self) -> usize {
        let is_small = self.layout.height * self.layout.width < THREADED_CELLS;
        if is_small || self.options.threads == Some(NonZeroUsize::MIN) {
            return 1;
        }
        (BYTES_AT_ONCE / self.window_bytes()).max(FEWEST_AT_ONCE)
    }

    /// Decodes each window straight into its part of the band's `bytes`.
    fn fill(&self, bytes: &mut [u8]) -> Result<()> {
        let (parts, buffers) = (self.windows().zip(bytes.chunks_mut(self.window_bytes())), Pool::default());
        let decode = |(window, bytes): (_, &mut [u8])| {
            if !self.decode_directly(window, bytes, &buffers)? {
                bytes.copy_from_slice(&self.decode_by_library(window)?);
            }
            self.fill_sparse_blocks(window, bytes);
            Ok(())
        };
        for_each_in_order(self.options.threads, parts, self.windows_at_once(), decode, |done| done)
    }

    /// Decodes a few windows at a time, so that the band's bytes are never held beside the grid.
    fn feed(&self, sink: Sink) -> Result<()> {
        let (threads, at_once, buffers) = (self.options.threads, self.windows_at_once(), Pool::default());
        let decode = |window| {
            let length = rows_of(window).len() * self.layout.width * self.number_type.bytes;
            let mut bytes = if self.direct.is_some() { soft::zeros(length) } else { Vec::new() };
            if !self.decode_directly(window, &mut bytes, &buffers)? {
                bytes = self.decode_by_library(window)?;
            }
            self.fill_sparse_blocks(window, &mut bytes);
            Ok(bytes)
        };
        for_each_in_order(threads, self.windows(), at_once, decode, |bytes: Result<Vec<u8>>| sink(&bytes?))
    }

    /// Tells whether it could. The window's `bytes` are zeros at first.
    fn decode_directly(
        &self,
        window: &[Block],
        bytes: &mut [u8],
        buffers: &Pool<BlockBuffers>,
    ) -> Result<bool> {
        let Some(direct) = &self.direct else { return Ok(false) };
        let (top, row_bytes) = (rows_of(window).start, self.layout.width * self.number_type.bytes);
        buffers.lend(BlockBuffers::default, |buffers| {
            for block in window {
                if !direct.decode(block, &mut bytes[(block.rows.start - top) * row_bytes..], buffers)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn decode_by_library(&self, window: &[Block]) -> Result<Vec<u8>> {
        let (rows, width) = (rows_of(window), self.layout.width);
        let mut bytes = self.file.read_band_window_bytes_from_ifd(
            self.ifd,
            self.band,
            rows.start,
            0,
            rows.len(),
            width,
        )?;
        // LERC knows no byte order, so what it packs are the numbers as the file would store them.
        if self.ifd.compression() == LERC && self.file.byte_order() == ByteOrder::BigEndian {
            bytes.chunks_exact_mut(self.number_type.bytes).for_each(<[u8]>::reverse);
        }
        Ok(bytes)
    }

    fn fill_sparse_blocks(&self, window: &[Block], bytes: &mut [u8]) {
        let (width, size, top) = (self.layout.width, self.number_type.bytes, rows_of(window).start);
        let Some(filler) = &self.filler else { return };
        for block in window.iter().filter(|block| block.is_sparse()) {
            for row in block.rows.clone() {
                let left = ((row - top) * width + block.cols.start) * size;
                let cells = &mut bytes[left..left + block.cols.len() * size];
                cells.chunks_exact_mut(size).for_each(|cell| cell.copy_from_slice(filler));
            }
        }
    }
}

fn rows_of(window: &[Block]) -> Range<usize> {
    window[0].rows.start..window[window.len() - 1].rows.end
}

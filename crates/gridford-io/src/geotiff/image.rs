//! Decodes the cells of an image's first band.

use gridford::{Grid, Values};
use tiff_reader::{Ifd, RasterLayout, TiffError, TiffFile};

use super::blocks::{Block, blocks};
use super::tags::Scaling;
use crate::cells::{cell_count, grid_of, reserve};
use crate::error::Fault;
use crate::samples::{NumberType, Samples};

/// Thin strips are decoded this many cells at a time, to spread the cost of a call.
const WINDOW_CELLS: usize = 1 << 18;

/// Deflate and LZW cannot shrink a block this many times, and other codecs do so only if it is all but constant.
const SUSPECT_RATIO: u64 = 4096;

/// With an offset of up to this many steps of the scale, `f32` holds 16-bit values to a hundredth of a step.
const LARGEST_F32_OFFSET: f64 = 100_000.0;

/// Band 1 of an image whose blocks all lie within the file.
pub(super) struct Image<'a> {
    file: &'a TiffFile,
    ifd: &'a Ifd,
    pub layout: RasterLayout,
    pub number_type: NumberType,
    /// Row after row.
    pub blocks: Vec<Block>,
}

impl<'a> Image<'a> {
    pub fn new(file: &'a TiffFile, ifd: &'a Ifd) -> Result<Self, Fault> {
        let layout = ifd.raster_layout()?;
        cell_count(layout.height as u64, layout.width as u64).map_err(Fault::new)?;
        let kind = match layout.sample_format {
            1 => 'u',
            2 => 'i',
            3 => 'f',
            other => return Err(TiffError::UnsupportedSampleFormat(other).into()),
        };
        let number_type = NumberType::of(kind, layout.bytes_per_sample)
            .ok_or(TiffError::UnsupportedBitsPerSample(layout.bits_per_sample))?;
        let image = Self { file, ifd, layout, number_type, blocks: blocks(file, ifd, &layout)? };
        image.try_suspect_block()?;
        Ok(image)
    }

    /// Decodes one block that claims many cells for its bytes, before memory is spent on the whole claim.
    fn try_suspect_block(&self) -> Result<(), Fault> {
        let is_suspect = |block: &&Block| {
            let cells = (block.rows.len() * block.cols.len()) as u64;
            !block.is_sparse() && cells / SUSPECT_RATIO > block.stored_bytes
        };
        if let Some(Block { rows, cols, .. }) = self.blocks.iter().find(is_suspect) {
            self.file.read_band_window_bytes_from_ifd(self.ifd, 0, rows.start, cols.start, 1, 1)?;
        }
        Ok(())
    }

    /// `filler` is the value, as bytes, of the cells in sparse blocks.
    pub fn grid(
        &self,
        nodata: &[f64],
        filler: Option<&[u8]>,
        scaling: Scaling,
    ) -> Result<Grid<'static>, Fault> {
        if scaling == Scaling::NONE {
            let mut samples =
                Samples::with_room(self.layout.height * self.layout.width, self.number_type, nodata)?;
            self.for_each_window(filler, |bytes| samples.extend(bytes))?;
            samples.into_grid((self.layout.height, self.layout.width))
        } else if self.number_type.fits_f32()
            && scaling.offset.abs() <= LARGEST_F32_OFFSET * scaling.scale.abs()
        {
            self.scaled_grid(nodata, filler, |value| scaling.apply(value) as f32)
        } else {
            self.scaled_grid(nodata, filler, |value| scaling.apply(value))
        }
    }

    fn scaled_grid<F>(
        &self,
        nodata: &[f64],
        filler: Option<&[u8]>,
        scale: impl Fn(f64) -> F,
    ) -> Result<Grid<'static>, Fault>
    where
        Vec<F>: Into<Values<'static>>,
    {
        let mut values = Vec::new();
        reserve(&mut values, self.layout.height * self.layout.width)?;
        self.for_each_window(filler, |bytes| {
            let count = bytes.len() / self.number_type.bytes();
            let mut samples = Samples::with_room(count, self.number_type, nodata)?;
            samples.extend(bytes)?;
            let stored = samples.into_grid((1, count))?;
            values.extend((0..count).map(|col| scale(stored.get((0, col)).unwrap_or(f64::NAN))));
            Ok(())
        })?;
        grid_of((self.layout.height, self.layout.width), values, &[])
    }

    /// Decodes a few whole rows of blocks at a time, so that the band's bytes are never held beside the grid.
    fn for_each_window(
        &self,
        filler: Option<&[u8]>,
        mut take: impl FnMut(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (width, size) = (self.layout.width, self.number_type.bytes());
        let Some(first) = self.blocks.first() else { return Ok(()) };
        let block_rows = WINDOW_CELLS.div_ceil(first.rows.len() * width);
        for blocks in self.blocks.chunks(block_rows * width.div_ceil(first.cols.len())) {
            let (top, bottom) = (blocks[0].rows.start, blocks[blocks.len() - 1].rows.end);
            let mut bytes =
                self.file.read_band_window_bytes_from_ifd(self.ifd, 0, top, 0, bottom - top, width)?;
            if let Some(filler) = filler {
                for block in blocks.iter().filter(|block| block.is_sparse()) {
                    for row in block.rows.clone() {
                        let left = ((row - top) * width + block.cols.start) * size;
                        let cells = &mut bytes[left..left + block.cols.len() * size];
                        cells.chunks_exact_mut(size).for_each(|cell| cell.copy_from_slice(filler));
                    }
                }
            }
            take(&bytes)?;
        }
        Ok(())
    }
}

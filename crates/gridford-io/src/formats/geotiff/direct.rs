//! A short way from the usual kinds of block to their cells, with quicker codecs and fewer copies than `tiff-reader`'s.
//!
//! It judges nothing. Whatever it cannot decode is left to that crate, which reads it or says what is wrong.

use tiff_reader::constants::Compression;
use tiff_reader::{ByteOrder, Ifd, RasterLayout, TiffFile, filters};

use super::blocks::{Block, block_shape};
use super::predictor::{Restore, restorer};
use crate::prelude::*;

/// Values of the photometric interpretation whose samples are plain numbers: two greys, and a palette.
const PLAIN_NUMBERS: [u16; 3] = [0, 1, 3];

/// The usual order of the bits in a byte.
const HIGHEST_BIT_FIRST: u16 = 1;

/// More than either library allocates in order to decompress.
const LIBRARY_BYTES: usize = 256 << 10;

/// The decoder of an image that has whole bytes in this machine's order, and one band to a block.
pub(super) struct DirectDecoder<'a> {
    file: &'a TiffFile,
    compression: Compression,
    restore: Restore,
    /// Those of a cell, of a block's row with any padding, and of the image's row.
    cell_bytes: usize,
    line_bytes: usize,
    row_bytes: usize,
    /// With any padding. The last strip has none.
    tile_rows: Option<usize>,
}

/// What one thread keeps from block to block.
#[derive(Default)]
pub(super) struct BlockBuffers {
    deflate: Option<libdeflater::Decompressor>,
    zstd: Option<zstd::bulk::Decompressor<'static>>,
    lines: Vec<u8>,
}

impl<'a> DirectDecoder<'a> {
    pub fn new(file: &'a TiffFile, ifd: &Ifd, layout: &RasterLayout) -> Option<Self> {
        use Compression::{Deflate, DeflateOld, Lzw, PackBits, Zstd};

        let (compression, cell_bytes) = (Compression::from_code(ifd.compression())?, layout.bytes_per_sample);
        let is_usual =
            matches!(compression, Compression::None | Deflate | DeflateOld | Lzw | PackBits | Zstd)
                && (layout.samples_per_pixel == 1 || layout.planar_configuration != 1)
                && usize::from(layout.bits_per_sample) == 8 * cell_bytes
                && (file.byte_order() == ByteOrder::LittleEndian) == cfg!(target_endian = "little")
                && ifd.fill_order() == HIGHEST_BIT_FIRST
                && ifd.color_model().is_ok()
                && ifd.photometric_interpretation().is_some_and(|code| PLAIN_NUMBERS.contains(&code));
        let restore = restorer(layout.predictor, cell_bytes).filter(|_| is_usual)?;
        let (height, width) = block_shape(ifd);
        let (line_bytes, row_bytes) = (width * cell_bytes, layout.width * cell_bytes);
        let tile_rows = ifd.is_tiled().then_some(height);
        Some(Self { file, compression, restore, cell_bytes, line_bytes, row_bytes, tile_rows })
    }

    /// Puts a block's cells into `rows`, which are the image's from the block's top on. A sparse block is passed over.
    pub fn decode(&self, block: &Block, rows: &mut [u8], buffers: &mut BlockBuffers) -> Option<()> {
        if block.is_sparse() {
            return Some(());
        }
        let length = self.tile_rows.unwrap_or(block.rows.len()) * self.line_bytes;
        // No codec in use doubles a block.
        let stored_bytes = usize::try_from(block.stored_bytes).ok().filter(|&bytes| bytes / 2 <= length)?;
        soft::expect(stored_bytes);
        let stored = self.file.source().read_exact_at(block.offset, stored_bytes).ok()?;
        let lines = buffers.decompress(self.compression, stored, length)?;
        let part = block.cols.start * self.cell_bytes..block.cols.end * self.cell_bytes;
        let rows = rows.chunks_exact_mut(self.row_bytes).take(block.rows.len());
        for (line, row) in lines.chunks_exact_mut(self.line_bytes).zip(rows) {
            (self.restore)(line, &mut row[part.clone()]);
        }
        Some(())
    }
}

impl BlockBuffers {
    /// Only if it comes to exactly `length` bytes.
    fn decompress(&mut self, compression: Compression, stored: Vec<u8>, length: usize) -> Option<&mut [u8]> {
        let found = match compression {
            Compression::Deflate | Compression::DeflateOld => {
                self.make_room(length);
                self.deflate
                    .get_or_insert_default()
                    .zlib_decompress(&stored, &mut self.lines[..length])
                    .ok()?
            }
            Compression::Zstd => {
                self.make_room(length);
                self.zstd
                    .get_or_insert_default()
                    .decompress_to_buffer(&stored, &mut self.lines[..length])
                    .ok()?
            }
            Compression::None => {
                self.lines = stored;
                self.lines.len()
            }
            _ => {
                self.lines = Vec::new();
                self.lines = filters::decompress(compression.to_code(), &stored, 0, None, length).ok()?;
                self.lines.len()
            }
        };
        (found == length).then(|| &mut self.lines[..length])
    }

    fn make_room(&mut self, length: usize) {
        if self.lines.len() < length {
            self.lines = soft::zeros(length);
            soft::expect(LIBRARY_BYTES);
        }
    }
}

//! A short way from the usual kinds of block to their cells, with quicker codecs and fewer copies than `tiff-reader`'s.
//!
//! Whatever it cannot decode is left to that crate, which reads it or says what is wrong.

use tiff_reader::constants::Compression;
use tiff_reader::{ByteOrder, Ifd, RasterLayout, TiffFile, filters};
use zstd::zstd_safe::find_frame_compressed_size;

use super::blocks::{Block, block_shape};
use super::error::damaged;
use super::predictor::{RowRestorer, restorer};
use crate::prelude::*;

/// Values of the photometric interpretation whose samples are plain numbers: two greys, and a palette.
const PLAIN_NUMBERS: [u16; 3] = [0, 1, 3];

/// The usual order of the bits in a byte.
const HIGHEST_BIT_FIRST: u16 = 1;

/// More than any codec adds to the smallest block.
const FRAMING_BYTES: u64 = 1024;

/// More than either library allocates in order to decompress.
const LIBRARY_BYTES: usize = 256 << 10;

/// The decoder of an image that has whole bytes in this machine's order, and one band to a block.
pub(super) struct DirectDecoder<'a> {
    file: &'a TiffFile,
    compression: Compression,
    restore: RowRestorer,
    /// Those of a cell, of a block's row with any padding, and of the image's row.
    cell_bytes: usize,
    line_bytes: usize,
    row_bytes: usize,
    /// Those of a whole block. A tile is padded to them, and the last strip need not be.
    block_bytes: usize,
    is_tiled: bool,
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
        let (block_bytes, is_tiled) = (height * line_bytes, ifd.is_tiled());
        Some(Self { file, compression, restore, cell_bytes, line_bytes, row_bytes, block_bytes, is_tiled })
    }

    /// Puts a block's cells into `rows`, which are the image's from the block's top on, and tells whether it could.
    pub fn decode(&self, block: &Block, rows: &mut [u8], buffers: &mut BlockBuffers) -> Result<bool> {
        if block.is_sparse() {
            return Ok(true);
        }
        // No codec makes a block grow so much, so these bytes are not worth reading.
        if block.stored_bytes > 2 * self.block_bytes as u64 + FRAMING_BYTES {
            return Ok(false);
        }
        soft::expect(block.stored_bytes as usize);
        let stored = self.file.source().read_exact_at(block.offset, block.stored_bytes as usize)?;
        let needed = if self.is_tiled { self.block_bytes } else { block.rows.len() * self.line_bytes };
        if buffers.decompress(self.compression, stored, self.block_bytes)? != needed {
            return Ok(false);
        }
        let part = block.cols.start * self.cell_bytes..block.cols.end * self.cell_bytes;
        let rows = rows.chunks_exact_mut(self.row_bytes).take(block.rows.len());
        for (line, row) in buffers.lines.chunks_exact_mut(self.line_bytes).zip(rows) {
            (self.restore)(line, &mut row[part.clone()]);
        }
        Ok(true)
    }
}

impl BlockBuffers {
    /// Puts at most `most` bytes at the start of the lines, and gives their number, which is 0 if it fails.
    fn decompress(&mut self, compression: Compression, stored: Vec<u8>, most: usize) -> Result<usize> {
        match compression {
            Compression::Deflate | Compression::DeflateOld => {
                self.make_room(most);
                Ok(self
                    .deflate
                    .get_or_insert_default()
                    .zlib_decompress(&stored, &mut self.lines)
                    .unwrap_or(0))
            }
            // This is not left to `tiff-reader`, which would pass over a wrong checksum.
            Compression::Zstd => {
                self.make_room(most);
                let frame = &stored[..find_frame_compressed_size(&stored).unwrap_or(stored.len())];
                let found =
                    self.zstd.get_or_insert_default().decompress_to_buffer(frame, &mut self.lines[..]);
                found.map_err(|error| damaged(&format!("a block cannot be decompressed ({error})")))
            }
            Compression::None => {
                self.lines = stored;
                Ok(self.lines.len())
            }
            _ => {
                // The last block goes first, since it may be large.
                self.lines = Vec::new();
                self.lines =
                    filters::decompress(compression.to_code(), &stored, 0, None, most).unwrap_or_default();
                Ok(self.lines.len())
            }
        }
    }

    fn make_room(&mut self, bytes: usize) {
        if self.lines.is_empty() {
            self.lines = soft::zeros(bytes);
            soft::expect(LIBRARY_BYTES);
        }
    }
}

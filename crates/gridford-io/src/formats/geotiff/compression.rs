//! The compression of the tiles that are written.

use std::io;

use libdeflater::CompressionLvl;
use tiff_reader::constants;

use super::huffman::{self, HuffmanCode};
use crate::prelude::*;

/// How the tiles of a GeoTIFF are compressed. None of them loses anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// Every GIS reads it.
    #[default]
    Deflate,
    /// Zstandard, which is quicker to read. It needs GDAL 2.3 or later.
    Zstd,
    /// The quickest, and the largest.
    None,
}

impl From<Compression> for constants::Compression {
    fn from(compression: Compression) -> Self {
        match compression {
            Compression::Deflate => Self::Deflate,
            Compression::Zstd => Self::Zstd,
            Compression::None => Self::None,
        }
    }
}

/// Of either codec. Higher levels take longer, and gain little on numbers that went through a predictor.
const LEVEL: i32 = 1;

/// More than either library allocates at that level.
const LIBRARY_BYTES: usize = 2 << 20;

/// A tile's Huffman code is made from one line in so many.
const SAMPLE_STEP: usize = 16;

/// The two encoders of Deflate are tried on about so many bytes from the middle of a tile.
const TRIAL_BYTES: usize = 16 << 10;

/// Ours is eight times as quick as libdeflate, and is taken unless it needs so many percent more bytes in the trial.
const TOLERATED_PERCENT: usize = 14;

/// One thread's means of compressing tile after tile. No result depends on the tiles before.
#[derive(Default)]
pub(super) struct TileCompressor {
    deflate: Option<libdeflater::Compressor>,
    zstd: Option<zstd::bulk::Compressor<'static>>,
    packed: Vec<u8>,
}

impl TileCompressor {
    /// The first `used` bytes of the `tile` are lines of the image, of `line` bytes each. The rest is padding.
    pub fn compress(
        &mut self,
        how: Compression,
        tile: &[u8],
        used: usize,
        line: usize,
    ) -> io::Result<Vec<u8>> {
        if how != Compression::None && self.packed.is_empty() {
            self.packed = soft::zeros(huffman::room_for(tile.len()));
            soft::expect(LIBRARY_BYTES);
        }
        let length = match how {
            Compression::Deflate => self.deflate(tile, used, line)?,
            Compression::Zstd => {
                let zstd = self.zstd.take().map_or_else(zstd_with_checksums, Ok)?;
                self.zstd.insert(zstd).compress_to_buffer(tile, &mut self.packed[..])?
            }
            Compression::None => return Ok(soft::copy(tile)),
        };
        Ok(soft::copy(&self.packed[..length]))
    }

    /// A search for repeats pays over even ground and among counts, but not in a field over real terrain.
    fn deflate(&mut self, tile: &[u8], used: usize, line: usize) -> io::Result<usize> {
        let level = CompressionLvl::new(LEVEL).expect("it is one of libdeflate's levels");
        let library = self.deflate.get_or_insert_with(|| libdeflater::Compressor::new(level));
        let mut with_repeats =
            |bytes, out: &mut [u8]| library.zlib_compress(bytes, out).map_err(io::Error::other);
        // A small tile would be its own trial.
        if used >= 4 * TRIAL_BYTES {
            let code = HuffmanCode::for_sample(tile.chunks(line).step_by(SAMPLE_STEP));
            let trial = &tile[(used - TRIAL_BYTES) / 2..][..TRIAL_BYTES];
            let (ours, theirs) =
                (code.encode(trial, &mut self.packed), with_repeats(trial, &mut self.packed)?);
            if 100 * ours <= (100 + TOLERATED_PERCENT) * theirs {
                let length = code.encode(tile, &mut self.packed);
                // A sample that misleads may give a code that makes the tile grow.
                if length < tile.len() {
                    return Ok(length);
                }
            }
        }
        with_repeats(tile, &mut self.packed)
    }
}

/// Deflate always has them. Without them, a damaged tile may be read as other numbers.
fn zstd_with_checksums() -> io::Result<zstd::bulk::Compressor<'static>> {
    let mut zstd = zstd::bulk::Compressor::new(LEVEL)?;
    zstd.include_checksum(true).map(|()| zstd)
}

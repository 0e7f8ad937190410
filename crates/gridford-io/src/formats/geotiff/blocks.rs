//! The strips or tiles in which an image is stored.

use std::ops::Range;

use tiff_reader::{Ifd, RasterLayout, TiffFile};

use super::error::damaged;
use crate::prelude::*;

/// A tile is decoded whole, however little of it the image fills. No writer pads a small image beyond this.
const LARGEST_PADDED_TILE: u64 = 4096 * 4096;

/// The code for no compression.
const UNCOMPRESSED: u16 = 1;

/// A strip or tile of one band.
pub(super) struct Block {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub offset: u64,
    pub stored_bytes: u64,
}

impl Block {
    pub fn cells(&self) -> u64 {
        (self.rows.len() * self.cols.len()) as u64
    }

    pub fn is_sparse(&self) -> bool {
        self.stored_bytes == 0
    }
}

/// The offset and the length of each block of every band.
fn places(ifd: &Ifd) -> impl ExactSizeIterator<Item = (u64, u64)> + use<> {
    let [offsets, counts] = offsets_and_counts(ifd);
    offsets.into_iter().zip(counts)
}

/// Whether it lists just the blocks that its size calls for, of which each band has `needed`.
pub(super) fn lists_exactly(ifd: &Ifd, layout: &RasterLayout, needed: usize) -> bool {
    let bands = if layout.planar_configuration == 1 { 1 } else { layout.samples_per_pixel };
    offsets_and_counts(ifd).iter().all(|list| Some(list.len()) == needed.checked_mul(bands))
}

fn offsets_and_counts(ifd: &Ifd) -> [Vec<u64>; 2] {
    let (offsets, counts) = if ifd.is_tiled() {
        (ifd.tile_offsets(), ifd.tile_byte_counts())
    } else {
        (ifd.strip_offsets(), ifd.strip_byte_counts())
    };
    [offsets, counts].map(Option::unwrap_or_default)
}

/// A file that has lost its end is refused, even if that held only another band or an overview.
pub(super) fn check_whole(file: &TiffFile) -> Result<()> {
    let file_bytes = file.source().len();
    let is_cut = |(offset, count): (u64, u64)| offset.saturating_add(count) > file_bytes;
    let Some(index) = file.ifds().iter().flat_map(places).position(is_cut) else { return Ok(()) };
    Err(damaged(&format!("it has {file_bytes} bytes, and block {} ends beyond them", index + 1)))
}

/// The rows and columns of a block as it is decoded, with any padding.
pub(super) fn block_shape(ifd: &Ifd) -> (usize, usize) {
    let (height, width) = if ifd.is_tiled() {
        (ifd.tile_height().unwrap_or(0), ifd.tile_width().unwrap_or(0))
    } else {
        (ifd.rows_per_strip().min(ifd.height()), ifd.width())
    };
    (height as usize, width as usize)
}

/// Interleaved bands share their blocks. Bands that lie apart have theirs one band after another.
pub(super) fn blocks(ifd: &Ifd, layout: &RasterLayout, band: usize) -> Result<Vec<Block>> {
    let (height, width) = block_shape(ifd);
    if height == 0 || width == 0 {
        return Err(damaged("its blocks have no size"));
    }
    let stored_cells = height as u64 * width as u64;
    if ifd.is_tiled() && stored_cells > LARGEST_PADDED_TILE.max(4 * (layout.height * layout.width) as u64) {
        return Err(damaged(&format!("its tiles, of {height} by {width}, are far larger than its image")));
    }
    let across = layout.width.div_ceil(width);
    let needed = layout.height.div_ceil(height) * across;
    let before = if layout.planar_configuration == 1 { 0 } else { band * needed };
    let places = places(ifd);
    if places.len() < before + needed {
        let needed = counted(before + needed, "block");
        return Err(damaged(&format!("its size calls for {needed}, but it lists {}", places.len())));
    }
    let block = |(index, (offset, count)): (usize, (u64, u64))| {
        let (top, left) = (index / across * height, index % across * width);
        let block = Block {
            rows: top..(top + height).min(layout.height),
            cols: left..(left + width).min(layout.width),
            offset,
            stored_bytes: if offset == 0 { 0 } else { count },
        };
        // Even a cell of one bit takes an eighth of a byte.
        if ifd.compression() == UNCOMPRESSED && !block.is_sparse() && block.cells() / 8 > count {
            return Err(damaged(&format!("block {} has too few bytes for its cells", before + index + 1)));
        }
        Ok(block)
    };
    soft::expect(needed * size_of::<Block>());
    places.skip(before).take(needed).enumerate().map(block).collect()
}

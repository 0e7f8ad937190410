//! The strips or tiles in which an image is stored.

use std::ops::Range;

use tiff_reader::{Ifd, RasterLayout, TiffFile};

use super::damaged;
use crate::error::Fault;
use crate::wording::counted;

/// A tile is decoded whole, however little of it the image fills. No writer pads a small image beyond this.
const LARGEST_PADDED_TILE: u64 = 4096 * 4096;

/// A strip or tile of band 1.
pub(super) struct Block {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub stored_bytes: u64,
}

impl Block {
    pub fn is_sparse(&self) -> bool {
        self.stored_bytes == 0
    }
}

/// Band 1 has the first blocks, whether the bands are interleaved or apart.
pub(super) fn blocks(file: &TiffFile, ifd: &Ifd, layout: &RasterLayout) -> Result<Vec<Block>, Fault> {
    let (height, width, offsets, counts) = if ifd.is_tiled() {
        (
            ifd.tile_height().unwrap_or(0),
            ifd.tile_width().unwrap_or(0),
            ifd.tile_offsets(),
            ifd.tile_byte_counts(),
        )
    } else {
        (ifd.rows_per_strip(), ifd.width(), ifd.strip_offsets(), ifd.strip_byte_counts())
    };
    let (height, width) = (height as usize, width as usize);
    if height == 0 || width == 0 {
        return Err(damaged("its blocks have no size"));
    }
    let stored_cells = height as u64 * width as u64;
    if ifd.is_tiled() && stored_cells > LARGEST_PADDED_TILE.max(4 * (layout.height * layout.width) as u64) {
        return Err(damaged(&format!("its tiles, of {height} by {width}, are far larger than its image")));
    }
    let across = layout.width.div_ceil(width);
    let needed = layout.height.div_ceil(height) * across;
    let places = offsets.unwrap_or_default().into_iter().zip(counts.unwrap_or_default());
    if places.len() < needed {
        let needed = counted(needed, "block");
        return Err(damaged(&format!("its size calls for {needed}, but it lists {}", places.len())));
    }
    let file_bytes = file.source().len();
    let block = |(index, (offset, count)): (usize, (u64, u64))| {
        if offset.saturating_add(count) > file_bytes {
            return Err(damaged(&format!(
                "it has {file_bytes} bytes, and block {} ends beyond them",
                index + 1
            )));
        }
        let (top, left) = (index / across * height, index % across * width);
        Ok(Block {
            rows: top..(top + height).min(layout.height),
            cols: left..(left + width).min(layout.width),
            stored_bytes: if offset == 0 { 0 } else { count },
        })
    };
    places.take(needed).enumerate().map(block).collect()
}

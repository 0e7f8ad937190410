//! `.npy`, PGM, PNG, gzip and SRTM tiles.

#![no_main]

use std::num::NonZeroUsize;

use gridford_fuzz::{check_reading, options};
use gridford_io::read_bytes;

const TILE_BYTES: usize = 2 * 1201 * 1201;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let mut options = options();
    if flags == u8::MAX {
        // A tile has a fixed size, so the data are its name and its first heights.
        let mut tile = vec![0; TILE_BYTES];
        tile[..file.len()].copy_from_slice(file);
        return check_reading(read_bytes(tile, &String::from_utf8_lossy(file), &options));
    }
    options.band = NonZeroUsize::new(usize::from(flags & 3));
    options.ignore_file_nodata = flags & 4 != 0;
    check_reading(read_bytes(file.to_vec(), "g", &options));
});

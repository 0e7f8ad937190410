//! `.npy`, PGM, PNG, gzip and SRTM tiles, as bytes or as a stream. An image may also be that of a ROS map.

#![no_main]

use std::num::NonZeroUsize;

use gridford_fuzz::{check_reading, options, written};
use gridford_io::{read, read_bytes, read_stream};

const TILE_BYTES: usize = 2 * 1201 * 1201;
const ROS_MAP: &[u8] = b"image: map\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2\n\
                         occupied_thresh: 0.6\nmode: scale";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let mut options = options();
    if flags == u8::MAX {
        // A tile has a fixed size, so the data are its name and its first heights.
        let mut tile = vec![0; TILE_BYTES];
        tile[..file.len()].copy_from_slice(file);
        return check_reading(read_bytes(tile, &String::from_utf8_lossy(file), &options));
    }
    if flags == u8::MAX - 1 {
        written("map", file);
        return check_reading(read(written("robot.yaml", ROS_MAP), &options));
    }
    options.band = NonZeroUsize::new(usize::from(flags & 3));
    options.ignore_file_nodata = flags & 4 != 0;
    check_reading(match flags & 8 {
        0 => read_bytes(file.to_vec(), "g", &options),
        _ => read_stream(file, "g", &options),
    });
});

//! TIFF: blocks, bands, masks, tags and geokeys.

#![no_main]

use std::num::NonZeroUsize;

use gridford_fuzz::{check_reading, options};
use gridford_io::{Format, read_bytes};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let mut options = options();
    options.format = Some(Format::GeoTiff);
    options.band = NonZeroUsize::new(usize::from(flags & 3));
    options.threads = Some(NonZeroUsize::MIN);
    check_reading(read_bytes(file.to_vec(), "g", &options));
});

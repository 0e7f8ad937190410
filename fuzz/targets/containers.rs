//! NetCDF and zip files.

#![no_main]

use std::num::NonZeroUsize;

use gridford_fuzz::{check_reading, options};
use gridford_io::read_bytes;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let mut options = options();
    options.band = NonZeroUsize::new(usize::from(flags & 3));
    options.ignore_file_nodata = flags & 4 != 0;
    let layer = if flags & 16 == 0 { "z" } else { "a.nc:z" };
    options.layer = (flags & 8 != 0).then(|| layer.into());
    check_reading(read_bytes(file.to_vec(), "g", &options));
});

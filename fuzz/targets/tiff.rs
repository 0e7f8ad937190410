//! TIFF: blocks, bands, masks, tags and geokeys. The file may also be the mask beside an image.

#![no_main]

use std::num::NonZeroUsize;

use gridford_fuzz::{check_reading, options, written};
use gridford_io::{Format, read, read_bytes};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let mut options = options();
    options.threads = Some(NonZeroUsize::MIN);
    if flags == u8::MAX {
        written("g.pgm.msk", file);
        return check_reading(read(written("g.pgm", b"P2 2 2 9 1 2 3 4"), &options));
    }
    options.format = Some(Format::GeoTiff);
    options.band = NonZeroUsize::new(usize::from(flags & 3));
    options.ignore_file_nodata = flags & 4 != 0;
    check_reading(read_bytes(file.to_vec(), "g", &options));
});

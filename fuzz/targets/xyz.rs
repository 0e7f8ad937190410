//! Lists of points that make a grid.

#![no_main]

use std::num::NonZeroUsize;

use gridford_fuzz::{check_reading, options};
use gridford_io::{DecimalMark, read_bytes};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let mut options = options();
    options.band = NonZeroUsize::new(usize::from(flags & 3));
    let mark = if flags & 8 == 0 { DecimalMark::Comma } else { DecimalMark::Point };
    options.decimal = (flags & 4 != 0).then_some(mark);
    check_reading(read_bytes(file.to_vec(), "g.xyz", &options));
});

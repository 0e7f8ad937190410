//! Contest input, and the values of flags: places, units, legends and lists.

#![no_main]

use gridford::Ground;
use gridford_fuzz::{check_place, checked, rasters};
use gridford_io::front::{Gap, GivenPlace};
use gridford_io::{CellSize, Distance, Format, HeightUnit, Legend, Rate, Speed, read_contest, read_friction};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    checked(read_contest::<0>(data, "stdin"));
    checked(read_contest::<1>(data, "stdin"));
    let text = String::from_utf8_lossy(data);
    macro_rules! parse_as {
        ($($value:ty),*) => { $(checked(text.parse::<$value>());)* };
    }
    parse_as!(Distance, Speed, Rate, HeightUnit, CellSize, Legend, Format, Gap, Ground);
    // The files that the text may happen to name are not for this target to read.
    checked(read_friction(&format!("1={text}")));
    if let Some(place) = checked(text.parse::<GivenPlace>()).filter(|place| place.path().is_none()) {
        rasters().into_iter().for_each(|raster| check_place(&place, raster));
    }
});

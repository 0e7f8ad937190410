//! Contest input, and the values of flags: places, units, times, legends and lists.

#![no_main]

use gridford::Ground;
use gridford_fuzz::{check_place, check_time, checked, rasters};
use gridford_io::TideOptions;
use gridford_io::internal::{
    Distance, Gap, GivenPlace, Rate, Speed, TimeKind, parse_duration, read_contest, read_friction,
    tides_of_rows,
};
use gridford_io::{CellSize, Format, HeightUnit, Legend};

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
    checked(parse_duration(&text));
    for zone in [None, Some("America/Los_Angeles"), Some(&*text)] {
        let mut options = TideOptions::default();
        (options.unit, options.time_zone) = (Some(HeightUnit::Metre), zone.map(str::to_owned));
        for kind in [TimeKind::Seconds, TimeKind::WallClock] {
            if let Some(tides) = checked(tides_of_rows("t", vec![0.0, 1.0], vec![0.0, 1.0], kind, &options)) {
                checked(tides.clock.parse(&text)).inspect(|&time| check_time(&tides.clock, time));
            }
        }
    }
});

//! Contest input, and the values of all options: places, units, times, legends and lists.

#![no_main]

use std::convert::Infallible;
use std::path::Path;

use gridford_app::options::{Value, with_flags};
use gridford_app::{Request, rules};
use gridford_fuzz::{check_place, check_time, checked, rasters};
use gridford_io::internal::{TimeKind, read_contest, read_friction, tides_of_rows};
use gridford_io::{HeightUnit, TideOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    checked(read_contest::<0>(data, "stdin"));
    checked(read_contest::<1>(data, "stdin"));
    let text = String::from_utf8_lossy(data);
    let value = Value::Text(text.to_string());
    for rule in &rules::RULES {
        let Ok(_) = Request::new(rule, |option, _| {
            checked((option.check)(value.clone()).map_err(|refusal| with_flags(&refusal)));
            Ok::<(), Infallible>(())
        });
    }
    // The files that the text may happen to name are not for this target to read.
    checked(read_friction(&format!("1={text}"), None));
    if !Path::new(&*text).exists() {
        rasters().iter().for_each(|raster| check_place(&value, raster));
    }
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

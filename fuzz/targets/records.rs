//! Files of pairs, scenarios, frictions, points, GeoJSON and tides.

#![no_main]

use gridford_app::options::Value;
use gridford_fuzz::{check_message, check_place, check_tides, checked, rasters, written};
use gridford_io::internal::read_friction;
use gridford_io::{DateOrder, HeightUnit, TideOptions, read_pairs, read_tides};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let path = written("records", data);
    for raster in rasters() {
        checked(read_pairs(&path, &raster)).inspect(|pairs| pairs.notes.iter().for_each(check_message));
        check_place(&Value::Path(path.clone()), &raster);
    }
    checked(read_friction(path.to_str().unwrap(), None))
        .inspect(|table| table.notes.iter().for_each(|note| check_message(note.in_rust())));
    let mut settled = TideOptions::default();
    settled.unit = Some(HeightUnit::Metre);
    settled.date_order = Some(DateOrder::DayFirst);
    let mut zoned = settled.clone();
    zoned.time_zone = Some("America/Los_Angeles".to_owned());
    for options in [TideOptions::default(), settled, zoned] {
        checked(read_tides(&path, &options)).inspect(check_tides);
    }
});

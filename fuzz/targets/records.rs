//! Files of pairs, scenarios, links, frictions, slopes, points, GeoJSON and tides.

#![no_main]

use gridford_app::options::Value;
use gridford_fuzz::{check_message, check_place, check_tides, checked, rasters, written};
use gridford_io::internal::{Message, read_friction, read_links, read_slopes};
use gridford_io::{DateOrder, HeightUnit, TideOptions, read_pairs, read_tides};

fn check_notes(notes: &[Message]) {
    notes.iter().for_each(|note| check_message(note.in_rust()));
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let path = written("records", data);
    for raster in rasters() {
        checked(read_pairs(&path, &raster)).inspect(|pairs| pairs.notes.iter().for_each(check_message));
        checked(read_links(&path, &raster)).inspect(|(_, notes)| check_notes(notes));
        check_place(&Value::Path(path.clone()), &raster);
    }
    checked(read_friction(path.to_str().unwrap(), None)).inspect(|table| check_notes(&table.notes));
    if let Some((slopes, notes)) = checked(read_slopes(&path, None)) {
        check_notes(&notes);
        assert!(slopes.rows.iter().all(|&(slope, value)| slope.is_finite() && value >= 0.0));
    }
    let mut settled = TideOptions::default();
    settled.unit = Some(HeightUnit::Metre);
    settled.date_order = Some(DateOrder::DayFirst);
    let mut zoned = settled.clone();
    zoned.time_zone = Some("America/Los_Angeles".to_owned());
    let mut chosen = settled.clone();
    chosen.column = Some("3".to_owned());
    for options in [TideOptions::default(), settled, zoned, chosen] {
        checked(read_tides(&path, &options)).inspect(check_tides);
    }
});

//! Files of pairs, scenarios, frictions, points and GeoJSON.

#![no_main]

use gridford_fuzz::{check_message, check_place, checked, rasters, written};
use gridford_io::front::GivenPlace;
use gridford_io::{read_friction, read_pairs};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let path = written("records", data);
    for raster in rasters() {
        checked(read_pairs(&path, &raster)).inspect(|pairs| pairs.notes.iter().for_each(check_message));
        check_place(&GivenPlace::File(path.clone()), raster);
    }
    checked(read_friction(path.to_str().unwrap()))
        .inspect(|table| table.notes.iter().for_each(check_message));
});

//! Coordinate systems: WKT, PROJ strings and codes, as `--crs` and in a `.prj` file. And the `.aux.xml` file.

#![no_main]

use gridford_fuzz::{ASC, check_reading, checked, options, written};
use gridford_io::{read, read_bytes};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut options = options();
    match checked(String::from_utf8_lossy(data).parse()) {
        Some(crs) => {
            options.crs = Some(crs);
            check_reading(read_bytes(ASC.into(), "g", &options));
        }
        None => {
            let is_xml = data.starts_with(b"<");
            written("g.prj", if is_xml { b"4326" } else { data });
            written("g.asc.aux.xml", if is_xml { data } else { b"" });
            check_reading(read(written("g.asc", ASC.as_bytes()), &options));
        }
    }
});

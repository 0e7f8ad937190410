//! Coordinate systems: WKT, PROJ strings and codes, as `--crs` and in a `.prj` file. And the `.aux.xml` file.
//!
//! A grid that is read is also resampled, and its system is put as outputs hold it.

#![no_main]

use gridford_fuzz::{ASC, check_message, check_reading, checked, options, rasters, written};
use gridford_io::internal::{GeometryKind, Resampling, VectorLayer};
use gridford_io::{Error, FieldFile, Raster, read, read_bytes};

fn check_system(reading: Result<Raster<'static>, Error>) {
    if let Ok(raster) = &reading {
        let [_, in_utm] = rasters();
        for resampling in [Resampling::Bilinear, Resampling::Marks] {
            checked(in_utm.resample(&mut raster.clone(), resampling)).inspect(|it| check_message(&it.note));
        }
        for name in ["field.tif", "field.asc"] {
            checked(FieldFile::prepare(written(name, b""), []).and_then(|file| file.over(raster)));
        }
        VectorLayer::new("routes", GeometryKind::Lines, &[], raster);
    }
    check_reading(reading);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut options = options();
    match checked(String::from_utf8_lossy(data).parse()) {
        Some(crs) => {
            options.crs = Some(crs);
            check_system(read_bytes(ASC.into(), "g", &options));
        }
        None => {
            let is_xml = data.starts_with(b"<");
            written("g.prj", if is_xml { b"4326" } else { data });
            written("g.asc.aux.xml", if is_xml { data } else { b"" });
            check_system(read(written("g.asc", ASC.as_bytes()), &options));
        }
    }
});

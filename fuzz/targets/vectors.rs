//! GeoPackages, shapefiles, GeoJSON, KML and GPX, alone or in a zip, and their marking of cells.

#![no_main]

use gridford_app::options::Value;
use gridford_fuzz::{check_place, options, rasters, written};
use gridford_io::read_bytes;

/// Lines and polygons may cross its sides, and go round its poles.
const GLOBE: &str = "ncols 4\nnrows 2\nxllcorner -180\nyllcorner -90\ncellsize 90\n1 2 3 4\n5 6 7 8";

/// The input is cut at this mark, into a file and those that lie beside a shapefile.
const NEXT_FILE: &[u8] = b"\n--\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut rest = data;
    let [path, ..] = ["shp", "dbf", "shx", "prj", "cpg"].map(|ending| {
        let end = rest.windows(NEXT_FILE.len()).position(|it| it == NEXT_FILE).unwrap_or(rest.len());
        let path = written(&format!("vectors.{ending}"), &rest[..end]);
        if end == 0 {
            std::fs::remove_file(&path).unwrap();
        }
        rest = rest.get(end + NEXT_FILE.len()..).unwrap_or_default();
        path.display().to_string()
    });
    let mut in_degrees = options();
    in_degrees.crs = Some("4326".parse().unwrap());
    for raster in rasters().into_iter().chain([read_bytes(GLOBE.into(), "globe", &in_degrees).unwrap()]) {
        for place in [path.clone(), format!("outline:{path}"), format!("{path}:a:name=a")] {
            check_place(&Value::Text(place), &raster);
        }
    }
});

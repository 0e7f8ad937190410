//! The `.prj` file beside an ESRI ASCII grid.

use std::fs;

use gridford_io::{HeightUnit, Raster, ReadOptions, read};

use crate::support::{asc_text, measures};

const WGS_84: &str = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],
    PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;

fn beside(prj: &str, top: f64, size: f64) -> Raster<'static> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.prj"), prj).unwrap();
    fs::write(folder.path().join("g.asc"), asc_text((3, 3), 10.0, top, size)).unwrap();
    read(folder.path().join("g.asc"), &ReadOptions::default()).unwrap()
}

fn projected(method: &str, rest: &str) -> String {
    format!(r#"PROJCS["x",{WGS_84},PROJECTION["{method}"],{rest}]"#)
}

#[test]
fn degrees_are_known_in_every_dialect() {
    let second = r#"GEOGCRS["WGS 84",CS[ellipsoidal,2],AXIS["lat",north,ANGLEUNIT["degree",0.01745329252]]]"#;
    for prj in [WGS_84, second, "Projection GEOGRAPHIC\r\nUnits DD\r\n", "+proj=longlat", "EPSG:4326"] {
        measures(beside(prj, 61.5, 1.0), 55799.47039326, 111403.73432223);
    }
}

#[test]
fn feet_are_not_taken_for_metres() {
    let wkt = projected("Transverse_Mercator", r#"UNIT["Foot_US",0.3048006096012192]"#);
    for prj in [&wkt, "Projection STATEPLANE\nFipszone 3104\nUnits FEET\nZunits NO\n"] {
        assert!(measures(beside(prj, 2e5, 10.0), 3.048006096012, 3.048006096012).in_feet);
    }
}

#[test]
fn mercator_is_told_from_web_mercator() {
    let metres = r#"PARAMETER["Standard_Parallel_1",0.0],UNIT["Meter",1.0]"#;
    let grid = |method| beside(&projected(method, metres), 8.4e6, 1000.0);
    measures(grid("Mercator"), 498.82720291006, 498.86112448125);
    measures(grid("Mercator_Auxiliary_Sphere"), 501.34405754244, 500.53430068435);
}

#[test]
fn only_the_code_of_the_whole_system_counts() {
    let epsg = |rest| beside(&projected("Transverse_Mercator", rest), 2e5, 10.0).georeference.unwrap().epsg;
    assert_eq!(epsg(r#"UNIT["metre",1,AUTHORITY["EPSG","9001"]],AUTHORITY["EPSG","32633"]"#), Some(32633));
    assert_eq!(epsg(r#"UNIT["metre",1,AUTHORITY["EPSG","9001"]]"#), None);
}

#[test]
fn a_vertical_system_gives_the_unit_of_height() {
    let prj = format!(r#"{WGS_84},VERTCS["NAVD88",UNIT["Foot",0.3048]]"#);
    assert_eq!(beside(&prj, 50.0, 1.0).height_unit, Some(HeightUnit::Foot));
}

#[test]
fn a_system_of_depths_is_known_in_every_dialect() {
    for vertical in [
        r#"VERTCS["x",VDATUM["Mean_Lower_Low_Water"],PARAMETER["Direction",-1.0],UNIT["Fathom",1.8288]]"#,
        r#"VERT_CS["MLLW depth",VERT_DATUM["unknown",2005],UNIT["fathom",1.8288],AXIS["Depth",DOWN]]"#,
        r#"VERTCRS["x",VDATUM["x"],CS[vertical,1],AXIS["D",down,LENGTHUNIT["fathom",1.8288]],ID["EPSG",5866]]"#,
    ] {
        let raster = beside(&format!("{WGS_84},{vertical}"), 50.0, 1.0);
        let found = (raster.datum(), raster.height_unit, raster.positive_down());
        assert_eq!(found, (Some("MLLW"), Some(HeightUnit::Fathom), true), "{vertical}");
    }
}

#[test]
fn wkt_that_hides_its_depth_in_quotes_or_is_very_long_is_refused() {
    for extra in [format!(r#""{}"[1]"#, "A[".repeat(100_000)), "1,".repeat(200_000)] {
        let prj = WGS_84.replace("PRIMEM", &format!("{extra},PRIMEM"));
        assert!(beside(&prj, 50.0, 1.0).measure().unwrap_err().to_string().contains("cannot be made out"));
    }
}

#[test]
fn a_prj_that_cannot_be_made_out_is_an_error_only_when_measuring() {
    for prj in ["", "hello", &WGS_84[..60], &"A[".repeat(100_000), "Projection MERCATOR\nUnits METERS"] {
        let mut raster = beside(prj, 2e5, 10.0);
        assert!(raster.notes.is_empty());
        assert!(raster.measure().unwrap_err().to_string().contains("g.prj cannot be made out"));
    }
}

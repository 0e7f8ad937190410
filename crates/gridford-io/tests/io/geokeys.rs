//! Coordinate systems and units of height that a TIFF spells out.

use gridford_io::{HeightUnit, Raster};

use crate::side_files::WORLD;
use crate::support::{input, measures, read_among};
use crate::tiff::{METADATA, Tiff};

const PROJECTED: (u16, u16) = (1024, 1);
const GEOGRAPHIC: (u16, u16) = (1024, 2);
const NO_CODE: (u16, u16) = (3072, 32767);
const MERCATOR: (u16, u16) = (3075, 7);
const ON_WGS_84: (u16, u16) = (2048, 4326);
const ANGULAR_UNIT: u16 = 2054;
const LINEAR_UNIT: u16 = 3076;

/// A TIFF whose geokeys hold these codes, numbers and citation.
fn keyed(
    top: f64,
    size: f64,
    codes: &[(u16, u16)],
    numbers: &[(u16, f64)],
    citation: &str,
) -> Raster<'static> {
    let mut keys = Vec::from_iter(codes.iter().map(|&(key, code)| [key, 0, 1, code]));
    keys.extend(numbers.iter().zip(0..).map(|(&(key, _), index)| [key, 34736, 1, index]));
    keys.push([3073, 34737, citation.len() as u16 + 1, 0]);
    keys.sort_unstable();
    keys.insert(0, [1, 1, 0, keys.len() as u16]);
    let doubles = Vec::from_iter(numbers.iter().map(|number| number.1).chain([0.0]));
    let tiff =
        Tiff::small().doubles(33550, &[size, size, 0.0]).doubles(33922, &[0.0, 0.0, 0.0, 1.0, top, 0.0]);
    tiff.shorts(34735, &keys.concat())
        .doubles(34736, &doubles)
        .text(34737, &format!("{citation}|"))
        .input()
        .raster()
}

fn flat(codes: &[(u16, u16)]) -> Raster<'static> {
    keyed(2e5, 10.0, codes, &[], "")
}

#[test]
fn a_linear_unit_needs_no_code_for_the_system() {
    assert!(measures(flat(&[PROJECTED, NO_CODE, (LINEAR_UNIT, 9002)]), 3.048, 3.048).in_feet);
    measures(keyed(2e5, 10.0, &[PROJECTED, NO_CODE, (LINEAR_UNIT, 32767)], &[(3077, 2.5)], ""), 25.0, 25.0);
}

#[test]
fn an_unknown_code_with_only_a_unit_may_be_any_projection() {
    let error = flat(&[PROJECTED, (3072, 29999), (LINEAR_UNIT, 9001)]).measure().unwrap_err().to_string();
    assert!(error.contains("EPSG:29999") && error.ends_with("cell_size"), "{error}");
}

#[test]
fn a_linear_unit_overrides_the_code_beside_it() {
    let raster = flat(&[PROJECTED, (3072, 26917), (LINEAR_UNIT, 9002)]);
    assert_eq!(raster.georeference.as_ref().unwrap().epsg, None);
    measures(raster, 3.048, 3.048);
}

#[test]
fn an_unknown_system_or_unit_gives_no_lengths() {
    for key in [(3072, 29999), (LINEAR_UNIT, 9999)] {
        let error = flat(&[PROJECTED, key]).measure().unwrap_err().to_string();
        assert!(error.contains("is not known, so its lengths are not known; give the system with crs"));
    }
}

#[test]
fn a_code_does_not_override_keys_that_spell_out_another_projection() {
    let in_zone_33 = |key| flat(&[PROJECTED, (3072, 32633), key]);
    let error = in_zone_33(MERCATOR).measure().unwrap_err().to_string();
    assert!(error.starts_with("g: its geokeys name EPSG:32633, but spell out another projection"), "{error}");
    // Another zone moves its places, but not its lengths.
    let error = in_zone_33((3074, 16032)).projection().unwrap_err().to_string();
    assert!(error.ends_with("than that of their EPSG code; give the right one with crs"), "{error}");
    measures(in_zone_33((3074, 16032)), 10.0, 10.0);
    assert!(in_zone_33((3074, 16033)).projection().is_ok());
}

#[test]
fn the_vertical_keys_name_a_datum_and_a_direction() {
    for (keys, datum, positive_down) in [
        (&[(4096, 5714)][..], Some("MSL"), false),
        (&[(4096, 5866)], Some("MLLW"), true),
        (&[(4096, 5759)], Some("EPSG:5759"), false),
        (&[(4096, 32767), (4098, 5103)], Some("NAVD88"), false),
        (&[(4099, 9002)], None, false),
    ] {
        let raster = flat(keys);
        assert_eq!((raster.datum(), raster.positive_down()), (datum, positive_down), "{keys:?}");
    }
}

/// Both rasters have the same cells on the ground.
#[track_caller]
fn assert_alike(found: Raster, mut wanted: Raster) {
    assert!(wanted.measure().unwrap().on_globe);
    let (width, height) = wanted.grid.cell_size().unwrap();
    assert!(measures(found, width, height).warnings.is_empty());
}

#[test]
fn angles_need_no_code() {
    let coded = || keyed(45.0, 0.9, &[GEOGRAPHIC, ON_WGS_84], &[], "");
    assert_alike(keyed(45.0, 0.9, &[GEOGRAPHIC], &[], ""), coded());
    assert_alike(keyed(50.0, 1.0, &[GEOGRAPHIC, (ANGULAR_UNIT, 9105)], &[], ""), coded());
    assert_alike(keyed(162_000.0, 3240.0, &[GEOGRAPHIC, (ANGULAR_UNIT, 9104)], &[], ""), coded());
}

#[test]
fn mercator_needs_no_code() {
    let coded = |code| keyed(4e6, 1000.0, &[PROJECTED, (3072, code)], &[], "");
    let spelled =
        |numbers, name| keyed(4e6, 1000.0, &[PROJECTED, ON_WGS_84, NO_CODE, MERCATOR], numbers, name);
    assert_alike(spelled(&[], ""), coded(3395));
    assert_alike(spelled(&[(3078, -41.0)], ""), coded(3994));
    assert_alike(spelled(&[], "WGS 84 / Pseudo-Mercator"), coded(3857));
    assert_alike(
        spelled(&[(2057, 6377397.155), (2059, 299.1528128), (3083, 9e5), (3092, 0.997)], ""),
        coded(3001),
    );
}

#[test]
fn a_cited_wkt_stands_in_for_missing_keys() {
    let citation = r#"ESRI PE String = PROJCS["x",PROJECTION["Local"],UNIT["Foot",0.3048]]"#;
    measures(keyed(2e5, 10.0, &[(1024, 32767)], &[], citation), 3.048, 3.048);
}

#[test]
fn the_unit_of_height_comes_from_a_key_a_code_or_the_band() {
    assert_eq!(flat(&[(4099, 9002)]).height_unit, Some(HeightUnit::Foot));
    assert_eq!(flat(&[(4096, 6360)]).height_unit, Some(HeightUnit::UsSurveyFoot));
    assert_eq!(flat(&[PROJECTED, (3072, 2263)]).height_unit, None);
    for (name, unit) in
        [("US survey foot", Some(HeightUnit::UsSurveyFoot)), ("metre", Some(HeightUnit::Metre)), ("K", None)]
    {
        let item = format!(r#"<Item name="UNITTYPE" sample="0" role="unittype">{name}</Item>"#);
        assert_eq!(Tiff::small().text(METADATA, &item).input().raster().height_unit, unit);
    }
}

#[test]
fn control_points_place_nothing_and_a_note_says_so() {
    let points = [
        [0.0, 0.0, 0.0, 10.0, 50.0, 0.0],
        [2.0, 0.0, 0.0, 11.0, 50.1, 0.0],
        [0.0, 2.0, 0.0, 10.1, 49.0, 0.0],
    ];
    for (tiff, what) in [
        (Tiff::small().doubles(33922, &points.concat()), "3 control points"),
        (Tiff::small().doubles(50844, &[1.0; 92]), "RPC model"),
    ] {
        let raster = tiff.input().raster();
        let note =
            format!("g: did not place the grid by its {what}; gdalwarp makes a GeoTIFF that keeps its place");
        assert_eq!((raster.georeference, raster.notes), (None, vec![note]));
    }
}

#[test]
fn under_a_vertical_system_the_third_axis_scales_the_values() {
    let tiff = |key| {
        let placed =
            Tiff::small().doubles(33550, &[1.0, 1.0, 0.5]).doubles(33922, &[0.0, 0.0, 2.0, 0.0, 0.0, 100.0]);
        placed.shorts(34735, &[1, 1, 0, 1, key, 0, 1, 5703])
    };
    tiff(4096).input().gives("99.5 100 / 100.5 94.5");
    tiff(4096).scaled(2.0, 0.0).input().gives("2 4 / 6 -18");
    tiff(4098).input().gives("1 2 / 3 -9");
}

#[test]
fn text_that_is_not_utf_8_moves_no_later_key() {
    let wkt = r#"ESRI PE String = PROJCS["x",PROJECTION["Local"],UNIT["Foot",0.3048]]|"#;
    let keys = [1, 1, 0, 3, 1024, 0, 1, 32767, 1026, 34737, 13, 0, 3073, 34737, wkt.len() as u16, 13];
    let tiff = Tiff::small().projected(0).shorts(34735, &keys).text(34737, &format!("~~~~~~~~~~~~|{wkt}"));
    let latin = Vec::from_iter(tiff.bytes().into_iter().map(|byte| if byte == b'~' { 0xE9 } else { byte }));
    measures(input(latin).raster(), 3.048, 3.048);
}

#[test]
fn geokeys_hold_for_a_grid_that_a_world_file_places() {
    let tiff = Tiff::small().shorts(34735, &[1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 2222]).bytes();
    let raster = read_among(&[("g.tif", &tiff), ("g.tfw", WORLD)]).unwrap();
    assert_eq!(raster.georeference.as_ref().unwrap().epsg, Some(2222));
    measures(raster, 3.048, 6.096);
}

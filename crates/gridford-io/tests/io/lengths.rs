//! Lengths on the ground. Those on the globe are what pyproj 3.7 gives between the centres of the same cells.

use gridford_io::internal::{Placement, whole_spacing};
use gridford_io::{Crs, ReadOptions, read};

use crate::support::{Input, asc_text, input, measures, shared_data};
use crate::tiff::Tiff;

fn asc(left: f64, top: f64, size: f64) -> Input {
    input(asc_text((3, 3), left, top, size))
}

fn turned([x, x_per_col, x_per_row, y, y_per_col, y_per_row]: [f64; 6]) -> Input {
    let mut matrix = [0.0; 16];
    matrix[..8].copy_from_slice(&[x_per_col, x_per_row, 0.0, x, y_per_col, y_per_row, 0.0, y]);
    Tiff::small().doubles(34264, &matrix).input()
}

#[track_caller]
fn refusal(input: Input) -> String {
    let mut raster = input.raster();
    let error = raster.measure().unwrap_err();
    assert!(raster.grid.cols() > 1 && raster.grid.cell_size().is_none());
    error.to_string()
}

#[test]
fn a_plain_grid_gets_no_spacing() {
    let mut raster = input("5 6 7").raster();
    assert!(raster.measure().unwrap().warnings.is_empty());
    assert_eq!(raster.grid.cell_size(), None);
}

#[test]
fn a_cell_size_is_one_length_or_two() {
    for (text, width, height) in [
        ("30", 30.0, 30.0),
        ("100ft", 30.48, 30.48),
        ("10,20", 10.0, 20.0),
        ("10x20ft", 3.048, 6.096),
        ("1km x 20 m", 1000.0, 20.0),
    ] {
        let measured = measures(input("5 6 7").cell_size(text).raster(), width, height);
        assert_eq!(measured.in_feet, text.contains("ft"));
    }
}

#[test]
fn a_bare_cell_size_is_in_the_unit_of_crs_only_without_a_transform() {
    measures(input("5 6 7").crs("2222").cell_size("10").raster(), 3.048, 3.048);
    measures(asc(1e6, 2e5, 5.0).crs("2222").cell_size("10").raster(), 10.0, 10.0);
}

#[test]
fn a_system_without_a_transform_needs_a_cell_size_in_real_units() {
    assert!(refusal(input("5 6 7").crs("32633")).ends_with("give cell_size too"));
    for crs in ["4326", "3857"] {
        assert!(refusal(input("5 6 7").crs(crs).cell_size("1")).contains("at which latitudes"));
        measures(input("5 6 7").crs(crs).cell_size("30m").raster(), 30.0, 30.0);
    }
}

#[test]
fn projected_systems_are_measured_in_their_own_unit() {
    for (crs, side) in
        [("32633", 10.0), ("epsg:2222", 3.048), ("EPSG:2263", 3.048006096012), ("2314", 3.047972654)]
    {
        let measured = measures(asc(1e6, 2e5, 10.0).crs(crs).raster(), side, side);
        assert_eq!((measured.in_feet, measured.on_globe), (side < 10.0, false));
    }
}

#[test]
fn degrees_and_grads_are_measured_on_the_ellipsoid() {
    for left in [10.0, 350.0] {
        assert!(
            measures(asc(left, 61.5, 1.0).crs("4326").raster(), 55799.47039326, 111403.73432223).on_globe
        );
    }
    measures(asc(1.0, 52.0, 0.5).crs("4807").raster(), 34779.858461318, 50017.214107649);
}

#[test]
fn mercator_is_measured_on_the_ellipsoid() {
    for (crs, top, width, height) in [
        ("3857", 8.4e6, 501.34405754244, 500.53430068435),
        ("900913", 8.4e6, 501.34405754244, 500.53430068435),
        ("3395", 8.4e6, 498.82720291006, 498.86112448125),
        ("3994", -4e6, 967.96658644212, 967.89801703538),
        ("5641", 9e6, 988.30019553767, 988.28803152039),
        ("3001", 1e6, 1003.0042219569, 1002.9852498699),
        ("+proj=webmerc +datum=WGS84", 8.4e6, 501.34405754244, 500.53430068435),
    ] {
        assert!(measures(asc(1e6, top, 1000.0).crs(crs).raster(), width, height).on_globe);
    }
}

/// Python's tests hold many more systems to PROJ.
#[test]
fn a_map_keeps_its_own_metres_only_where_they_are_true() {
    for (crs, top, is_kept) in [
        ("3413", 2.2e6, true),
        ("3413", 0.0, false),
        ("5070", 2e6, false),
        ("5070", 7e5, true),
        ("4087", 6e6, false),
    ] {
        let mut raster = asc(0.0, top, 1000.0).crs(crs).raster();
        assert_eq!(raster.measure().unwrap().on_globe, !is_kept, "{crs} {top}");
        assert_eq!(raster.grid.cell_size() == Some((1000.0, 1000.0)), is_kept, "{crs} {top}");
    }
}

#[test]
fn a_projection_that_cannot_be_undone_needs_a_cell_size_unless_it_is_known_to_be_close() {
    for (crs, left, why) in [
        ("+proj=eck4", 0.0, "gridford cannot compute its projection"),
        ("+proj=moll", 3e7, "its coordinates lie off the Earth"),
    ] {
        let error = refusal(asc(left, 2e6, 1000.0).crs(crs));
        assert!(error.contains(why) && error.ends_with("cell_size"), "{error}");
        measures(asc(left, 2e6, 1000.0).crs(crs).cell_size("900m").raster(), 900.0, 900.0);
    }
    for crs in ["27200", r#"LOCAL_CS["site",UNIT["metre",1]]"#] {
        measures(asc(2.5e6, 6e6, 1000.0).crs(crs).raster(), 1000.0, 1000.0);
    }
}

#[test]
fn another_planet_is_not_measured_on_the_earth() {
    for projection in ["longlat", "merc", "eqc", "stere +lat_0=90"] {
        assert_eq!(
            refusal(asc(10.0, 20.0, 1.0).crs(&format!("+proj={projection} +R=3396190"))),
            "g: its globe, of radius 3396190 m, is not the Earth; give the size of its cells with cell_size"
        );
    }
}

#[test]
fn control_points_give_no_lengths() {
    let points = || {
        Tiff::small().doubles(33922, &[0.0, 0.0, 0.0, 5.0, 5.0, 0.0, 1.0, 1.0, 0.0, 6.0, 4.0, 0.0]).input()
    };
    assert!(refusal(points()).starts_with("g: only its 2 control points could give the size of its cells"));
    measures(points().cell_size("30m").raster(), 30.0, 30.0);
}

#[test]
fn a_compound_system_gives_a_datum_a_unit_and_a_direction() {
    use gridford_io::HeightUnit::{Metre, UsSurveyFoot};
    for (crs, datum, unit, positive_down) in [
        ("EPSG:32633+5715", "MSL", Metre, true),
        ("epsg:2264 + EPSG:6360", "NAVD88", UsSurveyFoot, false),
        ("7405", "ODN", Metre, false),
    ] {
        let raster = asc(0.0, 0.0, 1.0).crs(crs).raster();
        let found = (raster.datum(), raster.height_unit, raster.positive_down());
        assert_eq!(found, (Some(datum), Some(unit), positive_down), "{crs}");
    }
    assert!("32633+4326".parse::<Crs>().is_err() && "32633+".parse::<Crs>().is_err());
}

#[test]
fn rotated_sheared_and_south_up_grids_keep_their_sides() {
    measures(turned([500.0, 3.0, 8.0, 900.0, 4.0, -6.0]).raster(), 5.0, 10.0);
    measures(turned([500.0, 2.0, 3.0, 900.0, 0.0, -4.0]).raster(), 2.0, 5.0);
    measures(turned([10.0, 1.0, 0.0, 58.5, 0.0, 1.0]).crs("4326").raster(), 55799.47039326, 111403.73432223);
}

#[test]
fn a_rotated_grid_on_the_globe_is_measured_on_the_ground() {
    let mut raster = turned([10.0, 0.0, 0.001, 60.0, 0.001, 0.0]).crs("4326").raster();
    assert!(raster.measure().unwrap().on_globe);
    let (width, height) = raster.grid.cell_size().unwrap();
    assert!((width - 111.41).abs() < 0.02 && (height - 55.8).abs() < 0.02, "{width} {height}");
}

#[test]
fn cells_with_no_area_are_refused_and_the_grid_is_kept() {
    assert!(refusal(turned([500.0, 2.0, 2.0, 900.0, 1.0, 1.0])).contains("no area"));
    assert!(refusal(input("5 6 7").cell_size("1e-30")).contains("cell_size"));
}

#[test]
fn a_pole_may_be_overshot_by_rounding_only() {
    assert!(asc(0.0, 90.5001, 1.0).crs("4326").raster().measure().is_ok());
    assert_eq!(
        refusal(asc(0.0, 95.5, 1.0).crs("4326")),
        "g: its coordinates are said to be in degrees, but row 0 would lie at latitude 95, beyond a pole; \
         give the right system with crs"
    );
}

#[test]
fn only_numbers_that_look_like_degrees_need_a_system() {
    for (left, top, size, is_refused) in [
        (203.5, 20.9, 0.0003, true),
        (10.0, 61.5, 1.0, true),
        (0.0, 0.0009, 0.0003, true),
        (0.0, 3.0, 1.0, false),
        (0.0, 0.0, 0.5, false),
        (-0.5, 2.5, 1.0, false),
        (0.0, 0.3, 0.1, false),
        (1.0, 32.0, 10.0, false),
        (440720.0, 3750120.0, 0.5, false),
    ] {
        let error = asc(left, top, size).raster().measure().err().map(|error| error.to_string());
        assert_eq!(error.is_some_and(|it| it.contains("crs=EPSG:4326")), is_refused, "{left} {top} {size}");
        measures(asc(left, top, size).cell_size(&format!("{size}m")).raster(), size, size);
    }
}

#[test]
fn a_flag_that_contradicts_the_file_wins_with_a_note() {
    let utm = || Tiff::small().projected(32633).input();
    let raster = utm().crs("2222").raster();
    assert_eq!(raster.notes, ["g: took crs, though the file says that its coordinates are in EPSG:32633"]);
    assert_eq!(raster.georeference.as_ref().unwrap().epsg, Some(2222));
    measures(raster, 3.048, 3.048);
    assert_eq!(
        measures(utm().cell_size("30").raster(), 30.0, 30.0).notes,
        ["g: took cells of 30 by 30 m from cell_size, though the file says that its cells are 10 by 10 m"]
    );
}

#[test]
fn a_flag_that_agrees_with_the_file_gets_no_note() {
    let raster = Tiff::small().projected(32633).input().crs("32633").cell_size("10").raster();
    assert!(raster.notes.is_empty() && measures(raster, 10.0, 10.0).notes.is_empty());
    assert!(measures(asc(1e6, 2e5, 100.0).cell_size("100ft").raster(), 30.48, 30.48).notes.is_empty());
}

#[test]
fn only_360_degrees_span_the_globe() {
    let band = |cols, left, size: f64| input(asc_text((1, cols), left, 0.5 * size, size));
    assert!(band(360, -180.0, 1.0).raster().spans_the_globe());
    assert!(band(36, 0.0, 10.0).crs("4326").raster().spans_the_globe());
    assert!(band(256, -20037508.34, 156543.03).crs("3857").raster().spans_the_globe());
    assert!(!band(359, -180.0, 1.0).raster().spans_the_globe());
    assert!(!band(360, -180.0, 1.0).crs("32633").raster().spans_the_globe());
    assert!(!input(asc_text((1, 360), 0.0, 1.0, 1.0)).raster().spans_the_globe());
}

#[test]
fn an_unknown_or_unfit_system_is_an_error() {
    for text in
        ["", "EPSG:1", "99999999999", "4978", "wgs", "+proj=lnglat", "+proj=merc +k=0", "+proj=utm +units=x"]
    {
        assert!(text.parse::<Crs>().is_err(), "{text}");
    }
}

#[test]
fn the_real_files_are_measured_as_pyproj_measures_them() {
    let Some(folder) = shared_data("real") else { return };
    for (file, width, height) in [
        ("zion_srtm.tif", 73.861942073, 92.486407095),
        ("zion_nlcd2011.tif", 31.530298224787, 31.524658701788),
        ("carpentaria_tidal_flat_lidar.tif", 10.0069, 9.968644897967),
        ("sfincs_topobathy.tif", 50.0, 50.0),
    ] {
        let raster = read(folder.join(file), &ReadOptions::default()).unwrap();
        measures(raster, width, height);
    }
}

#[test]
fn an_array_is_never_called_a_file() {
    let mut options = ReadOptions::default();
    options.crs = Some("EPSG:32633".parse().unwrap());
    let grid = gridford::Grid::new(1, 2, vec![3, 5]).unwrap();
    let mut raster = Placement::plain().raster(grid, "grid", &options);
    for error in [whole_spacing(&raster).unwrap_err(), raster.measure().unwrap_err()] {
        assert!(error.to_string().starts_with("grid: neither the array nor crs says"), "{error}");
    }
}

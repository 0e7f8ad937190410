//! What a map changes: the defaults of the ground, slopes, snaps and floods.

use std::fs;

use serde_json::{Value, json};

use crate::run::{Run, gridford, gridford_in};

/// ESRI ASCII with cells of this size, whose lower left corner is at `x` and `y`.
fn map(rows: &[&str], [x, y]: [f64; 2], size: f64) -> String {
    let shape = format!("ncols {}\nnrows {}", rows[0].split(' ').count(), rows.len());
    format!("{shape}\nxllcorner {x}\nyllcorner {y}\ncellsize {size}\nNODATA_value -99\n{}\n", rows.join("\n"))
}

fn local(rows: &[&str]) -> String {
    map(rows, [5e5, 4e6], 10.0)
}

fn ask(arguments: &str, grid: &str) -> Value {
    with_files(&format!("{arguments} --json"), grid, &[]).json()
}

fn with_files(arguments: &str, grid: &str, files: &[(&str, &str)]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    gridford_in(folder.path(), arguments, grid)
}

#[track_caller]
fn assert_refused(run: Run, words: &str) {
    assert!(run.status == 2 && run.stderr.contains(words), "{}{}", run.stdout, run.stderr);
}

#[test]
fn a_map_has_the_moves_of_the_ground_and_a_plain_grid_those_of_a_game() {
    for (question, on_a_map) in [
        ("jump -", 8),
        ("tide -", 8),
        ("flood - --ridge", 8),
        ("flood - --from 0,0 --from edge", 8),
        ("flood - --from edge --max 5", 4),
        ("flood -", 4),
        ("jump - --moves 4", 4),
    ] {
        let moves = |flags: &str, grid: &str| ask(&format!("{question} {flags}"), grid)["moves"].clone();
        let found = [moves("", "1 1 1"), moves("--cell-size 5", "1 1 1"), moves("", &local(&["1 1 1"]))];
        assert_eq!(found, [4, on_a_map, on_a_map], "{question}");
    }
    assert_eq!(
        [&ask("cost -", "1 1 1")["moves"], &ask("teleport -", "1 1 1")["moves"]],
        [&json!(8), &Value::Null]
    );
}

#[test]
fn a_hollow_drains_through_a_diagonal_but_a_diagonal_dike_holds() {
    let dike = local(&["1 7 7", "7 0 7", "7 7 7"]);
    assert_eq!(ask("flood - --from edge --to 1,1", &dike)["value"], 1);
    assert_eq!(ask("flood - --from edge --max 3 --depth d.npy", &dike)["reached"], 1);
}

#[test]
fn a_boat_on_a_map_goes_round_a_corner_of_land() {
    let route =
        |flags| ask(&format!("tide - --rise 0 --moves 8 {flags}"), "-5 3 3\n-5 -5 -5")["route"].clone();
    assert_eq!(route("--cell-size 10"), json!([[0, 0], [1, 0], [1, 1], [1, 2]]));
    assert_eq!(route(""), json!([[0, 0], [1, 1], [1, 2]]));
}

#[test]
fn a_field_on_a_map_needs_a_start() {
    for question in ["cost - --field f.npy", "jump - --nearest n.npy", "flood - --max 1 --depth d.npy"] {
        assert_refused(
            with_files(question, &local(&["1 1 1"]), &[]),
            "a field on a map needs a start, as in --from",
        );
        assert_eq!(with_files(question, "1 1 1", &[]).status, 0);
    }
    assert_eq!(ask("cost - --field f.npy --cell-size 2", "S..\n...")["reached"], 6);
    assert_refused(with_files("tide - --on-foot --last-safe s.npy", &local(&["1 1 1"]), &[]), "needs --to");
}

#[test]
fn a_map_of_the_whole_globe_is_joined_at_its_sides() {
    let world = map(&["1 9 9 1"], [-180.0, -45.0], 90.0);
    let level = |flags| ask(&format!("flood - --crs 4326 {flags}"), &world)["value"].clone();
    assert_eq!(["", "--wrap", "--no-wrap"].map(level), [1, 1, 9]);
    let quarter = ask("cost - --crs 4326", &world)["length_metres"].as_f64().unwrap();
    assert_eq!((quarter / 1e3).round(), 10_019.0);
}

#[test]
fn a_walk_stops_at_a_wall_and_is_told_the_slope_that_would_do() {
    let wall = local(&["0 0 12 0"]);
    let run = gridford("cost - --walk", &wall);
    assert_eq!(run.stdout, "No route on slopes of at most 45°. With --max-slope 50.2deg there is one.\n");
    assert_eq!(ask("cost - --walk", &wall)["needs"], json!({"max_slope": 50.2}));
    for (limit, is_enough) in
        [("50.2", true), ("50.1deg", false), ("120%", true), ("119%", false), ("90°", true)]
    {
        assert_eq!(
            ask(&format!("cost - --walk --max-slope {limit}"), &wall)["reachable"],
            is_enough,
            "{limit}"
        );
    }
    let steepest = ask("cost - --walk --max-slope 60", &wall)["steepest_slope"].as_f64().unwrap();
    assert!((steepest - 1.2_f64.atan().to_degrees()).abs() < 1e-9);
}

#[test]
fn a_slope_must_be_one_and_be_for_a_walk() {
    for slope in ["91", "-5%", "steep", "30rad", "nan"] {
        assert_refused(gridford(&format!("cost - --walk --max-slope {slope}"), "1"), "a slope is an angle");
    }
    assert_refused(gridford("cost - --max-slope 30", "1"), "needs --walk");
}

#[test]
fn a_start_on_a_face_is_refused_or_snapped_to_its_foot() {
    let cliff = local(&["90 60 30 0 0"]);
    assert_refused(
        gridford("cost - --walk --from 0,2", &cliff),
        "--from 0,2 is on too steep a face; the nearest usable cell is 0,3 (--snap starts there); --max-slope allows",
    );
    assert_refused(gridford("cost - --walk --from left", &cliff), "steeper than --max-slope");
    assert_eq!(ask("cost - --walk --from 0,2 --snap", &cliff)["route"], json!([[0, 3], [0, 4]]));
}

#[test]
fn a_snap_is_by_the_ground_under_any_rule_and_tells_true_metres() {
    // At 75° N, a degree of longitude is 28.9 km, and one of latitude 111.6 km.
    let arctic = map(&["1 -99 -99", "-99 -99 1"], [20.0, 74.5], 1.0);
    for rule in ["flood", "jump", "teleport", "tide", "cost"] {
        let run = gridford(&format!("{rule} - --crs 4326 --from 1,0 --snap"), &arctic);
        assert_eq!(run.stderr, "note: --from 1,0 was moved 2 cells (57801 m) to 1,2\n", "{rule}");
    }
    // Both distances are those of GeographicLib.
    let far = gridford("flood - --crs 4326 --from lonlat:22.5,15 --snap", &arctic).stderr;
    assert!(far.contains("60 cells (6667948 m) to 1,2"), "{far}");
}

#[test]
fn a_snap_on_coordinates_of_unknown_unit_is_refused_only_if_it_is_made() {
    let unnamed = map(&["1 -99 -99", "-99 -99 1"], [20.0, 74.5], 0.01);
    assert_refused(gridford("flood - --from 1,0 --snap", &unnamed), "--crs");
    assert_eq!(gridford("flood - --from 1,2 --snap", &unnamed).status, 0);
}

#[test]
fn a_mistyped_place_is_not_snapped() {
    let grid = map(&["1 1", "1 1"], [20.0, 60.0], 1.0);
    for flags in ["", "--snap"] {
        let run = gridford(&format!("flood - --crs 4326 --from lonlat:61.5,20.5 {flags}"), &grid);
        assert!(
            run.status == 2 && run.stderr.ends_with("it would be inside, as lonlat:20.5,61.5\n"),
            "{}",
            run.stderr
        );
    }
    let pairs = [("p.csv", "from_row,from_col,to_row,to_col\n21,61,0,0\n-1,0,0,0\n")];
    let run = with_files("flood - --crs 4326 --pairs p.csv --snap", &grid, &pairs);
    assert!(run.status == 2 && run.stdout.starts_with("0: No answer.\n1: Level 1"), "{}", run.stdout);
}

#[test]
fn what_is_newly_flooded_includes_polders_and_leaves_out_the_sea() {
    let coast = local(&["-4 -1 1 -2 -2 1.5 6 -3"]);
    for goal in ["", "--to 0,3"] {
        let answer = ask(&format!("flood - --crs 32633 --from left --max 2 --depth d.npy {goal}"), &coast);
        assert_eq!(answer["newly_flooded"], json!({"reached": 4, "square_metres": 400}));
    }
    let words = with_files("flood - --crs 32633 --from left --max 2 --depth d.npy", &coast, &[]).stdout;
    assert!(
        words.starts_with("Water at level 2 covers 6 cells (600 m²), with 4 (400 m²) dry at level 0."),
        "{words}"
    );
}

#[test]
fn a_mask_over_a_sea_of_nodata_leaves_other_voids_dry() {
    let (coast, sea) = (local(&["-99 -99 1 1 8 1 -99"]), local(&["1 1 0 0 0 0 0"]));
    let run = with_files(
        "flood - --from sea.asc --max 2 --depth d.npy --json --verify",
        &coast,
        &[("sea.asc", &sea)],
    );
    assert_eq!(run.json()["reached"], 2);
}

#[test]
fn a_negative_cell_is_ground_or_a_gap_only_as_told() {
    assert_refused(gridford("jump -", "3,3,-1,3"), "cell 0,2 holds -1, which may be ground or a gap");
    let jumps = |ground| ask(&format!("jump - --ground {ground}"), "3,3,-1,3")["value"].clone();
    assert_eq!([">=0", "!=0"].map(jumps), [1, 0]);
    assert_eq!(ask("jump - --nodata -1", "3,3,-1,3")["value"], 1);
}

#[test]
fn the_codes_of_land_cover_are_not_taken_for_slowdowns() {
    let walk = |flags| {
        let arguments = format!(
            "cost examples/forest.tif --walk --to 1,1 --from 0,0 --slowdown examples/forest.tif {flags}"
        );
        crate::run::gridford_in(&crate::run::repository(), &arguments, "").stderr
    };
    assert!(walk("").contains("may be classes; if they are, give each its slowdown with --friction"));
    assert!(walk("--friction 41=1").contains("--friction leaves out the classes"));
}

#[test]
fn codes_are_told_from_slowdowns_by_their_values_before_they_are_resampled() {
    let folder = tempfile::tempdir().unwrap();
    let flat = map(&["0 0 0", "0 0 0"], [500_000.0, 4_000_000.0], 30.0);
    for (values, are_codes) in [
        ("41 42 95", true),
        ("0 41 42", true),
        ("10.0 30.0 -99", true),
        ("1 10 20", false),
        ("0 9 42", false),
        ("10.5 20 30", false),
        ("10 10 -99", false),
    ] {
        // The second lies half a cell to the left.
        for left in [500_000.0, 499_985.0] {
            fs::write(folder.path().join("s.asc"), map(&[values; 2], [left, 4_000_000.0], 30.0)).unwrap();
            let run = gridford_in(folder.path(), "cost - --walk --from 0,0 --to 1,0 --slowdown s.asc", &flat);
            let found = (run.status, run.stderr.contains("may be classes"));
            assert_eq!(found, (if are_codes { 2 } else { 0 }, are_codes), "{values}: {}", run.stderr);
        }
    }
}

#[test]
fn a_bare_level_of_a_walk_is_shown_as_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "cost - --walk --cell-size 10 --from 0,0 --levels 2 --contours c.csv";
    let run = crate::run::gridford_in(folder.path(), arguments, "1 1\n1 1\n");
    assert!(run.stdout.contains(" at 2 s."), "{}{}", run.stdout, run.stderr);
}

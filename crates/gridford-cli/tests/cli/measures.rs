//! The lengths, climbs, areas and coordinates in an answer.

use tempfile::tempdir;

use crate::run::{gridford, gridford_in, shared};

fn first_line(arguments: &str, stdin: &str) -> String {
    let run = gridford_in(tempdir().unwrap().path(), arguments, stdin);
    run.stdout.lines().next().unwrap_or_else(|| panic!("{}", run.stderr)).to_owned()
}

#[test]
fn a_route_is_as_long_as_its_steps() {
    let length =
        |flags: &str, grid| gridford(&format!("{flags} --json"), grid).json()["length_metres"].clone();
    let flat = "1 1 1 1 1 1\n1 1 1 1 1 1\n";
    assert_eq!(length("cost - --cell-size 30,40 --from 0,0 --to 1,2 --moves 8", flat), 80);
    assert_eq!(length("cost - --cell-size 20,30 --from 0,0 --to 1,2 --moves 16", flat), 50);
    assert_eq!(length("cost - --cell-size 30,40 --wrap", flat), 50);
    assert_eq!(length("cost - --cell-size 30,40 --from 0,0 --to 0,0", flat), 0);
    assert_eq!(length("tide - --cell-size 30,40 --speed 1m/s --rise 1m/s --moves 8", flat), 170);
    for flags in ["cost -", "cost - --cell-size 30 --no-route", "jump - --cell-size 30 --gap 30m"] {
        assert!(length(flags, flat).is_null(), "{flags}");
    }
}

#[test]
fn a_walk_tells_its_climb_in_the_direction_of_travel() {
    let walk = |flags: &str| first_line(&format!("cost - --walk --cell-size 500 {flags}"), "0 100 70 90");
    assert!(
        walk("").ends_with("It is 1.5 km long, with 120 m up and 30 m down. Its steepest slope is 11°."),
        "{}",
        walk("")
    );
    assert!(walk("--reverse").ends_with("with 30 m up and 120 m down. Its steepest slope is 11°."));
    assert!(walk("--height-unit ft").ends_with("with 120 ft up and 30 ft down. Its steepest slope is 3°."));
}

#[test]
fn a_passage_in_knots_is_measured_in_nautical_miles() {
    let line = |speed| first_line(&format!("tide - --cell-size 926 --rise 0 --speed {speed}"), "-5 -5 -5 -5");
    assert!(line("5kn").ends_with("It is 1.5 nmi long.") && line("5km/h").ends_with("It is 2.78 km long."));
}

#[test]
fn a_field_of_jumps_counts_ground_and_its_area() {
    let line = |flags: &str| first_line(&format!("jump - --from 0,0 --field f.npy {flags}"), "1 1 0 0 1");
    assert_eq!(line(""), "Reached 2 of 3 cells of ground. The field is in f.npy.");
    assert!(line("--cell-size 30,40").starts_with("Reached 2 of 3 cells of ground, or 2,400 m²."));
}

#[test]
fn a_flood_tells_the_land_from_the_sea() {
    let line = |grid| first_line("flood - --cell-size 2km --from 0,0 --max 2 --depth d.npy", grid);
    assert!(
        line("-9 0 2 3 1")
            .starts_with("Water at level 2 covers 3 cells (12 km²), with 1 (4 km²) dry at level 0.")
    );
    assert!(line("1 1 2 3 1").starts_with("Water at level 2 covers 3 cells (12 km²). "));
}

/// On WGS 84, the cells of 1° that are centred on the equator and on 60° N have 12,309 and 6,217 km².
#[test]
fn an_area_in_degrees_shrinks_towards_the_pole() {
    let rows = "0 9\n".repeat(62);
    let grid = format!("ncols 2\nnrows 62\nxllcenter 0\nyllcenter 0\ncellsize 1\nNODATA_value -1\n{rows}");
    let line = |flags: &str| first_line(&format!("cost - --max 0 --moves 4 --field f.npy {flags}"), &grid);
    assert!(line("--crs 4326 --from 61,1").contains("or 12,300 km²"), "{}", line("--crs 4326 --from 61,1"));
    assert!(line("--crs 4326 --from 1,1").contains("or 6,220 km²"), "{}", line("--crs 4326 --from 1,1"));
    assert!(!line("--from 1,1").contains('²'));
}

/// The counts are those of SciPy's `ndimage.label`.
#[test]
fn a_rise_of_two_metres_floods_cairns_as_labelling_does() {
    let Some(real) = shared("real") else { return };
    let cairns = real.join("cairns.tif");
    assert_eq!(
        first_line(&format!("flood '{}' --from right --max 2 --depth d.npy", cairns.display()), ""),
        "Water at level 2 covers 1,480,908 cells (109,000 km²), with 8,030 (589 km²) dry at level 0. \
         The depth is in d.npy."
    );
}

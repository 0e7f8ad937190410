//! Mistakes that users make, and what they are told.

use crate::run::{Run, gridford, gridford_in, repository};

fn example(arguments: &str) -> Run {
    gridford_in(&repository().join("examples"), arguments, "")
}

#[test]
fn a_bare_gap_that_could_be_metres_gets_a_note() {
    let stderr = |gap| example(&format!("jump forest.tif --ground >0 --no-route --gap {gap}")).stderr;
    assert_eq!(
        stderr("100"),
        "note: a gap of 100 counts cells, so it is about 3000 m; for metres, write --gap 100m\n"
    );
    assert_eq!(["100m", "29", "100 --reach disc"].map(stderr), ["", "", ""]);
}

#[test]
fn a_bare_speed_on_a_real_map_gets_a_note() {
    let stderr = |rest| example(&format!("tide {rest} --rise 1m/h --no-route")).stderr;
    assert!(stderr("tides/harbour.tif --speed 5").contains("a speed of 5 is in metres per second"));
    assert_eq!(["tides/harbour.tif --speed 5kn", "harbour.csv --speed 5"].map(stderr), ["", ""]);
}

#[test]
fn minutes_that_read_as_metres_are_told_how_to_be_written() {
    let run = example("cost jacksboro.tif --walk --max 90m");
    assert!(run.status == 2 && run.stderr.contains("minutes are written as in 90min"), "{}", run.stderr);
}

#[test]
fn a_place_outside_the_grid_is_told_what_would_be_inside() {
    for (arguments, advice) in [
        (
            "jacksboro.tif --from lonlat:84.3,36.6",
            "with a sign changed it would be inside, as lonlat:-84.3,36.6",
        ),
        ("jacksboro.tif --from lonlat:-84.3,-36.6", "as lonlat:-84.3,36.6"),
        ("jacksboro.tif --from lonlat:36.6,84.3", "as lonlat:-84.3,36.6"),
        (
            "jacksboro.tif --from lonlat:-80,30",
            "runs from lonlat:-84.413333,36.7325 to lonlat:-84.078333,36.446667",
        ),
        ("forest.tif --from 321000,4129000", "as xy:321000,4129000"),
        ("forest.tif --from 321000,4129000 --snap", "as xy:321000,4129000"),
    ] {
        let stderr = example(&format!("flood {arguments} --no-route")).stderr;
        assert!(stderr.contains(advice), "{arguments}: {stderr}");
    }
}

#[test]
fn a_drawing_with_one_mark_needs_the_other_end() {
    let stderr = |flags: &str, drawing| gridford(&format!("jump - {flags}"), drawing).stderr;
    assert_eq!(
        stderr("", "..#\n.#G"),
        "error: stdin: it has a goal but no start; mark one with S, or give --from top-left\n"
    );
    assert_eq!(
        stderr("", "S.#\n.#."),
        "error: stdin: it has a start but no goal; mark one with G, or give --to bottom-right\n"
    );
    let quiet = [("--from 0,1", "..#\n.#G"), ("--to 0,1", "S.#\n.#."), ("", "..#\n.#."), ("", "S.#\n.#G")];
    assert_eq!(quiet.map(|(flags, drawing)| stderr(flags, drawing)), ["", "", "", ""]);
    let field = gridford_in(tempfile::tempdir().unwrap().path(), "jump - --field f.npy", "S.#\n.#.");
    assert_eq!((field.status, &*field.stderr), (0, ""));
}

const TWO_SUMMITS: &str = "ncols 7\nnrows 3\nxllcorner 10\nyllcorner 46\ncellsize 1\nNODATA_value -1\n\
                           0 0 0 0 0 0 0\n2 9 6 5 7 8 3\n0 0 0 0 0 0 0\n";

#[test]
fn an_end_below_the_col_is_shown_its_summit() {
    let stderr = |ends| gridford(&format!("flood - --crs 4326 --ridge {ends}"), TWO_SUMMITS).stderr;
    assert_eq!(
        stderr("--from 1,0 --to 1,5"),
        "note: the start is the lowest cell of the route and no summit, so the pass is no key col; \
         uphill of it is a summit of 9 at 1,1 (lonlat:11.5,47.5)\n"
    );
    assert!(stderr("--from 1,1 --to 1,6").contains("the goal is the lowest cell"));
    assert_eq!(stderr("--from 1,2 --to 1,4"), "");
}

#[test]
fn two_summits_without_ridge_get_a_hint() {
    let stderr = |ends| gridford(&format!("flood - --crs 4326 {ends}"), TWO_SUMMITS).stderr;
    assert_eq!(
        stderr("--from 1,5 --to 1,1"),
        "note: both ends are at summits, so the pass is only the goal; --ridge finds their key col\n"
    );
    assert!(stderr("--from 1,4 --to 1,1").contains("both ends are at summits"));
    assert_eq!(stderr("--from 1,3 --to 1,1"), "");
}

#[test]
fn classes_of_ground_that_are_forgotten_are_refused_and_mistyped_ones_get_a_note() {
    let stderr = |flags| example(&format!("jump forest.tif --no-route --snap {flags}")).stderr;
    assert!(
        stderr("").starts_with("error: forest.tif: its values run from 41 to 71, so no cell is a gap of 0")
    );
    assert!(stderr("--ground 41,24,42").ends_with("note: --ground lists 24, which no cell holds\n"));
    assert!(!stderr("--ground 41,42").contains("--ground"));
}

#[test]
fn a_journey_from_a_start_with_no_goal_says_where_it_ends() {
    let folder = tempfile::tempdir().unwrap();
    let says_so = |flags| {
        let run = gridford_in(folder.path(), &format!("cost - --crs 4326 {flags}"), TWO_SUMMITS);
        run.stdout.contains("\nNo --to was given, so the goal is the bottom-right corner.\n")
    };
    assert!(says_so("--from 1,1"));
    assert_eq!(["", "--from 1,1 --to 1,3", "--from 1,1 --field f.npy"].map(says_so), [false; 3]);
}

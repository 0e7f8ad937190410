//! JSON, words, fields and exit codes.

use serde_json::json;

use crate::run::{command, finish, gridford, gridford_in, read_field};

const PASS: &str = "0 12 50\n99 3 4\n";

#[test]
fn json_has_the_route_its_values_and_the_pass() {
    let run = gridford("flood - --json --verify", PASS);
    let expected = r#"{"rule":"flood","moves":4,"reachable":true,"value":12,"route":[[0,0],[0,1],[1,1],[1,2]],"values":[0,12,12,12],"pass":[0,1],"verified":true}"#;
    assert_eq!((run.status, run.stdout.trim_end(), run.stderr.as_str()), (0, expected, ""));
}

#[test]
fn no_route_is_an_answer_with_status_1() {
    let run = gridford("jump - --json", "1 0 0 1");
    let expected = json!({"rule": "jump", "moves": 4, "reachable": false, "value": null, "route": [], "values": [], "needs": {"gap": 2}});
    assert_eq!((run.status, run.json()), (1, expected));
    let run = gridford("jump - --verify", "1 0 0 1");
    assert_eq!(
        (run.status, run.stdout.as_str()),
        (1, "No route with a gap of 1. A gap of 2 would do it, in 1 jump.\nVerified: there is none.\n")
    );
}

#[test]
fn no_route_leaves_the_route_out() {
    let expected = json!({"rule": "flood", "moves": 4, "reachable": true, "value": 12});
    assert_eq!(gridford("flood - --json --no-route", PASS).json(), expected);
    assert_eq!(gridford("flood - --no-route", PASS).stdout, "Level 12.\n");
}

#[test]
fn each_flag_reaches_its_rule() {
    let knight = "1 0 0\n0 0 1\n";
    let squeeze = "0 9 9\n9 0 0\n";
    for (arguments, grid, value) in [
        ("jump - --gap 2", knight, json!(1)),
        ("jump - --gap 1", knight, json!(null)),
        ("jump - --gap 1 --reach square", knight, json!(1)),
        ("jump - --gap 9 --reach line", knight, json!(null)),
        ("jump - --gap 2 --reach disc", "1 0 0\n0 0 0\n0 0 1\n", json!(1)),
        ("jump - --gap 0 --moves 8", "1 0 0\n0 1 1\n", json!(0)),
        ("jump - --ground 41,42", "41 11 42", json!(1)),
        ("jump - --ground '>=0.5'", "0.5 0.4 0.6 0.7", json!(1)),
        ("jump - --ground -1", "-1 1 -1", json!(1)),
        ("jump - --legend '#=1,.=0'", "#.#.#", json!(2)),
        ("jump - --max 1", "1 0 1 0 1", json!(null)),
        ("teleport - --leads step", "2 0 1 0", json!(2)),
        ("teleport - --format digits", "2340", json!(3)),
        ("tide - --level -2 --rise 0.5 --draft 2", "0 1 0", json!(11)),
        ("tide - --on-foot", "5 1 5", json!(null)),
        ("tide - --on-foot --wade 1", "5 1 5", json!(2)),
        ("tide - --moves 8 --no-heuristic", squeeze, json!(11)),
        ("tide - --moves 8 --corners any", squeeze, json!(1.0 + 2.0_f64.sqrt())),
        ("flood - --moves 8", squeeze, json!(0)),
        ("flood - --ridge", "9 2 1\n4 5 8\n", json!(4)),
        ("flood - --nodata 12 --nodata -1e30", PASS, json!(99)),
        ("flood - --max 11.5", PASS, json!(null)),
        ("flood - --from 1,1 --from top-right --to 1,2 --to 1,0", PASS, json!(4)),
        ("flood - --header yes", "2 2\n0 1\n1 0\n", json!(1)),
        ("flood - --header no", "2 2\n0 1\n1 0\n", json!(2)),
    ] {
        let run = gridford(&format!("{arguments} --json --verify"), grid);
        assert_eq!(run.json()["value"], value, "{arguments}");
        assert_eq!(run.status, i32::from(value.is_null()), "{arguments}");
    }
}

#[test]
fn a_drawing_marks_its_own_journey_unless_flags_say_otherwise() {
    let route = |flags| gridford(&format!("jump - --json {flags}"), "G#S.\n").json()["route"].clone();
    assert_eq!(route(""), json!([[0, 2], [0, 0]]));
    assert_eq!(route("--to top-right"), json!([[0, 2], [0, 3]]));
}

#[test]
fn snapping_is_told_on_stderr() {
    let run = gridford("jump - --snap --json", "0 1 1 0");
    assert_eq!(run.json()["route"], json!([[0, 1], [0, 2]]));
    let notes =
        "note: --from top-left was moved 1 cell to 0,1\nnote: --to bottom-right was moved 1 cell to 0,2\n";
    assert_eq!(run.stderr, notes);
}

#[test]
fn a_field_has_the_type_and_the_unreached_mark_of_its_rule() {
    let folder = tempfile::tempdir().unwrap();
    for (rule, number_type, values) in [
        ("jump --gap 0", "int32", [Some(0.0), Some(0.0), Some(-1.0), Some(-1.0)]),
        ("teleport", "int32", [Some(0.0), Some(1.0), Some(-1.0), Some(2.0)]),
        ("tide", "float64", [Some(0.0), Some(5.0), None, None]),
        ("flood", "float64", [Some(2.0), Some(4.0), None, None]),
    ] {
        let run = gridford_in(folder.path(), &format!("{rule} - --field out.npy --json"), "2 4 NaN 1");
        let reached = values.iter().flatten().filter(|&&value| value >= 0.0).count();
        let mut answer = run.json();
        assert_eq!(answer.as_object_mut().unwrap().remove("moves").is_none(), rule.starts_with("teleport"));
        assert_eq!((run.status, answer), (0, json!({"rule": rule.split(' ').next(), "reached": reached})));
        assert_eq!(read_field(&folder.path().join("out.npy")), (number_type, values.to_vec()), "{rule}");
    }
}

#[test]
fn a_field_is_whole_beside_a_route_and_without_one() {
    let folder = tempfile::tempdir().unwrap();
    for (goal, status) in [("0,1", 0), ("0,4", 1)] {
        let run = gridford_in(folder.path(), &format!("flood - --to {goal} --field out.npy"), "1 2 3 NaN 5");
        assert_eq!(run.status, status);
        assert_eq!(
            read_field(&folder.path().join("out.npy")).1,
            [Some(1.0), Some(2.0), Some(3.0), None, None]
        );
        std::fs::remove_file(folder.path().join("out.npy")).unwrap();
    }
}

#[test]
fn colour_appears_only_where_it_is_wanted() {
    let drawn = |variables: &[(&str, &str)]| {
        finish(command("jump -").envs(variables.iter().copied()), "1 1 0 1 1").stdout
    };
    assert!(drawn(&[]).contains("\nS o^~ 1 G\n"));
    assert!(drawn(&[("CLICOLOR_FORCE", "1")]).contains('\x1b'));
    assert_eq!(drawn(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), drawn(&[]));
}

#[test]
fn a_large_grid_is_not_drawn() {
    let run = gridford("jump -", &"1 ".repeat(200));
    assert_eq!(run.stdout, "0 jumps from 0,0 to 0,199, with 199 steps of walking.\n");
}

#[test]
fn info_on_a_grid_of_nodata_has_no_range() {
    let info = gridford("info - --json --nodata 7", "7 7 7").json();
    let keys = ["rows", "cols", "valid", "min", "max", "sum", "epsg", "transform"];
    assert_eq!(json!(keys.map(|key| &info[key])), json!([1, 3, 0, null, null, 0, null, null]));
}

//! Bad input: exit 2, nothing on stdout, and a message that says where, what, and what to do.

use std::fs;

use crate::run::{command, finish, gridford, gridford_in};

#[track_caller]
fn refusal(arguments: &str, grid: &str) -> String {
    let run = gridford(arguments, grid);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{arguments}");
    run.stderr.lines().find_map(|line| line.strip_prefix("error: ")).unwrap().to_owned()
}

#[test]
fn an_unusable_place_names_the_nearest_usable_cell() {
    assert_eq!(
        refusal("flood - --from 0,0 --json", "NaN 1 2"),
        "stdin: --from 0,0 is NoData; the nearest usable cell is 0,1 (--snap starts there)"
    );
    assert_eq!(
        refusal("flood - --to -1,9", "0 1 2"),
        "stdin: --to -1,9 is outside the grid; the nearest usable cell is 0,2 (--snap ends there)"
    );
    assert_eq!(
        refusal("jump - --snap", "0 0 0"),
        "stdin: --from top-left is not ground, and no other cell is (--ground says which are)"
    );
    assert_eq!(refusal("jump - --to right", "1 1 0"), "stdin: --to right has no usable cell");
}

#[test]
fn a_value_without_meaning_names_its_cell_and_a_flag() {
    assert_eq!(
        refusal("teleport -", "1 2.5 3"),
        "stdin: cell 0,1 holds 2.5, but a teleport needs a whole number (--nodata 2.5 leaves such cells out)"
    );
    assert!(refusal("tide -", "1 -inf 3").ends_with("(--nodata -inf leaves such cells out)"));
    assert_eq!(gridford("tide - --nodata -inf", "1 -inf 3").status, 1);
}

#[test]
fn a_bad_flag_is_named() {
    for (arguments, flag) in [
        ("flood - --ridge --max 3", "--max"),
        ("flood - --max nan", "--max"),
        ("flood - --moves 6", "--moves"),
        ("flood - --from middle", "--from"),
        ("jump - --gap -1", "--gap"),
        ("jump - --ground '>'", "--ground"),
        ("tide - --rise -1", "--rise"),
        ("tide - --level inf", "--level"),
        ("tide - --on-foot --draft 2", "--draft"),
        ("info - --nodata many", "--nodata"),
    ] {
        assert!(refusal(arguments, "1 1 1").contains(flag), "{arguments}");
    }
    assert!(gridford("tide - --wade 1", "1 1 1").stderr.contains("--on-foot"));
}

#[test]
fn a_bad_file_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("heights.csv"), "1,2,3\n4,5,6\n7,8\n").unwrap();
    let run = gridford_in(folder.path(), "flood heights.csv", "");
    let message = "error: heights.csv, line 3: this row has 2 values, but the rows above have 3";
    assert_eq!(run.status, 2);
    assert!(run.stderr.starts_with(message), "{}", run.stderr);
    assert!(refusal("flood missing.tif", "").starts_with("missing.tif: "));
    assert_eq!(refusal("flood -", ""), "stdin: the file is empty");
}

#[test]
fn a_failed_run_leaves_the_old_field_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.npy"), "old").unwrap();
    assert_eq!(gridford_in(folder.path(), "flood - --field out.npy --from 5,5", "1 2 3").status, 2);
    assert_eq!(gridford_in(folder.path(), "flood - --field nowhere/out.npy", "1 2 3").status, 2);
    assert_eq!(fs::read_to_string(folder.path().join("out.npy")).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn control_codes_from_the_user_never_reach_the_terminal() {
    for (arguments, grid) in [
        ("flood - --from '\x1b[2J'", "1"),
        ("flood - '--\x1b[2J'", "1"),
        ("flood '\x1b[2J'", ""),
        ("flood -", "1 \x1b[2J"),
    ] {
        let run = finish(command(arguments).env("CLICOLOR_FORCE", "1"), grid);
        assert_eq!(run.status, 2);
        assert!(!run.stderr.contains("\x1b[2J"), "{arguments:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_behind_stdout_is_a_failed_write() {
    let mut info = command("info examples/jacksboro.tif");
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = info.current_dir(crate::run::repository()).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

//! Ends that are left out, the numbers of sites, and the ways to write a place.

use std::fs;

use crate::run::{Run, gridford, gridford_in, repository};

const FLAT: &str = "1 1 1 1\n1 1 1 1\n";

fn among(files: &[(&str, &str)], arguments: &str, grid: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    gridford_in(folder.path(), arguments, grid)
}

#[test]
fn on_a_map_the_top_left_is_the_start_of_a_journey_but_of_no_field() {
    for (arguments, refusal) in [
        ("", ""),
        ("--route r.csv --corridor c.csv --picture p.png", ""),
        ("--from 1,1 --field f.csv", ""),
        ("--to 1,1", ""),
        ("--from 1,1", ""),
        ("--to 1,1 --field f.csv", "a field on a map needs a start"),
        ("--route r.csv --nearest n.csv", "a field on a map needs a start"),
        ("--to 1,1 --levels 1 --contours c.csv", "a field on a map needs a start"),
    ] {
        let run = among(&[], &format!("cost - --cell-size 10 {arguments}"), FLAT);
        assert_eq!(run.status, if refusal.is_empty() { 0 } else { 2 }, "{arguments}: {}", run.stderr);
        assert!(run.stderr.contains(refusal), "{arguments}: {}", run.stderr);
        assert_eq!(among(&[], &format!("cost - {arguments}"), FLAT).status, 0, "{arguments}");
    }
}

#[test]
fn the_picture_of_a_start_on_a_map_shows_all_that_is_reached() {
    let run = among(&[], "cost - --cell-size 10 --from 1,1 --picture p.png", FLAT);
    assert!(run.stdout.starts_with("Reached 8 of 8 cells"), "{}{}", run.stdout, run.stderr);
}

#[test]
fn sites_with_no_name_go_by_a_column_that_tells_them_apart() {
    for (columns, first, second, labels, source) in [
        ("core_id", "1", "2", ["1", "2"], "'core_id'"),
        ("fid,patchId", "1,7.0", "2,5.0", ["7", "5"], "'patchId'"),
        ("park_id,OBJECTID", "9,3", "9,4", ["3", "4"], "'OBJECTID'"),
        ("park_id,site_id", "9,3", "9,", ["0", "1"], "their order, from 0"),
        ("grid,VALID", "5,1", "6,0", ["0", "1"], "their order, from 0"),
    ] {
        let sites = format!("row,col,{columns}\n0,0,{first}\n1,3,{second}\n");
        let run =
            |flags| among(&[("s.csv", &sites)], &format!("cost - --from s.csv --network tree {flags}"), FLAT);
        assert_eq!(run("--json").json()["starts"], serde_json::json!(labels), "{columns}");
        let words = run("--nearest n.csv").stdout;
        assert!(words.contains(&format!("Sites go by {source}; --name")), "{words}");
        assert_eq!(words.contains(&format!("so its 0 is site {}.", labels[0])), labels[0] != "0", "{words}");
    }
}

#[test]
fn a_filter_does_not_make_a_shared_id_tell_sites_apart() {
    let sites = [("s.csv", "row,col,park_id,core_id\n0,0,9,1\n1,3,9,2\n")];
    let answer = among(&sites, "cost - --from s.csv:core_id=2 --to s.csv:core_id=1 --json", FLAT).json();
    assert_eq!([&answer["from"], &answer["to"]], ["2", "1"]);
}

#[test]
fn sites_go_by_the_column_that_chose_them() {
    let sites = [("s.csv", "row,col,basin_id,core_id\n0,0,1,2\n1,3,2,3\n")];
    let answer = among(&sites, "cost - --from s.csv:core_id=2 --to s.csv:core_id=3 --json", FLAT).json();
    assert_eq!([&answer["from"], &answer["to"]], ["2", "3"]);
}

#[test]
fn a_lone_point_has_no_need_of_its_id() {
    let answer = among(&[("s.csv", "row,col,fid\n0,1,1\n")], "cost - --from s.csv", FLAT).stdout;
    assert!(answer.contains(" from 0,1 to 1,3"), "{answer}");
}

#[test]
fn some_values_of_a_grid_are_a_place() {
    let cover = "41 21 41 71 41\n";
    let jump = |walls| among(&[("c.txt", cover)], &format!("jump c.txt --ground 41 --walls '{walls}'"), "");
    assert!(jump("c.txt:value=21,22").stdout.starts_with("No route. Walls seal the goal off"));
    assert!(jump("c.txt:value=>50").stdout.contains("closest at 0,2 and 0,4"));
    assert!(jump("c.txt:value=22").stderr.contains("no cell has the value '22'"));
    assert!(jump("c.txt:class=21").stderr.contains("as in FILE:value=21,22"));
    let burnt = among(&[("c.txt", "0 5 5\n")], "cost - --burn c.txt:value=0=3 --json", "1 1 1\n");
    assert_eq!(burnt.json()["value"], 3);
}

#[test]
fn a_drawing_is_no_mask() {
    let run = among(&[("m.txt", ".#..\n....\n")], "cost - --avoid m.txt", FLAT);
    assert!(run.stderr.starts_with("error: m.txt: as a place, a drawing may mean"), "{}", run.stderr);
}

#[test]
fn a_position_is_read_as_a_passage_plan_writes_it() {
    let from = |place: &str| {
        let place = shlex::try_quote(place).unwrap();
        gridford_in(&repository(), &format!("flood examples/tides/harbour.tif --from {place} --to 22,95"), "")
    };
    for place in [
        "48°42.845'N 11°43.088'W",
        "011 43.088 W, 48 42.845 N",
        "48°42′50.7″N 11°43′5.3″W",
        "48.7141N 11.7181W",
    ] {
        assert!(from(place).stdout.contains(" from 30,2 to "), "{place}");
    }
    for place in
        ["48°62'N 11°43'W", "48°42'N 11°43'S", "48.5°42'N 11°43'W", "-48°42'N 11°43'W", "48°42'N", "N°"]
    {
        assert!(from(place).stderr.contains("write degrees and minutes as in"), "{place}");
    }
    assert!(!from("048.714083N 0011.718133W").stdout.contains(" from 30,2 to "));
}

#[test]
fn the_help_opens_with_the_ends_and_the_common_flags_of_the_rule() {
    for rule in &gridford_app::rules::RULES {
        let help = gridford(&format!("{} --help", rule.name), "").stdout;
        let first =
            help.split_once("\nMore ").unwrap().0.lines().filter_map(|line| line.strip_prefix("      --"));
        let flags = Vec::from_iter(first.map(|line| line.split(' ').next().unwrap().replace('-', "_")));
        assert_eq!(
            flags,
            [&["from", "to"], rule.common, &["route", "field", "picture", "verify", "json"]].concat()
        );
    }
}

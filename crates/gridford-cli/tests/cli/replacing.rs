//! What an output does to the files around it.

use std::fs;

use tempfile::tempdir;

use crate::run::{gridford, gridford_in};

const PLACED: &str = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n3 4\n";

#[test]
fn the_image_of_a_ros_map_is_an_input() {
    let folder = tempdir().unwrap();
    let yaml = "image: m.png\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2\n";
    fs::write(folder.path().join("m.yaml"), yaml).unwrap();
    fs::write(folder.path().join("m.png"), "P2 2 1 255 254 254").unwrap();
    let run = gridford_in(folder.path(), "cost m.yaml --picture m.png", "");
    assert!(run.status == 2 && run.stderr.contains("never overwritten"), "{}", run.stderr);
}

#[test]
fn the_image_of_a_ros_map_is_an_input_in_any_encoding() {
    let folder = tempdir().unwrap();
    let yaml = b"image: k\xfcche.png\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2\n";
    fs::write(folder.path().join("m.yaml"), yaml).unwrap();
    fs::write(folder.path().join("küche.png"), "P2 2 1 255 254 254").unwrap();
    let run = gridford_in(folder.path(), "cost m.yaml --encoding latin1 --picture küche.png", "");
    assert!(run.status == 2 && run.stderr.contains("never overwritten"), "{}", run.stderr);
}

#[test]
fn overviews_and_statistics_go_with_the_file_that_they_describe() {
    let folder = tempdir().unwrap();
    for name in ["f.tif", "f.tif.ovr", "f.tif.aux.xml", "g.tif.ovr"] {
        fs::write(folder.path().join(name), "old").unwrap();
    }
    assert_eq!(gridford_in(folder.path(), "flood - --from 0,0 --field f.tif", PLACED).status, 0);
    let are_left = ["f.tif.ovr", "f.tif.aux.xml", "g.tif.ovr"].map(|name| folder.path().join(name).exists());
    assert_eq!(are_left, [false, false, true]);
}

#[test]
fn the_prj_file_of_another_dataset_is_kept() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("site.prj"), "theirs").unwrap();
    let run = gridford_in(folder.path(), "flood - --crs EPSG:32633 --field site.asc", PLACED);
    assert!(run.status == 2 && run.stderr.contains("another file's"), "{}", run.stderr);
    assert_eq!(fs::read_to_string(folder.path().join("site.prj")).unwrap(), "theirs");
}

#[test]
fn a_system_that_a_prj_file_would_misplace_is_refused() {
    let folder = tempdir().unwrap();
    let run = gridford_in(folder.path(), "flood - --crs EPSG:5514 --field k.asc", PLACED);
    assert!(run.status == 2 && run.stderr.contains("name a .tif file"), "{}", run.stderr);
}

#[test]
fn an_empty_flood_says_why() {
    let folder = tempdir().unwrap();
    let run = gridford_in(folder.path(), "flood - --from 0,0 --max 2 --depth d.tif", PLACED);
    assert!(run.stderr.contains("warning: every start lies above --max"), "{}", run.stderr);
}

#[test]
fn rising_water_says_what_depth_would_do() {
    let needs = |options: &str| {
        gridford(&format!("tide - --json {options}"), "0,2,0\n0,2,0").json()["needs"].to_string()
    };
    assert_eq!(needs("--rise 0 --level 2.5"), r#"{"draft":0.5}"#);
    assert_eq!(needs("--rise 0 --level 1"), r#"{"level":3}"#);
    assert_eq!(needs("--on-foot --rise 0.5"), r#"{"wade":1.5}"#);
}

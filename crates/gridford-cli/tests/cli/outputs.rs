//! Files, pictures, reasons for no route, help and completions.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::run::{command, finish, gridford, gridford_in, read_field, repository};

const POLDER: &str = "ncols 4\nnrows 1\nxllcorner 5\nyllcorner 52\ncellsize 0.001\n-1 1.5 4 -2\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// Each file's name and bytes.
fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files = Vec::from_iter(paths.map(|path| (path.display().to_string(), fs::read(&path).unwrap())));
    files.sort();
    files
}

fn dem() -> String {
    format!("'{}'", repository().join("examples/jacksboro.tif").display())
}

#[test]
fn every_format_holds_the_same_field_whatever_the_threads() {
    let folder = tempdir().unwrap();
    let written = |name: String, threads| {
        let arguments =
            format!("cost {} --walk --from 0,0 --max 20000 --field {name} --threads {threads}", dem());
        assert_eq!(gridford_in(folder.path(), &arguments, "").stderr, "");
        folder.path().join(name)
    };
    let wanted = read_field(&written("f.npy".into(), 1)).1;
    assert!(wanted.contains(&None));
    for ending in ["tif", "asc", "csv"] {
        let [one, many] = [1, 4].map(|threads| written(format!("{threads}.{ending}"), threads));
        assert!(
            fs::read(&one).unwrap() == fs::read(many).unwrap() && read_field(&one).1 == wanted,
            "{ending}"
        );
    }
}

#[test]
fn low_ground_behind_a_dike_stays_dry() {
    let folder = tempdir().unwrap();
    let run = gridford_in(folder.path(), "flood - --from 0,0 --max 2 --depth d.csv --json", POLDER);
    assert_eq!(
        run.json(),
        json!({"rule": "flood", "moves": 4, "reached": 2, "above_zero": {"reached": 1}, "newly_flooded": {"reached": 1}})
    );
    assert_eq!(fs::read_to_string(folder.path().join("d.csv")).unwrap(), "3,0.5,NaN,NaN\n");
}

#[test]
fn a_prj_file_is_carried_through_unchanged() {
    let prj = "Projection STATEPLANE\nFipszone 3104\nUnits FEET\n";
    let folder = folder_with(&[("in.asc", POLDER), ("in.prj", prj)]);
    assert_eq!(gridford_in(folder.path(), "flood in.asc --from 0,0 --field out.asc", "").status, 0);
    assert_eq!(fs::read_to_string(folder.path().join("out.prj")).unwrap(), prj);
}

#[test]
fn a_value_that_looks_like_nodata_is_not_lost() {
    let folder = tempdir().unwrap();
    gridford_in(folder.path(), "flood - --field f.asc", "-9999,NaN,3");
    assert_eq!(read_field(&folder.path().join("f.asc")).1, [Some(-9999.0), None, None]);
}

#[test]
fn a_refused_output_changes_no_file() {
    let files = [
        ("in.txt", POLDER),
        ("in.prj", "EPSG:4326"),
        ("bare.asc", POLDER),
        ("old.prj", "x"),
        ("f.csv", "1,1"),
    ];
    let folder = folder_with(&files);
    let before = contents(folder.path());
    for (arguments, cause) in [
        ("flood in.txt --field in.asc --crs 4269", "in.asc: it would share in.prj with an input"),
        ("flood bare.asc --field old.asc", "old.prj would give it a coordinate system that the grid lacks"),
        (
            "flood bare.asc --field a.tif --route r.gpx",
            "it names no coordinate system; give the system with --crs",
        ),
        ("flood in.txt --field a.csv --route ./a.csv", "--field and --route name the same file"),
        ("cost in.txt --friction f.csv --route f.csv", "this is the input"),
        ("flood in.txt --route r.kml", "must end in .csv, .gpx, .geojson, .json or .gpkg"),
        ("flood in.txt --picture p.jpg", "the name of a picture must end in .png"),
        ("flood in.txt --depth d.tif", "--max"),
        (
            "flood bare.asc --crs '+proj=ortho +R=6371000 +x_0=9e6' --from 0,0 --field a.tif --route r.gpx",
            "not on the Earth",
        ),
    ] {
        let run = gridford_in(folder.path(), arguments, "");
        assert!(run.status == 2 && run.stderr.contains(cause), "{arguments}: {}", run.stderr);
        assert_eq!(contents(folder.path()), before, "{arguments}");
    }
}

#[cfg(unix)]
fn in_shell(folder: &Path, script: &str) -> crate::run::Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"gridford() {{ "$GRIDFORD" "$@"; }}; {script}"#)]).current_dir(folder);
    finish(shell.env("GRIDFORD", env!("CARGO_BIN_EXE_gridford")), "")
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_every_old_file() {
    let folder = folder_with(&[("f.tif", "old"), ("p.png", "old")]);
    let before = contents(folder.path());
    let script =
        format!("ulimit -f 200; gridford flood {} --from 0,0 --max 500 --field f.tif --picture p.png", dem());
    let run = in_shell(folder.path(), &script);
    assert_eq!((run.status, &*run.stderr), (2, "error: p.png: file too large; nothing was written\n"));
    assert_eq!(contents(folder.path()), before);
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_on_standard_input_is_not_overwritten() {
    let folder = folder_with(&[("in.asc", POLDER)]);
    assert!(
        in_shell(folder.path(), "gridford flood - --field in.asc < in.asc")
            .stderr
            .contains("this is the input")
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [format!("flood {} --json", dem()), "completions zsh".into(), "cost --help".into()] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(&arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[test]
fn no_route_comes_with_its_reason() {
    let closest = "the two sides come closest at 0,0 and 0,2.";
    let crossing = |over| json!({"crossing": {"from": [0, 0], "to": [0, 2], "over": over}});
    for (arguments, grid, words, needs) in [
        ("tide -", "1,NaN,1", format!("No route. NoData cuts the goal off; {closest}"), crossing("nodata")),
        (
            "flood - --avoid 0,1",
            "1,1,1",
            format!("No route. Cells to avoid cut the goal off; {closest}"),
            crossing("avoid"),
        ),
        (
            "cost - --max 1",
            "1,1,1",
            "No route within --max 1. A limit of 2 would do it.".into(),
            json!({"max": 2}),
        ),
        (
            "tide - --on-foot",
            "-2,5,5",
            "No route on foot, wading at most 0. The start 0,0 is under water, at a depth of 2.".into(),
            json!({"dry_start": {"cell": [0, 0], "depth": 2}}),
        ),
    ] {
        assert_eq!(gridford(arguments, grid).stdout.trim_end(), words);
        assert_eq!(gridford(&format!("{arguments} --json"), grid).json()["needs"], needs);
    }
}

#[test]
fn without_a_route_its_file_is_empty() {
    let folder = folder_with(&[("r.csv", "old")]);
    let run = gridford_in(folder.path(), "flood - --route r.csv", "1,NaN,1");
    assert!(run.status == 1 && run.stdout.ends_with("The route in r.csv is empty.\n"));
    assert_eq!(fs::read_to_string(folder.path().join("r.csv")).unwrap(), "row,col,value\n");
}

#[test]
fn a_picture_of_any_grid_has_a_modest_size_and_changes_no_answer() {
    let folder = tempdir().unwrap();
    let grids = [
        "7".into(),
        "1,".repeat(50_000) + "1",
        "1\n".repeat(50_000),
        "1e-300,1e300,1".into(),
        "1,NaN,1".into(),
    ];
    for (rule, grid) in
        ["jump", "tide", "flood", "cost"].into_iter().flat_map(|rule| grids.iter().map(move |it| (rule, it)))
    {
        let drawn = gridford_in(folder.path(), &format!("{rule} - --header no --json --picture p.png"), grid);
        assert_eq!(drawn.json(), gridford(&format!("{rule} - --header no --json"), grid).json());
        let png = fs::read(folder.path().join("p.png")).unwrap();
        let sides = [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()));
        assert!(sides.iter().all(|side| (200..1300).contains(side)), "{rule}: {sides:?}");
        fs::remove_file(folder.path().join("p.png")).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn every_command_has_an_example_in_its_help_that_works() {
    let (folder, examples) = (tempdir().unwrap(), repository().join("examples"));
    for name in ["level.txt", "room.txt", "harbour.csv", "cover.txt", "forest.tif", "huts.csv", "lava/1.in"] {
        fs::copy(examples.join(name), folder.path().join(name.trim_start_matches("lava/"))).unwrap();
    }
    for name in ["harbour.tif", "harbour-tides.csv", "flat.tif", "flat-floods.tif"] {
        let short = name.split_once('-').map_or(name, |parts| parts.1);
        fs::copy(examples.join("tides").join(name), folder.path().join(short)).unwrap();
    }
    fs::copy(examples.join("jacksboro.tif"), folder.path().join("dem.tif")).unwrap();
    for name in ["", "jump", "teleport", "tide", "flood", "cost", "judge", "info", "completions"] {
        let help = gridford(&format!("{name} --help"), "").stdout;
        let shown =
            Vec::from_iter(help.lines().filter(|line| line.starts_with(&format!("  gridford {name}"))));
        assert!(!shown.is_empty(), "{name}");
        for example in shown {
            let run = in_shell(folder.path(), example);
            assert_eq!((run.status, &*run.stderr), (0, ""), "{example}");
        }
    }
    assert!(fs::read_to_string(folder.path().join("gridford.bash")).unwrap().contains("--picture"));
}

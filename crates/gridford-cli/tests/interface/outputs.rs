//! What programs read: the keys of JSON and GeoJSON, the columns of CSV, and the exit status.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use gridford_cli::internal::Status;
use serde_json::Value;
use tempfile::TempDir;

use crate::snapshot::{self, Lines};

const FILES: [(&str, &str); 16] = [
    ("bar.asc", "ncols 3\nnrows 1\nxllcorner 500000\nyllcorner 0\ncellsize 10\n-5 1 -5"),
    ("flat.csv", "1,1,1"),
    ("gap.csv", "1,0,0,1"),
    ("cut.csv", "1,NA,1"),
    ("wall.csv", "1,inf,1"),
    ("none.csv", "NA,NA"),
    ("pairs.csv", "from_row,from_col,to_row,to_col\n0,0,0,2\n0,0,9,9"),
    ("dated.csv", "time,level_m\n2026-06-01 00:00Z,0\n2026-06-01 02:00Z,4\n2026-06-01 04:00Z,0"),
    ("turns.csv", "Datum: MLLW\ntime,level_m,type\n2026-06-01 00:00,0,L\n2026-06-01 06:00,4,H"),
    ("feet.asc", "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1"),
    ("feet.prj", "Projection UTM\nZone 33\nDatum WGS84\nUnits METERS\nZunits FEET"),
    ("sill.csv", "0,5,5"),
    ("link.csv", "from_row,from_col,to_row,to_col,one_way\n0,0,0,2,1"),
    ("named.csv", "name,from_row,from_col,to_row,to_col\nover,0,0,0,2"),
    ("sites.csv", "name,row,col\nFord,0,0\nMill,0,2"),
    ("bare.csv", "seconds,level_m\n0,0\n7200,4\n14400,0"),
];

const BOAT: &str = "tide bar.asc --crs 32633 --speed 1m/s --table dated.csv";
const DEPART: &str = "--depart 2026-06-01T00:00";

/// Runs that between them give each key, with each type that it can have, by the kind of answer.
fn runs() -> Vec<(&'static str, String)> {
    let plain = [
        ("journey", "cost flat.csv --verify"),
        ("journey", "cost flat.csv --cell-size 10"),
        ("journey", "cost gap.csv --walk --cell-size 10"),
        ("journey", "cost gap.csv --walk --cell-size 10 --max-slope 1"),
        ("journey", "cost gap.csv --walk --cell-size 1.5 --model minetti"),
        ("journey", "teleport flat.csv"),
        ("journey", "flood flat.csv"),
        ("journey", "flood flat.csv --max 0"),
        ("journey", "jump gap.csv"),
        ("journey", "jump gap.csv --gap 1m --cell-size 10"),
        ("journey", "cost cut.csv"),
        ("journey", "cost wall.csv"),
        ("journey", "cost flat.csv --avoid 0,1"),
        ("journey", "tide flat.csv --on-foot --level 5"),
        ("journey", "tide flat.csv --on-foot"),
        ("journey", "tide flat.csv --rise 0"),
        ("journey", "tide flat.csv --rise 0 --level 1.5"),
        ("journey", "cost flat.csv --from sites.csv --to sites.csv"),
        ("journey", "cost cut.csv --links link.csv"),
        ("journey", "cost cut.csv --links link.csv --from 0,2 --to 0,0"),
        ("journey", "cost flat.csv --heights sill.csv --climb 0 --drop 0"),
        ("journey", "cost flat.csv --heights sill.csv --climb 0 --drop 0 --from 0,2 --to 0,0"),
        ("sites", "cost flat.csv --cell-size 10 --from sites.csv --matrix out.csv --network tree --verify"),
        ("sites", "cost cut.csv --from sites.csv --matrix out.csv"),
        ("areas", "cost flat.csv --cell-size 10 --from 0,0 --levels 10 --contours out.gpkg"),
        ("areas", "jump gap.csv --gap 2 --patches out.csv"),
        ("value", "flood flat.csv --no-route"),
        ("value", "flood cut.csv --no-route"),
        ("field", "flood flat.csv --field out.npy --verify"),
        ("field", "flood bar.asc --crs 32633 --from left --max 2 --depth out.npy"),
        ("journey", "flood bar.asc --crs 32633"),
        ("field and journey", "cost flat.csv --field out.npy --to 0,2"),
        ("last safe", "tide flat.csv --on-foot --last-safe out.npy"),
        ("pair", "flood flat.csv --pairs pairs.csv --verify"),
        ("pair", "flood flat.csv --pairs named.csv"),
        ("info", "info none.csv"),
        ("info", "info bar.asc --crs 32633 --nodata 1"),
        ("info", "info feet.asc"),
        ("info", "info bar.asc --crs EPSG:32633+5715"),
        ("passage", "tide bar.asc --crs 32633 --speed 1m/s --table turns.csv --depart 2026-06-01T00:00"),
        ("passage", "tide bar.asc --crs 32633 --speed 1m/s --table bare.csv --depart 0 --windows"),
        ("passage", "tide bar.asc --crs 32633 --speed 1m/s --table bare.csv --arrive-by 60"),
        (
            "passage",
            "tide bar.asc --crs 32633 --speed 1m/s --table bare.csv --depart 7200 --on-foot --from 0,1 --to 0,1",
        ),
    ];
    let passages = [
        format!("{BOAT} {DEPART} --windows"),
        format!("{BOAT} {DEPART} --from 0,0 --to 0,0"),
        format!("{BOAT} --depart 2026-06-01T02:00 --on-foot --from 0,1 --to 0,1"),
        format!("{BOAT} {DEPART} --draft 3.5"),
        format!("{BOAT} --depart 2026-06-01T03:59:55"),
        format!("{BOAT} --arrive-by 2026-06-01T00:01"),
    ];
    let plain = plain.map(|(kind, words)| (kind, words.to_owned()));
    plain.into_iter().chain(passages.map(|words| ("passage", words))).collect()
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    FILES.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn run(folder: &Path, words: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_gridford")).args(words.split(' ')).current_dir(folder).output().unwrap()
}

/// A line for each key, and each type that it has. Text that is one of a few words gets a line for that.
fn keys(path: &str, value: &Value, lines: &mut Lines) {
    let is_a_choice = [".rule", ".over", ".curve", "geometry.type"].iter().any(|key| path.ends_with(key));
    let kind = match value {
        Value::Null => "null".to_owned(),
        Value::Bool(_) => "boolean".to_owned(),
        Value::Number(_) => "number".to_owned(),
        Value::String(_) if is_a_choice => value.to_string(),
        Value::String(_) => "string".to_owned(),
        Value::Array(items) => return items.iter().for_each(|item| keys(&format!("{path}[]"), item, lines)),
        Value::Object(map) => {
            return map.iter().for_each(|(key, it)| keys(&format!("{path}.{key}"), it, lines));
        }
    };
    lines.insert(format!("{path}: {kind}"));
}

#[test]
fn answers_have_the_recorded_keys() {
    let (folder, mut lines) = (folder(), Lines::new());
    for (kind, words) in runs() {
        let Output { stdout, stderr, .. } = run(folder.path(), &format!("{words} --json"));
        assert!(!stdout.is_empty(), "{words}: {}", String::from_utf8_lossy(&stderr));
        for line in String::from_utf8(stdout).unwrap().lines() {
            keys(&format!("{kind} "), &serde_json::from_str(line).unwrap(), &mut lines);
        }
    }
    snapshot::compare("json.txt", &lines);
}

#[test]
fn routes_have_the_recorded_properties_and_columns() {
    let (folder, mut lines) = (folder(), Lines::new());
    let written = |words: &str, name: &str| {
        let output = run(folder.path(), &format!("{words} --route {name}"));
        assert!(matches!(output.status.code(), Some(0 | 1)), "{words}: {output:?}");
        fs::read_to_string(folder.path().join(name)).unwrap()
    };
    let passage = format!("{BOAT} {DEPART}");
    for words in ["flood bar.asc --crs 32633", "flood bar.asc --crs 32633 --max 0", &passage] {
        let collection: Value = serde_json::from_str(&written(words, "out.geojson")).unwrap();
        for (index, feature) in collection["features"].as_array().unwrap().iter().enumerate() {
            keys(if index == 0 { "geojson line " } else { "geojson point " }, feature, &mut lines);
        }
    }
    for words in ["flood flat.csv", "flood bar.asc", "flood bar.asc --crs 32633", &passage] {
        let table = written(words, "out.csv");
        lines.insert(format!("csv: {}", table.lines().next().unwrap()));
    }
    snapshot::compare("routes.txt", &lines);
}

#[test]
fn each_outcome_has_the_recorded_exit_status() {
    let folder = folder();
    let outcomes = [
        ("an answer", "flood flat.csv"),
        ("a field", "flood cut.csv --field out.npy"),
        ("help", "--help"),
        ("no route", "flood cut.csv"),
        ("a missing file", "flood absent.csv"),
        ("an unknown flag", "flood flat.csv --absent"),
        ("an unusable end", "flood flat.csv --to 9,9"),
        ("an unusable end among pairs", "flood flat.csv --pairs pairs.csv"),
        ("a failed write", "flood flat.csv --field absent/out.npy"),
    ];
    let status = |words| run(folder.path(), words).status.code().unwrap();
    let mut lines = Lines::from(outcomes.map(|(outcome, words)| format!("{}: {outcome}", status(words))));
    // No input makes a proof fail.
    lines.insert(format!("{}: a failed proof", Status::Unproven as u8));
    snapshot::compare("exit-status.txt", &lines);
}

//! Many journeys on one grid.

use std::fs;

use serde_json::{Value, json};

use crate::run::{Run, gridford_in, shared};

fn with_pairs(arguments: &str, pairs: &str, grid: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pairs.csv"), pairs).unwrap();
    gridford_in(folder.path(), &format!("{arguments} --pairs pairs.csv"), grid)
}

fn lines(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_journey_has_a_line_and_the_worst_gives_the_status() {
    let (grid, pairs) = ("1 1 NA 1", ["0,0,0,1\n", "0,0,0,3\n", "0,2,0,0\n"]);
    let run = with_pairs("cost - --json --no-route", &pairs.concat(), grid);
    let error = "the start 0,2 is NoData; the nearest usable cell is 0,1 (--snap starts there)";
    let expected = [
        json!({"rule": "cost", "moves": 8, "index": 0, "reachable": true, "value": 1}),
        json!({"rule": "cost", "moves": 8, "index": 1, "reachable": false, "value": null}),
        json!({"rule": "cost", "moves": 8, "index": 2, "reachable": false, "value": null, "error": error}),
    ];
    assert_eq!(lines(&run), expected);
    assert_eq!([1, 2, 3].map(|count| with_pairs("cost -", &pairs[..count].concat(), grid).status), [0, 1, 2]);
    assert_eq!(with_pairs("cost - --snap", pairs[2], grid).stdout, "0: Cost 1 from 0,1 to 0,0, in 1 step.\n");
}

#[test]
fn a_name_goes_with_its_answer_and_its_error_as_text() {
    let grid = "ncols 3\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 10\n1 2 3";
    let pairs = "name,from_x,from_y,to_x,to_y\n=A1,505,905,525,905\n\x1b[2J\u{9b},505,905,535,905\n";
    let (run, escaped) = (with_pairs("flood -", pairs, grid), r"\u{1b}[2J\u{9b}");
    assert!(run.stdout.starts_with("0 (=A1): Level 3 from 0,0 to 0,2"), "{}", run.stdout);
    assert!(run.stdout.ends_with(&format!("\n1 ({escaped}): No answer.\n")), "{}", run.stdout);
    let error = format!("pairs.csv, journey 1 ({escaped}): the goal xy:535,905");
    assert!(run.stderr.contains(&error), "{}", run.stderr);
    let answers = lines(&with_pairs("flood - --json", pairs, grid));
    assert_eq!([&answers[0]["name"], &answers[1]["name"]], ["=A1", escaped]);
}

#[test]
fn every_rule_answers_pairs_as_it_answers_one_journey_on_any_threads() {
    let value = |row: usize, col: usize| (1 + (row * 7 + col * col) % 5).to_string();
    let grid =
        Vec::from_iter((0..20).map(|row| Vec::from_iter((0..40).map(|col| value(row, col))).join(" ")))
            .join("\n");
    let ends = Vec::from_iter(
        (0..600).map(|at| (format!("{},{}", at % 20, at * 7 % 40), format!("{},{}", at / 30, at * 3 % 37))),
    );
    let pairs: String = ends.iter().map(|(start, goal)| format!("{start},{goal}\n")).collect();
    for rule in ["cost", "flood", "tide", "teleport --leads step", "jump --ground 1,2 --snap"] {
        let run = |threads| with_pairs(&format!("{rule} - --json --threads {threads}"), &pairs, &grid);
        let (one, many) = (run(1), run(4));
        assert_eq!((&one.stdout, one.status), (&many.stdout, many.status));
        let lines = lines(&one);
        assert_eq!(lines.len(), ends.len());
        for (index, (start, goal)) in ends.iter().enumerate().step_by(75) {
            let mut alone =
                crate::run::gridford(&format!("{rule} - --json --from {start} --to {goal}"), &grid).json();
            alone["index"] = index.into();
            assert_eq!(lines[index], alone);
        }
    }
}

#[test]
fn every_moving_ai_scenario_gives_its_published_length() {
    let Some(folder) = shared("movingai") else { return };
    for map in ["16room_000", "Berlin_0_256", "arena2", "den520d", "maze512-4-0", "random512-25-0"] {
        let run =
            gridford_in(&folder, &format!("cost {map}.map --pairs {map}.map.scen --json --no-route"), "");
        let scenario = fs::read_to_string(folder.join(format!("{map}.map.scen"))).unwrap();
        let lengths =
            scenario.lines().skip(1).filter_map(|line| line.split_whitespace().last()?.parse().ok());
        let (lengths, lines): (Vec<f64>, _) = (lengths.collect(), lines(&run));
        assert_eq!((run.status, lines.len()), (0, lengths.len()), "{map}");
        for (line, published) in lines.iter().zip(lengths) {
            // Lengths are published to six figures.
            assert!((line["value"].as_f64().unwrap() - published).abs() <= 1e-5 * published, "{map}: {line}");
        }
    }
}

/// So many long journeys are prepared for: by a subgoal graph among the walls, and by landmarks over the friction.
#[test]
fn many_long_journeys_are_proven_and_have_the_values_of_a_few_on_any_threads() {
    let is_a_wall = |row: usize, col: usize| row % 6 == 3 && !(col + 5 * row).is_multiple_of(17);
    let ends = |at: usize| format!("{},{},{},{}\n", at % 3, at * 7 % 40, 36 + at % 2 * 2, at * 11 % 40);
    let [few, many] = [4, 120].map(|count| String::from_iter((0..count).map(ends)));
    for frictions in [1, 4] {
        let cell = |at: usize| match (at / 40, at % 40) {
            (row, col) if is_a_wall(row, col) => format!("NA{}", if col == 39 { '\n' } else { ' ' }),
            (row, col) => format!("{}{}", 1 + (row * col) % frictions, if col == 39 { '\n' } else { ' ' }),
        };
        let grid = String::from_iter((0..1600).map(cell));
        let run =
            |flags: &str, pairs: &str| lines(&with_pairs(&format!("cost - --json {flags}"), pairs, &grid));
        let proven = run("--verify --threads 1", &many);
        assert!(
            proven.len() == 120 && proven.iter().all(|it| it["verified"] == true && it["reachable"] == true)
        );
        assert_eq!(run("--verify --threads 3", &many), proven);
        for (alone, among_many) in run("--no-route", &few).iter().zip(run("--no-route --verify", &many)) {
            let [alone, among_many] = [alone, &among_many].map(|it| it["value"].as_f64().unwrap());
            assert!((alone - among_many).abs() <= 1e-12 * alone);
        }
    }
}

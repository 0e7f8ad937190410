//! Other walkers: models of slopes, and speeds.

use crate::run::{Run, gridford, gridford_in};

/// It rises 20 m and falls 10 m, in two steps of 100 m.
const HILL: &str = "0,20,10\n";

fn walk(flags: &str, heights: &str) -> Run {
    gridford(&format!("cost - --walk --cell-size 100m --moves 8 {flags}"), heights)
}

#[test]
fn an_answer_is_in_the_unit_of_its_model() {
    for (model, words, unit) in [
        ("naismith", "A walk of 4 min 4 s from", "seconds"),
        ("Minetti", "A walk of 900 J/kg from", "J/kg"),
        ("wheels", "Cost 547 (metres on the flat) from", "metres on the flat"),
    ] {
        let told = walk(&format!("--model {model}"), HILL).stdout;
        assert!(told.starts_with(words) && told.contains("with 20 m up and 10 m down"), "{told}");
        let json = walk(&format!("--model {model} --json"), HILL).json();
        assert!(json["unit"] == unit && json["ascent"] == 20 && json["descent"] == 10, "{json}");
    }
}

#[test]
fn a_speed_is_that_on_the_flat() {
    assert!(walk("--speed 3km/h", "5,5\n").stdout.starts_with("A walk of 2 min 0 s"));
    assert!(walk("--speed 4", "5,5\n").stderr.contains("a speed of 4 is in metres per second"));
}

#[test]
fn what_does_not_go_with_a_model_is_refused() {
    for (flags, words) in [
        (
            "--model herzog --speed 4km/h",
            "--speed is for a walk that is timed, but the model herzog counts J/kg",
        ),
        (
            "--model wheels --max 1h",
            "--max is a duration, but values are seconds only for a walk whose model",
        ),
        ("--model toblr", "there is no such file, and the models are tobler, naismith, "),
        ("--speed -4km/h", "--speed must be finite and more than 0"),
    ] {
        let run = walk(flags, HILL);
        assert!(run.status == 2 && run.stderr.contains(words), "{}", run.stderr);
    }
    assert!(gridford("cost - --model tobler", HILL).stderr.contains("--model is for a walk"));
}

#[test]
fn a_model_that_closes_every_way_is_named() {
    let words = "No route. Every way has a slope that the model minetti does not allow. It covers slopes of up to 45%, or 24°.";
    assert_eq!(walk("--model minetti", "0,50\n").stdout.trim_end(), words);
    assert_eq!(walk("--model minetti --json", "0,50\n").json()["needs"]["wider_model"], true);
}

#[test]
fn a_table_of_costs_is_not_timed_and_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.csv"), "slope (%),cost\n-10,1\n30,5\n").unwrap();
    let run = |flags| {
        gridford_in(folder.path(), &format!("cost - --walk --cell-size 100m --model m.csv {flags}"), HILL)
    };
    assert!(run("").stdout.starts_with("Cost 500 from"));
    assert!(
        run("--reverse")
            .stdout
            .starts_with("No route. Every way has a slope that the model does not allow.\n")
    );
    assert!(
        run("--max 1h").stderr.contains("--max is a duration, but the model counts in a unit of its own")
    );
    assert_eq!(run("--route m.csv").status, 2);
}

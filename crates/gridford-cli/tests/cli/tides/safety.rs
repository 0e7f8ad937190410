//! What a table leaves unknown, and where a traveller may not be.

use serde_json::json;

use super::{BOAT, Coast, MIDNIGHT, TABLE};
use crate::run::{Run, shared};

#[track_caller]
fn assert_refused(run: Run, words: &[&str]) {
    assert!(
        run.status == 2 && words.iter().all(|it| run.stderr.contains(it)),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

/// A coast whose table has these rows of hours, levels and any marks.
fn coast_with(rows: &str) -> Coast {
    let coast = Coast::new();
    let header = if rows.contains(['H', 'L']) { "hours,level_m,type" } else { "hours,level_m" };
    coast.put("tides.csv", &format!("{header}\n{}\n", rows.replace(' ', "\n")));
    coast
}

/// The hours after the departure at which the bar is reached, to the nearest second.
#[track_caller]
fn at_the_bar(coast: &Coast, more: &str) -> f64 {
    let answer = coast.boat(&format!("{more} --verify --json")).json();
    answer["values"][1].as_f64().unwrap_or_else(|| panic!("{answer}")).round() / 3600.0
}

#[test]
fn highs_and_lows_follow_a_cosine_with_or_without_their_marks() {
    for rows in ["0,0,L 6,4,H 12,0,L", "0,0 6,4 12,0", "0,0 6,4 12,2 17,2 23,1"] {
        assert_eq!(at_the_bar(&coast_with(rows), "--depart 0"), 2.0, "{rows}");
    }
}

#[test]
fn rows_that_could_be_either_need_a_curve() {
    let coast = coast_with("0,0 6,4 12,5 18,1");
    assert_refused(coast.boat("--depart 0"), &["tides.csv: ", "--curve cosine", "--curve linear"]);
    let hours = ["cosine", "linear"].map(|curve| at_the_bar(&coast, &format!("--depart 0 --curve {curve}")));
    assert_eq!(hours, [2.0, 1.5]);
}

#[test]
fn a_boat_has_the_lowest_water_where_a_low_is_missing() {
    for (rows, curve) in [
        ("0,0,L 6,4,H 18,5,H 24,0,L", ""),
        ("0,0 6,4 18,5 24,0", "--curve cosine"),
        ("0,0 6,4 18,4 24,0", ""),
    ] {
        assert_eq!(at_the_bar(&coast_with(rows), &format!("--depart 7 {curve}")), 11.0, "{rows}");
    }
}

#[test]
fn every_part_of_an_answer_rests_on_the_worst_water_in_a_gap() {
    let coast = coast_with("0,0,L 6,4,H 18,4,H 24,0,L");
    let run = coast.boat("--depart 5 --windows --json");
    let ends = |window: &serde_json::Value| {
        ["since", "until"].map(|end| window[end]["value"].as_f64().unwrap().round())
    };
    let windows = Vec::from_iter(run.json()["windows"].as_array().unwrap().iter().map(ends));
    assert_eq!(windows, [[0.0, 3480.0], [13.0 * 3600.0 - 60.0, 17.0 * 3600.0 - 120.0]]);
    assert!(
        run.stderr.contains("between 6 h and 18 h, so the water is taken to be as low as 0 m"),
        "{}",
        run.stderr
    );

    assert!(coast.boat("--arrive-by 13").stdout.contains("Leave by 5.966666 h at the latest"));
    let needs = coast.boat("--depart 7 --arrive-by 13 --json").json()["needs"].take();
    assert!((needs["arrive_by"].as_f64().unwrap() - (18.0 + 1.0 / 60.0)).abs() < 1e-9, "{needs}");

    coast.put("bar.csv", "-5,-1.25,-5\n");
    assert_eq!(coast.boat("--depart 7 --json").json()["plan"]["least_clearance"]["depth"], 0.25);
}

#[test]
fn a_walker_has_the_highest_water_where_a_high_is_missing() {
    let coast = coast_with("0,4,H 6,0,L 18,0,L 24,4,H");
    coast.put("bar.csv", "9,1,9\n");
    assert_eq!(at_the_bar(&coast, "--on-foot --depart 7"), 11.0);
}

#[test]
fn a_gap_of_up_to_an_hour_takes_the_worse_of_its_ends() {
    let coast = coast_with("0,0 0.5,2 1, 1.5,3 2,3");
    let hours = ["2", "2.1"].map(|draft| at_the_bar(&coast, &format!("--depart 1 --draft {draft}")));
    assert_eq!(hours, [1.0 / 60.0, 0.5]);
}

/// A high or low every six hours, for ten days from the 1st of March. The United States change clocks on the 8th.
fn march(preamble: &str) -> Coast {
    let coast = Coast::new();
    let row = |n: usize| format!("2026-03-{:02} {:02}:30,{}\n", 1 + n / 4, n % 4 * 6, n % 2 * 4);
    coast.put("tides.csv", &format!("{preamble}\ntime,level_m\n{}", String::from_iter((0..40).map(row))));
    coast
}

#[test]
fn a_zone_is_needed_only_where_the_rows_in_use_may_span_a_clock_change() {
    for preamble in ["", "Time Zone: LST_LDT", "All times are local"] {
        let coast = march(preamble);
        for day in ["01", "07", "09"] {
            assert_eq!(at_the_bar(&coast, &format!("--depart 2026-03-{day}T00:30")), 2.0);
        }
        for more in ["--depart 2026-03-01T00:30 --from 0,0 --field f.npy", "--arrive-by 2026-03-09T12:00"] {
            assert_eq!(coast.boat(more).status, 0, "{more}");
        }
        coast.put("pairs.csv", "from_row,from_col,to_row,to_col\n0,0,0,2\n");
        for more in [
            "--depart 2026-03-08T00:30",
            "--depart 2026-03-08T05:00 --pairs pairs.csv",
            "--depart 2026-03-07T23:30 --from 0,0 --field f.npy",
            "--depart 2026-03-01T00:30 --windows",
            "--depart 2026-03-01T00:30 --draft 5",
            "--arrive-by 2026-03-08T06:00",
        ] {
            assert_refused(coast.boat(more), &["tides.csv: ", "may change on 2026-03-08", "--time-zone"]);
        }
        let in_new_york = at_the_bar(&coast, "--depart 2026-03-08T00:30 --time-zone America/New_York");
        assert_eq!(in_new_york, 5.0 / 3.0);
    }
}

#[test]
fn an_offset_settles_a_clock_change_unless_the_table_has_daylight_saving() {
    let trip = "--depart 2026-03-08T00:30 --time-zone -05:00";
    assert_eq!(at_the_bar(&march(""), trip), 2.0);
    assert_refused(march("Time Zone: LST_LDT").boat(trip), &["UTC-05:00 has no daylight saving"]);
}

#[test]
fn an_hour_that_comes_twice_stops_only_the_answers_that_rest_on_it() {
    let coast = Coast::new();
    for (summer, winter) in [("", ""), (" EDT", " EST")] {
        let before =
            format!("2026-10-31 22:00{summer},0\n2026-10-31 23:00{summer},2\n2026-11-01 00:00{summer},2");
        let twice =
            format!("2026-11-01 01:00{summer},3\n2026-11-01 01:00{winter},4\n2026-11-01 02:00{winter},2");
        coast.put("tides.csv", &format!("time,level_m\n{before}\n{twice}\n"));
        assert_eq!(at_the_bar(&coast, "--depart 2026-10-31T22:00"), 0.5);
        assert_refused(coast.boat("--depart 2026-11-01T01:30"), &["may change on 2026-11-01"]);
    }
}

#[test]
fn liverpools_highs_and_lows_are_read_as_published() {
    let Some(folder) = shared("tides") else { return };
    let coast = Coast::new();
    coast.put("tides.csv", &std::fs::read_to_string(folder.join("liverpool_high_low.txt")).unwrap());
    let table = coast.boat("--depart 2015-01-10T12:00 --json").json()["table"].take();
    assert_eq!([&table["curve"], &table["datum"], &table["table_unit"]], ["cosine", "Chart Datum", "m"]);
    let after_the_change = coast.boat("--depart 2015-03-29T03:00Z --json").json();
    assert_eq!(after_the_change["table"]["depart"], "2015-03-29T04:00:00+01:00");
}

#[test]
fn a_walker_whose_start_floods_first_is_told_the_next_departure() {
    // The start is dry from 02:30 to 05:30, and the gully from 03:30 to 04:30.
    let coast = Coast::new();
    coast.put("bar.csv", "1.5,0.5,9\n");
    let walk = |more: &str| coast.boat(&format!("--on-foot {more}"));
    for depart in ["01:00", "02:00"] {
        let answer = walk(&format!("--depart 2026-06-01T{depart} --verify --json")).json();
        assert_eq!(answer["needs"], json!({"depart": "2026-06-01T02:30:00"}));
    }
    assert!(walk("--depart 2026-06-01T01:00").stdout.contains("Departing at 2026-06-01 02:30 would do it."));
    assert_eq!(at_the_bar(&coast, "--on-foot --depart 2026-06-01T02:30"), 1.0);

    let in_a_hurry = walk("--depart 2026-06-01T01:00 --max 5min --json").json();
    assert_eq!(in_a_hurry["needs"], json!({"depart": "2026-06-01T03:29:00"}));
    let too_late = walk("--depart 2026-06-01T01:00 --arrive-by 2026-06-01T03:00 --json").json();
    assert_eq!(too_late["needs"], json!({"arrive_by": "2026-06-01T03:31:00"}));
    let latest = walk("--depart 2026-06-01T01:00 --arrive-by 2026-06-01T06:30").stdout;
    assert!(latest.contains("Leave by 2026-06-01 04:28 at the latest"), "{latest}");
}

#[test]
fn on_a_map_a_boat_that_starts_ashore_is_refused_or_moved_to_water() {
    let coast = Coast::new();
    coast.put("bar.csv", "7,3,-5,-5\n");
    for boat in [&format!("{BOAT} {MIDNIGHT}"), "tide bar.csv --cell-size 60m --speed 1m/s --rise 0"] {
        assert_refused(coast.run(boat), &["never has enough water", "0,2 (--snap starts there)"]);
        assert_eq!(coast.run(&format!("{boat} --snap --json")).json()["route"], json!([[0, 2], [0, 3]]));
    }
    assert_eq!(coast.run("tide bar.csv --json").json()["values"], json!([0, 4, 5, 6]));
}

#[test]
fn two_datums_that_differ_need_an_offset() {
    let coast = Coast::new();
    let on = |datum: &str, more: &str| {
        coast.put("tides.csv", &format!("Datum: {datum}\n{TABLE}"));
        coast.run(&format!("tide bar.asc --speed 1m/s --moves 8 --table tides.csv {MIDNIGHT} --json {more}"))
    };
    let above_sea_level = "--crs EPSG:32631+5714";
    assert_refused(on("MLLW", above_sea_level), &["from MLLW", "bar.asc from MSL", "--datum-offset"]);
    for run in [
        on("MLLW", &format!("{above_sea_level} --datum-offset 0")),
        on("Mean Sea Level", above_sea_level),
        on("MLLW", "--crs EPSG:32631"),
    ] {
        assert_eq!((&run.json()["values"][1], &*run.stderr), (&json!(3600), ""));
    }
}

#[test]
fn a_depth_that_is_exactly_enough_is_enough_in_any_unit() {
    let coast = Coast::new();
    coast.put("tides.csv", "hours,level_ft\n0,1.1\n1,1.1\n");
    for (bar, status) in [("-1.34112", 0), ("-1.3411", 1)] {
        coast.put("bar.csv", &format!("-5,{bar},-5\n"));
        for water in [format!("{BOAT} --depart 0"), "tide bar.csv --rise 0 --level 1.1ft".into()] {
            assert_eq!(coast.run(&format!("{water} --draft 5.2ft --margin 0.3ft --verify")).status, status);
        }
    }
}

#[test]
fn a_depth_that_is_offered_names_its_unit_where_the_users_has_one() {
    let words = Coast::new().run("tide bar.csv --rise 0 --level 1.5 --draft 6ft").stdout;
    assert!(words.contains("A draft of 1.5 m would do it."), "{words}");
}

#[test]
fn the_zero_of_a_gauge_is_not_taken_for_that_of_a_chart() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t.csv"), "Datum: Pegelnullpunkt (pnp)\ntime,level_m\n0,5\n600,5\n")
        .unwrap();
    let sail = |flags| {
        let arguments = format!("tide - --cell-size 10 --speed 5kn --table t.csv --depart 0 {flags}");
        crate::run::gridford_in(folder.path(), &arguments, "-5 0 -5\n")
    };
    assert!(sail("").stderr.contains("from which no chart counts; give --datum-offset"));
    assert_eq!(sail("--datum-offset -3m").status, 0);
    assert!(sail("--datum-offset -3m --draft 3").stdout.starts_with("No route with a draft of 3 m."));
}

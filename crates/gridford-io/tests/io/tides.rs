//! Tide tables, and the times on their clocks.

mod agencies;

use std::fmt::Write;

use gridford::Curve;
use gridford_io::internal::{TimeKind, parse_duration, tides_of_rows};
use gridford_io::{Clock, HeightUnit, TideOptions, Tides, read_tides};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::shared_data;
use agencies::{BODC, BSH, LINZ, LIVERPOOL, UKHO};

/// 2017-01-01 00:00 UTC.
const NEW_YEAR: f64 = 1_483_228_800.0;
const PACIFIC: &str = "zone=America/Los_Angeles";

/// From flags such as `unit=m order=dmy`.
fn options(flags: &str) -> TideOptions {
    let mut options = TideOptions::default();
    for flag in flags.split_whitespace() {
        match flag.split_once('=').unwrap() {
            ("column", name) => options.column = Some(name.to_owned()),
            ("unit", unit) => options.unit = Some(unit.parse().unwrap()),
            ("order", order) => options.date_order = Some(order.parse().unwrap()),
            ("zone", zone) => options.time_zone = Some(zone.to_owned()),
            _ => panic!("{flag}"),
        }
    }
    options
}

/// The file is called `f` in all that is said.
fn read(bytes: impl AsRef<[u8]>, flags: &str) -> Result<Tides, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let short = |said: &str| said.replace(file.path().to_str().unwrap(), "f");
    let mut tides = read_tides(file.path(), &options(flags)).map_err(|error| short(&error.to_string()))?;
    tides.notes.iter_mut().for_each(|note| *note = short(note));
    Ok(tides)
}

/// The rows are these, as the table's clock shows them.
#[track_caller]
fn gives(text: &str, flags: &str, rows: &str) -> Tides {
    let tides = read(text, flags).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let row = |(&time, level)| format!("{}={level}", tides.clock.show(time));
    let found = Vec::from_iter(tides.times.iter().zip(&tides.levels).map(row)).join(", ");
    assert_eq!(format!("{found} {}", tides.unit), rows, "{text}");
    tides
}

#[track_caller]
fn fails(text: &str, flags: &str, parts: &[&str]) {
    let error = read(text, flags).map(|tides| tides.times).unwrap_err();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

/// A table in metres with these times, and the levels 0, 1, 2...
fn with_times(name: &str, times: &[&str]) -> String {
    let rows = times.iter().enumerate().map(|(level, time)| format!("\"{time}\",{level}\n"));
    format!("{name},level_m\n{}", String::from_iter(rows))
}

fn steps(tides: &Tides) -> Vec<f64> {
    tides.times.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn clock(kind: TimeKind, flags: &str) -> Clock {
    let options = options(&format!("unit=m {flags}"));
    tides_of_rows("t", vec![0.0, 60.0], vec![0.0, 1.0], kind, &options).unwrap().clock
}

const TWO_ROWS: &str = "2017-01-31 06:30=1.5, 2017-01-31 18:30=-0.25 m";

#[test]
fn noaas_published_files_need_no_flag() {
    let Some(folder) = shared_data("tides") else { return };
    let read = |name: &str, flags| read_tides(folder.join(name), &options(flags)).unwrap();
    let month = read("san_francisco_6min.csv", "");
    assert_eq!((month.times.len(), month.times[0], month.levels[0]), (31 * 240, NEW_YEAR, 1.849));
    assert_eq!(
        (&*month.column, month.unit, month.clock.zone().unwrap()),
        ("Predicted (ft)", HeightUnit::Foot, "GMT")
    );
    assert!(month.gaps.is_empty() && month.notes.is_empty() && !month.are_highs_and_lows);
    assert_eq!(read("san_francisco_6min.csv", "column=verified").levels[0], 2.12);

    let days = read("monterey_high_low.txt", "");
    assert_eq!(days.levels, [1.46, 3.1, 2.06, 5.06, 1.03, 3.18, 2.31, 5.25]);
    assert_eq!(days.clock.show(days.times[7]), "2016-07-14 19:30");
    assert_eq!((days.unit, days.datum.as_deref()), (HeightUnit::Foot, Some("MLLW")));
    assert_eq!(days.clock.zone(), None);
    assert!(days.gaps.is_empty() && days.notes.is_empty() && days.are_highs_and_lows);
}

#[test]
fn the_forms_of_noaas_api_are_read_once_their_unit_is_given() {
    let forms = [
        ("Date Time, Prediction\n2017-01-31 06:30,1.5\n2017-01-31 18:30,-0.25\n", false),
        ("Date Time, Prediction, Type\n2017-01-31 06:30,1.5,H\n2017-01-31 18:30,-0.25,L\n", true),
        (
            "Date Time, Water Level, Sigma, O or I (for verified), F, R, L, Quality \n\
             2017-01-31 06:30,1.5,0.06,0,0,0,0,v\n2017-01-31 18:30,-0.25,0.02,1,0,0,0,p\n",
            false,
        ),
        (
            r#"{ "predictions" : [{"t":"2017-01-31 06:30", "v":"1.5", "type":"H"},
               {"t":"2017-01-31 18:30", "v":"-0.25", "type":"L"}]}"#,
            true,
        ),
        (
            r#"{"metadata":{"id":"1"}, "data":[{"t":"2017-01-31 06:30","v":"1.5","s":"0.1","f":"0,0,0,0","q":"v"},
               {"t":"2017-01-31 18:30","v":"-0.25","s":"0.2","f":"1,0,0,0","q":"v"}]}"#,
            false,
        ),
        (
            r#"{"data":[{"t":"2017-01-31 06:30","v":1.5,"ty":"HH"},{"t":"2017-01-31 18:30","v":-0.25,"ty":"L "}]}"#,
            true,
        ),
    ];
    for (text, are_turns) in forms {
        assert_eq!(gives(text, "unit=m", TWO_ROWS).are_highs_and_lows, are_turns, "{text}");
        fails(text, "", &["f: the unit of its levels is not named; give table_unit"]);
    }
}

#[test]
fn noaas_refusals_are_repeated() {
    fails(r#"{"error": {"message":"No data was found."}}"#, "", &["server's error: No data was found."]);
    fails("Date Time, Prediction\nNo Predictions data was found.\n", "", &["line 2", "No Predictions data"]);
}

#[test]
fn runs_of_tabs_in_a_yearly_table_are_no_cells() {
    let text = "Date \t\tDay\tTime\tPred(Ft)\tPred(cm)\tHigh/Low\n\
                2025/01/01\tWed\t12:47 AM\t8.5\t\t259\t\t\tH\n2025/01/01\tWed\t12:33 PM\t1\t\t30\t\t\tL\n";
    assert!(gives(text, "", "2025-01-01 00:47=8.5, 2025-01-01 12:33=1 ft").are_highs_and_lows);
    gives(text, "column=cm", "2025-01-01 00:47=259, 2025-01-01 12:33=30 cm");
}

#[test]
fn many_layouts_give_the_same_rows() {
    for text in [
        "Date Time Water Level (m)\n2017-01-31 06:30 1.5\n2017-01-31 18:30 -0.25\n",
        "Time Level (m above datum) Sigma [not checked]\n2017-01-31 06:30 1.5 0\n2017-01-31 18:30 -0.25 0\n",
        "Heights in metres\n\n31 Jan 2017 6:30 AM 1.5\n31 Jan 2017 6:30 PM -0.25\n",
        "Datum;Zeit;Pegel [m]\n31.01.2017;06:30;1,5\n31.01.2017;18:30;-0,25\n",
        ",time,level_m\n0,2017-01-31 06:30:00,1.5\n1,2017-01-31 18:30:00,-0.25\n",
        "station,level_m,time,date\nSan Luis,1.5,06:30,2017-01-31\nSan Luis,-0.25,18:30,2017-01-31\n",
        "time,sea_level\nUTC,m\n2017-01-31T06:30:00Z,1.5\n2017-01-31T18:30:00Z,-0.25\n",
        "year,month,day,hour,minute,level_mm\n2017,1,31,6,30,1500\n2017,1,31,18,30,-250\n",
        "time;height\n2017-01-31 06:30;1,5 m\n2017-01-31 18:30;-0,25 m\n",
        "# time,level_m\n\"January 31st, 2017 06:30\",1.5\n\"January 31st, 2017 18:30\",-0.25\n",
        "time,level_m\n06:30 31/01/2017,1.5\n18:30 31/01/2017,-0.25\n",
        "Time Date Height (m)\n06:30 31/01/2017 1.5\n18:30 31/01/2017 -0.25\n",
        "time level_m\n2017-01-31 00:30 -\n2017-01-31 06:30 1.5\n2017-01-31 18:30 -0.25\n",
        "# time level_m\n201701310630,1.5\n201701311830,-0.25\n",
        "date,time,half,height\n20170131,6:30,AM,1.5 m\n20170131,6:30,PM,-0.25m\n",
        "2017 tide table,,\nUnits,m,\n,,\nDate,Time,Height\n2017-01-31,0630,1.5\n2017-01-31,1830,-0.25\nThe end,,\n",
        "time,level_m\n2017-01-31 06:30,1.5\ntime,level_m\n2017-01-31 18:30,-0.25\n",
        "```json\n// saved\n[{\"t\":\"2017-01-31 06:30\",\"m\":1.5},{\"t\":\"2017-01-31 18:30\",\"m\":-0.25}]\n```\n",
        r#"{"units": "m", "data": [["2017-01-31 06:30", 1.5], ["2017-01-31 18:30", -0.25]]}"#,
    ] {
        gives(text, "", TWO_ROWS);
    }
}

#[test]
fn the_level_is_the_prediction_unless_another_column_is_chosen() {
    let text = "s,Verified (m),Predicted (m),Preliminary (m)\n0,1,2,-\n60,3,4,-\n";
    gives(text, "", "0=2, 60=4 m");
    gives(text, "column=VERIF", "0=1, 60=3 m");
    gives(text, "column=2", "0=1, 60=3 m");
    fails(text, "column=pre", &["table_column 'pre' fits 'Predicted (m)', 'Preliminary (m)'"]);
    fails(text, "column=1", &["is none of the columns beside the time"]);
    fails(text, "column=prelim", &["'Preliminary (m)' has no readings"]);
    fails("s,north_m,south_m\n0,1,2\n60,3,4\n", "", &["'north_m', 'south_m'", "table_column"]);
    fails("0,1,2\n60,3,4\n", "unit=m", &["column 2, column 3", "table_column"]);
}

#[test]
fn the_flags_unit_overrides_the_files_with_a_note() {
    let tides = gives("s,level_ft\n0,1\n60,2\n", "unit=m", "0=1, 60=2 m");
    assert_eq!(tides.notes, ["f: took the levels for m, as table_unit says, though the file says ft"]);
    fails("Units: feet and centimeters\ns,level\n0,1\n60,2\n", "", &["could be in ft or cm", "table_unit"]);
    fails("s,level\n0,1m\n60,2ft\n", "", &["line 3: '2ft' is not in m"]);
}

#[test]
fn the_order_of_a_date_is_shown_by_some_row_or_given() {
    let doubtful = with_times("time", &["01/02/2017 06:00", "01/02/2017 07:00"]);
    fails(&doubtful, "", &["f, line 2: '01/02/2017 06:00' could be day-first", "date_order"]);
    gives(&doubtful, "order=dmy", "2017-02-01 06:00=0, 2017-02-01 07:00=1 m");
    gives(&doubtful, "order=mdy", "2017-01-02 06:00=0, 2017-01-02 07:00=1 m");
    let shown = with_times("time", &["12/02/2017 23:00", "13/02/2017 00:00"]);
    gives(&shown, "", "2017-02-12 23:00=0, 2017-02-13 00:00=1 m");
    fails(&shown, "order=mdy", &["line 3", "date_order"]);
    fails(&with_times("time", &["13/02/2017 06:00", "02/14/2017 06:00"]), "", &["line 3", "date_order"]);
    fails(&with_times("time", &["17/01/02 06:00", "17/01/03 06:00"]), "", &["date_order"]);
}

#[test]
fn a_bad_row_is_an_error_that_names_its_line() {
    for bad in [
        "2017-02-30 00:00,1",
        "2017-01-01 25:00,1",
        "2017-01-01 13:00 PM,1",
        "2017-01-01 00:06,1.2.3",
        "2017-01-01 00:06,inf",
        "2017-01-01 00:06,1,5",
        "2017-01-01 00:06Z,1",
        "2017-01-01 00:6,1",
        "oops",
    ] {
        let text = format!("time,level_m\n2017-01-01 00:00,1\n{bad}\n2017-01-01 00:12,1\n");
        fails(&text, "", &["f, line 3: "]);
    }
    fails("time,level_m\nx2017-01-01 00:00,1\n2017-01-01 00:06,1\n2017-01-01 00:12,1\n", "", &["line 2"]);
    fails("date,level_m\n42736.25,1\n42736.5,2\n", "", &["line 2: '42736.25' is not a date"]);
    fails("time,level_m\n42736.25,1\n42736.5,2\n", "", &["line 2: '42736.25' looks like a spreadsheet's"]);
    fails("hours,level_m\n#REF!,1\n1,2\n2,3\n", "unit=m", &["line 2: '#REF!'"]);
    fails("hours,level_m\n0,1\n1,2\nNaN,3\n", "", &["line 4: 'NaN'"]);
    fails("time,level_m\n06:30,1\n07:30,2\n", "", &["line 2: '06:30' is not a date"]);
    fails("time,level_m\n0,1\n", "", &["a tide needs two or more"]);
}

#[test]
fn rows_are_sorted_and_equal_ones_dropped_but_conflicts_refused() {
    let tides = gives("s,level_m\n60,2\n0,1\n60,2\n120,NA\n120,3\n", "", "0=1, 60=2, 120=3 m");
    assert_eq!(tides.notes, ["f: sorted the rows by time", "f: dropped 2 repeated rows"]);
    assert_eq!(tides.gaps, []);
    fails("s,level_m\n60,2\n0,1\n60,3\n", "", &["f, line 4: 60 has the level 3, but 2 on line 2"]);
}

#[test]
fn every_kind_of_gap_is_listed() {
    let gaps = |rows: &str| read(format!("s,level_m,type\n{}", rows.replace(' ', "\n")), "").unwrap().gaps;
    assert_eq!(gaps("0,1 10,2 20,3 40,4 50,5"), [(20.0, 40.0)]);
    assert_eq!(gaps("0,- 10,2 20, 30,NaN 40,4 50,5 60,NA"), [(10.0, 40.0)]);
    assert_eq!(gaps("0,1 10,2 20,-999 30,3 40,4"), [(10.0, 30.0)]);
    assert_eq!(gaps("0,1 10,-90 20,-99 30,3 40,4"), []);
    assert_eq!(gaps("0,1,L 6,2,H 13,3,H 18,1,L"), [(6.0, 13.0)]);
    assert_eq!(gaps("0,1,L 90000,2,H"), [(0.0, 90000.0)]);
    assert_eq!(gaps("0,1,L 6,2,H 13,1,L 31,2,H 36,1,L"), [(13.0, 31.0)]);
}

#[test]
fn a_placeholder_among_few_rows_is_dropped_or_noted() {
    let dropped = gives("s,level_m\n0,0\n1,9999\n2,0.5\n3,2\n", "", "0=0, 2=0.5, 3=2 m");
    assert!(dropped.notes[0].contains("took 9999 for a missing level"));
    for (rows, kept) in [("0,50\n1,-99\n2,60", "0=50, 1=-99, 2=60 cm"), ("0,1\n1,-99", "0=1, 1=-99 cm")] {
        assert!(
            gives(&format!("s,level_cm\n{rows}"), "", kept).notes[0].contains("took -99 for a true level")
        );
    }
    fails("s,level_m\n0,9999\n1,9999\n2,1\n", "", &["a level for 1 time"]);
    let (times, levels) = (vec![0.0, 1.0, 2.0], vec![1.0, -999.0, 2.0]);
    let arrays = tides_of_rows("t", times, levels, TimeKind::Seconds, &options("unit=m")).unwrap();
    assert_eq!((arrays.levels, arrays.gaps), (vec![1.0, 2.0], vec![(0.0, 2.0)]));
}

#[test]
fn a_column_in_a_unit_that_is_not_read_is_refused() {
    let table = |name: &str| format!("Units: Feet\ntime,{name}\n0,1\n60,2\n");
    for (name, unit) in [
        ("level (inches)", "inches"),
        ("level_in", "inches"),
        ("level_in_MLLW", "inches"),
        ("Pred(in) at pier", "inches"),
        ("level_yd", "yards"),
    ] {
        fails(&table(name), "", &[name, unit, "convert"]);
    }
    gives(&table("level_dm"), "", "0=1, 60=2 dm");
    gives(&table("level in m"), "", "0=1, 60=2 m");
    gives(&table("level in harbour"), "", "0=1, 60=2 ft");
    assert!(gives(&table("tide_in"), "unit=ft", "0=1, 60=2 ft").notes[0].contains("says inches"));
}

#[test]
fn a_time_that_the_clocks_show_twice_has_its_offset() {
    let pacific = clock(TimeKind::Unix, PACIFIC);
    for time in ["00:59:59", "01:00 -07:00", "01:59:59 -07:00", "01:00 -08:00", "02:00"] {
        let text = format!("2017-11-05 {time}");
        assert_eq!(pacific.show(pacific.parse(&text).unwrap() - 0.4), text);
    }
}

#[test]
fn the_curve_is_known_from_the_rows_or_left_open() {
    let curve = |rows: &str| read(format!("hours,level_m\n{}", rows.replace(' ', "\n")), "").unwrap().curve;
    for rows in ["0,1 6,3 12,0 19,2", "0,1 6,3 12,0", "0,3 6,1 11,1 17,0", "0,1 6,3 12,0 18,NA 24,1"] {
        assert_eq!(curve(rows), Some(Curve::Cosine), "{rows}");
    }
    for rows in ["0,1 2,3 4,0 6,2", "0,1 6,2 12,3", "0,2 6,2 12,2", "0,1 48,3 96,4"] {
        assert_eq!(curve(rows), Some(Curve::Linear), "{rows}");
    }
    for rows in ["0,1 6,3", "0,1 6,3 12,4 18,0", "0,5 12.4,6 24.8,5", "0,5 12.4,6 24.8,7"] {
        assert_eq!(curve(rows), None, "{rows}");
    }
}

#[test]
fn highs_alone_or_lows_alone_are_refused() {
    fails("hours,level_m,type\n0,5,H\n12,6,HH\n", "", &["f: it lists only highs", "lows"]);
    fails("hours,level_m,type\n0,1,L\n6,NA,H\n12,0,L\n", "", &["f: it lists only lows", "highs"]);
}

#[test]
fn entries_on_one_line_may_be_parted_by_spaces() {
    let tides = gives(
        "DOCK    TZ: GMT     Units: METRES    Datum: Chart Datum\n2017-01-31 06:30,1.5\n2017-01-31 18:30,-0.25\n",
        "",
        TWO_ROWS,
    );
    assert_eq!((tides.datum.as_deref(), tides.clock.zone()), (Some("Chart Datum"), Some("GMT")));
}

#[test]
fn bare_numbers_are_in_the_unit_that_their_header_names() {
    assert_eq!(gives("0 1\n90.5 2\n", "unit=m", "0=1, 90.5=2 m").clock.iso(0.0), None);
    assert_eq!(read("time (min),level_m\n0,1\n2,2\n", "").unwrap().times, [0.0, 120.0]);
    let hours = gives("# hours level_m\n0 1\n1.5 2\n", "", "0 h=1, 1.5 h=2 m");
    assert_eq!(["1.5", "1.5 h", "90min"].map(|text| hours.clock.parse(text).unwrap()), [hours.times[1]; 3]);
    assert!(hours.clock.parse("2017-01-01 00:00").is_err());
    fails("time (fortnights),level_m\n0,1\n2,2\n", "", &["the unit of 'time (fortnights)' is not known"]);
}

#[test]
fn local_time_over_a_clock_change_needs_its_zone() {
    let spring = ["2017-03-12 00:00", "2017-03-12 01:00", "2017-03-12 03:00", "2017-03-12 04:00"];
    fails(&with_times("Time (LST/LDT)", &spring), "", &["may change on 2017-03-12", "time_zone"]);
    fails(&with_times("time", &spring), "", &["names no time zone", "2017-03-12", "time_zone"]);
    let tides = read(with_times("Time (LST/LDT)", &spring), PACIFIC).unwrap();
    assert_eq!((steps(&tides), tides.gaps), (vec![3600.0; 3], vec![]));
    assert_eq!(tides.clock.iso(tides.times[2]).unwrap(), "2017-03-12T03:00:00-07:00");
    let standard = with_times("time", &["2017-03-12 01:30", "2017-03-12 02:30"]);
    fails(&standard, PACIFIC, &["line 3: 2017-03-12 02:30 is skipped", "time_zone"]);
    let named = with_times("time", &["2017-03-12 01:00 PST", "2017-03-12 03:00 PDT"]);
    fails(&named, "", &["PST/PDT", "time_zone"]);
    assert_eq!(steps(&read(named, PACIFIC).unwrap()), [3600.0]);
}

#[test]
fn a_repeated_hour_is_told_apart_by_the_order_of_its_rows_or_left_as_a_gap() {
    let table = |times: &str| {
        let times = Vec::from_iter(times.split(' ').map(|time| format!("2017-11-05 {time}")));
        with_times("time", &Vec::from_iter(times.iter().map(String::as_str)))
    };
    let twice = table("00:30 01:00 01:30 01:00 01:30 02:00");
    fails(&twice, "", &["may change on 2017-11-05", "time_zone"]);
    assert_eq!(steps(&read(&twice, PACIFIC).unwrap()), [1800.0; 5]);
    let named = format!("Time Zone: America/Los_Angeles\n{}", table("00:00 01:00 01:00 02:00"));
    assert_eq!(steps(&read(named, "").unwrap()), [3600.0; 3]);
    let once = read(table("00:30 01:00 01:30 02:00"), PACIFIC).unwrap();
    assert_eq!((once.levels, once.gaps), (vec![0.0, 3.0], vec![(once.times[0], once.times[1])]));
    assert!(once.notes[0].starts_with("f: left out 2 rows, from line 3 on"), "{:?}", once.notes);
}

#[test]
fn a_table_on_standard_time_stays_on_it_in_summer() {
    let tides = read(with_times("Time (LST)", &["2017-07-01 00:00", "2017-07-01 01:00"]), PACIFIC).unwrap();
    assert_eq!(tides.clock.utc(tides.times[0]).unwrap(), "2017-07-01T08:00:00Z");
    assert_eq!(tides.clock.zone(), Some("UTC-08:00"));
}

#[test]
fn a_zone_in_the_file_fixes_the_instants_and_the_flag_only_shows_them() {
    let text = with_times("Time (GMT)", &["2017-01-01 00:00", "2017-01-01 01:00"]);
    let tides = gives(&text, PACIFIC, "2016-12-31 16:00=0, 2016-12-31 17:00=1 m");
    assert_eq!((tides.times[0], tides.notes.len()), (NEW_YEAR, 1));
    fails(&text, "zone=PST", &["time_zone 'PST' is not a zone"]);
    for (name, zone) in [
        ("time_utc", Some("UTC")),
        ("Time（GMT）", Some("GMT")),
        ("Time (UTC-8)", Some("UTC-08:00")),
        ("Time (Europe/Paris)", Some("Europe/Paris")),
        ("Time (UTC + 1 hour)", None),
        ("Time (GMT/BST)", Some("Europe/London")),
        ("time", None),
    ] {
        assert_eq!(read(text.replace("Time (GMT)", name), "").unwrap().clock.zone(), zone);
    }
}

#[test]
fn rows_with_several_offsets_leave_a_time_without_one_in_doubt() {
    let tides = read(with_times("time", &["2017-03-12 01:00-08:00", "2017-03-12 03:00-07:00"]), "").unwrap();
    assert_eq!(steps(&tides), [3600.0]);
    assert!(tides.clock.parse("2017-03-12 01:00").unwrap_err().to_string().contains("time_zone"));
    assert_eq!(tides.clock.parse("2017-03-12 09:00Z").unwrap(), tides.times[0]);
}

#[test]
fn a_departure_takes_any_spelling_of_the_tables() {
    let clock = clock(TimeKind::Unix, "");
    for text in [
        "2017-01-31 18:30",
        "2017-01-31t18:30:00.000z",
        "20170131T1830",
        "1/31/2017 6:30pm",
        "31.1.2017 18h30",
        "Tues.31.Jan.2017 18h30:00,0",
        "31-Jan-17 6:30 p.m.",
        "Tuesday, January 31st, 2017 at 6:30\u{202f}PM",
        "Tue Jan 31 18:30:00 UTC 2017",
        "18:30 31-01-2017",
        "6:30 PM, 31 Jan 2017",
        "Tue Jan 31 2017 10:30:00 GMT-0800 (PST)",
        "2017-01-31 19:30 GMT+1",
        "20170131183000.0",
        "2017-01-31 10:30 -0800",
        "2017-02-01T00:00+05:30[Asia/Kolkata]",
    ] {
        assert_eq!(clock.parse(text).unwrap(), NEW_YEAR + 30.0 * 86400.0 + 18.5 * 3600.0, "{text}");
    }
    assert_eq!(clock.parse("2016-12-31 24:00").unwrap(), clock.parse("2017-01-01").unwrap());
    for text in ["", "06:30", "3600", "2017-01-31 6", "2017-01-31 6.30", "2017-01-31 06:30 07:30", "1/2/2017"]
    {
        assert!(clock.parse(text).is_err(), "{text}");
    }
}

#[test]
fn a_departure_in_doubt_is_refused() {
    let (own, pacific) = (clock(TimeKind::WallClock, ""), clock(TimeKind::WallClock, PACIFIC));
    assert_eq!(own.parse("2017-01-01 00:00").unwrap(), NEW_YEAR);
    assert!(own.parse("2017-01-01 00:00Z").unwrap_err().to_string().contains("time_zone"));
    assert!(pacific.parse("2017-03-12 02:30").unwrap_err().to_string().contains("skipped"));
    assert!(
        pacific
            .parse("2017-11-05 01:30")
            .unwrap_err()
            .to_string()
            .contains("add -07:00 for the first or -08:00")
    );
    assert_eq!(pacific.parse("2017-11-05 01:30 PST").unwrap(), pacific.parse("2017-11-05 09:30Z").unwrap());
}

#[test]
fn times_are_printed_as_finely_as_they_need() {
    let (own, pacific) = (clock(TimeKind::WallClock, ""), clock(TimeKind::Unix, PACIFIC));
    assert_eq!(own.show(NEW_YEAR - 0.4), "2017-01-01 00:00");
    assert_eq!(own.show(NEW_YEAR + 29.6), "2017-01-01 00:00:30");
    assert_eq!(own.iso(-0.05).unwrap(), "1969-12-31T23:59:59.950");
    assert_eq!((own.utc(NEW_YEAR), own.iso(f64::NAN), own.iso(1e300)), (None, None, None));
    assert_eq!(pacific.iso(NEW_YEAR + 0.9999).unwrap(), "2016-12-31T16:00:01-08:00");
    assert_eq!(pacific.utc(NEW_YEAR).unwrap(), "2017-01-01T00:00:00Z");
}

#[test]
fn arrays_are_sorted_checked_and_moved_to_their_zone() {
    let of = |times: &[f64], levels: &[f64], flags: &str| {
        let tides = tides_of_rows("t", times.to_vec(), levels.to_vec(), TimeKind::WallClock, &options(flags));
        tides.map_err(|error| error.to_string())
    };
    let tides = of(&[120.0, 0.0, 60.0], &[3.0, 1.0, f64::NAN], "unit=m zone=-01:00").unwrap();
    assert_eq!(
        (tides.times, tides.levels, tides.gaps),
        (vec![3600.0, 3720.0], vec![1.0, 3.0], vec![(3600.0, 3720.0)])
    );
    assert!(of(&[0.0, 1.0], &[0.0, 1.0], "").unwrap_err().contains("table_unit"));
    assert_eq!(of(&[0.0, 1.0], &[0.0], "unit=m").unwrap_err(), "t: it has 2 times, but 1 level");
    assert!(
        of(&[0.0, f64::NAN], &[0.0, 1.0], "unit=m").unwrap_err().contains("a row has no time; give row 2")
    );
    assert!(of(&[0.0, 1.0], &[f64::INFINITY, 1.0], "unit=m").unwrap_err().starts_with("t: row 1: "));
    assert!(of(&[], &[], "unit=m").unwrap_err().contains("two or more"));
}

#[test]
fn a_duration_is_the_sum_of_its_parts() {
    let texts = ["25h", "90min", "1.5d", "30s", "1h30min", "1 h 30m", "12.5"];
    assert_eq!(
        texts.map(|text| parse_duration(text).unwrap()),
        [9e4, 5400.0, 129600.0, 30.0, 5400.0, 5400.0, 12.5]
    );
    for text in ["", "h", "-1h", "-1", "nan", "inf", "5m", "1h30", "1h30h", "1..5h"] {
        assert!(parse_duration(text).is_err(), "{text}");
    }
}

/// A minute of February 2017, in one of several spellings.
fn spelled(minute: u32, spelling: usize, between: &str) -> String {
    let (day, hour, minute) = (1 + minute / 1440, minute / 60 % 24, minute % 60);
    let date = match spelling % 5 {
        0 => format!("2017-02-{day:02}"),
        1 => format!("2017/2/{day}"),
        2 => format!("{day:02}.02.2017"),
        3 => format!("{day}-Feb-2017"),
        _ => format!("201702{day:02}"),
    };
    let time = match spelling / 5 {
        0 => format!("{hour:02}:{minute:02}"),
        1 => format!("{hour}:{minute:02}:00"),
        _ => format!("{}:{minute:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" }),
    };
    format!("{date}{between}{time}")
}

const SAMPLES: [&str; 10] = [
    LINZ,
    BSH,
    LIVERPOOL,
    UKHO,
    BODC,
    "Units: Feet\nTime Zone: LST_LDT\nDatum: MLLW\n\nDate\tDay\tTime\tPred\tHigh/Low\n\
     2016/11/06\tSun\t01:18 AM\t1.46\tL\n2016/11/06\tSun\t07:01 PM\t3.10\tH\n",
    "\"Date\",\"Time (GMT)\",\"Predicted (ft)\"\n\"1/2/17\",\"00:00\",\"1.8\"\n\"1/13/17\",\"00:06\",\"2\"\n",
    r#"{"predictions":[{"t":"2017-01-01T00:00-08:00","v":"1.5"},{"t":"2017-01-01T07:00Z","v":2}]}"#,
    "# hours level_m\n0 1.5\n1 NA\n2 -999\n3 2\n",
    "Date Time Height (cm)\n1 Jan 2017 6:30 pm PST 12\n2 Jan 2017 6:30 pm PST 14\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_table_is_the_same_however_it_is_written(
        rows in vec((1..2000_u32, -300..900, any::<u8>()), 2..20),
        spelling in 0..15_usize,
        separator in select(&[",", ", ", ";", "\t", " "][..]),
        end in select(&["\n", "\r\n", "\r", "\n\n"][..]),
        [is_split, has_preamble, is_shuffled, has_repeat, is_json] in any::<[bool; 5]>(),
    ) {
        let mut minute = 0;
        let mut rows = Vec::from_iter(rows.into_iter().map(|(step, level, rank)| {
            minute += step;
            (minute, f64::from(level) / 100.0, rank)
        }));
        let times = Vec::from_iter(rows.iter().map(|row| NEW_YEAR + 31.0 * 86400.0 + f64::from(row.0) * 60.0));
        let levels = Vec::from_iter(rows.iter().map(|row| row.1));
        let plain = tides_of_rows("t", times.clone(), levels.clone(), TimeKind::Unix, &options("unit=ft"))?;
        rows.extend(has_repeat.then_some(rows[0]));
        rows.sort_by_key(|row| if is_shuffled { row.2 } else { 0 });

        let between = if is_split { separator } else { " " };
        let mut text = if has_preamble {
            format!("Station: 9413450\nFrom: 20170201 01:18\nUnits: Feet\nTime Zone: GMT\nDate{between}Time{separator}Pred\n")
        } else {
            format!("Date{between}Time (GMT){separator}Predicted (ft)\n")
        };
        for (minute, level, _) in &rows {
            let level = level.to_string().replace('.', if separator == ";" { "," } else { "." });
            writeln!(text, "{}{separator}{level}", spelled(*minute, spelling, between))?;
        }
        if is_json && has_preamble {
            let entry = |row: &(u32, f64, u8)| format!(r#"{{"t": "{}Z", "v": {}}}"#, spelled(row.0, spelling % 10, "T"), row.1);
            text = format!(r#"{{"units": "ft", "data": [{}]}}"#, Vec::from_iter(rows.iter().map(entry)).join(",\n"));
        }
        let tides = read(text.replace('\n', end), "order=dmy").map_err(|error| TestCaseError::fail(error + &text))?;
        prop_assert_eq!((tides.times, tides.levels, tides.unit, tides.gaps), (times, levels, plain.unit, plain.gaps));
        prop_assert!(tides.clock.utc(0.0).is_some());
    }

    #[test]
    fn a_printed_time_reads_back(milliseconds in 0..4_000_000_000_000_i64) {
        let (clock, time) = (clock(TimeKind::Unix, PACIFIC), milliseconds as f64 / 1e3);
        for text in [clock.iso(time), clock.utc(time)].map(Option::unwrap) {
            prop_assert!((clock.parse(&text).unwrap() - time).abs() < 1e-5, "{}", text);
        }
    }

    #[test]
    fn any_bytes_give_a_sound_table_or_a_plain_error(
        sample in select(&SAMPLES[..]),
        changes in vec((any::<Index>(), 0..6_usize, prop_oneof![any::<u8>(), select(&b"0129-+.,;#M/e[{(\": \t\n\x1b"[..])]), 1..6),
        flags in select(&["", "unit=m order=mdy", "unit=m column=2", PACIFIC][..]),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, length, byte) in changes {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), [byte]);
        }
        let said = match read(&bytes, flags) {
            Ok(tides) => {
                prop_assert!(!steps(&tides).is_empty() && steps(&tides).iter().all(|&step| step >= 1e-3));
                prop_assert!(tides.levels.iter().all(|level| level.is_finite()));
                [tides.notes, vec![tides.column, tides.clock.zone().unwrap_or_default().to_owned()], Vec::from_iter(tides.datum)].concat()
            }
            Err(error) => vec![error],
        };
        prop_assert!(!said.concat().contains(char::is_control), "{:?}", said);
    }
}

#[test]
fn tabs_that_pad_a_header_shift_no_column() {
    let rows = "2024/01/10\tWed\t03:12 AM\t1.5\t\t46\t\tH\n2024/01/10\tWed\t09:30 AM\t0.4\t\t12\t\tL\n";
    let levels = "2024-01-10 03:12=1.5, 2024-01-10 09:30=0.4 ft";
    gives(&format!("Date \t\tDay\tTime\t\tPred(Ft)\tPred(cm)\tHigh/Low\n{rows}"), "", levels);
    let rows = rows.replace("\t\t", "\t");
    gives(&format!("Date \t\tDay\tTime\tPred(Ft)\tPred(cm)\tHigh/Low\n{rows}"), "", levels);
}

#[test]
fn levels_that_failed_noaas_checks_are_kept_with_a_note() {
    let notes = |flags: [&str; 3]| {
        let rows = (0..).zip(flags).map(|(hour, flags)| (format!("2024-01-10 0{hour}:00"), flags));
        let csv = String::from_iter(rows.clone().map(|(time, flags)| format!("{time},1,0.003,{flags},p\n")));
        let json =
            Vec::from_iter(rows.map(|(time, flags)| format!(r#"{{"t":"{time}","v":"1","f":"{flags}"}}"#)));
        [
            format!("Date Time, Water Level, Sigma, O or I (for verified), F, R, L, Quality\n{csv}"),
            format!(r#"{{"data":[{}]}}"#, json.join(",")),
        ]
        .map(|text| read(text, "unit=m").unwrap().notes.concat())
    };
    assert_eq!(notes(["0,0,0,0", "1,0,0,0", "0,0,0,0"]), ["", ""]);
    let note = |place| format!("f: it flags 2 levels as doubtful, from {place} on; each lies in a gap");
    assert_eq!(notes(["0,0,0,0", "0,0,1,1", "0,1,0,0"]), [note("line 3"), note("row 2")]);
}

#[test]
fn levels_that_failed_noaas_checks_lie_in_a_gap() {
    let rows = (0..).zip([1, 0, 0, 1, 1, 0, 0]).map(|(minute, flag)| format!("{minute},1,0,{flag},0\n"));
    let text = format!("minutes,level_m,F,R,L\n{}", String::from_iter(rows));
    for text in [text.to_lowercase(), text] {
        assert_eq!(read(text, "").unwrap().gaps, [(0.0, 60.0), (120.0, 300.0)]);
    }
}

#[test]
fn several_tides_on_a_line_are_refused_whatever_column_is_chosen() {
    let text = "2017-01-31,00:59,3.0,06:48,0.8\n2017-02-01,01:43,2.9,07:36,0.9\n";
    for flags in ["unit=m", "unit=m column=5"] {
        fails(text, flags, &["f, line 1: this row has several tides"]);
    }
}

/// A table of hours, levels and any marks.
fn of_rows(rows: &str) -> Tides {
    let header = if rows.contains(['H', 'L']) { "hours,level_m,type" } else { "hours,level_m" };
    read(format!("{header}\n{}\n", rows.replace(' ', "\n")), "").unwrap()
}

#[test]
fn a_quick_flood_and_a_double_high_are_highs_and_lows_with_no_gap() {
    for marked in [
        "0,0,L 3.5,6,H 12.4,0,L 15.9,6,H 24.8,0,L",
        "0,6,H 8.9,0,L 12.4,6,H 21.3,0,L",
        "0,0,L 5,6,H 6,5.8,L 7,6.1,H 12.4,0,L 17.4,6,H 18.4,5.8,L 19.4,6.1,H 24.8,0,L",
    ] {
        for tides in [marked, &marked.replace(",L", "").replace(",H", "")].map(of_rows) {
            assert_eq!((tides.curve, tides.gaps), (Some(gridford::Curve::Cosine), vec![]), "{marked}");
        }
    }
}

#[test]
fn a_lost_high_and_low_are_a_gap_however_long_the_ebb_is() {
    for (rows, hours) in [
        ("0,6,H 7.5,0,L 25,6,H 32.5,0,L 37.25,6,H", (7.5, 25.0)),
        ("0,6 7.5,0 25,6 32.5,0 37.25,6", (7.5, 25.0)),
        ("0,6,H 18.5,0,L", (0.0, 18.5)),
    ] {
        assert_eq!(of_rows(rows).gaps, [(hours.0 * 3600.0, hours.1 * 3600.0)], "{rows}");
    }
    assert_eq!(of_rows("0,1,H 11,0,L 25,1,H 36,0,L 50,1,H").gaps, []);
}

#[test]
fn highs_alone_are_unclear_even_if_they_are_equal_or_days_apart() {
    for rows in ["0,5.2 12.42,5.2 24.84,5.2", "0,5 49.7,5.3 99.4,5.1 149.1,5.4"] {
        assert_eq!(of_rows(rows).curve, None, "{rows}");
    }
}

#[test]
fn a_datum_is_found_in_a_sentence_or_a_column() {
    let rows = "hours,level_m\n0,1\n1,2\n";
    for (text, datum) in [
        (format!("Heights in metres above Chart Datum at the port\n{rows}"), Some("chart datum")),
        (format!("# Heights are relative to LAT\n{rows}"), Some("LAT")),
        (format!("Reference level: NAP\n{rows}"), Some("NAP")),
        ("hours,level_m,datum\n0,1,MLLW\n1,2,MLLW\n".into(), Some("MLLW")),
        (format!("Datum: 01.06.2026\nTides from Monday to Friday\n{rows}"), None),
    ] {
        assert_eq!(read(&text, "").unwrap().datum.as_deref(), datum, "{text}");
    }
}

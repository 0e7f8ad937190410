//! Numbers with units.

use gridford_io::internal::{Distance, Rate, Speed};
use gridford_io::{CellSize, HeightUnit};

#[test]
fn a_distance_keeps_its_number_and_unit_apart() {
    for (text, number, unit) in [
        ("3", 3.0, None),
        ("150m", 150.0, Some(1.0)),
        (" -1.5 KM ", -1.5, Some(1000.0)),
        ("1e2ft", 100.0, Some(0.3048)),
        ("2us-ft", 2.0, Some(1200.0 / 3937.0)),
        ("2mi", 2.0, Some(1609.344)),
        ("2nmi", 2.0, Some(1852.0)),
        ("inf", f64::INFINITY, None),
    ] {
        assert_eq!(text.parse::<Distance>().unwrap(), Distance { number, unit });
    }
}

#[test]
fn a_speed_is_a_named_unit_or_any_length_over_any_time() {
    for (text, unit) in [
        ("2kn", 1852.0 / 3600.0),
        ("2 km/h", 1.0 / 3.6),
        ("2mph", 0.44704),
        ("2ft/s", 0.3048),
        ("2m/min", 1.0 / 60.0),
    ] {
        let speed: Speed = text.parse().unwrap();
        assert!(speed.number == 2.0 && (speed.unit.unwrap() - unit).abs() < 1e-15, "{text}");
    }
}

#[test]
fn a_rate_may_leave_out_its_height_or_both_units() {
    for (text, height, seconds) in [
        ("0.3m/h", Some(1.0), Some(3600.0)),
        ("0.3 cm / min", Some(0.01), Some(60.0)),
        ("0.3/h", None, Some(3600.0)),
        ("0.3", None, None),
    ] {
        assert_eq!(text.parse::<Rate>().unwrap(), Rate { number: 0.3, height, seconds });
    }
}

#[test]
fn each_displays_as_it_is_written() {
    for text in ["m", "cm", "ft", "us-ft"] {
        assert_eq!(text.parse::<HeightUnit>().unwrap().to_string(), text);
    }
    for text in ["3", "1.5 km"] {
        assert_eq!(text.parse::<Distance>().unwrap().to_string(), text);
    }
    for text in ["3", "5 kn", "4 km/h", "2 mph", "1 ft/s"] {
        assert_eq!(text.parse::<Speed>().unwrap().to_string(), text);
    }
    for text in ["3", "0.3/h", "2 cm/min"] {
        assert_eq!(text.parse::<Rate>().unwrap().to_string(), text);
    }
    assert_eq!("120m/min".parse::<Speed>().unwrap().to_string(), "2 m/s");
}

#[test]
fn nan_and_other_nonsense_are_refused() {
    for text in ["", "nan", "NaN m", "m", "1,5m", "3 furlongs", "1e", "3m/", "/h", "é", "1..2"] {
        assert!(text.parse::<Distance>().is_err() && text.parse::<Speed>().is_err(), "{text}");
        assert!(text.parse::<Rate>().is_err(), "{text}");
    }
    assert!("0.3m".parse::<Rate>().is_err() && "nan/h".parse::<Rate>().is_err());
    for text in ["0", "-3", "inf", "nan", "10x", "1,2,3", "3deg"] {
        assert!(text.parse::<CellSize>().is_err(), "{text}");
    }
}

#[test]
fn an_error_lists_the_units() {
    assert_eq!(
        "3yd".parse::<Distance>().unwrap_err().to_string(),
        "'3yd' is not a distance such as 150m or 1.5km; the units are m, mm, cm, dm, km, ft, us-ft, fathom, mi or nmi"
    );
    assert_eq!(
        "mi".parse::<HeightUnit>().unwrap_err().to_string(),
        "'mi' is not a unit of height; choose m, mm, cm, dm, km, ft, us-ft or fathom"
    );
}

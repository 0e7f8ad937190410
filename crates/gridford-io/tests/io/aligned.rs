//! Whether a second grid lies upon the first.

use crate::support::{Input, asc_text, input};

fn asc(left: f64, size: f64) -> Input {
    input(asc_text((2, 100), left, 900.0, size))
}

fn difference(first: Input, second: Input) -> Option<String> {
    let mut second = second.raster();
    second.name = "h".into();
    let error = first.raster().check_aligned(&second).err()?.to_string();
    let difference = error.strip_prefix("h is not aligned with g: ").unwrap();
    Some(difference.strip_suffix("; resample it to that grid").unwrap().to_owned())
}

#[test]
fn rounding_and_a_missing_georeference_do_not_count() {
    assert_eq!(difference(asc(500.0, 10.0).crs("32633"), asc(500.01, 10.0001)), None);
    assert_eq!(difference(asc(500.0, 10.0), input(("1 ".repeat(100) + "\n").repeat(2))), None);
}

#[test]
fn each_difference_is_named() {
    for (second, expected) in [
        (input("5 6 7"), "it has 1 by 3 cells, not 2 by 100"),
        (asc(500.0, 10.0).crs("32632"), "it is in EPSG:32632, not EPSG:32633"),
        (asc(505.0, 10.0), "its top-left corner is at 505,900, not 500,900"),
        (asc(500.0, 10.125), "its top-right corner is at 1512.5,900, not 1500,900"),
    ] {
        assert_eq!(difference(asc(500.0, 10.0).crs("32633"), second).unwrap(), expected);
    }
}

//! Which values are ground.

use super::{drawn, starts};
use crate::rules::RuleSpec;
use crate::{Grid, Ground, Jump, Obstacle};

fn ground_in(grid: &Grid, test: &str) -> String {
    starts(&Jump::new(grid).ground(test.parse().unwrap()).definition())
}

#[test]
fn all_but_0_and_nodata_is_ground_by_default() {
    let grid = drawn("-1 0 X 0.5");
    let rule = Jump::new(&grid);
    assert_eq!(starts(&rule.definition()), "0 . . 0");
    assert_eq!([0, 1, 2, 3, 4].map(|col| rule.is_ground((0, col))), [true, false, false, true, false]);
    let obstacles = [0, 1, 2].map(|cell| rule.obstacle(cell));
    assert_eq!(obstacles, [None, Some(Obstacle::NotGround), Some(Obstacle::NoData)]);
}

#[test]
fn each_comparison_is_exact_at_its_bound_and_never_takes_nodata() {
    let (whole, rounded) = (drawn("1 2 3 X"), Grid::new(1, 4, vec![0.1_f32, 0.2, 0.3, f32::NAN]).unwrap());
    for (sign, expected) in [
        ("", ". 0 . ."),
        ("=", ". 0 . ."),
        ("==", ". 0 . ."),
        ("!=", "0 . 0 ."),
        (">=", ". 0 0 ."),
        (">", ". . 0 ."),
        ("<=", "0 0 . ."),
        ("<", "0 . . ."),
    ] {
        assert_eq!(ground_in(&whole, &format!("{sign}2")), expected, "{sign}");
        assert_eq!(ground_in(&rounded, &format!(" {sign} 0.2 ")), expected, "{sign} on f32");
    }
    assert_eq!(ground_in(&rounded, "0.3, 0.1"), "0 . 0 .");
}

#[test]
fn other_text_is_no_ground() {
    for text in ["", ">", "=>1", "<>1", "!1", "1,", ">1,2", "1 2", "nan", ">=NaN", "forest", "≥1"] {
        assert!(text.parse::<Ground>().is_err(), "{text}");
    }
}

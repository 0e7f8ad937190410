//! When a cell is open under a tide table.

use super::drawn;
use crate::rules::{SafeInterval, intersection};
use crate::{Curve, Passage, TideTable};

/// A row every ten seconds, from 100 on.
pub fn table(levels: &[f64], curve: Curve) -> TideTable {
    let times = (0..levels.len()).map(|row| 100.0 + 10.0 * row as f64);
    TideTable::new(times.collect(), levels.to_vec(), curve).unwrap()
}

fn exact_intervals(rule: &Passage, height: f64) -> Vec<SafeInterval> {
    rule.water(f64::MAX).closing_exactly().safe_intervals(height)
}

/// Those of a boat of no draft.
fn intervals(levels: &[f64], depart: f64, height: f64) -> Vec<SafeInterval> {
    let (bed, table) = (drawn("0"), table(levels, Curve::Linear));
    exact_intervals(&Passage::new(&bed, &table, depart, 1.0).draft(0.0), height)
}

#[test]
fn a_cell_opens_and_closes_where_the_level_crosses_its_height() {
    let levels = [0.0, 2.0, 6.0, 8.0, 4.0, 4.0, 0.0, 8.0];
    assert_eq!(intervals(&levels, 100.0, 1.0), [(5.0, 57.5), (61.25, 70.0)]);
    assert_eq!(intervals(&levels, 100.0, 3.0), [(12.5, 52.5), (63.75, 70.0)]);
    assert_eq!(intervals(&levels, 100.0, 4.0), [(15.0, 50.0), (65.0, 70.0)]);
    assert_eq!(intervals(&levels, 100.0, 7.0), [(25.0, 32.5), (68.75, 70.0)]);
}

#[test]
fn a_level_that_just_touches_opens_a_cell_for_a_moment_and_closes_none() {
    assert_eq!(intervals(&[0.0, 2.0, 0.0, 1.0], 100.0, 2.0), [(10.0, 10.0)]);
    assert_eq!(intervals(&[1.0, 2.0, 0.0, 1.0], 100.0, 0.0), [(0.0, 30.0)]);
}

#[test]
fn a_level_may_fall_short_by_rounding_and_by_no_more() {
    assert_eq!(intervals(&[-1.0, -1e-8, -1e-8, -1.0], 100.0, 0.0), [(10.0, 20.0)]);
    assert_eq!(intervals(&[-1.0, -1e-6, -1e-6, -1.0], 100.0, 0.0), []);
    assert_eq!(intervals(&[1e9, 1e9], 100.0, 1e9 + 1e-3), []);
}

#[test]
fn a_cell_closes_only_when_the_allowance_is_gone_too() {
    let (bed, table) = (drawn("0"), table(&[0.0, 4.0, 0.0], Curve::Linear));
    let rule = Passage::new(&bed, &table, 100.0, 1.0).draft(3.0).margin(1.0);
    let intervals = rule.water(f64::MAX).safe_intervals(-2.0);
    assert_eq!(intervals, [(5.0, 15.0 + 2.5 * 8.0 * f64::from(f32::EPSILON))]);
}

#[test]
fn in_a_gap_the_water_steps_to_its_worst() {
    let (bed, hours) = (drawn("0"), |hours: &[f64]| Vec::from_iter(hours.iter().map(|it| it * 3600.0)));
    let (times, levels) = (hours(&[0.0, 1.0, 2.0, 4.0, 6.0, 7.0]), vec![0.0, 3.0, 2.0, 3.0, 2.0, 6.0]);
    let gaps = [(times[1], times[2]), (times[2], times[3]), (times[3], times[4])];
    let table = TideTable::with_gaps(times, levels, Curve::Linear, &gaps).unwrap();
    let boat = Passage::new(&bed, &table, 0.0, 1.0).draft(0.0);
    let in_hours = |intervals: Vec<SafeInterval>| {
        Vec::from_iter(intervals.iter().map(|it| (it.0 / 3600.0, it.1 / 3600.0)))
    };
    assert_eq!(in_hours(exact_intervals(&boat, 1.5)), [(0.5, 2.0), (4.0, 4.0), (6.0, 7.0)]);
    assert_eq!(in_hours(exact_intervals(&boat, 3.0)), [(1.0, 1.0), (4.0, 4.0), (6.25, 7.0)]);
    let walker = boat.clone().on_foot(true);
    for water in [&boat, &walker].map(|rule| rule.water(f64::MAX)) {
        assert!(water.times.is_sorted_by(|a, b| a < b), "{:?}", water.times);
    }
    assert_eq!(in_hours(exact_intervals(&walker, 4.0)), [(0.0, 2.0), (4.0, 4.0), (6.0, 6.5)]);
}

#[test]
fn high_ground_and_nodata_have_no_interval() {
    assert_eq!(intervals(&[0.0, 2.0, 0.0], 100.0, 2.1), []);
    assert_eq!(intervals(&[0.0, 2.0, 0.0], 100.0, f64::NAN), []);
}

#[test]
fn intervals_count_from_the_departure_and_end_no_sooner() {
    assert_eq!(intervals(&[2.0, 0.0, 2.0], 105.0, 1.0), [(-5.0, 0.0), (10.0, 15.0)]);
    assert_eq!(intervals(&[2.0, 0.0, 2.0], 106.0, 1.0), [(9.0, 14.0)]);
}

#[test]
fn a_boat_needs_its_margin_more_and_a_walker_less() {
    let (bed, table) = (drawn("0"), table(&[0.0, 10.0, 0.0], Curve::Linear));
    let rule = Passage::new(&bed, &table, 100.0, 1.0).draft(3.5).margin(1.5);
    assert_eq!(exact_intervals(&rule, 2.5), [(7.5, 12.5)]);
    let rule = rule.on_foot(true).wade(4.0);
    assert_eq!(exact_intervals(&rule, 5.0), [(0.0, 7.5), (12.5, 20.0)]);
}

#[test]
fn half_a_cosine_makes_a_quarter_of_its_change_in_a_third_of_its_time() {
    let (bed, table) = (drawn("0"), table(&[0.0, 4.0, 0.0], Curve::Cosine));
    let intervals = exact_intervals(&Passage::new(&bed, &table, 100.0, 1.0), 0.0);
    let [(opens, closes)] = intervals[..] else { panic!("{intervals:?}") };
    assert!((opens - 10.0 / 3.0).abs() < 1e-12 && (closes - 50.0 / 3.0).abs() < 1e-12, "{intervals:?}");
}

#[test]
fn only_the_rows_up_to_a_second_past_the_limit_are_kept() {
    let (bed, table) = (drawn("0"), table(&[0.0; 6], Curve::Linear));
    let times = |until| Passage::new(&bed, &table, 115.0, 1.0).water(until).times;
    assert_eq!(times(-99.0), [-5.0, 5.0]);
    assert_eq!(times(3.5), [-5.0, 5.0]);
    assert_eq!(times(4.5), [-5.0, 5.0, 15.0]);
    assert_eq!(times(f64::MAX), [-5.0, 5.0, 15.0, 25.0, 35.0]);
}

#[test]
fn intervals_that_only_touch_share_a_moment() {
    let (one, other) =
        ([(2.0, 5.0), (8.0, 20.0)], [(0.0, 1.0), (1.5, 2.0), (4.0, 9.0), (20.0, 21.0), (22.0, 23.0)]);
    let shared = [(2.0, 2.0), (4.0, 5.0), (8.0, 9.0), (20.0, 20.0)];
    assert_eq!([intersection(&one, &other), intersection(&other, &one)], [shared, shared]);
}

#[test]
fn the_extremes_of_the_water_say_whether_a_cell_ever_opens_and_whether_it_ever_closes() {
    let (bed, table) = (drawn("0"), table(&[2.0, 5.0, 3.0], Curve::Linear));
    let boat = Passage::new(&bed, &table, 100.0, 1.0).draft(0.5);
    let fates = |rule: &Passage, heights: [f64; 4]| {
        let water = rule.water(f64::MAX);
        heights.map(|height| u8::from(water.ever_open(height)) + u8::from(water.never_closes(height)))
    };
    assert_eq!(fates(&boat, [1.5, 1.6, 4.5, 4.6]), [2, 1, 1, 0]);
    let walker = boat.clone().on_foot(true).wade(0.5);
    assert_eq!(fates(&walker, [1.4, 1.5, 4.4, 4.5]), [0, 1, 1, 2]);

    let allowance = 5.5 * f64::from(f32::EPSILON);
    assert_eq!(boat.water(f64::MAX).range_and_depth(), [2.0, 5.0, 1.0, 0.5 - allowance]);
    assert_eq!(walker.water(f64::MAX).levels_that_open(3.0), [-3.5 - allowance, -3.5]);
}

#[test]
fn half_a_cosine_rises_faster_in_its_middle_than_a_straight_line() {
    let fastest = |curve| {
        let (bed, table) = (drawn("0"), table(&[9.0, 1.0, 2.0, 7.0], curve));
        Passage::new(&bed, &table, 100.0, 1.0).water(f64::MAX).fastest_rise()
    };
    assert_eq!([Curve::Linear, Curve::Cosine].map(fastest), [0.5, std::f64::consts::FRAC_PI_4]);
}

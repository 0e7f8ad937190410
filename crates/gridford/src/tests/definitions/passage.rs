//! When a step under a tide table ends.

use super::water::table;
use super::{CORNERS, assert_refused, assert_valid, drawn, oblong, starts, steps};
use crate::rules::{Definition, RuleSpec};
use crate::{Curve, Grid, Moves, Obstacle, Passage, Role, TideTable};

/// A boat of draft 1 floats over a height of 0 from 2.5 to 17.5, over 1 from 5 to 15, and over 2 from 7.5 to 12.5.
/// All that comes again 20 seconds later.
fn two_tides() -> TideTable {
    table(&[0.0, 4.0, 0.0, 4.0, 0.0], Curve::Linear)
}

fn boat<'g>(bed: &'g Grid, table: &'g TideTable) -> Passage<'g> {
    Passage::new(bed, table, 100.0, 2.0)
}

fn steps_at(rule: &Passage, cell: usize, time: f64) -> String {
    let definition = rule.definition_until(f64::MAX);
    steps(&definition, (definition.state_at(cell, time).unwrap(), time))
}

#[test]
fn a_cell_has_a_state_for_each_interval_and_one_for_its_mooring() {
    let (bed, table) = (drawn("1 X 9 -9"), two_tides());
    let rule = boat(&bed, &table);
    let definition = rule.definition_until(f64::MAX);
    let cells = Vec::from_iter((0..definition.states()).map(|state| definition.cell(state)));
    assert_eq!(cells, [0, 0, 3, 0, 1, 2, 3]);
    let states = [4.9, 5.0, 15.0, 15.1, 25.0, 35.1].map(|time| definition.state_at(0, time));
    assert_eq!(states, [None, Some(0), Some(0), None, Some(1), None]);
    let states = [(2, 10.0), (3, 40.0), (3, 40.1)].map(|(cell, time)| definition.state_at(cell, time));
    assert_eq!(states, [None, Some(2), None]);
    assert_eq!(starts(&definition), "0 . 0 0");
}

#[test]
fn a_step_takes_its_length_over_the_speed() {
    let (bed, table) = (oblong("-9 -9 / -9 -9"), two_tides());
    assert_eq!(steps_at(&boat(&bed, &table), 0, 10.0), ". 11.5 / 12 .");
    assert_eq!(steps_at(&boat(&bed, &table).moves(Moves::Eight), 0, 10.0), ". 11.5 / 12 12.5");
}

#[test]
fn a_boat_in_a_pool_may_wait_for_any_interval_ahead() {
    let (bed, table) = (drawn("1 -9 2"), two_tides());
    let rule = boat(&bed, &table);
    assert_eq!(steps_at(&rule, 1, 6.0), "6.5,25 . 7.5,27.5");
    assert_eq!(steps_at(&rule, 1, 14.5), "15,25 . 27.5");
}

#[test]
fn a_step_must_end_before_the_cell_behind_closes() {
    let (bed, table) = (drawn("-9 1 2"), two_tides());
    let rule = boat(&bed, &table);
    let ends = [5.0, 14.5, 14.6].map(|time| steps_at(&rule, 1, time));
    assert_eq!(ends, ["5.5 . 7.5", "15 . .", ". . ."]);
}

#[test]
fn a_mooring_is_left_in_any_of_its_intervals_from_the_departure_on() {
    let (bed, table) = (drawn("1 -9"), two_tides());
    let from_the_mooring = |depart| {
        let rule = Passage::new(&bed, &table, depart, 2.0);
        let definition = rule.definition();
        steps(&definition, definition.start(0).unwrap())
    };
    assert_eq!(from_the_mooring(100.0), "5,25 5.5,25.5");
    assert_eq!(from_the_mooring(108.0), "0,17 0.5,17.5");
}

#[test]
fn a_walker_sets_out_only_in_the_interval_of_the_departure() {
    // The start is dry until 5, from 15 to 25, and from 35 on.
    let (bed, table) = (drawn("2 9"), two_tides());
    let walker = |depart| Passage::new(&bed, &table, depart, 2.0).on_foot(true);
    let from_the_start = |rule: Passage| {
        let definition = rule.definition();
        definition.start(0).map(|start| steps(&definition, start))
    };
    assert_eq!(from_the_start(walker(100.0)).unwrap(), "0 0.5");
    assert_eq!(from_the_start(walker(110.0)), None);
    assert_eq!(from_the_start(walker(110.0).may_come_later(true)).unwrap(), "5,25 5.5,25.5");
}

#[test]
fn on_a_map_a_boat_cannot_start_where_no_tide_floats_it() {
    let (map, plain, table) = (oblong("3 3.1 X"), drawn("3 3.1 X"), two_tides());
    let obstacles = |rule: Passage, role| [0, 1, 2].map(|cell| rule.obstacle_as(cell, role));
    let only_nodata = [None, None, Some(Obstacle::NoData)];
    assert_eq!(
        obstacles(boat(&map, &table), Role::Start),
        [None, Some(Obstacle::NeverAfloat), only_nodata[2]]
    );
    assert_eq!(obstacles(boat(&map, &table), Role::Goal), only_nodata);
    assert_eq!(obstacles(boat(&map, &table).on_foot(true), Role::Start), only_nodata);
    assert_eq!(obstacles(boat(&plain, &table), Role::Start), only_nodata);
}

#[test]
fn a_diagonal_waits_for_as_many_cells_beside_it_as_its_corners_need() {
    let table = table(&[0.0, 4.0, 0.0], Curve::Linear);
    let ends = |text| {
        let bed = oblong(text);
        CORNERS.map(|corners| steps_at(&boat(&bed, &table).moves(Moves::Eight).corners(corners), 0, 0.0))
    };
    assert_eq!(ends("-9 1 / 2 -9"), [". 5 / 7.5 2.5", ". 5 / 7.5 5,7.5", ". 5 / 7.5 7.5"]);
    assert_eq!(ends("-9 1 / X -9"), [". 5 / . 2.5", ". 5 / . 5", ". 5 / . ."]);
    assert_eq!(ends("-9 9 / X -9"), [". . / . 2.5", ". . / . .", ". . / . ."]);
}

#[test]
fn a_passage_departs_within_its_table() {
    let (bed, table) = (drawn("0"), two_tides());
    let departing = |depart| Passage::new(&bed, &table, depart, 1.0);
    [100.0, 140.0].map(departing).into_iter().for_each(assert_valid);
    for depart in [99.9, 140.1, f64::NAN] {
        assert_refused(departing(depart), "depart must be within the table, from 100 to 140");
    }
}

#[test]
fn a_passage_refuses_what_rising_water_does() {
    let (bed, table) = (drawn("0"), two_tides());
    assert_refused(boat(&bed, &table).draft(-1.0), "draft must be 0 or more, not -1");
    assert_refused(boat(&bed, &table).wade(-1.0), "wade must be 0 or more, not -1");
    assert_refused(boat(&bed, &table).margin(-1.0), "margin must be 0 or more, not -1");
    assert_refused(boat(&bed, &table).moves(Moves::Sixteen), "moves 16 is for cost only");
    assert_refused(boat(&drawn("inf"), &table), "cell 0,0 holds inf, but a height must be finite");
    assert_refused(Passage::new(&bed, &table, 100.0, 0.0), "speed must be finite and more than 0, not 0");
}

#[test]
fn a_cell_that_no_tide_opens_is_a_lasting_obstacle() {
    let (bed, tides) = (drawn("1.4 1.5 0"), table(&[2.0, 4.0], Curve::Linear));
    let walker = boat(&bed, &tides).on_foot(true).wade(0.5);
    assert_eq!([0, 1].map(|cell| walker.lasting_obstacle(cell)), [Some(Obstacle::never_open(true)), None]);
    assert_eq!(boat(&bed, &table(&[0.0; 2], Curve::Linear)).draft(0.0).lasting_obstacle(2), None);
}

//! A solve that is under way can be stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridford::{Answer, Cost, Error, Flood, Grid, Jump, Leads, Moves, Place, Query, Rule, Teleport, Tide};

#[test]
fn every_rule_stops_midway_and_can_be_asked_again() {
    let grid = Grid::new(600, 600, Vec::from_iter((0..360_000).map(|cell| 1 + cell * 7 % 11 / 9))).unwrap();
    let rules: [&dyn Rule; 6] = [
        &Jump::new(&grid),
        &Teleport::new(&grid).leads(Leads::Step),
        &Tide::new(&grid),
        &Flood::new(&grid),
        &Cost::new(&grid),
        &Cost::new(&grid).moves(Moves::Sixteen),
    ];
    for rule in rules {
        let query = Query::new(Place::TopLeft);
        let polls = Arc::new(AtomicUsize::new(0));
        let prepared =
            rule.prepare().unwrap().interrupt_when(move || polls.fetch_add(1, Ordering::Relaxed) == 3);
        assert_eq!(prepared.solve(&query).unwrap_err(), Error::Interrupted);
        let reached = |answer: Answer| answer.field.unwrap().reached();
        assert_eq!(prepared.solve(&query).map(reached), rule.solve(&query).map(reached));
    }
}

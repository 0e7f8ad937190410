//! How much searching a list of journeys takes unaided, which decides what is worth preparing for it.

use super::Query;
use crate::cell::Shape;
use crate::place::Place;
use crate::runtime::soft;

/// No preparation speeds up a journey of fewer steps.
const SHORT: f64 = 24.0;

/// About what share of a grid of this size the search for a journey covers. It is 0 unless each end is one cell.
pub fn share_searched(start: &Place, goal: &Place, (rows, cols): (usize, usize)) -> f64 {
    let Some((start, goal)) = start.cell_in(rows, cols).zip(goal.cell_in(rows, cols)) else { return 0.0 };
    let steps = start.0.abs_diff(goal.0).max(start.1.abs_diff(goal.1)) as f64;
    if steps < SHORT { 0.0 } else { steps.min(rows as f64) * steps.min(cols as f64) / (rows * cols) as f64 }
}

/// Copies of the queries, each with the workload of them all. `None` if the caller has given them one.
pub(super) fn estimated(queries: &[Query], shape: Shape) -> Option<Vec<Query>> {
    if queries.iter().any(|query| query.workload.is_some()) {
        return None;
    }
    let share = |query: &Query| match (&query.starts.as_ref()?.0[..], &query.goals.as_ref()?.0[..]) {
        ([start], [goal]) => Some(share_searched(start, goal, (shape.rows, shape.cols))),
        _ => None,
    };
    let workload = Some(queries.iter().filter_map(share).sum());
    Some(soft::collect(queries.iter().map(|query| Query { workload, ..query.clone() })))
}

#[test]
fn the_workload_of_a_list_is_that_of_its_long_journeys_between_two_cells() {
    let from = Query::new(Place::TopLeft);
    let to = |goal: Place| from.clone().to(goal);
    let [far, near] = [(0, 50), (0, 5)].map(|cell| to(cell.into()));
    let queries = [far.clone(), far, near, to(Place::Edge), from];
    let told = estimated(&queries, Shape::new(100, 100)).unwrap();
    assert_eq!(Vec::from_iter(told.iter().map(|query| query.workload)), [Some(0.5); 5]);
    assert!(estimated(&told[..1], Shape::new(100, 100)).is_none());
}

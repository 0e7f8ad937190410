//! How much searching a list of journeys takes unaided, which decides what is worth preparing for it.

use super::Query;
use crate::cell::Shape;
use crate::place::Place;

/// No preparation speeds up a journey of fewer steps.
const SHORT: f64 = 24.0;

/// About what share of a grid of this size the search for a journey covers. It is 0 unless each end is one cell.
pub fn share_searched(start: &Place, goal: &Place, (rows, cols): (usize, usize)) -> f64 {
    let Some((start, goal)) = start.cell_in(rows, cols).zip(goal.cell_in(rows, cols)) else { return 0.0 };
    let steps = start.0.abs_diff(goal.0).max(start.1.abs_diff(goal.1)) as f64;
    if steps < SHORT { 0.0 } else { steps.min(rows as f64) * steps.min(cols as f64) / (rows * cols) as f64 }
}

/// The sum of their shares, unless they are part of a longer list, whose workload they then all carry.
pub(super) fn of_list(queries: &[Query], shape: Shape) -> f64 {
    let share = |query: &Query| match (&query.starts.as_ref()?.0[..], &query.goals.as_ref()?.0[..]) {
        ([start], [goal]) => Some(share_searched(start, goal, (shape.rows, shape.cols))),
        _ => None,
    };
    queries.iter().find_map(|query| query.workload).unwrap_or_else(|| queries.iter().filter_map(share).sum())
}

#[test]
fn the_workload_of_a_list_is_that_of_its_long_journeys_between_two_cells() {
    let from = Query::new(Place::TopLeft);
    let to = |goal: Place| from.clone().to(goal);
    let [far, near] = [(0, 50), (0, 5)].map(|cell| to(cell.into()));
    let queries = [far.clone(), far, near, to(Place::Edge), from];
    assert_eq!(of_list(&queries, Shape::new(100, 100)), 0.5);
    let told = queries.map(|query| Query { workload: Some(7.0), ..query });
    assert_eq!(of_list(&told, Shape::new(100, 100)), 7.0);
}

//! Of equal routes, a straight one.
//!
//! Where the ground is even, the steps of a best route can be taken in any order, and a search returns whichever it met
//! first: most often a dog-leg. `stretches` puts digital straight lines in their place, and the values are then summed
//! anew. That looks only at the route and the rule, so the result does not depend on the solver's threads.

mod line;
mod stretches;

pub(super) use stretches::{Steps, straight_moves};

use crate::answer::Route;
use crate::cell::{Cell, Shape};
use crate::grid::Moves;
use crate::rules::SUM_ROUNDING;
use crate::runtime::{interrupt, soft};
use line::{number_of, offset_of};

/// On a grid that wraps and has fewer columns, several moves join the same two cells.
const NARROWEST_WRAP: usize = 5;

/// The route itself, if rounding would take a straighter one past `max`, or into a cell that has closed.
///
/// `arrival` gives the value after the move of some number, from a cell and its value, if the move can be made.
pub(super) fn straightened(
    mut route: Route,
    (shape, moves): (Shape, Moves),
    max: f64,
    arrival: impl Fn(Cell, usize, f64) -> Option<f64>,
) -> Route {
    let (Some(value), &[start, _, _, ..]) = (route.value, &route.cells[..]) else { return route };
    if moves == Moves::Any || (shape.wraps && shape.cols < NARROWEST_WRAP) {
        return route;
    }
    let old = soft::collect(route.cells.windows(2).map(|step| move_between(shape, step[0], step[1])));
    let steps = Steps { shape, moves, arrival };
    let new = straight_moves(&steps, start, &old, |at| route.values[at]);
    let most = max.min(value * (1.0 + 0.5 * SUM_ROUNDING));
    if new != old && follow(&mut route, &steps, &old, &new).is_none_or(|value| value > most) {
        follow(&mut route, &steps, &[], &old).expect("a solver takes the steps of the definition");
    }
    route
}

fn move_between(shape: Shape, from: Cell, to: Cell) -> u8 {
    let (down, right) = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
    let over_the_seam = if right.abs() > 2 { right.signum() * shape.cols as isize } else { 0 };
    number_of((down, right - over_the_seam))
}

/// Makes the route take the `new` moves in place of the `old`, and returns its value. One through a maze is as large as a
/// field, so it is changed where it lies, and no step is priced again that begins as it did.
fn follow(
    route: &mut Route,
    steps: &Steps<impl Fn(Cell, usize, f64) -> Option<f64>>,
    old: &[u8],
    new: &[u8],
) -> Option<f64> {
    let Route { cells, values, .. } = route;
    let more = (new.len() + 1).saturating_sub(cells.len());
    soft::reserve_exact(cells, more);
    soft::reserve_exact(values, more);
    cells.resize(new.len() + 1, cells[0]);
    values.resize(new.len() + 1, f64::NAN);
    let mut is_as_before = true;
    for (at, &by) in new.iter().enumerate() {
        interrupt::poll_at(at);
        if !(is_as_before && old.get(at) == Some(&by)) {
            let cell = steps.shape.shifted(cells[at], offset_of(by))?;
            let value = (steps.arrival)(cells[at], by.into(), values[at])?;
            is_as_before = (cell, value) == (cells[at + 1], values[at + 1]);
            (cells[at + 1], values[at + 1]) = (cell, value);
        }
    }
    route.value = values.last().copied();
    route.value
}

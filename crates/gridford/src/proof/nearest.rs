//! Proves a map of nearest starts against a field that is already proven.

use super::Flaw;
use crate::cell::Shape;
use crate::rules::{Arrival, Definition, NumberedStart};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// Checks that each cell has the lowest number of the origins from which exact steps lead to it, or -1.
///
/// The origins are the `starts`, and the `landings` of steps that `definition` leaves out, each with the number of the
/// start that it comes from. States must be cells.
pub(crate) fn check_nearest(
    definition: &impl Definition,
    starts: &[NumberedStart],
    landings: impl IntoIterator<Item = (i32, Arrival)>,
    proven: impl Fn(usize) -> Option<f64>,
    nearest: &[i32],
) -> Result<(), Flaw> {
    let starts = starts.iter().filter_map(|start| Some((start.number, definition.start(start.cell)?)));
    let mut origins = soft::collect(starts.chain(landings));
    origins.sort_unstable_by_key(|&(number, _)| number);
    let mut lowest = soft::filled(definition.states(), None);
    let (mut stack, mut meter) = (Vec::new(), Meter::default());
    for (number, origin) in origins {
        let mut claim = |(state, value): Arrival, stack: &mut Vec<Arrival>| {
            if lowest[state].is_none() && proven(state) == Some(value) {
                lowest[state] = Some(number);
                stack.soft_push((state, value));
            }
        };
        claim(origin, &mut stack);
        while let Some(from) = stack.pop() {
            meter.count(1);
            definition.steps(from, |arrival| claim(arrival, &mut stack));
        }
    }
    check_numbers(definition.shape(), nearest, |cell| lowest[cell].unwrap_or(-1))
}

/// Checks that each cell has its `right` number.
pub(super) fn check_numbers(shape: Shape, nearest: &[i32], right: impl Fn(usize) -> i32) -> Result<(), Flaw> {
    let Some(cell) = (0..nearest.len()).find(|&cell| nearest[cell] != right(cell)) else { return Ok(()) };
    Err(Flaw::WrongStart { cell: shape.cell(cell), recorded: nearest[cell], right: right(cell) })
}

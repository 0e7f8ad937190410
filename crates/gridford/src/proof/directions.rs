//! Proves a map of directions against a field that is already proven.
//!
//! A search from the starts takes each step that gives exactly a cell's value, and along which that cell points back. It
//! must find every reached cell, so no directions run in a circle. A ray comes from lower values, so the search may also
//! begin at a cell that points back along an exact one.

use super::Flaw;
use crate::answer::FieldValues;
use crate::rules::{Cost, bearing, bearing_of_step};
use crate::runtime::interrupt::{self, Meter};
use crate::runtime::soft::{self, Grow};

pub(crate) fn check(rule: &Cost, starts: &[usize], field: &FieldValues, degrees: &[f64]) -> Result<(), Flaw> {
    let shape = rule.grid.shape();
    let is_start = shape.flags(starts);
    let moves = Vec::from_iter(rule.moves.offsets().iter().map(|&it| (it, bearing_of_step((-it.0, -it.1)))));
    let is_origin = |cell: usize| {
        let mut follows_a_ray = false;
        rule.rays_into(
            cell,
            |cell| field.get(cell),
            |ray| {
                follows_a_ray |=
                    Some(ray.value) == field.get(cell) && bearing(ray.way_back()) == degrees[cell];
            },
        );
        if is_start[cell] || field.get(cell).is_none() { degrees[cell].is_nan() } else { follows_a_ray }
    };
    let cells = (0..shape.cells()).inspect(|&cell| interrupt::poll_at(cell));
    let mut stack = soft::collect(cells.filter(|&cell| is_origin(cell)));
    let (mut is_proven, mut meter) = (shape.flags(&stack), Meter::default());
    while let Some(cell) = stack.pop() {
        meter.count(1);
        let Some(value) = field.get(cell) else { continue };
        for &(offset, back) in &moves {
            let Some(next) = shape.around(cell, &[offset]).next() else { continue };
            let is_exact = || {
                rule.arrival(shape.cell(cell), offset, value).is_some_and(|it| Some(it) == field.get(next))
            };
            if !is_proven[next] && !is_start[next] && degrees[next] == back && is_exact() {
                is_proven[next] = true;
                stack.soft_push(next);
            }
        }
    }
    is_proven.iter().position(|&it| !it).map_or(Ok(()), |cell| Err(Flaw::BadDirection(shape.cell(cell))))
}

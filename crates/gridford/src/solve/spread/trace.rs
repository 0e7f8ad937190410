//! A route, traced back through the values.
//!
//! Every reached cell but a start has a neighbour whose step gives its value or less. Where steps are free, such
//! neighbours can form circles, so a plateau is searched breadth first for its way down.

use std::collections::VecDeque;

use super::course::{Course, Step};
use super::medium::Medium;
use super::values::Values;
use crate::answer::Route;
use crate::cell::Cell;
use crate::grid::NEIGHBOURS;
use crate::interrupt::Meter;
use crate::solve::cell_set::CellSet;

/// The route to a reached `goal`, with its values summed anew from the start.
pub(super) fn route<M: Medium>(course: &Course<M>, values: &Values, starts: &[usize], goal: usize) -> Route {
    let shape = course.shape;
    let starts = CellSet::new(shape, starts);
    let mut tracer =
        Tracer { course, values: &values.cells, starts, marks: Vec::new(), meter: Meter::default() };
    let mut here = shape.cell(goal);
    let mut cells = vec![here];
    while !tracer.is_start(here) {
        match tracer.lowest_before(here) {
            Some(before) => cells.push(before),
            None => cells.extend(tracer.across_plateau(here)),
        }
        here = cells[cells.len() - 1];
    }
    cells.reverse();

    let mut values = vec![0.0];
    for (stop, step) in cells.windows(2).enumerate() {
        values.push(tracer.arrival(step[0], values[stop], step[1]));
    }
    Route { value: values.last().copied(), cells, values, ..Route::default() }
}

struct Tracer<'t, M> {
    course: &'t Course<'t, M>,
    values: &'t [f64],
    starts: CellSet<'t>,
    /// For each cell of a plateau that was searched, one more than the number of the move that found it.
    marks: Vec<u8>,
    meter: Meter,
}

impl<M: Medium> Tracer<'_, M> {
    fn value(&self, cell: Cell) -> f64 {
        self.values[self.course.shape.index(cell)]
    }

    fn is_start(&self, cell: Cell) -> bool {
        self.value(cell) == 0.0 && self.starts.contains(self.course.shape.index(cell))
    }

    /// On a narrow grid that wraps, several moves join the same two cells.
    fn arrival(&mut self, from: Cell, value: f64, to: Cell) -> f64 {
        self.meter.count(1);
        let mut best = f64::INFINITY;
        self.course.each_step(from, |step| {
            if step.to == to {
                best = best.min(step.arrival(value));
            }
        });
        best
    }

    /// Whether the neighbour that `step` goes to leads back with `value` or less.
    #[inline(always)]
    fn leads_back(&self, step: &Step<M>, value: f64) -> bool {
        let before = self.values[step.index];
        before <= value && step.arrival_back(before) <= value
    }

    /// Of the cells with a lower value that lead here, the lowest. That saves steps, and waits where it must.
    fn lowest_before(&mut self, cell: Cell) -> Option<Cell> {
        self.meter.count(1);
        let value = self.value(cell);
        let (mut lowest, mut found) = (value, None);
        self.course.each_neighbour(cell, |step| {
            if self.values[step.index] < lowest && self.leads_back(&step, value) {
                (lowest, found) = (self.values[step.index], Some(step.to));
            }
        });
        found
    }

    /// The fewest cells that lead to `first` from a start or from a lower value, last first.
    fn across_plateau(&mut self, first: Cell) -> Vec<Cell> {
        let (shape, value) = (self.course.shape, self.value(first));
        if self.marks.is_empty() {
            self.marks = vec![0; shape.cells()];
        }
        self.marks[shape.index(first)] = u8::MAX;
        let mut queue = VecDeque::from([first]);
        let mut way = Vec::new();
        let mut at = loop {
            self.meter.count(1);
            let here = queue.pop_front().expect("every value came by steps from a start");
            if self.is_start(here) {
                break here;
            }
            // Nothing is lower than 0, where most plateaus are.
            if let Some(lower) = (value > 0.0).then(|| self.lowest_before(here)).flatten() {
                way.push(lower);
                break here;
            }
            self.course.each_neighbour(here, |step| {
                if self.marks[step.index] == 0 && self.leads_back(&step, value) {
                    self.marks[step.index] = step.by as u8 + 1;
                    queue.push_back(step.to);
                }
            });
        };
        while at != first {
            way.push(at);
            let (down, right) = NEIGHBOURS[usize::from(self.marks[shape.index(at)]) - 1];
            at = shape.shifted(at, (-down, -right)).expect("the move came from the grid");
        }
        way.reverse();
        way
    }
}

//! A route, traced back through the values.
//!
//! Every reached cell but a start has a neighbour whose step gives its value or less. Where steps are free, such
//! neighbours can form circles, so a plateau is searched breadth first for its way down.

use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};

use super::course::Course;
use super::medium::Medium;
use super::values::Values;
use crate::answer::Route;
use crate::solve::cell_set::CellSet;

/// The route to a reached `goal`, with its values summed anew from the start.
pub(super) fn route<M: Medium>(course: &Course<M>, values: &Values, starts: &[usize], goal: usize) -> Route {
    let tracer = Tracer { course, values: &values.cells, starts: CellSet::new(course.shape, starts) };
    let mut cells = vec![goal];
    let mut here = goal;
    while !tracer.is_start(here) {
        match tracer.lowest_before(here) {
            Some(before) => cells.push(before),
            None => cells.extend(tracer.across_plateau(here)),
        }
        here = cells[cells.len() - 1];
    }

    let mut stops = vec![(here, 0.0)];
    for &cell in cells.iter().rev().skip(1) {
        let (before, value) = stops[stops.len() - 1];
        stops.push((cell, tracer.arrival(before, value, cell)));
    }
    Route::through(course.shape, stops)
}

struct Tracer<'t, M> {
    course: &'t Course<'t, M>,
    values: &'t [f64],
    starts: CellSet<'t>,
}

impl<M: Medium> Tracer<'_, M> {
    fn is_start(&self, cell: usize) -> bool {
        self.values[cell] == 0.0 && self.starts.contains(cell)
    }

    /// On a narrow grid that wraps, several moves join the same two cells.
    #[inline(never)]
    fn arrival(&self, from: usize, value: f64, to: usize) -> f64 {
        let mut best = f64::INFINITY;
        self.course.each_step(self.course.shape.cell(from), |step| {
            if step.index == to {
                best = best.min(step.arrival(value));
            }
        });
        best
    }

    fn leads_to(&self, from: usize, to: usize) -> bool {
        self.values[from] <= self.values[to] && self.arrival(from, self.values[from], to) <= self.values[to]
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.course.shape.around(cell, self.course.moves.offsets())
    }

    /// Of the cells with a lower value that lead here, the lowest. That saves steps, and waits where it must.
    fn lowest_before(&self, cell: usize) -> Option<usize> {
        let mut lowest = None;
        for before in self.neighbours(cell) {
            if self.values[before] < self.values[lowest.unwrap_or(cell)] && self.leads_to(before, cell) {
                lowest = Some(before);
            }
        }
        lowest
    }

    /// The fewest cells that lead to `cell` from a start or from a lower value, last first.
    fn across_plateau(&self, cell: usize) -> Vec<usize> {
        let mut towards = HashMap::from([(cell, cell)]);
        let mut queue = VecDeque::from([cell]);
        loop {
            let here = queue.pop_front().expect("every value came by steps from a start");
            if self.is_start(here) || self.values[here] < self.values[cell] {
                let onwards = std::iter::successors(Some(here), |at| Some(towards[at]));
                let mut way: Vec<usize> = onwards.take_while(|&at| at != cell).collect();
                way.reverse();
                return way;
            }
            for before in self.neighbours(here) {
                if let Entry::Vacant(entry) = towards.entry(before)
                    && self.leads_to(before, here)
                {
                    entry.insert(here);
                    queue.push_back(before);
                }
            }
        }
    }
}

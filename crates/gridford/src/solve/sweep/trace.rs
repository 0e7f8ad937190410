//! A route, traced back through the values.
//!
//! Every reached cell but a start has a neighbour whose step gives its value or less. Where steps are free, such
//! neighbours can form circles, so a plateau is searched breadth first for its way down.
//!
//! A ray comes from between two cells. Of those, the route takes the one that keeps it nearer to the true line, as
//! Bresenham's method would.

use std::collections::VecDeque;

use super::labels::CellLabels;
use super::medium::Medium;
use super::stencil::{Stencil, StencilStep};
use crate::answer::Route;
use crate::cell::Cell;
use crate::grid::{Moves, NEIGHBOURS};
use crate::runtime::interrupt::Meter;
use crate::runtime::memory;
use crate::runtime::soft::{self, Grow};
use crate::solve::bfs::BfsTree;
use crate::solve::cell_set::CellSet;

/// The route to a reached `goal`, with its values summed anew from the start. At any angle, they are the field's.
pub(super) fn route<M: Medium>(
    stencil: &Stencil<M>,
    labels: &mut CellLabels,
    starts: &[usize],
    goal: usize,
) -> Route {
    let shape = stencil.shape;
    let starts = CellSet::new(shape, starts);
    let mut tracer = Tracer {
        stencil,
        values: &labels.cells,
        starts,
        bfs_tree: labels.spare_tree.take().map(|mut tree| {
            tree.reset(shape, stencil.moves);
            tree
        }),
        drift: [0.0; 2],
        meter: Meter::default(),
    };
    // A route through a maze is as large as a field, so it is traced in less room, and then written once.
    let (mut here, mut back) = (shape.cell(goal), vec![goal as u32]);
    while !tracer.is_start(here) {
        let mut go_to = |cell: Cell| {
            back.soft_push(shape.index(cell) as u32);
            cell
        };
        here = match tracer.lower_than(here) {
            Some(before) => go_to(before),
            None => tracer.across_plateau(here).into_iter().fold(here, |_, cell| go_to(cell)),
        };
    }

    let (mut cells, mut values) = (memory::with_room(back.len()), memory::with_room(back.len()));
    let mut value = tracer.value(here);
    for next in back.into_iter().rev().map(|index| shape.cell(index as usize)) {
        if stencil.moves == Moves::Any {
            (value, here) = (tracer.value(next), next);
        } else if next != here {
            (value, here) = (tracer.arrival(here, value, next), next);
        }
        cells.push(here);
        values.push(value);
    }
    labels.spare_tree = tracer.bfs_tree;
    Route { value: values.last().copied(), cells, values, ..Route::default() }
}

struct Tracer<'t, M> {
    stencil: &'t Stencil<'t, M>,
    values: &'t [f64],
    starts: CellSet<'t>,
    /// Made at the first plateau, since most routes have none.
    bfs_tree: Option<BfsTree>,
    /// From the present cell to the line that the rays make, in rows and columns.
    drift: [f64; 2],
    meter: Meter,
}

impl<M: Medium> Tracer<'_, M> {
    fn value(&self, cell: Cell) -> f64 {
        self.values[self.stencil.shape.index(cell)]
    }

    fn is_start(&self, cell: Cell) -> bool {
        self.starts.contains(self.stencil.shape.index(cell))
    }

    /// On a narrow grid that wraps, several moves join the same two cells.
    fn arrival(&mut self, from: Cell, value: f64, to: Cell) -> f64 {
        self.meter.count(1);
        let mut best = f64::INFINITY;
        self.stencil.each_step(
            from,
            #[inline(always)]
            |step| {
                if step.to == to {
                    best = best.min(step.arrival(value));
                }
            },
        );
        best
    }

    /// Whether the neighbour that `step` goes to from `cell` leads back with `value` or less.
    #[inline(always)]
    fn leads_back(&self, cell: Cell, step: &StencilStep<M>, value: f64) -> bool {
        let before = self.values[step.index];
        before <= value
            && step.arrival_back(before + self.stencil.medium.toll(cell, NEIGHBOURS[step.by])) <= value
    }

    /// A cell with a lower value that leads here.
    fn lower_than(&mut self, cell: Cell) -> Option<Cell> {
        self.along_a_ray(cell).or_else(|| self.lowest_before(cell))
    }

    /// One of the two cells that a ray comes from, if one gives the cell its value.
    fn along_a_ray(&mut self, cell: Cell) -> Option<Cell> {
        let shape = self.stencil.shape;
        let ray = self.stencil.medium.best_ray(shape.index(cell), self.values)?;
        (ray.value <= self.value(cell)).then_some(())?;
        self.meter.count(1);
        let [side, diagonal] = ray.offsets.map(|(down, right)| [down as f64, right as f64]);
        let way = [0, 1].map(|axis| ray.shares[0] * side[axis] + ray.shares[1] * diagonal[axis]);
        // Only a drift across the way matters.
        let normal = [way[1], -way[0]].map(|part| part / (way[0] * way[0] + way[1] * way[1]).sqrt());
        let drifts = [side, diagonal]
            .map(|step| (self.drift[0] - step[0]) * normal[0] + (self.drift[1] - step[1]) * normal[1]);
        let nearer = usize::from(drifts[1].abs() < drifts[0].abs());
        self.drift = normal.map(|part| part * drifts[nearer]);
        Some(shape.cell(ray.from[nearer]))
    }

    /// Of the cells with a lower value that lead here, the lowest. That saves steps, and waits where it must.
    fn lowest_before(&mut self, cell: Cell) -> Option<Cell> {
        self.meter.count(1);
        let value = self.value(cell);
        let (mut lowest, mut found) = (value, None);
        self.stencil.each_step(
            cell,
            #[inline(always)]
            |step| {
                if self.values[step.index] < lowest && self.leads_back(cell, &step, value) {
                    (lowest, found) = (self.values[step.index], Some(step.to));
                }
            },
        );
        found
    }

    /// The fewest cells that lead to `first` from a start or from a lower value, last first.
    fn across_plateau(&mut self, first: Cell) -> Vec<Cell> {
        let (shape, value) = (self.stencil.shape, self.value(first));
        let mut bfs_tree = self.bfs_tree.take().unwrap_or_else(|| BfsTree::new(shape, self.stencil.moves));
        bfs_tree.begin_at(shape.index(first));
        let mut queue = VecDeque::from([first]);
        let (end, lower) = loop {
            self.meter.count(1);
            let here = queue.pop_front().expect("every value came by steps from a start");
            if self.is_start(here) {
                break (here, None);
            }
            // Nothing is lower than 0, where most plateaus are.
            if let Some(lower) = (value > 0.0).then(|| self.lower_than(here)).flatten() {
                break (here, Some(lower));
            }
            self.stencil.each_neighbour(here, &mut |step| {
                if bfs_tree.is_new(step.index) && self.leads_back(here, &step, value) {
                    bfs_tree.enter(step.index, step.by);
                    queue.soft_push(step.to);
                }
            });
        };
        let way = bfs_tree.back_from(shape.index(end));
        self.bfs_tree = Some(bfs_tree);
        soft::collect(way.into_iter().rev().skip(1).map(|cell| shape.cell(cell)).chain(lower))
    }
}

//! The steps from a cell, with its eight neighbours in the lanes of one vector.
//!
//! A cell is part of two triangles of each neighbour. The third cell of each, the *partner*, is a neighbour too, so
//! rays need nothing more from memory.

use fearless_simd::{Simd, dispatch, f64x8, mask64x8, prelude::*};

use super::ring_geometry::{DIAGONALS, PARTNERS, QUADRANTS, RingGeometry, TO_PARTNERS};
use super::slopes::sloped;
use super::tables::TabledCost;
use super::triangles::{RaySource, TriangleId, TriangleList};
use crate::cell::{Cell, Shape};
use crate::grid::{Corners, NEIGHBOURS, around};
use crate::real::Real;
use crate::rules::slope::Walker;
use crate::runtime::vector;
use crate::solve::ones;
use crate::solve::sweep::{BATCH, BatchSteps, ClosedSteps, LabelBounds, Offers, ROW_VECTORS, TILE_SIDE};

/// Numbers for a batch of cells: those of their neighbours, and their own.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Gathered {
    pub around: [[f64; 8]; BATCH],
    own: [f64; BATCH],
}

pub(super) struct RingSteps<'r, S: Simd> {
    simd: S,
    cost: TabledCost<'r>,
    geometry: [RingGeometry; BATCH],
    pub labels: Gathered,
    /// Frictions, or a walk's heights.
    values: Gathered,
    /// Slowdowns as they are read. Then all frictions, with +∞ for a barrier.
    frictions: Gathered,
    /// For each cell, the closed steps of its tile, and its own closed moves.
    closed: [(Option<&'r ClosedSteps>, u16); BATCH],
    /// In the lane of each diagonal neighbour: the toll on the step to it, and on the step across that one.
    tolls: [[[f64; 8]; BATCH]; 2],
    pub triangles: Box<TriangleList<S>>,
}

pub(super) fn batch_steps(cost: TabledCost<'_>) -> Box<dyn BatchSteps + '_> {
    dispatch!(vector::level(), simd => Box::new(RingSteps::new(simd, cost)) as Box<dyn BatchSteps>)
}

impl<S: Simd> BatchSteps for RingSteps<'_, S> {
    fn offer(
        &mut self,
        cells: &[Cell],
        next: &[Cell],
        labels: &[f64],
        bounds: LabelBounds,
        offers: &mut Offers,
    ) {
        let (simd, rule) = (self.simd, self.cost.rule);
        simd.vectorize(
            #[inline(always)]
            || {
                self.gather(cells, labels);
                for &cell in next {
                    self.fetch_around(cell, labels);
                }
                self.step(cells, bounds.horizon, &mut offers.values);
                let arrivals = offers.values.as_flattened_mut();
                self.triangles.price(
                    rule,
                    #[inline(always)]
                    |ids, rays, _| {
                        let mut best = rays[0];
                        for &ray in rays {
                            best = best.lesser(ray);
                        }
                        for (id, best) in ids.iter().zip(best.to_array()) {
                            let arrival = &mut arrivals[usize::from(id.place) % (8 * BATCH)];
                            *arrival = arrival.lesser(best);
                        }
                    },
                );
                offers.better = 0;
                for at in 0..cells.len().min(BATCH) {
                    let best = f64x8::load_array(simd, offers.values[at]);
                    let known = f64x8::load_array(simd, self.labels.around[at]);
                    offers.better |=
                        (best.simd_lt(bounds.ceiling) & !known.simd_le(best)).to_bitmask() << (8 * at);
                }
            },
        );
    }

    /// A step at the lower quartile of a sample of frictions, shortened since a ray may gain less than a step.
    fn cheap_step(&self) -> f64 {
        const SAMPLES: usize = 61;
        let (rule, shape) = (self.cost.rule, self.cost.rule.grid.shape());
        let sample = |at: usize| Cell {
            row: at * shape.rows / SAMPLES,
            col: at * 23 % SAMPLES * shape.cols / SAMPLES,
        };
        let mut frictions =
            Vec::from_iter((0..SAMPLES).filter_map(|at| rule.friction(sample(at))).filter(|&it| it > 0.0));
        frictions.sort_unstable_by(f64::total_cmp);
        let friction = frictions.get(frictions.len() / 4).copied().unwrap_or(1.0);
        let (width, height) = rule.grid.lengths().cell_size();
        let pace = rule.slope_model.as_ref().map_or(1.0, Walker::least_per_metre);
        (friction * pace * width.min(height) * 0.7).clamp(1e-300, 1e300)
    }
}

impl<'r, S: Simd> RingSteps<'r, S> {
    #[inline(always)]
    pub fn new(simd: S, cost: TabledCost<'r>) -> Self {
        Self {
            simd,
            cost,
            geometry: Default::default(),
            labels: Gathered::default(),
            values: Gathered::default(),
            frictions: Gathered::default(),
            closed: Default::default(),
            tolls: Default::default(),
            triangles: TriangleList::new(simd),
        }
    }

    #[inline(always)]
    fn fetch_around(&self, cell: Cell, labels: &[f64]) {
        let (grid, shape) = (&self.cost.rule.grid, self.cost.rule.grid.shape());
        // The rows between were read when the cell was reached.
        let index = shape.index(cell);
        for index in [index.saturating_sub(shape.cols), (index + shape.cols).min(shape.cells() - 1)] {
            vector::prefetch(&labels[index..=index]);
            grid.prefetch(index..index + 1);
        }
        if let Some(closed) = self.cost.closed_steps(cell) {
            vector::prefetch(std::slice::from_ref(closed.at(cell, (0, 0))));
        }
    }

    /// Reads all that the steps from some cells need. No read waits for another, so their misses overlap.
    #[inline(always)]
    pub fn gather(&mut self, cells: &[Cell], labels: &[f64]) {
        let (simd, rule) = (self.simd, self.cost.rule);
        let (shape, mut indices) = (rule.grid.shape(), [0; BATCH]);
        let is_inside = |at: usize, count: usize| at >= 1 && at + 1 < count;
        let mut are_inside = true;
        for ((index, closed), &cell) in indices.iter_mut().zip(&mut self.closed).zip(cells) {
            let steps = self.cost.closed_steps(cell);
            *closed = (steps, steps.map_or(0, |steps| *steps.at(cell, (0, 0))));
            *index = shape.index(cell);
            are_inside &= is_inside(cell.row, shape.rows) & is_inside(cell.col, shape.cols);
        }
        let indices = &indices[..cells.len()];
        let layers =
            [(Some(&rule.grid), &mut self.values), (rule.slowdown.map(|it| it.grid), &mut self.frictions)];
        if !are_inside {
            self.labels.one_by_one(shape, cells, &|index| labels[index]);
            for (grid, numbers) in layers {
                grid.inspect(|grid| numbers.one_by_one(shape, cells, &|index| grid.value(index)));
            }
            return;
        }
        for (at, &index) in indices.iter().enumerate() {
            self.labels.own[at] = labels[index];
            self.labels.around[at] = around(simd, labels, shape.cols, index).to_array();
        }
        for (grid, numbers) in layers {
            let Some(grid) = grid else { break };
            grid.read_around(simd, indices, &mut numbers.around[..cells.len()]);
            numbers.own.iter_mut().zip(indices).for_each(|(own, &index)| *own = grid.value(index));
        }
    }

    /// Sets what the step to each neighbour of the gathered cells gives, or +∞, and lists the triangles that may give
    /// less than is known. A partner that is beyond the `horizon` will see to its triangles in its own turn.
    #[inline(always)]
    pub fn step(&mut self, cells: &[Cell], horizon: f64, arrivals: &mut [[f64; 8]; BATCH]) {
        let (simd, rule) = (self.simd, self.cost.rule);
        for (geometry, &cell) in self.geometry.iter_mut().zip(cells) {
            geometry.measure(rule, cell);
        }
        let mut due = [0; 2];
        for (first, cells) in (0..BATCH).step_by(ROW_VECTORS).zip(cells.chunks(ROW_VECTORS)) {
            let [mut spans, mut rises] = [[f64x8::splat(simd, 0.0); ROW_VECTORS]; 2];
            for (at, (span, rise)) in (first..).zip(spans.iter_mut().zip(&mut rises)) {
                *span = f64x8::load_array(simd, self.geometry[at].moves);
                *rise = f64x8::load_array(simd, self.values.around[at]) - self.values.own[at];
            }
            if rule.is_a_walk() {
                spans = sloped(rule, &spans, &rises);
            }
            for (at, (&cell, &span)) in (first..BATCH).zip(cells.iter().zip(&spans)) {
                let (arrival, triangles) = self.step_from(at, cell, span, horizon);
                arrivals[at] = arrival.to_array();
                due = [due[0] | triangles[0] << (8 * at), due[1] | triangles[1] << (8 * at)];
            }
        }
        for (turn, due) in due.into_iter().enumerate() {
            for place in ones(due) {
                self.list(cells[place / 8], place, turn);
            }
        }
    }

    /// For the cell `at` this place of the batch: its arrivals, and for each turn the neighbours whose triangle is due.
    #[inline(always)]
    fn step_from(&mut self, at: usize, cell: Cell, span: f64x8<S>, horizon: f64) -> (f64x8<S>, [u64; 2]) {
        let load = |numbers: &Gathered| f64x8::load_array(self.simd, numbers.around[at]);
        let (label, known) = (span.alike(self.labels.own[at]), load(&self.labels).nan_as_infinity());
        let own = self.friction(self.values.own[at], self.frictions.own[at]);
        let ring = self.friction(load(&self.values), load(&self.frictions));
        (self.frictions.own[at], self.frictions.around[at]) = (own, ring.to_array());

        let sides = [shuffled(ring, &PARTNERS[0]), shuffled(ring, &PARTNERS[1])];
        let missing = u64::from(self.closed[at].1) | DIAGONALS & self.cuts_a_corner(sides);
        let price = (ring + own) * (span * 0.5);
        // A cliff and a slowdown of 0 make NaN.
        let is_open = price.simd_le(f64::MAX) & mask64x8::from_bitmask(self.simd, !missing);
        let toll = self.find_tolls(at, cell, [ring.alike(own), ring], sides);

        let (is_above, known_in_time) =
            (is_open & label.simd_lt(known), known.only_if_at_most(known, known.alike(horizon)));
        let due = [
            (is_above & shuffled(known_in_time, &PARTNERS[0]).simd_lt(known)).to_bitmask(),
            (is_above & shuffled(known_in_time, &PARTNERS[1]).simd_lt(known)).to_bitmask(),
        ];
        (is_open.select((label + toll) + price, price.alike(f64::INFINITY)), due)
    }

    /// Returns the tolls on the cell's own steps, given the frictions at their `ends` and at their `sides`.
    #[inline(always)]
    fn find_tolls(&mut self, at: usize, cell: Cell, ends: [f64x8<S>; 2], sides: [f64x8<S>; 2]) -> f64x8<S> {
        let (line, place) = (cell.row % TILE_SIDE, cell.col % TILE_SIDE);
        let corners = |bits: &[u32]| bits[line] >> place & 3 | (bits[line + 1] >> place & 3) << 2;
        let mut tolls = [ends[0].alike(0.0); 2];
        if let Some(pinches) = self.cost.pinches(cell) {
            let is_pinched = mask64x8::from_bitmask(self.simd, u64::from(corners(pinches)) << 4);
            let span = f64x8::load_array(self.simd, self.geometry[at].tolls);
            for (toll, [ends, sides]) in tolls.iter_mut().zip([[ends, sides], [sides, ends]]) {
                let excess = sides[0].lesser(sides[1]) - ends[0].greater(ends[1]);
                *toll = (is_pinched & excess.simd_gt(0.0)).select(excess * span, *toll);
            }
        }
        (self.tolls[0][at], self.tolls[1][at]) = (tolls[0].to_array(), tolls[1].to_array());
        tolls[0]
    }

    /// Lists a triangle of the neighbour at this `place` of the batch, if the partner has a step to it too.
    #[inline(always)]
    fn list(&mut self, cell: Cell, place: usize, turn: usize) {
        let (at, lane) = (place / 8 % BATCH, place % 8);
        let (partner, quadrant) = (PARTNERS[turn][lane] % 8, QUADRANTS[turn][lane] % 8);
        let (geometry, is_far) = (&self.geometry[at], DIAGONALS >> lane & 1 == 1);
        let (heights, frictions) = (&self.values.around[at], &self.frictions.around[at]);
        let own = RaySource {
            label: self.labels.own[at],
            length: geometry.moves[lane],
            frictions: self.frictions.own[at] + frictions[lane],
            rise: heights[lane] - self.values.own[at],
        };
        let other = RaySource {
            label: self.labels.around[at][partner],
            length: geometry.partners[turn][lane],
            frictions: frictions[partner] + frictions[lane],
            rise: heights[lane] - heights[partner],
        };
        let is_steep =
            |closed: &ClosedSteps| closed.at(cell, NEIGHBOURS[lane]) >> TO_PARTNERS[turn][lane] & 1 == 1;
        // The partner's step, if it is the diagonal one, passes between the cell and the `quadrant`.
        let cuts_a_corner = self.cost.rule.corners == Corners::Both && frictions[quadrant] > f64::MAX;
        let is_open = !(self.closed[at].0.is_some_and(is_steep) | cuts_a_corner);
        let (id, toll) = (
            TriangleId { place: place as u8, turn: turn as u8 },
            self.tolls[usize::from(!is_far)][at][quadrant],
        );
        self.triangles.add((id, is_open), ([own, other], is_far), geometry.moves[partner], toll);
    }

    /// The friction of a cell that holds this `value`, or +∞ for a barrier.
    #[inline(always)]
    fn friction<R: Real>(&self, value: R, slowdown: R) -> R {
        let friction = match self.cost.rule.slowdown {
            Some(_) => slowdown.nan_as_infinity(),
            None if self.cost.rule.is_a_walk() => value.alike(1.0),
            None => value,
        };
        friction.only_if_at_most(value, value)
    }

    /// The lanes in which a diagonal step may not pass between cells of these frictions.
    #[inline(always)]
    fn cuts_a_corner(&self, [one, other]: [f64x8<S>; 2]) -> u64 {
        match self.cost.rule.corners {
            Corners::Any => 0,
            Corners::One => one.lesser(other).simd_gt(f64::MAX).to_bitmask(),
            Corners::Both => one.greater(other).simd_gt(f64::MAX).to_bitmask(),
        }
    }
}

impl Gathered {
    /// At a side of the grid, beyond which all is NaN.
    #[inline(never)]
    fn one_by_one(&mut self, shape: Shape, cells: &[Cell], read: &dyn Fn(usize) -> f64) {
        for (at, &cell) in cells.iter().enumerate() {
            let beside = |by: usize| {
                shape.shifted(cell, NEIGHBOURS[by]).map_or(f64::NAN, |cell| read(shape.index(cell)))
            };
            (self.own[at], self.around[at]) = (read(shape.index(cell)), std::array::from_fn(beside));
        }
    }
}

#[inline(always)]
fn shuffled<S: Simd>(numbers: f64x8<S>, lanes: &[usize; 8]) -> f64x8<S> {
    let numbers = (numbers.simd, numbers.to_array());
    f64x8::from_fn(
        numbers.0,
        #[inline(always)]
        |lane| numbers.1[lanes[lane]],
    )
}

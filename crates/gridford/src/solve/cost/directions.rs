//! The way back towards a start from each cell, from a field that is solved.
//!
//! It leads along the ray or the step that gives the cell its value, from the lowest neighbour that will do. Where steps
//! are free, equal neighbours could point at each other, so such cells are searched breadth first from those that have a
//! way. Time is O(cells).

use std::collections::VecDeque;

use crate::cell::{Cell, Offset};
use crate::rules::{Cost, bearing, bearing_of_step};
use crate::runtime::interrupt::{self, Meter};
use crate::runtime::soft::{self, Grow};
use crate::runtime::{memory, parallel};

/// What a cell holds while it has only equal neighbours to go to.
const ON_A_PLATEAU: f64 = -1.0;

/// In degrees, with NaN at a start and where `field` is.
pub(crate) fn directions(rule: &Cost, starts: &[usize], field: &[f64]) -> Vec<f64> {
    let (shape, offsets) = (rule.grid.shape(), rule.moves.offsets());
    let way_back = WayBack { rule, field, bearings: offsets.iter().map(|&it| bearing_of_step(it)).collect() };
    let mut degrees = memory::zeros::<f64>(shape.cells());
    let bands = shape.bands(1).zip(degrees.chunks_mut(shape.band_height(1) * shape.cols));
    parallel::map(parallel::for_cells(shape.cells()), bands, |(rows, band)| {
        for (index, degrees) in shape.cells_of(&rows).zip(band) {
            interrupt::poll_at(index);
            *degrees = if field[index].is_nan() {
                f64::NAN
            } else {
                way_back.downhill(index).unwrap_or(ON_A_PLATEAU)
            };
        }
    });
    starts.iter().for_each(|&start| degrees[start] = f64::NAN);
    way_back.across_plateaus(&mut degrees);
    degrees
}

struct WayBack<'w> {
    rule: &'w Cost<'w>,
    field: &'w [f64],
    /// For each of the rule's moves.
    bearings: Vec<f64>,
}

impl WayBack<'_> {
    /// The value at `offset` from a cell, or NaN.
    fn value_at(&self, cell: Cell, offset: Offset) -> f64 {
        let shape = self.rule.grid.shape();
        shape.shifted(cell, offset).map_or(f64::NAN, |next| self.field[shape.index(next)])
    }

    /// Whether the step to `cell` from the neighbour at this offset gives it its value.
    fn comes_from(&self, cell: Cell, (down, right): Offset) -> bool {
        let (rule, shape) = (self.rule, self.rule.grid.shape());
        shape.shifted(cell, (down, right)).is_some_and(|from| {
            let arrival = rule.arrival(from, (-down, -right), self.field[shape.index(from)]);
            arrival == Some(self.field[shape.index(cell)])
        })
    }

    fn downhill(&self, index: usize) -> Option<f64> {
        let (cell, value, offsets) =
            (self.rule.grid.shape().cell(index), self.field[index], self.rule.moves.offsets());
        let mut lower = [f64::INFINITY; 16];
        for (lower, &offset) in lower.iter_mut().zip(offsets) {
            *lower =
                Some(self.value_at(cell, offset)).filter(|&there| there < value).unwrap_or(f64::INFINITY);
        }
        let lowest =
            |lower: &[f64]| (0..offsets.len()).reduce(|a, b| if lower[b] < lower[a] { b } else { a });
        while let Some(by) = lowest(&lower).filter(|&by| lower[by].is_finite()) {
            if self.comes_from(cell, offsets[by]) {
                return Some(self.bearings[by]);
            }
            lower[by] = f64::INFINITY;
        }
        let known = |cell: usize| Some(self.field[cell]).filter(|value| !value.is_nan());
        self.rule.best_ray(index, known).filter(|ray| ray.value == value).map(|ray| bearing(ray.way_back()))
    }

    fn across_plateaus(&self, degrees: &mut [f64]) {
        let (shape, offsets, mut meter) =
            (self.rule.grid.shape(), self.rule.moves.offsets(), Meter::default());
        let way_out = |index: usize, degrees: &[f64]| {
            let cell = shape.cell(index);
            let has_a_way = |offset| {
                shape.shifted(cell, offset).is_some_and(|it| degrees[shape.index(it)] != ON_A_PLATEAU)
            };
            offsets.iter().position(|&offset| has_a_way(offset) && self.comes_from(cell, offset))
        };
        let waiting = (0..shape.cells()).inspect(|&index| interrupt::poll_at(index));
        let waiting = waiting.filter(|&index| degrees[index] == ON_A_PLATEAU);
        let shore = soft::collect(waiting.filter_map(|index| Some((index, way_out(index, degrees)?))));
        shore.iter().for_each(|&(index, by)| degrees[index] = self.bearings[by]);
        let mut queue = VecDeque::from(soft::collect(shore.into_iter().map(|(index, _)| index)));
        while let Some(index) = queue.pop_front() {
            meter.count(1);
            for (by, &(down, right)) in offsets.iter().enumerate() {
                let Some(next) = shape.shifted(shape.cell(index), (-down, -right)) else { continue };
                if degrees[shape.index(next)] == ON_A_PLATEAU && self.comes_from(next, (down, right)) {
                    degrees[shape.index(next)] = self.bearings[by];
                    queue.soft_push(shape.index(next));
                }
            }
        }
    }
}

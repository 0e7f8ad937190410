//! The coordinates along one axis, and the edge and step that fit them.

/// Coordinates are even if none is off by more than this share of a cell, beside their own rounding.
pub(super) const SLACK: f64 = 0.01;

/// A stored edge or step is exact, so it is kept if the coordinates are within this share of a cell of it.
const AS_STORED: f64 = 1e-6;

pub(super) struct Centres {
    pub values: Vec<f64>,
    /// The most that storing them may have moved one.
    pub rounding: f64,
    pub are_integers: bool,
}

impl Centres {
    /// Whether they only count cells. A slice of integers does so from any number.
    pub fn are_indices(&self) -> bool {
        let least = self.values.iter().copied().fold(f64::INFINITY, f64::min);
        let begins_so = least == 0.0 || least == 1.0 || (self.are_integers && least > 0.0);
        begins_so && self.values.windows(2).all(|pair| (pair[1] - pair[0]).abs() == 1.0)
    }

    /// Makes them rise or fall, as `sign` does, and says whether that reversed them.
    pub fn turn_to(&mut self, sign: f64) -> bool {
        let is_opposed = (self.values[self.values.len() - 1] - self.values[0]) * sign < 0.0;
        if is_opposed {
            self.values.reverse();
        }
        is_opposed
    }

    /// The stored `edge` and `step` are kept if they fit. One centre alone has the step 0, unless one is stored.
    pub fn edge_and_step(&self, mut edge: f64, mut step: f64) -> Option<(f64, f64)> {
        let (first, last, count) = (self.values[0], self.values[self.values.len() - 1], self.values.len());
        let fits = |first: f64, step: f64, slack: f64| {
            let is_near = |(at, centre): (usize, &f64)| {
                (first + step * at as f64 - centre).abs() <= slack * step.abs() + self.rounding
            };
            self.values.iter().enumerate().all(is_near)
        };
        if !fits(first, step, AS_STORED) {
            step = (last - first) / (count - 1).max(1) as f64;
        }
        if !fits(edge + step / 2.0, step, AS_STORED) {
            edge = first - step / 2.0;
        }
        (fits(first, step, SLACK) && edge.is_finite() && (step.is_normal() || count == 1))
            .then_some((edge, step))
    }
}

//! What every model of slopes provides.

use crate::real::Real;

/// What a step costs on a slope. It is in proportion to the step's length.
pub(crate) trait SlopeCost: Sync {
    /// The cost of `length` horizontal metres, at a `slope` that is the rise over the run.
    ///
    /// It is +∞ for a slope that the model does not cover, and for NaN. The definition gives it one number and the
    /// solver a vector, so that both get the same bits.
    fn of_step<R: Real>(&self, length: R, slope: R) -> R;

    /// What a metre costs at the best slope. A* needs that no step costs less.
    fn least_per_metre(&self) -> f64;
}

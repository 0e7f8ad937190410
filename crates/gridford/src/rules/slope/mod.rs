//! What a slope costs on a walk. Each model has a file, and a variant of [`SlopeModel`].

mod cost;
mod tobler;

pub(crate) use cost::SlopeCost;
pub(crate) use tobler::Tobler;

use crate::real::Real;

#[derive(Clone, Debug)]
pub(crate) enum SlopeModel {
    Tobler(Tobler),
}

impl SlopeCost for SlopeModel {
    #[inline(always)]
    fn of_step<R: Real>(&self, length: R, slope: R) -> R {
        match self {
            Self::Tobler(model) => model.of_step(length, slope),
        }
    }

    fn least_per_metre(&self) -> f64 {
        match self {
            Self::Tobler(model) => model.least_per_metre(),
        }
    }
}

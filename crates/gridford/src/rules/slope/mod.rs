//! What a slope costs on a walk. Each model has a file, a variant of [`SlopeModel`] and an arm in `with_slope_cost!`.

mod cost;
mod tobler;

pub(crate) use cost::SlopeCost;
pub(crate) use tobler::Tobler;

#[derive(Clone, Debug)]
pub(crate) enum SlopeModel {
    Tobler(Tobler),
}

/// Evaluates `$body` with the model's [`SlopeCost`] in its own type.
macro_rules! with_slope_cost {
    ($model:expr, $cost:ident => $body:expr) => {
        match $model {
            $crate::rules::slope::SlopeModel::Tobler($cost) => $body,
        }
    };
}
pub(crate) use with_slope_cost;

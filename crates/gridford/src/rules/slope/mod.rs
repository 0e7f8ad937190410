//! What a slope costs on a walk. Each model has a file, and a variant of [`SlopeModel`].

mod campbell;
mod cost;
mod herzog;
mod minetti;
mod model;
mod naismith;
mod table;
mod tobler;
mod wheels;

pub(crate) use cost::SLOPE_ROUNDING;
pub use cost::WalkUnit;
pub use model::SlopeModel;
pub(crate) use model::Walker;
pub use table::SlopeTable;

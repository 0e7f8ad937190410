//! What the command line and the Python package share: a rule's settings as users give them, the rule that they
//! make on a raster, and errors in users' words.
//!
//! It serves those two only, and may change in any release.

mod array;
mod failure;
mod scene;
mod settings;

pub use array::Placement;
pub use failure::{Cause, Failure, flag_of, plain};
pub use scene::{Notice, Scene};
pub use settings::{
    CORNERS, Choices, CostSettings, FloodSettings, Gap, JumpSettings, LEADS, MOVES, MOVES_OF_COST,
    QuerySettings, REACHES, Settings, TideSettings,
};

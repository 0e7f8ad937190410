//! What the command line and the Python package share: a rule's settings as users give them, the rule that they
//! make on a raster, and errors in users' words.

mod bed;
mod beside;
mod budget;
mod defaults;
mod ends;
mod escape;
mod failure;
mod ground;
mod judge;
mod limit;
mod marks;
mod measuring;
mod notice;
pub(crate) mod picture;
mod places;
pub mod report;
mod scene;
mod settings;
mod slips;
mod slope;
mod snaps;
mod tide_scene;
mod tide_settings;
mod values;
mod water;

pub use crate::raster::{Placement, as_part_of};
pub use beside::{advise_instead_of_flags, read_beside};
pub use budget::budget_for;
pub use defaults::{count_of, is_a_fill};
pub use escape::without_journey;
pub use failure::{Cause, Failure, advice_for, flag_of, with_flags};
pub use ground::check_classes;
pub use judge::{PROBLEMS, Problem};
pub use limit::Limit;
pub use marks::hide_voids_of_mask;
pub use notice::Notice;
pub use places::GivenPlace;
pub use scene::Scene;
pub use settings::{
    CORNERS, Choices, CostSettings, FloodSettings, Gap, JumpSettings, LABELS, LEADS, MOVES, MOVES_OF_COST,
    QuerySettings, REACHES, Settings,
};
pub use slope::Slope;
pub use snaps::{check_snaps, snap_in_words, snap_notes};
pub use tide_settings::{CURVES, TableSettings, TableSource, TideSettings};
pub(crate) use water::Water;

use crate::words::plain;

/// Whether a raster's file, or the user, has named the system of its coordinates.
pub fn has_system(raster: &crate::Raster) -> bool {
    raster.survey.system.is_some()
}

//! Results that are areas: the contours of a field, and the patches of a landscape with the gaps between them.

mod contour_layer;
mod contours;
mod ground_area;
mod request;
mod results;
mod rings;
mod stepping_stones;

pub(crate) use contour_layer::ContourLayer;
pub(crate) use request::{check, check_levels, needs_no_search};
pub use results::Areas;
pub(crate) use results::AreasRecord;
pub(crate) use stepping_stones::SteppingStones;

//! Points and routes, apart from any format.

mod locator;
mod lonlat;
mod point;
mod route;
mod stamp;

pub(crate) use locator::{Locator, is_a_slip};
pub(crate) use lonlat::located;
pub use lonlat::{lonlat_of, span_of};
pub(crate) use point::{Axes, Listed, NAME_KEYS, Point, Points};
pub use route::{Heights, Way};
pub(crate) use route::{Stop, rounded_degrees};
pub use stamp::{Stamp, Time};

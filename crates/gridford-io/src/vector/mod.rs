//! Points and routes, apart from any format.

mod locator;
mod lonlat;
mod point;
mod route;

pub use locator::{Locator, is_a_slip};
pub use lonlat::{located, lonlat_of, span_of};
pub use point::Point;
pub(crate) use point::{Axes, Listed, NAME_KEYS, Points};
pub use route::{Heights, Stamp, Time, Way};
pub(crate) use route::{Stop, rounded_degrees};

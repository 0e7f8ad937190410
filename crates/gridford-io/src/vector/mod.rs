//! Points and routes, apart from any format.

mod locator;
mod lonlat;
mod point;
mod route;

pub use locator::{Locator, is_typo};
pub use lonlat::{located, lonlat_of, span_of};
pub use point::Point;
pub(crate) use point::{Axes, ListedPoint, NAME_KEYS, Points};
pub use route::{Heights, LineView, RouteView, StopTime, Time};
pub(crate) use route::{Stop, rounded_degrees};

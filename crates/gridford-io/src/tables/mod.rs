//! Tables with named columns: frictions, journeys, points, routes, slopes and tides.

pub(crate) mod friction;
pub(crate) mod moment;
pub(crate) mod pairs;
pub(crate) mod points;
pub(crate) mod route;
pub(crate) mod slopes;
mod table;
pub(crate) mod tides;

//! Tables with named columns: frictions, journeys and tides.

pub(crate) mod friction;
pub(crate) mod pairs;
pub(crate) mod tides;

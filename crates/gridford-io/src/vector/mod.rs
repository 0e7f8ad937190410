//! Points and routes.

pub(crate) mod points;
pub(crate) mod route;

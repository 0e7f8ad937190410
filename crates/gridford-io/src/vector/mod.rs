//! Points, lines, polygons and routes, apart from any format.

mod clip;
mod features;
mod ids;
mod layer;
mod locator;
mod lonlat;
mod overlay;
mod point;
mod rasterize;
mod route;
mod seams;
mod sexagesimal;
mod sites;
mod wgs84;

pub(crate) use clip::Bounds;
pub use features::Selection;
pub(crate) use features::{Features, LayerSystem, MOST_FEATURES, PartKind, Xy};
pub use layer::{
    Attribute, AttributeType, Geometry, GeometryKind, LayerFeature, VectorLayer, without_control_codes,
};
pub use locator::{Locator, is_typo};
pub use lonlat::{located, lonlat_of, span_of};
pub use point::Point;
pub(crate) use point::{Axes, NAME_KEYS};
pub use route::{Heights, LineView, RouteView, StopTime, Time};
pub(crate) use route::{Stop, rounded_degrees};
pub(crate) use sites::sites_of;
pub use sites::{CoveredRuns, NamedSite};
pub(crate) use wgs84::{ToWgs84, add_curve, cut_at_the_antimeridian};

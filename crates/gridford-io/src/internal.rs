//! What gridford's own command line and Python package need beyond the library's interface.
//!
//! None of it is promised: it may change in any release.

pub use crate::crs::same_datum;
pub use crate::files::features::Geometries;
pub use crate::files::field_file::{Quantity, only_for_geotiff};
pub use crate::files::layer_file::LayerFile;
pub use crate::files::layers::read_layer;
pub use crate::files::output_path::{Draft, OutputPath, format_of};
pub use crate::files::place_file::{PlaceFile, read_place_file};
pub use crate::files::route_file::RouteFile;
pub use crate::formats::contest::{open_contest, read_contest};
pub use crate::formats::field_view::{FieldSlice, FieldView, Workers};
pub use crate::formats::netcdf::grid_mapping::{MappingNumbers, grid_mapping_as_proj, metres_in_axis_unit};
pub use crate::formats::ros::image_of as ros_image_of;
pub use crate::limits::{is_free, ran_out};
pub use crate::message;
pub use crate::options::AsLayer;
pub use crate::raster::{
    ArrayMetadata, LevelMarks, Placement, Resampled, Resampling, admit_job, admit_search, as_part_of,
    length_of, length_on, metres_apart, whole_spacing,
};
pub use crate::tables::attributes::spreadsheet_text;
pub use crate::tables::friction::{FrictionTable, read_friction};
pub use crate::tables::moment::one_count;
pub use crate::tables::pairs::{links_of_table, pairs_of_table, read_links};
pub use crate::tables::site_matrix::MatrixFile;
pub use crate::tables::slopes::{PerSlope, SlopeRows, read_slopes};
pub use crate::tables::tides::{SLACK, TimeKind, TypedTime, read_unchecked, tides_of_rows};
pub use crate::units::{Distance, Rate, Speed, parse_duration};
pub use crate::vector::{
    Attribute, AttributeType, Geometry, GeometryKind, LayerFeature, VectorLayer, without_control_codes,
};
pub use crate::vector::{
    CoveredRuns, Heights, LineView, Locator, NamedSite, Point, RouteView, Selection, StopTime, Time, is_typo,
    located, lonlat_of, span_of,
};
pub use crate::words::{Composer, Literal, Mention, Message, number, option, plain, printable, quoted};

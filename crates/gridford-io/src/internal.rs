//! What gridford's own command line and Python package need beyond the library's interface.
//!
//! None of it is promised: it may change in any release.

pub use crate::formats::contest::read_contest;
pub use crate::front::*;
pub use crate::message;
pub use crate::options::AsLayer;
pub use crate::raster::{length_of, whole_spacing};
pub use crate::tables::friction::{FrictionTable, read_friction};
pub use crate::tables::tides::{SLACK, TimeKind, TypedTime, parse_duration, read_unchecked, tides_of_rows};
pub use crate::units::{Distance, Rate, Speed};
pub use crate::vector::{lonlat_of, span_of};
pub use crate::words::printable;
pub use crate::words::{Composer, Literal, Mention, Message, option};

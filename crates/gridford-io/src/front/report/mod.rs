//! What the command line and the Python package share in giving an answer: its words, its files and its picture.

mod coverage;
mod files;
mod needs;
mod record;
mod story;
mod voyage;
mod voyages;

pub use crate::formats::sheet::{Cells, Effort, Sheet};
pub use crate::tables::moment::one_count;
pub use crate::vector::{Heights, Way};
pub use crate::vector::{Stamp, Time};
pub use crate::words::number;
pub use coverage::Share;
pub(crate) use coverage::cells_reached;
pub use files::{Output, Outputs, picture, write_picture, write_route, write_sheet};
pub use needs::Need;
pub use record::Record;
pub use story::Story;
pub use voyage::Voyage;
pub use voyages::Voyages;

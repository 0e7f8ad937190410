//! The rule `tide` under a table: its options, its water, and what it adds to an answer.

mod record;
mod report;
mod settings;
mod water;
mod words;

pub use record::TideRecord;
pub use report::TideReport;
pub(crate) use settings::{TableSettings, Traveller};
pub(crate) use water::WaterLevels;

//! A file for each rule: its options, its defaults, its memory and its words.

mod class_codes;
mod cost;
mod custom;
mod flood;
mod jump;
mod prelude;
mod teleport;
mod tide;

pub use class_codes::{range_of_codes, refuse_codes};
pub use jump::check_classes;

use crate::problem::RuleEntry;

/// Those that have a command, in the order of the help.
pub static RULES: [RuleEntry; 5] = [jump::ENTRY, teleport::ENTRY, tide::ENTRY, flood::ENTRY, cost::ENTRY];

pub fn named(name: &str) -> Option<&'static RuleEntry> {
    RULES.iter().chain([&custom::ENTRY]).find(|rule| rule.name == name)
}

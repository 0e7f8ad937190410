//! One file for each command. All the rules share one, since their options are declared in `gridford_app`.

pub mod completions;
pub mod info;
pub mod judge;
pub mod rule;

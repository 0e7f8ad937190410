//! One file for each command, with its flags.

pub mod completions;
pub mod cost;
pub mod flood;
pub mod info;
pub mod judge;
pub mod jump;
pub mod teleport;
pub mod tide;

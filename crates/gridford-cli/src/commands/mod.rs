//! One file for each command: its flags, and its words for an answer.

pub mod cost;
pub mod flood;
pub mod info;
pub mod judge;
pub mod jump;
pub mod teleport;
pub mod tide;

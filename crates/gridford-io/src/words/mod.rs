//! What is said to people.

pub mod number;
mod phrases;

pub use phrases::*;

//! The command line: arguments in, reports out.
//!
//! This crate's interface is the `gridford` command. It promises nothing as a library.

/// What the program, the Python package and the tests need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::program::{command, run};
    pub use crate::status::Status;
}

mod commands;
mod flags;
mod observer;
mod program;
mod progress;
mod signals;
mod status;
mod terminal;

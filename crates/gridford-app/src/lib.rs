//! The application: [`run`] takes a [`Request`] and gives a [`Report`].
//!
//! The command line and the Python package only translate. Each fills a request from the [declarations](options) of
//! its options, and spells the options in messages its own way.
//!
//! This crate promises nothing as a library.

#![allow(missing_docs, reason = "only gridford's own front ends use it")]

pub mod areas;
mod diagnostics;
mod error;
pub mod judge;
pub mod options;
mod picture;
mod prelude;
pub mod problem;
pub mod report;
pub mod rules;
mod run;
pub mod tide_table;

pub use diagnostics::{Collected, Diagnostic, Diagnostics, Level};
pub use error::{Cause, RunError, RunResult};
pub use report::{Finding, PairLabel, Report};
pub use run::{GridSource, Observer, Request, Stage, load, run, write_field, write_picture};

//! The command line, run as users run it.

mod answers;
#[cfg(unix)]
mod docs;
mod errors;
mod judge;
mod real;
mod run;

//! The command line, run as users run it.

mod answers;
mod clearance;
mod cost;
#[cfg(unix)]
mod docs;
mod encodings;
mod errors;
mod inputs;
mod judge;
mod levels;
mod maps;
mod measures;
mod models;
mod outputs;
mod pairs;
mod places;
mod real;
mod replacing;
mod run;
mod slips;
mod tides;
mod walls;

//! Compares the interface with its snapshots in `interface/`, so that no change to it goes unseen.

mod auto_traits;
mod flags;
mod macros;
mod modules;
mod outputs;
mod rust;
mod snapshot;

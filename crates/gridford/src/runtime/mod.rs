//! What a solve runs on: threads, vector instructions, interruption and memory. Nothing here knows of grids.

pub(crate) mod interrupt;
pub(crate) mod memory;
pub(crate) mod parallel;
pub(crate) mod soft;
pub(crate) mod vector;

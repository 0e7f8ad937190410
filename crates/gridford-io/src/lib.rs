//! Reads and writes grid files.

//! GPX: features in, and routes out.

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::{omissions, write, write_all};

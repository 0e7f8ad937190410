//! NumPy's `.npy`: a header, and then the bare numbers.

mod header;
mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

pub(crate) const SIGNATURE: &[u8] = b"\x93NUMPY";

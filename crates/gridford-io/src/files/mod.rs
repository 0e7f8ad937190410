//! From a path to the module of its format, and from an answer to a file that is whole or absent.

mod archive;
#[doc(hidden)]
pub(crate) mod features;
pub(crate) mod field_file;
#[doc(hidden)]
pub(crate) mod layer_file;
#[doc(hidden)]
pub(crate) mod layers;
#[doc(hidden)]
pub(crate) mod output_path;
#[doc(hidden)]
pub(crate) mod place_file;
pub(crate) mod read;
pub(crate) mod recognise;
#[doc(hidden)]
pub(crate) mod route_file;
mod sidecars;

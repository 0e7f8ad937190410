//! An answer as JSON, or in words with a drawing.

mod drawing;
pub mod json;
pub mod words;

use gridford_io::internal::report::Story;
pub use gridford_io::internal::report::number;

/// How the user wants answers told.
#[derive(Clone, Copy)]
pub struct Manner<'s> {
    pub story: Story<'s>,
    pub json: bool,
    pub with_route: bool,
}

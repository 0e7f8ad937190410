//! A request's grids, made ready for its rule.

mod connections;
mod ends;
mod fixtures;
mod inputs;
mod layers;
mod limits;
mod marks;
mod masks;
mod memory;
mod named_sites;
mod posed;
mod rule;
pub(crate) mod sentinels;
mod sites;
mod snaps;

pub use connections::{Connections, NetworkLink};
pub(crate) use inputs::refuse_booleans;
pub use inputs::{Inputs, LayerMeaning};
pub use memory::Bytes;
pub use named_sites::{Site, Sites};
pub(crate) use named_sites::{in_a_sentence, places_of};
pub use posed::Problem;
pub use rule::*;
pub use sentinels::hide_voids_of_mask;
pub use snaps::{check_snaps, note_snaps};
pub(crate) use snaps::{is_noted, snap_in_words};
